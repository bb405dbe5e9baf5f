"""Noun phrases, with their amounts, owners, "of" parts, rates and conjuncts."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.reading.amounts import read_amount, read_direction, starts_scale
from quod.solver.reading.chunks import Word
from quod.solver.reading.nominals import Place, is_finite, read_nominal, starts_time
from quod.solver.reading.syntax import Adjunct, Amount, Cursor, Phrase
from quod.solver.reading.tokens import Kind

_SUBJECT_PRONOUNS = ("he", "she", "they", "i", "we", "you", "it")
_PHRASE_CLASSES = frozenset({"determiner", "pronoun", "possessive", "vague", "same", "rest", "prefix"})


def starts_phrase(cursor: Cursor, ahead: int = 0) -> bool:
    word = cursor.peek(ahead)
    if word.kind is not Kind.WORD:
        return word.kind is not Kind.PUNCT
    if word.tag("question") in ("many", "much") or _PHRASE_CLASSES & word.entry.tags.keys():
        return True
    entry = word.entry
    return entry.open and (entry.nominal or entry.adjective or entry.unknown or bool(word.tag("time_noun")))


def is_subject_pronoun(word: Word) -> bool:
    return word.text in _SUBJECT_PRONOUNS


def read_phrase(cursor: Cursor, place: Place) -> Phrase | None:
    start = cursor.at
    phrase = Phrase(cursor.peek().span)
    if not _pronoun(cursor, phrase, place):
        _specifier(cursor, phrase)
        _body(cursor, phrase, place)
    if cursor.at == start:
        return None
    phrase.span = cursor.span_from(start)
    while cursor.peek().text == "'s" and phrase.words:
        cursor.take()
        phrase = Phrase(phrase.span, owner=phrase)
        phrase.amount = read_amount(cursor)
        _body(cursor, phrase, place)
        phrase.span = cursor.span_from(start)
    is_role = phrase.owner and phrase.words and not phrase.head.entry.plural and not phrase.amount
    if (
        is_role
        and cursor.peek().text == ","
        and cursor.peek(1).entry.name
        and cursor.peek(2).kind is Kind.PUNCT
        and "person" in cursor.catalog.ancestors(phrase.head.entry.noun)
    ):
        cursor.take()
        phrase.words.append(cursor.take())  # "his brother, Cisco,"
        cursor.at += (
            place != "object"
            and cursor.peek().text == ","
            and (is_finite(cursor.peek(1)) or bool(cursor.peek(1).tag("adverb")))
        )
    _tail(cursor, phrase, place)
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
        if not starts_phrase(cursor) or (place == "object" and starts_clause(cursor)):
            break
        following = read_phrase(cursor, place)
        if following is None or not _joins(cursor, first, following, place):
            break
        if preposition and not _joins_after(preposition, first, following, cursor.peek()):
            break
        if place != "object":
            read_attached(cursor, following, place)
        first.conjuncts.append(following)
        if joined or (comma and place == "object" and first.amount):
            kept, closed_at = len(first.conjuncts), cursor.at
    del first.conjuncts[kept:]
    cursor.at = closed_at
    return first


def _joins(cursor: Cursor, first: Phrase, following: Phrase, place: Place) -> bool:
    if place != "object":
        return not (following.pronoun in ("he", "she", "they", "we") and first.determiner)
    if not following.determiner and not following.amount and following.head.entry.verb:
        leads_on = starts_phrase(cursor) or cursor.peek().tag("particle") or cursor.peek().text == "to"
        if following.words[0].entry.form == "past" or (leads_on and not following.words[0].entry.name):
            return False
    if not following.determiner and following.words and following.words[0].entry.form == "past":
        return bool(following.amount)
    if first.amount and first.amount.kind != "hole":
        if (
            not following.amount
            and not following.determiner
            and not following.owner
            and following.head.entry.plural
            and first.head.entry.plural
            and not first.of
            and not first.head.entry.unit
        ):
            return cursor.peek().text not in ("for", "at")  # "28 nickels and dimes"
        if first.head.text == "dollar" and not following.head.entry.unit:
            return False
        singular = following.determiner in ("indefinite", "another")
        return bool(following.amount or singular) and not (first.each or first.per)
    if (
        following.amount
        and cursor.words[cursor.at - 1].kind is Kind.WORD
        and first.pronoun
        and cursor.peek(-len(following.words) - 3).text.endswith("self")
    ):
        return True  # "herself and 3 friends"
    if following.amount:
        return (
            first.determiner == "indefinite"
            and following.amount.kind != "rest"
            and not cursor.peek(-2).tag("preposition")
        )
    return (not cursor.peek().is_number and not starts_time(cursor, -1)) or bool(first.head.tag("time_noun"))


def _joins_after(preposition: str, first: Phrase, following: Phrase, after: Word) -> bool:
    """ "a hat for $5 and a cap for $3": what follows "and" starts the next item of the list."""
    if after.text == preposition and (following.amount or first.amount):
        return False
    if preposition in ("among", "between") and (first.pronoun or first.head.entry.name):
        return True
    if bool(first.amount) != bool(following.amount):
        return preposition == "with" and not first.head.entry.unit and not following.head.entry.unit
    return bool(first.head.entry.unit) == bool(following.head.entry.unit) and not (
        first.amount and preposition != "with" and after.tag("preposition") and not first.head.entry.unit
    )


def read_attached(cursor: Cursor, phrase: Phrase, place: Place = "subject") -> None:
    """The prepositional phrases between a subject and its verb."""
    while (role := cursor.peek().tag("preposition")) and role not in ("as", "per"):
        if role == "to" and cursor.peek(1).entry.form == "base" and not cursor.peek(1).entry.name:
            return
        start = cursor.at
        cursor.take()
        attached = read_phrase(cursor, place) if starts_phrase(cursor) else None
        if attached is None:
            cursor.at = start
            return
        phrase.adjuncts.append(Adjunct(role, attached))


def starts_clause(cursor: Cursor) -> bool:
    """Whether a subject and its finite verb come next. The cursor does not move."""
    start = cursor.at
    try:
        if is_subject_pronoun(cursor.peek()) and cursor.peek().text not in ("it", "you"):
            return True
        if cursor.peek().text == "there":
            return bool(cursor.peek(1).tag("auxiliary") or cursor.peek(2).tag("auxiliary"))
        subject = read_phrase(cursor, "subject") if starts_phrase(cursor) else None
        if subject is None:
            return False
        read_attached(cursor, subject)
        if (
            cursor.peek().text == "and"
            and not subject.amount
            and subject.head.entry.name
            and cursor.peek(1).entry.name
        ):
            cursor.at += 2
        while cursor.peek().tag("adverb") and not (cursor.peek().text == "left" and subject.amount):
            cursor.take()
        word = cursor.peek()
        if word.text == "left":
            return starts_phrase(cursor, 1) and not starts_time(cursor, 1)
        return is_finite(word) and word.text not in ("being", "having")
    finally:
        cursor.at = start


def _pronoun(cursor: Cursor, phrase: Phrase, place: Place) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    if not word.tag("pronoun"):
        return False
    if word.tag("possessive"):
        owns = following.entry.open and not starts_time(cursor, 1)
        owns = owns or following.kind is Kind.ORDINAL or following.text in ("remaining", "total", "older")
        owns = owns or (
            following.is_number and (place != "object" or bool(cursor.peek(-1).tag("preposition")))
        )
        if owns or (following.tag("comparative") and cursor.peek(2).entry.open):
            return False
    phrase.pronoun = cursor.take().tag("pronoun")
    return True


def _specifier(cursor: Cursor, phrase: Phrase) -> None:
    """Determiners, a possessive and an amount, in the orders that English allows."""
    phrase.amount = read_amount(cursor)
    if phrase.amount:
        return
    if cursor.peek().text in ("a", "an") and cursor.peek(1).entry.unit and cursor.peek(2).tag("comparative"):
        article = replace(cursor.take(), value=Fraction(1))
        phrase.amount = Amount("number", article, article)
        return
    if cursor.peek().tag("determiner") in ("each", "all", "both", "none"):
        phrase.among = cursor.peek().text.endswith(" of")
        phrase.determiner = cursor.take().tag("determiner")
        if (
            phrase.determiner == "each"
            and cursor.peek().text == "one"
            and cursor.peek(1).entry.verb in cursor.catalog.verbs
        ):
            phrase.words.append(cursor.take())
            return
    word = cursor.peek()
    if word.tag("determiner"):
        cursor.take()
        phrase.determiner = phrase.determiner or word.tag("determiner")
    elif word.tag("possessive") and not (word.text == "her" and not cursor.peek(1).kind is not Kind.PUNCT):
        phrase.owner = Phrase(word.span, pronoun=cursor.take().tag("possessive"))
    elif phrase.determiner and word.tag("pronoun"):
        phrase.pronoun = cursor.take().tag("pronoun")
        return
    if (
        (phrase.determiner or phrase.owner)
        and cursor.peek().text in ("remaining", "leftover")
        and not cursor.peek(1).is_number
        and phrase.determiner != "each"
    ):
        phrase.amount = Amount("rest", cursor.take())
    elif (phrase.determiner or phrase.owner) and not _is_pronoun_one(cursor):
        ordered = cursor.peek().kind is Kind.ORDINAL or cursor.peek().text in (
            "other",
            "remaining",
            "last",
            "next",
            "past",
        )
        if cursor.peek().text == "other" and starts_scale(cursor, 1):
            cursor.take()
        elif (
            ordered and cursor.peek(1).kind in (Kind.NUMBER, Kind.FRACTION) and not _is_pronoun_one(cursor, 1)
        ):
            phrase.words.append(cursor.take())
        phrase.amount = read_amount(cursor)


def _is_pronoun_one(cursor: Cursor, ahead: int = 0) -> bool:
    following = cursor.peek(ahead + 1).entry
    return cursor.peek(ahead).text == "one" and not (
        following.open and following.nominal and not following.verb
    )


def _body(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    if phrase.pronoun or phrase.head.text == "one":
        return
    amount = phrase.amount
    if amount and amount.kind == "number" and not phrase.determiner and cursor.skip("others"):
        amount.marks.add("extra")
        return
    if cursor.peek().hyphenated or _is_size(cursor, phrase):
        start = cursor.at
        if amount and not cursor.peek().is_number:  # "a 2 dollar tip": the number sized the noun
            start, number, phrase.amount = start - 1, amount.word, None
        else:
            number = cursor.take()
        size_words = [cursor.take()]
        phrase.size = Phrase(
            cursor.span_from(start), amount=Amount("number", number, number), words=size_words
        )
        amount = phrase.amount
    if (
        amount
        and amount.word.kind is Kind.PERCENT
        and (
            cursor.peek().tag("adjustment_noun")
            or cursor.peek().text == "off"
            or (cursor.peek().text == "sales" and cursor.peek(1).text == "tax")
        )
    ):
        cursor.skip("sales")
        amount.marks.add(cursor.take().tag("adjustment_noun") or "discount")
        if (
            cursor.peek(-1).text == "off"
            and cursor.peek().text == "the"
            and "price" in (cursor.peek(1).text, cursor.peek(2).text)
        ):
            read_phrase(cursor, place)
        return
    if amount and amount.kind == "ratio":
        return
    if amount and amount.kind == "scale" and not (amount.compares and not _is_determined(cursor)):
        return
    if amount and amount.aspect:
        return
    determined = bool(phrase.determiner or phrase.owner or amount)
    plural = bool(
        amount and (amount.kind != "number" or amount.word.value != 1) and amount.word.text != "how much"
    )
    if (amount and cursor.peek().text == "times") or (
        amount and cursor.peek().entry.unit and _is_unit_here(cursor)
    ):
        phrase.words.append(cursor.take())
    else:
        phrase.words += read_nominal(cursor, place, determined=determined, plural=plural)


def _is_unit_here(cursor: Cursor) -> bool:
    """A unit word heads its phrase unless it is singular before a plural noun: "3 cup cakes"."""
    word, following = cursor.peek(), cursor.peek(1).entry
    is_money = word.entry.unit is not None and word.entry.unit.dimension == "money"
    return word.entry.plural or is_money or not (following.open and following.plural and not following.verb)


def _is_determined(cursor: Cursor) -> bool:
    word = cursor.peek()
    return bool(word.tag("determiner") or word.tag("possessive") or cursor.peek(1).text == "'s")


def _is_size(cursor: Cursor, phrase: Phrase) -> bool:
    """ "a $20 bill", "3 $5 tickets": a measure between the determiner and the noun."""
    ahead = int(bool(phrase.amount) and cursor.peek().kind is Kind.NUMBER)
    unit, noun = cursor.peek(ahead), cursor.peek(ahead + 1).entry
    if not phrase.amount or phrase.amount.kind not in ("number", "hole")[: 1 + ahead] or unit.entry.plural:
        return False
    is_compound = (
        phrase.amount.word.value != 1
        and unit.text != "dollar"
        and (noun.plural or (cursor.peek(2).entry.plural and cursor.peek(2).entry.open))
        and noun.form != "ing"
    )
    if not (ahead or phrase.determiner in ("indefinite", "definite", "each") or phrase.owner or is_compound):
        return False
    return bool(unit.entry.unit) and noun.open and noun.nominal and noun.form not in ("past",)


def _tail(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    amount = phrase.amount
    if (
        place == "object"
        and phrase.words[1:]
        and not amount
        and (phrase.head.entry.name or phrase.head.entry.unknown)
        and is_finite(cursor.peek())
        and phrase.determiner == "definite"
    ):
        cursor.at -= 1  # "the turtles Kristen has"
        phrase.words.pop()
        return
    if amount and phrase.words:
        read_direction(cursor, amount)
        if cursor.peek().tag("aspect") and phrase.head.entry.unit and not amount.aspect:
            amount.aspect = cursor.take().tag("aspect")
        if amount.direction and phrase.head.entry.unit and cursor.peek().entry.open and not amount.aspect:
            if cursor.peek(1).text == "than" or cursor.peek(1).kind is Kind.PUNCT:  # "5 pounds more sugar"
                phrase.of = read_phrase(cursor, place)
    if (
        amount
        and amount.kind == "scale"
        and not amount.marks & {"discount", "surcharge"}
        and not phrase.words
        and not amount.aspect
        and not amount.anaphoric
    ):
        if not amount.direction and _is_determined(cursor) and cursor.peek(-1).tag("marker") != "many":
            phrase.of = read_phrase(cursor, place)
    if cursor.peek().text == "of" and cursor.peek(1).text == "what" and amount and amount.scale:
        cursor.take()
        cursor.at += 3 if cursor.peek(1).text == "it" and cursor.peek(2).text in ("was", "is") else 0
    elif cursor.peek().text == "of" and not phrase.pronoun and not phrase.of:
        cursor.take()
        counted = bool(amount) and not phrase.words
        listed = (
            (not amount and phrase.determiner != "indefinite")
            or (amount and amount.kind == "hole")
            or counted
        )
        phrase.of = (read_coordinated if listed and place == "object" else read_phrase)(cursor, place)
        if amount and phrase.words:
            read_direction(cursor, amount)
    if amount and amount.direction and cursor.peek().text == "than" and starts_scale(cursor, 1):
        _scaled_reference(cursor, phrase, amount, place)
    if amount:
        _rates(cursor, phrase, place)


def _scaled_reference(cursor: Cursor, phrase: Phrase, amount: Amount, place: Place) -> None:
    """ "5 more than twice as many hats": the inner phrase gives the scale, and the noun if it has one."""
    cursor.take()
    inner = read_phrase(cursor, place)
    assert inner and inner.amount
    if amount.scale or inner.amount.kind != "scale" or inner.amount.direction:
        amount.marks.add("nested")
        return
    phrase.amount = replace(amount, scale=inner.amount.scale, compares=True, anaphoric=inner.amount.anaphoric)
    phrase.amount.aspect = amount.aspect or inner.amount.aspect
    phrase.words = phrase.words or inner.words
    phrase.of = inner.of or phrase.of


def _rates(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    """ "each", "a day", "per box", straight after an amount."""
    while True:
        word, following = cursor.peek(), cursor.peek(1)
        names_noun = following.entry.open and following.entry.nominal and following.entry.form != "ing"
        if word.tag("adverb") == "each" and not names_noun and not following.is_number:
            if place != "object" or (following.text in ("for", "at") and cursor.peek(2).is_number):
                return
            cursor.take()
            phrase.each = True
        elif word.text == "per" or (
            word.text in ("a", "an") and names_noun and _takes_per(phrase, following)
        ):
            cursor.at += word.text == "per"
            denominator = read_phrase(cursor, place)
            if denominator is None:
                return
            phrase.per.append(denominator)
        else:
            return


def _takes_per(phrase: Phrase, following: Word) -> bool:
    unit = phrase.head.entry.unit
    return bool(following.entry.unit or following.tag("time_noun") or (unit and unit.dimension == "money"))
