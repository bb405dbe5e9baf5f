"""What the shape of a phrase says, whatever clause it stands in."""

from fractions import Fraction

from quod.solver.broad.reading.descriptions import Numeral
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.typed import Span

_DEFINITE = ("definite", "this", "that", "all", "each", "both")
ONE_OF = ("indefinite", "another")  # determiners that bring in one thing


def numeral(word: Word | None) -> Numeral | None:
    if word is None or word.value is None:
        return None
    return Numeral(word.value, (word.span,), "numeral" if word.is_number else "single")


def implied_one(span: Span) -> Numeral:
    """The 1 that "a" or a name stands for."""
    return Numeral(Fraction(1), (span,), "single")


def amount_kind(phrase: Phrase) -> str:
    return phrase.amount.kind if phrase.amount else ""


def amount_word(phrase: Phrase) -> str:
    return phrase.amount.word.text if phrase.amount else ""


def aspect_of(phrase: Phrase | None) -> str:
    """What a noun like "age", "price" or "number" measures."""
    return phrase.head.tag("aspect_noun") if phrase else ""


def is_counted(phrase: Phrase) -> bool:
    is_bare_size = phrase.size is not None and not phrase.determiner and not phrase.owner
    return (phrase.amount is not None or is_bare_size) and phrase.determiner != "each"


def has_counted_member(phrase: Phrase) -> bool:
    return any(map(is_counted, phrase.members))


def has_counted_of(phrase: Phrase) -> bool:
    """As in "boxes of 12 pens"."""
    return phrase.of is not None and is_counted(phrase.of)


def is_one_of_counted(phrase: Phrase) -> bool:
    """As in "a group of 9 friends" or "a height of 3 feet"."""
    return phrase.determiner == "indefinite" and has_counted_of(phrase)


def is_of_pronoun(phrase: Phrase) -> bool:
    """As in "3 of them"."""
    whole = phrase.of
    return bool(whole and (whole.pronoun or (whole.determiner in ("that", "this") and not whole.words)))


def is_definite(phrase: Phrase) -> bool:
    return amount_kind(phrase) == "rest" or bool(phrase.owner) or phrase.determiner in _DEFINITE


def is_all_of_them(phrase: Phrase) -> bool:
    """As in "the three of them" or "all three"."""
    is_bare = not phrase.words and (phrase.of is None or phrase.of.pronoun == "they")
    return is_bare and amount_kind(phrase) == "number" and phrase.determiner in ("definite", "all")


def is_money(phrase: Phrase) -> bool:
    unit = phrase.head.entry.unit
    return unit is not None and is_currency(unit.dimension) and phrase.amount is not None


def is_bare_comparison(phrase: Phrase) -> bool:
    """As in "twice as many" and "5 more", which name no things of their own."""
    amount = phrase.amount
    names_things = phrase.words and not phrase.head.entry.unit
    return amount is not None and bool(amount.compares or amount.direction) and not names_things


def is_priced(phrase: Phrase) -> bool:
    """As in "a $5 toy"."""
    unit = phrase.size.head.entry.unit if phrase.size else None
    return unit is not None and is_currency(unit.dimension) and phrase.determiner == "indefinite"


def is_grouping(phrase: Phrase) -> bool:
    """As in "packs of 6"."""
    is_bare_plural = not phrase.amount and not phrase.determiner and phrase.head.entry.plural
    if not is_bare_plural or phrase.of is None:
        return False
    return amount_kind(phrase.of) == "number" and not is_definite(phrase.of)


def is_window(role: str, phrase: Phrase) -> bool:
    """A stretch with no amount of its own: "in an hour", "during a 2-hour film"."""
    size_unit = phrase.size.head.entry.unit if phrase.size else None
    if size_unit and size_unit.dimension in TIME_DIMENSIONS:
        return role in ("at", "for", "during") and phrase.determiner in ("indefinite", "definite")
    is_span = role in ("at", "for", "during", "after") and not phrase.words[1:]
    return bool(phrase.head.entry.unit) and is_span and phrase.determiner == "indefinite"


def gives_measure(adjunct: Adjunct) -> bool:
    phrase = adjunct.phrase
    return has_counted_member(phrase) or is_window(adjunct.role, phrase) or is_priced(phrase)


def is_distributive(adjunct: Adjunct) -> bool:
    """As in "in each box" or "per day"."""
    return adjunct.phrase.determiner == "each" or adjunct.role == "per"


def relative_of(phrase: Phrase) -> Clause | None:
    """The relative clause of "the number of pens that Ana sold", on whichever noun it hangs."""
    return phrase.relative or (phrase.of.relative if phrase.of else None)


def phrases_of(clause: Clause) -> list[Phrase]:
    tops = [*([] if clause.shares_subject or not clause.subject else [clause.subject]), *clause.objects]
    tops += [adjunct.phrase for adjunct in clause.adjuncts]
    found: list[Phrase] = []
    while tops:
        phrase = tops.pop(0)
        found.append(phrase)
        tops += phrase.conjuncts
        tops += [adjunct.phrase for adjunct in phrase.adjuncts]
        tops += filter(None, [phrase.of, phrase.size])
    return found


def has_amount(clause: Clause) -> bool:
    own = any(
        phrase.amount or (phrase.relative and has_amount(phrase.relative)) for phrase in phrases_of(clause)
    )
    return own or any(map(has_amount, clause.dependents))


def asked_with(phrase: Phrase) -> str:
    """The meaning of its question word, if it has one."""
    return phrase.amount.word.tag("question") if phrase.amount else ""
