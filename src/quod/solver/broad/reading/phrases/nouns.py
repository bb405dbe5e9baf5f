"""Noun phrases, with their amounts, owners, "of" parts, rates and conjuncts."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.phrases.amounts import read_amount, read_direction, starts_scale
from quod.solver.broad.reading.phrases.conjuncts import (
    are_people,
    joins,
    joins_after,
    lend_noun,
    lower_conjuncts,
    read_apposed_name,
)
from quod.solver.broad.reading.phrases.nominals import Place, is_finite, read_nominal, starts_time
from quod.solver.broad.reading.phrases.openings import (
    read_pronoun,
    read_size,
    read_specifier,
    starts_determined,
    starts_phrase,
)
from quod.solver.broad.reading.phrases.syntax import Adjunct, Amount, Cursor, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.text.tokens import Kind


def is_subject_pronoun(word: Word) -> bool:
    return word.text in WORDS.subject_pronouns


def read_phrase(cursor: Cursor, place: Place) -> Phrase | None:
    start = cursor.at
    phrase = Phrase(cursor.peek().span)
    if not read_pronoun(cursor, phrase, place):
        read_specifier(cursor, phrase)
        _body(cursor, phrase, place)
    if cursor.at == start:
        return None
    while phrase.words and cursor.peek().means("owner"):
        phrase.span = cursor.span_from(start)
        cursor.take()
        phrase = Phrase(phrase.span, owner=phrase)
        phrase.amount = read_amount(cursor)
        _body(cursor, phrase, place)
    phrase.span = cursor.span_from(start)
    end = cursor.at
    if phrase.owner and cursor.peek().text == ",":
        read_apposed_name(cursor, phrase, place)
    _tail(cursor, phrase, place)
    if cursor.at != end:
        phrase.span = cursor.span_from(start)
    return phrase


def read_coordinated(cursor: Cursor, place: Place, preposition: str = "") -> Phrase | None:
    """A phrase with those joined to it by commas and "and"."""
    first = read_phrase(cursor, place)
    if first is None:
        return None
    if place != "object":
        read_attached(cursor, first, place)
    kept, closed_at = 0, cursor.at
    while cursor.peek().text == "," or cursor.peek().tag("conjunction") == "and":
        comma = cursor.skip(",")
        joined = cursor.peek().tag("conjunction") == "and"
        cursor.at += joined
        is_asked = comma and cursor.peek().tag("question")
        if is_asked or not starts_phrase(cursor) or (place == "object" and starts_clause(cursor)):
            break
        if comma and first.amount and is_subject_pronoun(cursor.peek()):  # "$4 for a pass, and she had"
            break
        following = read_phrase(cursor, place)
        if following and joined and not comma and not first.conjuncts:
            lend_noun(cursor, first, following)
        if following is None or not joins(cursor, first, following, place):
            break
        is_company = preposition == "with" and are_people(cursor, first, following)
        if preposition and not (is_company or joins_after(preposition, first, following, cursor.peek())):
            break
        if place != "object":
            read_attached(cursor, following, place)
        first.conjuncts.append(following)
        if joined or (comma and place == "object" and first.amount):
            kept, closed_at = len(first.conjuncts), cursor.at
    del first.conjuncts[kept:]
    cursor.at = closed_at
    if first.conjuncts and place != "object":
        lower_conjuncts(first)
    return first


def read_attached(cursor: Cursor, phrase: Phrase, place: Place = "subject") -> None:
    """The prepositional phrases between a subject and its verb."""
    while (role := cursor.peek().tag("preposition")) and role not in ("as", "per"):
        if role == "to" and cursor.peek(1).entry.form == "base" and not cursor.peek(1).entry.name:
            return
        start = cursor.at
        cursor.take()
        opens_clause = is_subject_pronoun(cursor.peek()) and cursor.peek().text not in WORDS.also_objects
        attached = read_phrase(cursor, place) if starts_phrase(cursor) and not opens_clause else None
        if attached is None:
            cursor.at = start
            return
        phrase.adjuncts.append(Adjunct(role, attached))


def starts_clause(cursor: Cursor) -> bool:
    """Whether a subject and its finite verb come next. The cursor does not move."""
    start = cursor.at
    if start not in cursor.clause_starts:
        cursor.clause_starts[start] = _meets_verb(cursor)
        cursor.at = start
    return cursor.clause_starts[start]


def _meets_verb(cursor: Cursor) -> bool:
    if is_subject_pronoun(cursor.peek()) and cursor.peek().text not in WORDS.also_objects:
        return True
    if cursor.peek().means("there"):
        return bool(cursor.peek(1).tag("auxiliary") or cursor.peek(2).tag("auxiliary"))
    subject = read_phrase(cursor, "subject") if starts_phrase(cursor) else None
    if subject is None:
        return False
    read_attached(cursor, subject)
    is_named = subject.head.entry.name and not subject.amount
    if is_named and cursor.peek().means("and") and cursor.peek(1).entry.name:
        cursor.at += 2
    while cursor.peek().tag("adverb") and not (
        cursor.peek().text in WORDS.remaining_or_gone and subject.amount
    ):
        cursor.take()
    word = cursor.peek()
    if word.text in WORDS.remaining_or_gone:
        return starts_phrase(cursor, 1) and not starts_time(cursor, 1)
    return is_finite(word) and word.text not in WORDS.gerund_auxiliaries


def _body(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    """The size, the modifiers and the noun."""
    if phrase.pronoun or phrase.head.text in WORDS.bare_one:
        return
    read_size(cursor, phrase)
    amount = phrase.amount
    if amount is None:
        determined = bool(phrase.determiner or phrase.owner)
        phrase.words += read_nominal(cursor, place, determined=determined, plural=False)
    elif amount.word.kind is Kind.PERCENT and _starts_adjustment(cursor):
        _adjustment(cursor, amount, place)
    elif _takes_noun(cursor, amount):
        phrase.words += _counted_words(cursor, amount, place)


def _starts_adjustment(cursor: Cursor) -> bool:
    word = cursor.peek()
    is_sales_tax = word.text in WORDS.tax_modifiers and cursor.peek(1).text in WORDS.levies
    return bool(word.tag("adjustment_noun")) or word.text in WORDS.price_cuts or is_sales_tax


def _adjustment(cursor: Cursor, amount: Amount, place: Place) -> None:
    """After a percentage: "discount", "sales tax", "off the full price"."""
    cursor.skip(WORDS.tax_modifiers)
    word = cursor.take()
    amount.marks.add(Mark(word.tag("adjustment_noun") or Mark.DISCOUNT))


def _takes_noun(cursor: Cursor, amount: Amount) -> bool:
    """As in "twice as many hats", but not "twice as old" or "twice the price"."""
    if amount.kind == "ratio" or amount.aspect:
        return False
    return amount.kind != "scale" or (amount.compares and not starts_determined(cursor))


def _counted_words(cursor: Cursor, amount: Amount, place: Place) -> list[Word]:
    if cursor.peek().means("times") or _unit_is_head(cursor):
        return [cursor.take()]
    is_one = amount.kind == "number" and amount.word.value == 1
    return read_nominal(
        cursor, place, determined=True, plural=not is_one and amount.word.tag("question") != "much"
    )


def _unit_is_head(cursor: Cursor) -> bool:
    """A unit word heads its phrase unless it is singular before a plural noun: "3 cup cakes"."""
    entry, following = cursor.peek().entry, cursor.peek(1).entry
    if entry.unit is None:
        return False
    plural_follows = following.open and following.plural and not following.verb
    return entry.plural or entry.unit.dimension == "money" or not plural_follows


def _tail(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    """What follows the noun."""
    amount = phrase.amount
    if amount is None:
        if place == "object" and _ends_with_next_subject(cursor, phrase):
            cursor.at -= 1
            phrase.words.pop()
        else:
            _of_part(cursor, phrase, place)
        return
    if phrase.words:
        _comparative_after_noun(cursor, phrase, amount, place)
    elif _scales_what_follows(cursor, amount):
        phrase.of = read_phrase(cursor, place)
    if cursor.sees(WORDS.price_cuts) and cursor.peek(1).is_punct and phrase.is_money:  # "$5 off"
        cursor.take()
        amount.marks.add(Mark.DISCOUNT)
    _of_part(cursor, phrase, place)
    if amount.direction and cursor.peek().means("than") and starts_scale(cursor, 1):
        _scaled_reference(cursor, phrase, amount, place)
    _rates(cursor, phrase, place)


def _ends_with_next_subject(cursor: Cursor, phrase: Phrase) -> bool:
    """As in "the turtles Kristen has" and "at lunch Adele sold"."""
    last = phrase.head.entry
    if len(phrase.words) < 2 or not is_finite(cursor.peek()):
        return False
    if phrase.determiner == "definite":
        return last.name or last.unknown
    noun = phrase.words[-2]
    is_role = noun.tag("title") or noun.entry.name or cursor.lexicon.is_person(noun.entry.noun)
    return last.name and not phrase.head.tag("label") and len(phrase.head.text) > 1 and not is_role


def _comparative_after_noun(cursor: Cursor, phrase: Phrase, amount: Amount, place: Place) -> None:
    """As in "5 hats more", "5 feet long" and "5 pounds more sugar"."""
    read_direction(cursor, amount)
    if not phrase.head.entry.unit or amount.aspect:
        return
    word, following = cursor.peek(), cursor.peek(1)
    if word.tag("aspect"):
        amount.aspect = cursor.take().tag("aspect")
    elif amount.direction and word.entry.open and (following.means("than") or following.is_punct):
        phrase.of = read_phrase(cursor, place)


def _scales_what_follows(cursor: Cursor, amount: Amount) -> bool:
    """As in "half the cake", which has no "of"."""
    if amount.kind != "scale" or amount.marks & {Mark.DISCOUNT, Mark.SURCHARGE}:
        return False
    if amount.aspect or amount.anaphoric or amount.direction:
        return False
    return starts_determined(cursor) and cursor.peek(-1).tag("marker") != "many"


def _of_part(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    amount = phrase.amount
    if amount and amount.number and not phrase.words and _starts_counted_whole(cursor):
        cursor.take()
        if whole := read_phrase(cursor, place):
            phrase.of, whole.determiner = whole, "definite"
        return
    if not cursor.peek().means("of"):
        return
    if amount and amount.scale and cursor.peek(1).means("what"):
        cursor.take()
        # "half of what it was"
        if cursor.peek(1).text in WORDS.dummy_pronouns and cursor.peek(2).text in WORDS.singular_be:
            cursor.at += 3
    elif not phrase.pronoun and not phrase.of:
        cursor.take()
        may_list = (
            (amount.kind == "hole" or not phrase.words) if amount else phrase.determiner != "indefinite"
        )
        may_list &= not (amount and cursor.peek().means("indefinite"))  # "0.2 of a bag and 0.1 of a box"
        phrase.of = (read_coordinated if may_list and place == "object" else read_phrase)(cursor, place)
        if amount and phrase.words:
            read_direction(cursor, amount)
        elif (
            (inner := phrase.of)
            and inner.owner
            and inner.head.tag("aspect_noun")
            and phrase.head.tag("group_noun") == "piece"
        ):
            # "the piece of glass's area" is the area of the piece of glass
            phrase.owner = Phrase(phrase.span, phrase.determiner, words=phrase.words, of=inner.owner)
            phrase.determiner, phrase.words, phrase.of = "", inner.words, None


def _scaled_reference(cursor: Cursor, phrase: Phrase, amount: Amount, place: Place) -> None:
    """In "5 more than twice as many hats" the inner phrase gives the scale, and the noun if it has one."""
    cursor.take()
    inner = read_phrase(cursor, place)
    assert inner and inner.amount
    if amount.scale or inner.amount.kind != "scale" or inner.amount.direction:
        amount.marks.add(Mark.NESTED)
        return
    phrase.amount = replace(amount, scale=inner.amount.scale, compares=True, anaphoric=inner.amount.anaphoric)
    phrase.amount.aspect = amount.aspect or inner.amount.aspect
    phrase.words = phrase.words or inner.words
    phrase.of = inner.of or phrase.of


def _rates(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    """Straight after an amount: "each", "a day", "per box"."""
    while True:
        word, following = cursor.peek(), cursor.peek(1)
        names_noun = following.entry.is_open_noun and following.entry.form != "ing"
        if word.tag("adverb") == "each" and not names_noun and not following.is_number:
            if place != "object" or (following.text in WORDS.price_prepositions and cursor.peek(2).is_number):
                return
            cursor.take()
            phrase.each = True
        elif word.means("per") or (
            word.text in WORDS.articles and names_noun and _takes_per(phrase, following)
        ):
            cursor.at += word.means("per")
            denominator = read_phrase(cursor, place)
            if denominator is None:
                return
            phrase.per.append(denominator)
        else:
            return


def _takes_per(phrase: Phrase, following: Word) -> bool:
    unit = phrase.head.entry.unit
    return bool(following.entry.unit or following.tag("time_noun") or (unit and unit.dimension == "money"))


def read_one_word(cursor: Cursor) -> Phrase:
    word = cursor.take()
    return Phrase(word.span, words=[word])


def _starts_counted_whole(cursor: Cursor) -> bool:
    """As "out of 60" and "out of the 60" do."""
    ahead = 2 if cursor.peek(1).means("definite") else 1
    return cursor.peek().text in WORDS.part_of_a_count and cursor.peek(ahead).kind is Kind.NUMBER
