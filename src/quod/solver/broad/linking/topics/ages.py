"""Ages. Everyone has one age now, and an age at another time is that with the years added or taken away."""

from quod.solver.broad.linking.bindings.comparisons import bind_comparison
from quod.solver.broad.linking.bindings.references import described_reference
from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.topics.moments import settle_moments
from quod.solver.broad.reading.descriptions import EVERYONE, NO_VERB, Comparison, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def is_about_ages(board: Board) -> bool:
    target = board.target
    is_until_an_age = any(m.aspect == "age" and m.event == target.event for m in board.pool)
    return target.aspect == "age" or (target.dimension == "calendar" and is_until_an_age)


def link_ages(board: Board) -> Measure:
    ages = _Ages(board)
    years = settle_moments(board)
    stated = [measure for measure in board.pool if measure.aspect == "age"]
    for measure in stated if years else (*stated, board.target):
        _check_plain_age(measure)
    for measure in stated:
        is_of_one_person = len(measure.agents) == 1 and EVERYONE not in measure.agents
        if measure.number and not measure.shift and is_of_one_person:
            ages.now.setdefault(next(iter(measure.agents)), measure)
    for measure in stated:
        if measure.comparison:
            bind_comparison(board, measure, ages.at(_reference(board, measure)))
        board.equate(measure, ages.at(measure))
    target = board.target
    if years:
        return years
    if not target.comparison and target.marks & {Mark.MORE, Mark.LESS}:
        target = board.put(_compared_with_the_other(ages, target))
    if not target.comparison:
        return ages.at(target)
    if not target.comparison.direction or "times" in words_in(board, target.clause):
        raise Refusal("target_illegal", target.span)
    larger, smaller = [ages.at(target), ages.at(_reference(board, target))][:: target.comparison.direction]
    return board.derive(target, "difference", larger=larger, smaller=smaller)


def _compared_with_the_other(ages: "_Ages", target: Measure) -> Measure:
    """ "How much older is Ana?", where there are just two."""
    others = ages.now.keys() - target.agents
    if len(ages.now) != 2 or len(others) != 1:
        raise Refusal("reference_missing", target.clause)
    than = target.like(agents=frozenset(others), sense=NO_VERB, tense="", marks=frozenset())
    return target.revised(comparison=Comparison(None, None, 1 if Mark.MORE in target.marks else -1, than))


def _check_plain_age(age: Measure) -> None:
    if age.slots or age.per or age.portion or not age.is_state:
        raise Refusal("unread_phrase", age.clause)
    tense_agrees = (age.shift[0] > 0) != (age.tense == "past") if age.shift else age.tense == "present"
    if not tense_agrees:
        raise Refusal("order_unclear", age.clause)


def _reference(board: Board, measure: Measure) -> Measure:
    assert measure.comparison
    reference = described_reference(board, measure, measure.comparison)
    earlier = [m for m in board.pool if m.aspect == "age" and m.order < measure.order]
    if reference is None and len(earlier) == 1 and not earlier[0].shift and not measure.shift:
        return earlier[0]
    if (
        reference is None
        or reference.slots
        or (reference.agents, reference.shift) == (measure.agents, measure.shift)
    ):
        raise Refusal("reference_missing", measure.clause)
    return reference


class _Ages:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.now: dict[Thing, Measure] = {}

    def at(self, age: Measure) -> Measure:
        """The age, or the sum of the ages, that a description names."""
        parts = [self._one(person, age) for person in self._people(age)]
        return parts[0] if len(parts) == 1 else self.board.derive(age, "sum", parts=parts)

    def _people(self, age: Measure) -> list[Thing]:
        people = sorted(age.agents)
        if EVERYONE in people:
            others = [m for m in self.board.pool if m.aspect == "age"]
            compared = [_reference(self.board, m) for m in others if m.comparison]
            people = sorted({a for m in (*others, *compared) for a in m.agents} - {EVERYONE})
            people = people if self.board.story.people <= set(people) else []
        number_agrees = len(people) > 1 if Mark.TOTAL in age.marks else len(people) == 1
        if not number_agrees or any(person.plural for person in people):
            raise Refusal("holder_unclear", age.clause)
        return people

    def _one(self, person: Thing, age: Measure) -> Measure:
        board = self.board
        model = age.copy(agents=frozenset({person}), shift=None)
        now = board.in_unit(self.now.setdefault(person, model.like(hazards=frozenset())), age.unit)
        if age.shift is None:
            return now
        direction, years = age.shift
        if board.kind(age.kind, years.kind) is not Fit.MATCH:
            raise Refusal("unit_mismatch", years.span)
        relation = "age_later" if direction > 0 else "age_earlier"
        return board.derive(model, relation, now=now, years=board.in_unit(years, age.unit))
