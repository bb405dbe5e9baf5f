"""What comes before the modifiers and the noun: a pronoun, determiners, an amount, a size."""

from fractions import Fraction

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.amounts import read_amount, starts_scale
from quod.solver.broad.reading.phrases.nominals import Place, starts_time
from quod.solver.broad.reading.phrases.syntax import Amount, Cursor, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.text.tokens import Kind

_PHRASE_CLASSES = frozenset({"determiner", "pronoun", "possessive", "vague", "same", "rest", "prefix"})
_QUANTIFIERS = ("each", "all", "both", "none")


def starts_phrase(cursor: Cursor, ahead: int = 0) -> bool:
    word = cursor.peek(ahead)
    if not word.is_word:
        return not word.is_punct
    if word.tag("question") in ("many", "much") or not _PHRASE_CLASSES.isdisjoint(word.entry.tags):
        return True
    entry = word.entry
    return entry.open and (entry.nominal or entry.adjective or entry.unknown or bool(word.tag("time_noun")))


def starts_determined(cursor: Cursor) -> bool:
    word = cursor.peek()
    return bool(word.tag("determiner") or word.tag("possessive") or cursor.peek(1).means("owner"))


def read_pronoun(cursor: Cursor, phrase: Phrase, place: Place) -> bool:
    word = cursor.peek()
    if not word.tag("pronoun") or (word.tag("possessive") and _owns_what_follows(cursor, place)):
        return False
    phrase.pronoun = cursor.take().tag("pronoun")
    phrase.reflexive = word.text in WORDS.reflexives
    return True


def _owns_what_follows(cursor: Cursor, place: Place) -> bool:
    """As in "to her 3 sons", but not "gave her 3 hats"."""
    following = cursor.peek(1)
    if following.entry.open and not starts_time(cursor, 1):
        return True
    if following.is_ordinal or following.text in WORDS.after_a_possessive:
        return True
    if following.is_number and (
        place != "object" or cursor.peek(-1).tag("preposition") or cursor.peek(-1).means("and")
    ):
        return True
    if following.is_number and cursor.lexicon.is_person(cursor.peek(2).entry.noun):
        return cursor.peek(3).is_number  # "gave her 2 sons 3 hats"
    return bool(following.tag("comparative")) and cursor.peek(2).entry.open


def read_specifier(cursor: Cursor, phrase: Phrase) -> None:
    """Determiners, a possessive and an amount, in the orders that English allows."""
    phrase.amount = read_amount(cursor) or _article_as_one(cursor)
    if phrase.amount:
        return
    if cursor.peek().tag("determiner") in _QUANTIFIERS:
        phrase.among = cursor.peek().text.endswith(" of")
        phrase.determiner = cursor.take().tag("determiner")
        one_acts = cursor.peek().text in WORDS.bare_one and cursor.peek(1).entry.verb in cursor.lexicon.verbs
        if phrase.determiner == "each" and one_acts:  # "each one costs"
            phrase.words.append(cursor.take())
            return
    word = cursor.peek()
    is_final_her = word.text in WORDS.object_or_owner and cursor.peek(1).is_punct
    if word.tag("determiner"):
        cursor.take()
        phrase.determiner = phrase.determiner or word.tag("determiner")
    elif word.tag("possessive") and not is_final_her:
        phrase.owner = Phrase(word.span, pronoun=cursor.take().tag("possessive"))
    elif phrase.determiner and word.tag("pronoun"):
        phrase.pronoun = cursor.take().tag("pronoun")
        return
    if phrase.determiner or phrase.owner:
        _amount_after_determiner(cursor, phrase)


def _article_as_one(cursor: Cursor) -> Amount | None:
    """As in "a foot taller"."""
    if (
        cursor.peek().text in WORDS.articles
        and cursor.peek(1).entry.unit
        and cursor.peek(2).tag("comparative")
    ):
        word = cursor.take()
        article = Word(word.kind, word.text, word.span, word.entry, Fraction(1))
        return Amount("number", article, article)
    return None


def _amount_after_determiner(cursor: Cursor, phrase: Phrase) -> None:
    """As in "the remaining cakes", "the other half" and "her first 3 games"."""
    word, following = cursor.peek(), cursor.peek(1)
    if word.text in WORDS.leftover_words and not following.is_number and phrase.determiner != "each":
        phrase.amount = Amount("rest", cursor.take())
        return
    if _is_pronoun_one(cursor):
        return
    is_ordered = word.is_ordinal or word.text in WORDS.before_a_number
    if word.text in WORDS.contrasting and starts_scale(cursor, 1):
        cursor.take()
    elif is_ordered and following.kind in (Kind.NUMBER, Kind.FRACTION) and not _is_pronoun_one(cursor, 1):
        phrase.words.append(cursor.take())
    phrase.amount = read_amount(cursor)


def _is_pronoun_one(cursor: Cursor, ahead: int = 0) -> bool:
    following = cursor.peek(ahead + 1).entry
    return cursor.peek(ahead).text in WORDS.bare_one and not (following.is_open_noun and not following.verb)


def read_size(cursor: Cursor, phrase: Phrase) -> None:
    """A measure between the determiner and the noun: "a $20 bill", "3 $5 tickets", "a 10-hour shift"."""
    if cursor.peek().is_ordinal or not (cursor.peek().hyphenated or _is_size(cursor, phrase)):
        return
    start = cursor.at
    if phrase.amount and not cursor.peek().is_number:  # "a 2 dollar tip": the number sized the noun
        start, number, phrase.amount = start - 1, phrase.amount.word, None
    else:
        number = cursor.take()
    unit = cursor.take()
    if unit.text.endswith("ed") and not unit.entry.nominal:  # "six-wheeled"
        raise Refusal("unread_phrase", cursor.span_from(start))
    phrase.size = Phrase(cursor.span_from(start), amount=Amount("number", number, number), words=[unit])


def _is_size(cursor: Cursor, phrase: Phrase) -> bool:
    amount = phrase.amount
    if amount is None:
        return False
    has_own_number = cursor.peek().kind is Kind.NUMBER
    unit, noun = cursor.peek(int(has_own_number)), cursor.peek(has_own_number + 1).entry
    if not unit.entry.unit or unit.entry.plural or not noun.is_open_noun or noun.form == "past":
        return False
    if has_own_number:
        return amount.kind in ("number", "hole")
    is_determined = phrase.determiner in ("indefinite", "definite", "each") or bool(phrase.owner)
    return amount.kind == "number" and (is_determined or _sizes_a_plural(cursor, amount))


def _sizes_a_plural(cursor: Cursor, amount: Amount) -> bool:
    """As in "5 pound bags"."""
    noun, next_noun = cursor.peek(1).entry, cursor.peek(2).entry
    if amount.word.value == 1 or cursor.peek().text in WORDS.currency_signs or noun.form == "ing":
        return False
    return noun.plural or (next_noun.plural and next_noun.open)
