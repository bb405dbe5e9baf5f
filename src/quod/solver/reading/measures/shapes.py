"""What the shape of a phrase says."""

from quod.solver.catalog import Catalog
from quod.solver.reading.chunks import Word
from quod.solver.reading.descriptions import (
    Measure,
    Numeral,
    Thing,
)
from quod.solver.reading.dimensions import is_currency
from quod.solver.reading.syntax import Clause, Phrase

PHASES = frozenset(
    {"total", "now", "start", "left", "then", "also", "already", "equally", "average", "steady"}
)

PERIODS = ("hour", "day", "week", "month", "year")

DIMENSIONS = {
    "distance": "length",
    "height": "length",
    "width": "length",
    "depth": "length",
    "weight": "mass",
}

DIMENSIONS |= {"age": "calendar", "price": "money", "area": "area", "perimeter": "length"}

SPEEDS = {"mph": "mile", "kph": "kilometer", "kmh": "kilometer"}


def numeral(word: Word | None) -> Numeral | None:
    if word is None or word.value is None:
        return None
    return Numeral(word.value, (word.span,), "numeral" if word.is_number else "single")


PHASE_WORDS = {
    "original": "start",
    "initial": "start",
    "remaining": "left",
    "leftover": "left",
    "final": "now",
    "new": "now",
    "extra": "extra",
    "additional": "extra",
    "total": "total",
}


def is_all_of_them(phrase: Phrase) -> bool:
    """ "the three of them", "all three"."""
    is_bare = not phrase.words and (phrase.of is None or phrase.of.pronoun == "they")
    return (
        phrase.amount is not None
        and phrase.amount.kind == "number"
        and phrase.determiner in ("definite", "all")
        and is_bare
    )


def is_priced(phrase: Phrase) -> bool:
    unit = phrase.size.head.entry.unit if phrase.size else None
    return unit is not None and is_currency(unit.dimension) and phrase.determiner == "indefinite"


def is_grouping(phrase: Phrase) -> bool:
    return (
        not phrase.amount
        and not phrase.determiner
        and phrase.head.entry.plural
        and phrase.of is not None
        and phrase.of.amount is not None
        and phrase.of.amount.kind == "number"
        and not is_definite(phrase.of)
    )


def is_days_a_week(measure: Measure) -> bool:
    return measure.kind.head == "day" and any(per.thing.head == "week" for per in measure.per)


def is_coin(thing: Thing, catalog: Catalog) -> bool:
    unit = catalog.units.get(thing.head)
    return unit is not None and unit.coin


def same_noun(one: Thing, other: Thing) -> bool:
    return one.head == other.head


def is_counted(phrase: Phrase) -> bool:
    return (
        phrase.amount is not None or (phrase.size is not None and not phrase.determiner and not phrase.owner)
    ) and phrase.determiner != "each"


def is_definite(phrase: Phrase) -> bool:
    is_rest = phrase.amount is not None and phrase.amount.kind == "rest"
    return (
        is_rest
        or bool(phrase.owner)
        or phrase.determiner in ("definite", "this", "that", "all", "each", "both")
    )


def as_fragment(phrase: Phrase, outer: Phrase, than: Clause | None) -> Clause:
    """ "twice the number of hats as Ana" and "twice Ana's age", as what follows "than"."""
    if than:
        return than
    phrase.relative = phrase.relative or outer.relative
    outer.relative = None
    relative = phrase.relative or (phrase.of.relative if phrase.of else None)
    if relative and not relative.shares_subject and not phrase.head.tag("aspect_noun"):
        return relative
    return Clause(phrase.span, "than", subject=phrase)


def phrases_of(clause: Clause) -> list[Phrase]:
    tops = [*([] if clause.shares_subject or not clause.subject else [clause.subject]), *clause.objects]
    tops += [adjunct.phrase for adjunct in clause.adjuncts]
    found: list[Phrase] = []
    while tops:
        phrase = tops.pop(0)
        found.append(phrase)
        tops += [
            *phrase.conjuncts,
            *(a.phrase for a in phrase.adjuncts),
            *filter(None, [phrase.of, phrase.size]),
        ]
    return found


def has_amount(clause: Clause) -> bool:
    own = any(
        phrase.amount or (phrase.relative and has_amount(phrase.relative)) for phrase in phrases_of(clause)
    )
    return own or any(map(has_amount, clause.dependents))
