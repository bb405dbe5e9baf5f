"""What a comparison leaves unsaid because its reference has said it."""

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure, Per


def inherit_rate(board: Board, measure: Measure) -> None:
    """ "Al earns $10 an hour. Bo earns $3 more than Al": also an hour, if nothing says how long Al works."""
    comparison = measure.comparison
    assert comparison
    rival = comparison.bare or (comparison.than and next(iter(comparison.than.agents), None))
    if measure.per or not rival or (comparison.than and (comparison.than.per or comparison.than.slots)):
        return
    own = [m for m in board.pool if m is not measure and rival in m.agents and "single" not in m.marks]
    if len(own) != 1 or len(own[0].per) != 1 or measure.slots or "total" in measure.marks:
        return
    rate, (per,) = own[0], own[0].per
    is_alike = (rate.verb, rate.tense) == (measure.verb, measure.tense) and board.quantity(
        measure, rate
    ) is Fit.MATCH
    earlier = (m for m in board.pool if m.order <= measure.order and m not in (rate, measure))
    is_counted = per.over or any(board.kind(per.thing, m.kind) is not Fit.CONTRAST for m in earlier)
    if is_alike and per.unit and not per.size and not is_counted:
        measure.per = (Per(per.thing, per.unit),)


def inherit_place(board: Board, measure: Measure, reference: Measure) -> None:
    """ "A club has 15 boys. There are 7 more girls than boys": in the club."""
    is_unplaced = measure.is_state and not measure.agents and not measure.slots and measure.role == "object"
    is_place = not any(agent.named or board.is_person(agent.head) for agent in reference.agents)
    if is_unplaced and reference.is_state and is_place and reference.kind.head != measure.kind.head:
        measure.agents = reference.agents
        measure.slots = {role: things for role, things in reference.slots.items() if role == "at"}
