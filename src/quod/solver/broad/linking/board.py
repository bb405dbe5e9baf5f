"""The measures of one reading, and the links made between them so far."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from quod.solver.broad.guarding import Guards, Subject, faults
from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.linking.matching.matcher import Matcher
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import (
    EVERYONE,
    Measure,
    Numeral,
    Per,
    Quantity,
    Story,
    Thing,
    Value,
    heads,
)
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog import Measurement
from quod.solver.records import entity
from quod.solver.refusal import Refusal
from quod.solver.typed import Span

Roles = dict[str, Measure | Sequence[Measure]]


# Calendar facts that hold only by convention: (unit, period) -> the assumption and its figure.
_CONVENTIONS = {
    ("day", "month"): ("month_has_30_days", Fraction(30)),
    ("week", "month"): ("month_has_4_weeks", Fraction(4)),
    ("day", "year"): ("year_has_365_days", Fraction(365)),
    ("week", "year"): ("year_has_52_weeks", Fraction(52)),
}
_MARKS_OF_VALUE = frozenset({Mark.HOLE, Mark.VAGUE, Mark.SINGLE, Mark.REST})


@entity
class Link:
    """A relation whose roles are bound to measures. Its result is the role "result"."""

    relation: str
    roles: Roles

    def one(self, role: str) -> Measure:
        bound = self.roles[role]
        assert isinstance(bound, Measure)
        return bound

    def each(self, role: str) -> Sequence[Measure]:
        bound = self.roles[role]
        return [bound] if isinstance(bound, Measure) else bound

    def measures(self) -> list[Measure]:
        return [measure for role in self.roles for measure in self.each(role)]

    def mapped(self, change: Callable[[Measure], Measure]) -> "Link":
        roles = self.roles.items()
        return Link(
            self.relation, {r: change(m) if isinstance(m, Measure) else [*map(change, m)] for r, m in roles}
        )


class Board(Matcher):
    def __init__(self, lexicon: Lexicon, story: Story) -> None:
        super().__init__(lexicon, story)

        self.definitions: dict[Measure, Link] = {}
        self.constraints: list[Link] = []
        self.untouched: dict[Measure, str] = {}  # events shown to leave a stock alone, with the reason
        self.products: dict[tuple[int, int], Measure | None] = {}
        self.ages: dict[Thing, Measure] = {}  # each one's age now
        self._constants: dict[tuple[str, str], Measure] = {}

    def define(self, result: Measure, relation: str, **roles: Measure | Sequence[Measure]) -> Measure:
        self.definitions[result] = Link(relation, {"result": result, **roles})
        return result

    def derive(self, model: Measure, relation: str, **roles: Measure | Sequence[Measure]) -> Measure:
        """A new measure, described like `model`, that a relation gives."""
        sources = frozenset[Measure]().union(
            *(measure.leaves for measure in Link(relation, roles).measures())
        )
        result = model.like(hazards=frozenset(), marks=model.marks - _MARKS_OF_VALUE, sources=sources)
        return self.define(result, relation, **roles)

    def equate(self, stated: Measure, found: Measure, relation: str = "same") -> None:
        if stated != found:
            self.constraints.append(
                Link(relation, {"result": stated, "other": self.converted(found, stated)})
            )

    def scale(self, number: Numeral, near: Measure, **quantity: Any) -> Measure:
        site = near.site._replace(span=number.spans[0]) if number.spans else near.site
        return Measure(site, Quantity(**quantity), value=Value(number))

    def one_of(self, per: Per, near: Measure) -> Measure:
        """The one day of "a day", or the one box of "the last box"."""
        words = (word for sentence in reversed(self.story.words) for word in sentence)
        span = next((word.span for word in words if word.entry.noun == per.thing.head), near.span)
        return self.scale(Numeral(Fraction(1), (span,), "single"), near).copy(kind=per.thing)

    def constant(
        self, unit: Measurement, per: Measurement, near: Measure, value: Fraction | None = None
    ) -> Measure:
        """So many of one unit in another. With `value`, it is a convention and no exact conversion."""
        key = unit.name, per.name
        if key not in self._constants:
            number = Numeral(value or per.size / unit.size, (), "assumed" if value else "catalog")
            self._constants[key] = self.scale(number, near).copy(
                kind=Thing(unit.name), unit=unit, per=(Per(Thing(per.name), per),)
            )
        return self._constants[key]

    def in_unit(self, measure: Measure, unit: Measurement | None) -> Measure:
        own = measure.unit or self.lexicon.units.get(measure.kind.head)
        if unit is None or own is None or own == unit:
            return measure
        model = measure.copy(kind=replace(measure.kind, head=unit.name), unit=unit, dimension=unit.dimension)
        return self._rescaled(measure, model, own, unit, inverted=False)

    def is_partial_week(self, per: Per) -> bool:
        """Where the text names days of the week, school or work, "a day" need not mean all seven."""
        return per.thing.head == "day" and bool(
            per.thing.mods or self.mentions(WORDS.weekdays) or self.mentions(WORDS.working_week)
        )

    def _rescaled(
        self, measure: Measure, model: Measure, own: Measurement, unit: Measurement, inverted: bool
    ) -> Measure:
        value = None
        small, large = (unit, own) if unit.size < own.size else (own, unit)
        if own.dimension != unit.dimension:
            small, large = (unit, own) if unit.dimension == "time" else (own, unit)
            if (small.name, large.name) not in _CONVENTIONS:
                raise Refusal("unit_mismatch", measure.span)
            code, value = _CONVENTIONS[small.name, large.name]
            self.assume(code, measure.span)
        factor = self.constant(small, large, measure, value)
        if (large.size / small.size).denominator > 1 and unit.name in WORDS.vessels:
            raise Refusal("unit_mismatch", measure.span)  # beside litres, a cup is a vessel
        relation = "to_smaller_unit" if (small is unit) != inverted else "to_larger_unit"
        result = model.like(hazards=frozenset(), marks=model.marks - _MARKS_OF_VALUE)
        result = result.revised(origin=measure.origin, sources=measure.leaves)
        return self.define(result, relation, amount=measure, factor=factor)

    def converted(self, measure: Measure, like: Measure) -> Measure:
        """The measure in the units of another."""
        measure = self.in_unit(measure, like.unit)
        for index, per in enumerate(measure.per):
            own = per.unit
            wanted = [p.unit for p in like.per if p.unit and own and convertible(p.unit, own)]
            if own and wanted and own not in wanted:
                unit = wanted[0]
                is_counted_in_it = any(m.unit == unit for m in measure.leaves)
                if is_counted_in_it or not is_same_scale(own, unit) or self.is_partial_week(per):
                    # Nothing says that it goes on round the clock.
                    raise Refusal("unit_mismatch", measure.span)
                pers = (*measure.per[:index], Per(Thing(unit.name), unit), *measure.per[index + 1 :])
                measure = self._rescaled(measure, measure.copy(per=pers), own, unit, inverted=True)
        return measure

    def is_free(self, measure: Measure) -> bool:
        """An unknown that nothing defines."""
        return measure.number is None and measure not in self.definitions

    def has_unknown(self, *measures: Measure) -> bool:
        return any(self.is_free(m) for measure in measures for m in self.rests_on(measure))

    @property
    def amounts(self) -> list[Measure]:
        """The pool, less the "a" of "a box"."""
        single = Mark.SINGLE
        return [m for m in self.pool if single not in m.marks]

    @property
    def events(self) -> list[Measure]:
        return [m for m in self.pool if not m.is_state]

    @property
    def rates(self) -> list[Measure]:
        return [m for m in self.pool if m.per]

    def set_aside(self, measure: Measure, reason: str) -> None:
        """It leaves the pool, and its numerals are accounted for."""
        self.story.set_aside |= dict.fromkeys(numeral_spans(measure), reason)
        self.pool.remove(measure)

    def substitute(self, derived: Measure, old: Measure, *used_up: Measure) -> None:
        """It takes a measure's place in the pool, as if the text had stated it."""
        self.pool[self.pool.index(old)] = self.put(derived.revised(sources=frozenset()))
        self.pool[:] = [m for m in self.pool if m not in used_up]

    def figure(self, value: int, near: Measure, **quantity: Any) -> Measure:
        """The 2 of a perimeter, or the 100 of a percentage."""
        return self.scale(Numeral(Fraction(value), (), "catalog"), near, **quantity)

    def rests_on(self, measure: Measure) -> list[Measure]:
        """The measure and all that its definition uses."""
        found = {measure: None}
        waiting = [measure]
        while waiting:
            link = self.definitions.get(waiting.pop())
            fresh = [m for m in link.measures() if m not in found] if link else []
            found |= dict.fromkeys(fresh)
            waiting += fresh
        return list(found)

    def put(self, revised: Measure) -> Measure:
        """The revision takes the measure's place in the pool, the question and all that rests on it."""

        def latest(m: Measure) -> Measure:
            if m.sources and revised in m.sources:
                return m.revised(sources=(m.sources - {revised}) | {revised})
            return revised if m.key == revised.key else m

        self.pool[:] = map(latest, self.pool)
        self.target = latest(self.target)
        self.definitions = {m: link.mapped(latest) for m, link in self.definitions.items()}
        self.constraints = [link.mapped(latest) for link in self.constraints]
        self.products = {pair: made and latest(made) for pair, made in self.products.items()}
        return revised

    def latest(self, measure: Measure) -> Measure:
        """As it stands now, for a measure that another one refers to."""
        return next((m for m in (*self.pool, self.target) if m.key == measure.key), measure)

    def as_scale(self, share: Measure) -> Measure:
        """The 20% of "20% off" is a bare factor once its base is known."""
        assert share.portion
        return self.put(share.revised(quantity=Quantity(), value=Value(share.portion.scale)))

    def offer(self, derived: Measure, like: Measure, used_up: Collection[Measure]) -> None:
        """What a law gives joins the pool, described like another measure, and its inputs leave."""
        marks = like.marks - _MARKS_OF_VALUE - {Mark.QUESTION}
        offered = derived.revised(
            sense=like.sense, scene=like.scene, marks=marks, aspect=like.aspect, per=like.per
        )
        offered = self.put(offered.revised(mode=like.mode, sources=frozenset()))
        self.pool[:] = sorted(
            [*(m for m in self.pool if m not in (*used_up, derived)), offered], key=lambda m: m.order
        )

    def doubt(self, guards: Guards[*Subject], span: Span, *subject: *Subject) -> None:
        """A fault of these guards is no reason to refuse: its code is an assumption."""
        for code in faults(guards, *subject):
            self.assume(code, span)

    def names_something_new(self) -> bool:
        """Someone or something takes part in the question that the story has not spoken of."""
        aims = self.target.slot("purpose")
        nouns = heads(self.target.parties - aims - {EVERYONE}).union(*(aim.mods for aim in aims)) - {""}
        return any(map(self.is_new, nouns))

    def words_around(self, measure: Measure) -> list[str]:
        """The words of its sentence."""
        sentence = self.story.sentence_at(measure.span)
        return self.words((sentence[0].span[0], sentence[-1].span[1]))


