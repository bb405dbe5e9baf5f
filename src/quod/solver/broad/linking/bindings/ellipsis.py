"""What a comparison leaves unsaid because its reference has said it."""

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Per
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal
from quod.solver.typed import Span

_AMOUNT_ROLES = ("object", "subject", "for", "at", "with")


def last_measured(board: Board, measure: Measure) -> Measure:
    """ "half as many", "twice that": the last amount of its kind."""
    check_unnamed(board, measure)
    others = [m for m in board.pool if m != measure]
    earlier = [m for m in others if _may_be_referred_to(m, measure)]
    same_kind = [m for m in earlier if board.kind(measure.kind, m.kind) is Fit.MATCH]
    alike = same_kind or [m for m in earlier if m.verb == measure.verb]
    parallel = [m for m in alike if m.verb == measure.verb]
    if len(parallel) == 1 and _is_parallel(board, parallel[0], measure, alike, bool(same_kind)):
        return parallel[0]
    points = not WORDS.pointing_words.isdisjoint(words_in(board, _from(measure)))
    beside = [m for m in others if m.event == measure.event and m.comparison]
    if not alike or any(not points or m.span < measure.span for m in beside):
        raise Refusal("reference_missing", measure.span)
    last = alike[-1]
    if len(alike) > 1:
        is_relative = (last.comparison and not points) or Mark.EXTRA in last.marks
        if is_relative or last.event == alike[-2].event or last.verb != measure.verb:
            raise Refusal("reference_missing", measure.span)
        board.assume("nearest_reference", measure.span)
    return last


def check_unnamed(board: Board, measure: Measure) -> None:
    if measure.verb in WORDS.wanting_verbs or measure.aspect == "speed" or _names_a_rival(board, measure):
        raise Refusal("reference_missing", measure.span)


def _from(measure: Measure) -> Span:
    return measure.span[0], max(measure.span[1], measure.clause[1])


def _names_a_rival(board: Board, measure: Measure) -> bool:
    """Words such as "than it was last year" and "half as many again" that were read as no reference."""
    words = words_in(board, _from(measure))
    is_again = WORDS.repeating.meets(words) and (measure.is_state or Mark.SCALE in measure.marks)
    if is_again or any(thing.head in WORDS.sameness for thing in measure.fillers()):
        return True
    own = len(words_in(board, measure.span))
    marks = [
        index for index, word in enumerate(words) if board.tag(word, "marker") == "than" and index >= own
    ]
    marks += [index for index, word in enumerate(words) if board.tag(word, "marker") == "as"][1:2]
    rivals = [words[index + 1 :] for index in marks]
    return any(
        WORDS.pointing_words.isdisjoint(rival[:4]) and " ".join(rival) not in WORDS.former_self
        for rival in rivals
    )


def _is_parallel(board: Board, other: Measure, measure: Measure, alike: list[Measure], is_kind: bool) -> bool:
    """The only amount under the same verb: the one just told, or someone else's of the same kind."""
    is_another_s = is_kind and bool(measure.agents and other.agents) and measure.agents != other.agents
    compares_twice = any(m != measure and m.event == measure.event and m.comparison for m in board.pool)
    if other == alike[-1] and not compares_twice:
        return not measure.is_state or len(alike) == 1
    points = not WORDS.pointing_words.isdisjoint(words_in(board, _from(measure)))
    return is_another_s and not points and (not measure.is_state or len(alike) == 1)


def _may_be_referred_to(other: Measure, measure: Measure) -> bool:
    is_earlier = other.place < measure.place
    is_amount = other.role in _AMOUNT_ROLES and not other.marks & {Mark.SINGLE, Mark.REFERENCE}
    is_comparable = other.dimension == measure.dimension and bool(other.per) == bool(measure.per)
    return is_earlier and is_amount and is_comparable


def inherit_rate(board: Board, measure: Measure) -> Measure:
    """ "Al earns $10 an hour. Bo earns $3 more than Al": also an hour, if nothing says how long Al works."""
    comparison = measure.comparison
    assert comparison
    rival = comparison.bare or (comparison.than and next(iter(comparison.than.agents), None))
    if (
        measure.per
        or (comparison.than and not rival)
        or (comparison.than and (comparison.than.per or comparison.than.slots))
    ):
        return measure
    own = [m for m in board.pool if m != measure and Mark.SINGLE not in m.marks]
    own = [m for m in own if (rival in m.agents if rival else m.order < measure.order)]
    if len(own) != 1 or len(own[0].per) != 1 or "time" in measure.slots or Mark.TOTAL in measure.marks:
        return measure
    rate, (per,) = own[0], own[0].per
    earlier = (m for m in board.pool if m.order <= measure.order and m not in (rate, measure))
    is_counted = per.over or any(board.kind(per.thing, m.kind) is not Fit.CONTRAST for m in earlier)
    is_inherited = per.unit and not per.size and not is_counted
    return board.put(measure.revised(per=(Per(per.thing, per.unit),))) if is_inherited else measure


def inherit_place(board: Board, measure: Measure, reference: Measure) -> Measure:
    """ "A club has 15 boys. There are 7 more girls than boys": in the club."""
    is_same_stock = (measure.agents, measure.kind) == (reference.agents, reference.kind)
    if is_same_stock and measure.is_state and reference.is_state and Mark.AFTER in measure.marks:
        return board.put(
            measure.marked(Mark.NOW)
        )  # "After a leak it had 30 less" takes the place of the earlier amount
    is_unplaced = measure.is_state and not measure.agents and not measure.slots and measure.role == "object"
    is_place = not any(agent.named or board.is_person(agent.head) for agent in reference.agents)
    if is_unplaced and reference.is_state and is_place and reference.kind.head != measure.kind.head:
        slots = {role: things for role, things in reference.slots.items() if role == "at"}
        return board.put(measure.revised(agents=reference.agents, slots=slots))
    return measure
