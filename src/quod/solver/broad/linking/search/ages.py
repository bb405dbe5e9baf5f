"""Ages. Everyone has one age now, and an age at another time is that with the years added or taken away."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def age_of(board: Board, age: Measure) -> Measure:
    """The age, or the sum of the ages, that a description names."""
    if age.slots or age.per or age.portion or not age.is_state:
        raise Refusal("unread_phrase", age.clause)
    parts = [_age_of_one(board, person, age) for person in _people(board, age)]
    return parts[0] if len(parts) == 1 else board.derive(age, "sum", parts=parts)


def equate_ages(board: Board) -> None:
    """Each age that the text tells is that of its bearers at its time."""
    for age in [m for m in (*board.pool, board.target) if m.aspect == "age"]:
        if not ((age.shift[0] > 0) != (age.tense == "past") if age.shift else age.tense == "present"):
            raise Refusal("order_unclear", age.clause)
        if age != board.target and _is_a_bystander(board, age):
            board.untouched[age] = "other_holder"
        elif age != board.target:
            board.equate(age, age_of(board, age))


def _is_a_bystander(board: Board, age: Measure) -> bool:
    """No other age is told by way of this person's, so theirs settles nothing."""
    others = [m.agents for m in (*board.pool, board.target) if m != age]
    are_single = all(len(agents) == 1 and EVERYONE not in agents for agents in (age.agents, *others))
    return are_single and age.agents not in others and age.agents.isdisjoint(board.ages)


def asks_for_shift(board: Board) -> bool:
    """As in "In how many years will Ana be 12?"."""
    return any(m.shift and m.shift[1] == board.target for m in board.pool)


def _people(board: Board, age: Measure) -> list[Thing]:
    people = sorted(age.agents)
    if EVERYONE in people:
        told = {agent for m in board.pool if m.aspect == "age" for agent in m.agents}
        compared = (m.comparison for m in board.pool if m.aspect == "age" and m.comparison)
        told.update(*(c.bare.individuals if c.bare else c.than.agents for c in compared if c.than))
        people = sorted(told - {EVERYONE}) if board.story.people <= told else []
    is_summed = age.has(Mark.TOTAL) or board.says(WORDS.summed_modifiers, age.clause)
    number_agrees = len(people) > 1 if is_summed else len(people) == 1
    if not number_agrees or any(person.plural for person in people):
        raise Refusal("holder_unclear", age.clause)
    return people


def _age_of_one(board: Board, person: Thing, age: Measure) -> Measure:
    model = age.like(agents=frozenset({person}), shift=None, hazards=frozenset())
    stated = (
        m for m in board.pool if m.aspect == "age" and m.number and not m.shift and m.agents == {person}
    )
    now = board.in_unit(board.ages.setdefault(person, next(stated, model)), age.unit)
    if age.shift is None:
        return now
    direction, years = age.shift
    if board.kind(age.kind, years.kind) is not Fit.MATCH:
        raise Refusal("unit_mismatch", years.span)
    relation = "age_later" if direction > 0 else "age_earlier"
    return board.derive(model, relation, now=now, years=board.in_unit(years, age.unit))
