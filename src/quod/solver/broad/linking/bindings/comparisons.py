"""What a comparison compares with, and what it leaves unsaid because that has said it."""

from quod.solver.broad.linking.bindings.references import described_reference
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.ages import age_of
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.totals import same_denominators
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Per
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import NEVER, Beside
from quod.solver.refusal import Refusal


def reference_of(board: Board, measure: Measure, *, make: bool) -> Measure | None:
    """With `make`, a reference that the text does not state is derived or becomes an unknown."""
    assert measure.comparison
    than = measure.comparison.than
    if than is None:
        return _last_measured(board, measure)
    want = described_reference(board, measure)
    if measure.aspect == "age":
        if (want.agents, want.shift) == (measure.agents, measure.shift):
            raise Refusal("reference_missing", measure.clause)
        return age_of(board, want)
    if than.number:
        return than
    found = _stated(board, want, board.latest(measure)) or (_made(board, want, measure) if make else None)
    if found and want.tense == "past" and found.tense == "future":
        raise Refusal("reference_missing", measure.clause)
    return found


def _stated(board: Board, want: Measure, measure: Measure) -> Measure | None:
    """The one measure that the description names outright."""
    others = [
        m for m in board.pool if m != measure and same_denominators(board, want, m) and board.is_like(want, m)
    ]
    last = max([measure.order, *(m.order for m in others if m.has(Mark.NOW, Mark.LEFT))])
    if want.kind.members or (want.is_state and any(not m.is_state and m.order < last for m in others)):
        return None
    replaced = {role: things for role, things in want.slots.items() if measure.slots.get(role) != things}
    exact = [
        m
        for m in others
        if replaced.items() <= m.slots.items() and (m.agents or not want.agents) and not board.differ(want, m)
    ]
    exact = [m for m in exact if board.agent(want, m) is board.verb(want, m) is Fit.MATCH]
    exact = [m for m in exact if m.slots == want.slots] or exact
    return exact[0] if len(exact) == 1 and (len(want.agents) < 2 or exact[0].agents == want.agents) else None


def _made(board: Board, want: Measure, measure: Measure) -> Measure:
    if any(per.over for per in want.per) and want.agents != measure.agents:
        raise Refusal("each_unattached", measure.span)  # "each has twice as many as Al" shares out nothing
    is_told = any(
        m != measure and board.is_like(want, m) and board.agent(want, m) is Fit.MATCH for m in board.pool
    )
    if (is_told or board.rates) and (
        found := find(board, want, {measure}, measure.order if board.events else NEVER)
    ):
        return found
    board.pool.append(want.revised(order=measure.order.shifted(Beside.REFERENCE)))
    return board.pool[-1]


def _last_measured(board: Board, measure: Measure) -> Measure:
    """ "half as many", "twice that": the last amount of its kind, or the only one under its verb."""
    words = board.words((measure.span[0], max(measure.span[1], measure.clause[1])))
    earlier = [m for m in board.amounts if m.place < measure.place and not m.has(Mark.REFERENCE)]
    earlier = [m for m in earlier if m.dimension == measure.dimension and bool(m.per) == bool(measure.per)]
    alike = [m for m in earlier if board.includes(measure.kind, m.kind)] or [
        m for m in earlier if m.verb == measure.verb
    ]
    parallel = [m for m in alike if m.verb == measure.verb]
    points = WORDS.pointing_words.meets(words)
    compares_twice = any(
        m.comparison and (m.span < measure.span or not points) for m in board.beside(measure)
    )
    if (
        not alike
        or measure.verb in WORDS.wanting_verbs
        or _names_a_rival(board, words, len(board.words(measure.span)))
    ):
        raise Refusal("reference_missing", measure.span)
    last = alike[-1]
    if len(parallel) == 1 and (len(alike) == 1 or not measure.is_state):
        is_another_s = board.are_apart(measure.agents, parallel[0].agents) and board.includes(
            measure.kind, parallel[0].kind
        )
        if (parallel[0] == last and not compares_twice) or (is_another_s and not points):
            return parallel[0]
    if len(alike) > 1:
        board.assume("nearest_reference", measure.span)
    is_other_deed = last.verb != measure.verb and (last.is_state or not board.share_a_sentence(last, measure))
    is_relative = (last.comparison and not points) or last.has(Mark.EXTRA) or is_other_deed
    is_relative |= last.agents != measure.agents and any(m.agents == measure.agents for m in alike)
    if compares_twice or (len(alike) > 1 and (is_relative or last.event == alike[-2].event)):
        raise Refusal("reference_missing", measure.span)
    return last