def convertible(one: Measurement, other: Measurement) -> bool:
    return one.dimension == other.dimension or bool(
        {(one.name, other.name), (other.name, one.name)} & _CONVENTIONS.keys()
    )


def is_same_scale(one: Measurement, other: Measurement) -> bool:
    """Periods go only with periods: a rate by the hour does not run for whole days."""
    return convertible(one, other) and (one.name in WORDS.periods) == (other.name in WORDS.periods)


STEPS = {"gain": 1, "transfer_in": 1, "increase": 1, "loss": -1, "transfer_out": -1, "decrease": -1}


TEMPERATURES = ("temperature", "celsius", "fahrenheit")
PRODUCTS = ("rate_times_count", "price_times_count", "recurrence")


# Relations that only restate an amount, with the role that holds it.
_TRANSPARENT = {"to_smaller_unit": "amount", "to_larger_unit": "amount", "balance": "other"}


def addends(board: Board, measure: Measure, sign: int = 1) -> Iterator[tuple[int, Measure]]:
    """What a measure is the signed sum of, seen through conversions."""
    link = board.definitions.get(measure) if measure not in board.pool else None
    if link is None or measure.comparison or measure.portion:
        yield sign, measure
    elif link.relation == "sum":
        for part in link.measures()[1:]:
            yield from addends(board, part, sign)
    elif link.relation in STEPS:
        yield from addends(board, link.one("before"), sign)
        yield from addends(board, link.one("change"), sign * STEPS[link.relation])
    elif link.relation in _TRANSPARENT:
        yield from addends(board, link.one(_TRANSPARENT[link.relation]), sign)
    else:
        yield sign, measure


def entries_of(
    board: Board, amount: Measure, sign: int = 1, *, through: Collection[str] = ("rest",)
) -> Iterator[tuple[int, Measure]]:
    """The signed addends, seen through remainders too."""
    for own, term in addends(board, amount, sign):
        link = board.definitions.get(term) if "same" in through or term not in board.pool else None
        if link is None or link.relation not in through or term.comparison:
            yield own, term
        else:
            whole, *parts = link.measures()[1:]
            yield from entries_of(board, whole, own, through=through)
            for part in parts:
                yield from entries_of(board, part, -own, through=through)


def terms_of(board: Board, amount: Measure, sign: int = 0) -> list[Measure]:
    """Its addends; with a sign, only those that are added, or those that are taken away."""
    return [term for own, term in addends(board, amount) if sign in (0, own)]


def numeral_spans(measure: Measure) -> list[Span]:
    compared = (measure.comparison.offset, measure.comparison.scale) if measure.comparison else ()
    return [span for n in (measure.number, *compared) if n and n.source == "numeral" for span in n.spans]