def _names_a_rival(board: Board, words: list[str], own: int) -> bool:
    """Words such as "than it was last year" and "half as many again" that were read as no reference."""
    joints = [at for at, word in enumerate(words[own:], own) if board.tag(word, "marker") == "than"]
    joints += [at for at, word in enumerate(words) if board.tag(word, "marker") == "as"][1:2]
    return WORDS.repeating.meets(words) or any(
        not WORDS.pointing_words.meets(words[at + 1 : at + 5]) for at in joints
    )


def inherit_rate(board: Board, measure: Measure) -> Measure:
    """ "Al earns $10 an hour. Bo earns $3 more than Al": also an hour, if nothing says how long Al works."""
    assert measure.comparison
    than, rival = measure.comparison.than, measure.comparison.bare
    rivals = {rival} if rival else than.agents if than and not than.slots else set()
    own = [
        m for m in board.amounts if m != measure and (rivals & m.agents if than else m.order < measure.order)
    ]
    is_open = not (measure.per or "time" in measure.slots or measure.has(Mark.TOTAL))
    if not is_open or [len(m.per) for m in own] != [1]:
        return measure
    (per,) = own[0].per
    is_counted = per.over or any(m.order <= measure.order and m.unit == per.unit for m in board.pool)
    return (
        board.put(measure.revised(per=(Per(per.thing, per.unit),)))
        if per.unit and not is_counted
        else measure
    )


def inherit_place(board: Board, measure: Measure, reference: Measure) -> Measure:
    """ "A club has 15 boys. There are 7 more girls than boys": in the club."""
    is_unplaced = measure.is_state and not measure.parties and reference.kind.head != measure.kind.head
    if not (is_unplaced and reference.is_state) or any(map(board.is_someone, reference.agents)):
        return measure
    return board.put(
        measure.revised(
            agents=reference.agents, slots={r: t for r, t in reference.slots.items() if r == "at"}
        )
    )


def bind_comparison(board: Board, measure: Measure, reference: Measure) -> None:
    comparison = measure.comparison
    assert comparison
    if reference == measure or (
        comparison.than is None and comparison.direction and reference.verb != measure.verb
    ):
        raise Refusal("reference_missing", measure.span)
    if measure.has(Mark.TIMES_MORE):
        if (
            comparison.direction < 0
            or (comparison.scale and comparison.scale.value < 2)
            or measure.kind == OCCASION
        ):
            raise Refusal("unsupported_word", measure.span)
        board.assume("times_more", measure.span)
    reference, direction = board.converted(reference, measure), "more" if comparison.direction > 0 else "less"
    scale = comparison.scale and board.scale(comparison.scale, measure)
    if comparison.offset:
        reference = (
            board.derive(measure, "times_as_many", reference=reference, scale=scale) if scale else reference
        )
        board.define(
            measure, f"{direction}_than", reference=reference, offset=measure.like(number=comparison.offset)
        )
    elif scale:
        is_fraction = comparison.direction and not measure.has(Mark.TIMES_MORE)
        board.define(
            measure,
            f"fraction_{direction}" if is_fraction else "times_as_many",
            reference=reference,
            scale=scale,
        )
    else:
        board.define(measure, "same", other=reference)


def bind_same(board: Board, measure: Measure) -> None:
    """ "Esme has 6 dolls. Her friend has the same number." """
    is_bare = not (measure.per or measure.slots or measure.portion)
    if not (measure.has(Mark.SAME) and board.is_free(measure) and is_bare):
        return
    earlier = [m for m in board.amounts if m.place < measure.place]
    alike = [m for m in earlier if m.verb == measure.verb and not m.per and board.is_like(measure, m)]
    if len(earlier) == len(alike) == len(measure.agents) == 1 and board.are_apart(
        measure.agents, alike[0].agents
    ):
        board.define(measure, "same", other=alike[0])
