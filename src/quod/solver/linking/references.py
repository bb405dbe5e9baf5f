"""What a comparison compares with, and what a fraction is a fraction of."""

from dataclasses import replace

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.guards import addends
from quod.solver.linking.ledger import closing, entries, keep_books
from quod.solver.linking.matching import Fit
from quod.solver.linking.search import find
from quod.solver.linking.sums import same_denominators
from quod.solver.reading.descriptions import UNSTATED, Comparison, Measure, Thing
from quod.solver.refusal import Refusal

_OWN_MARKS = frozenset(
    {"hole", "more", "less", "extra", "total", "then", "also", "listed", "number", "scale", "same", "dozen"}
)


def described_reference(board: Board, measure: Measure, comparison: Comparison) -> Measure | None:
    """The measure's own description with the slots replaced that "than" names."""
    than = comparison.than
    if than is None:
        return None
    want = measure.like(
        marks=measure.marks - _OWN_MARKS | {"reference"} | than.marks & {"now", "start", "left", "total"},
        hazards=frozenset(),
    )
    want.slots, want.event = measure.slots | than.slots, -1
    if than.marks & {"now", "start"}:
        want.marks -= {"now", "start"} - than.marks
    if than.verb:
        want.verb, want.frame, want.mood = (
            than.verb,
            than.frame,
            than.mood if than.verb != measure.verb else measure.mood,
        )
    if than.agents:
        want.agents, want.goods = than.agents, than.goods
    if than.kind is not UNSTATED and than.kind.head:
        want.kind = than.kind
    want.aspect = than.aspect or want.aspect
    if than.shift or "now" in than.marks or (measure.shift and than.tense == "present"):
        want.shift = than.shift
    want.per = than.per or want.per
    if any(thing.head == per.thing.head for thing in than.fillers() for per in measure.per):
        raise Refusal("reference_missing", measure.clause)
    want = _with_bare(board, want, measure, comparison.bare) if comparison.bare else want
    if (
        than.slots.keys() - measure.slots.keys()
        and want.agents == measure.agents
        and want.kind == measure.kind
        and want.verb == measure.verb
        and measure is not board.target
    ):
        measure.marks |= {"extra"}  # "3 times what she spent on a shirt" was spent on something else
    if want.agents != measure.agents:  # "in his tank" is each one's own
        want.slots = {
            role: things
            for role, things in want.slots.items()
            if not all(t.owner in measure.agents | want.agents for t in things)
        }
    return want


def _with_bare(board: Board, want: Measure, measure: Measure, bare: Thing) -> Measure:
    """ "than Ana", "than pears": the slot that the text elsewhere fills with the same thing."""
    things = frozenset(bare.members or (bare,))
    others = [m for m in (*board.pool, board.target) if m is not measure]
    if any(thing.owner and thing.head in ("sale", "total") for thing in things):
        raise Refusal("reference_missing", measure.clause)
    if not bare.head and bare.owner and not any(agent.owner for agent in measure.agents):
        return replace(want, agents=frozenset({bare.owner}))
    if not bare.head and not bare.members:  # "than Ana's", "than the second", "than blue"
        if bare.owner or not measure.kind.mods:
            agents = frozenset(
                replace(agent, owner=bare.owner or agent.owner, mods=bare.mods or agent.mods)
                for agent in measure.agents
            )
            return replace(want, agents=agents)
        return replace(want, kind=replace(measure.kind, mods=bare.mods))
    if (
        board.catalog.has_rivals(bare.head)
        and any(board.catalog.exclusive(bare.head, mod) for mod in measure.kind.mods)
        and not bare.plural
    ):
        kept = {mod for mod in measure.kind.mods if not board.catalog.exclusive(bare.head, mod)}
        return replace(want, kind=replace(measure.kind, mods=frozenset({bare.head, *kept})))
    is_agent = any(board.overlap(things, m.agents) for m in others)
    if not is_agent:
        for role in measure.slots:
            is_alike = all(t.named for t in things) == all(t.named for t in measure.slots[role])
            if any(board.overlap(things, m.slots.get(role, frozenset())) for m in others) and (
                is_alike or role != "to"
            ):
                return replace(want, slots=want.slots | {role: things})
        if any(m.kind.content and m.kind.content.head == bare.head for m in others) or (
            measure.kind.content and not bare.named and not bare.determiner and not bare.owner
        ):
            return replace(want, kind=replace(measure.kind, content=bare))
        is_kind = any(m.kind.head == bare.head for m in others) or (
            bare.plural and not bare.owner and not bare.members
        )
        if (is_kind and not bare.named and not measure.unit) or bare.head == measure.kind.head:
            return replace(want, kind=replace(bare, owner=None))
        if not bare.named and measure.verb == "spend" and "at" in measure.slots and not bare.owner:
            return replace(want, slots=want.slots | {"at": things})
    if not measure.agents:
        if measure.role == "subject" and not bare.named and not measure.unit:
            return replace(want, kind=replace(bare, owner=None))
        raise Refusal("reference_missing", measure.clause)
    if bare.members and any(not member.head for member in bare.members):
        raise Refusal("reference_missing", measure.clause)
    if bare.named and not is_agent and any(t.named for t in measure.slots.get("to", ())):
        raise Refusal("reference_missing", measure.clause)
    if bare.named and all(agent.owner and agent.owner.named for agent in measure.agents) and not is_agent:
        owned = frozenset(replace(agent, owner=bare) for agent in measure.agents)
        if any(board.overlap(owned, m.agents) for m in others):
            return replace(want, agents=owned)
    return replace(
        want,
        agents=things,
        goods=tuple((None, thing) for thing in sorted(things, key=str)) if measure.goods else (),
    )


def _stated(board: Board, want: Measure, measure: Measure) -> Measure | None:
    """The one measure that the description names outright."""
    others = [
        m
        for m in board.pool
        if m is not measure and same_denominators(board, want, m) and board.quantity(want, m) is Fit.MATCH
    ]
    if want.is_state and any(not m.is_state and m.order < measure.order for m in others):
        return None
    named = [
        m
        for m in others
        if board.agent(want, m) is Fit.MATCH
        and (m.agents or not want.agents)
        and board.verb(want, m) is Fit.MATCH
    ]
    named = [m for m in named if "single" not in m.marks or m.verb == want.verb]
    exact = [
        m
        for m in named
        if all(
            m.slots.get(role) == things
            for role, things in want.slots.items()
            if measure.slots.get(role) != things
        )
    ]
    if len(exact) > 1:
        exact = [m for m in exact if m.slots == want.slots] or exact
        exact = [m for m in exact if not board.differ(want, m)]
    if len(exact) > 1 and all(
        m.is_state
        and not m.sources
        and m.kind == exact[0].kind
        and m.slots == exact[0].slots
        and m.agents == exact[0].agents
        and m.marks & {"now", "start", "left"} == exact[0].marks & {"now", "start", "left"}
        for m in exact
    ):
        exact = exact[:1]
    is_whole = (
        len(want.agents) > 1 or want.kind.members or any(len(things) > 1 for things in want.slots.values())
    )
    return (
        exact[0]
        if len(exact) == 1
        and not board.differ(want, exact[0])
        and not (is_whole and exact[0].agents != want.agents)
        and not want.kind.members
        else None
    )


def _last_measured(board: Board, measure: Measure) -> Measure:
    """ "half as many", "twice that": the last amount of its kind."""
    if (
        measure.verb in ("need", "want")
        or measure.aspect == "speed"
        or any(m.event == measure.event and m.comparison and m is not measure for m in board.pool)
    ):
        raise Refusal("reference_missing", measure.span)
    earlier = [
        m
        for m in board.pool
        if m is not measure
        and (m.order, m.span) < (measure.order, measure.span)
        and "single" not in m.marks
        and "reference" not in m.marks
    ]
    alike = [
        m
        for m in earlier
        if m.dimension == measure.dimension
        and bool(m.per) == bool(measure.per)
        and m.role in ("object", "subject", "for", "at", "with")
    ]
    alike = [m for m in alike if board.kind(measure.kind, m.kind) is Fit.MATCH] or [
        m for m in alike if m.verb == measure.verb
    ]
    if not alike:
        raise Refusal("reference_missing", measure.span)
    if len(alike) > 1 and (
        alike[-1].comparison
        or alike[-1].event == alike[-2].event
        or alike[-1].verb != measure.verb
        or "extra" in alike[-1].marks
    ):
        raise Refusal("reference_missing", measure.span)
    if len(alike) > 1:
        board.assume("nearest_reference", measure.span)
    return alike[-1]


def reference_of(board: Board, measure: Measure, *, make: bool) -> Measure | None:
    assert measure.comparison
    want = described_reference(board, measure, measure.comparison)
    if want is None:
        return _last_measured(board, measure)
    if measure.comparison.than and measure.comparison.than.number:
        return measure.comparison.than
    if (
        measure.comparison.than
        and measure.comparison.than.verb
        and not measure.comparison.than.agents - measure.agents
        and want.slots == measure.slots
        and want.kind == measure.kind
        and want.verb == measure.verb
        and want.marks & {"now", "start"} == measure.marks & {"now", "start"}
        and want.tense == measure.tense
    ):
        raise Refusal("reference_missing", measure.clause)
    if want.shift or (want.goods and any(count for count, _ in want.goods)):
        return want
    if stated := _stated(board, want, measure):
        return stated
    if not make:
        return None
    before = measure.order if any(not m.is_state for m in board.pool) else float("inf")
    if any(
        m.event == measure.event
        and m is not measure
        and m.number
        and m.role in ("from", "at", "of")
        and not m.per
        and "definite" in m.marks
        for m in board.pool
    ):
        raise Refusal("reference_missing", measure.clause)
    is_simple = (
        len(want.agents) <= 1
        and not any(m.per for m in board.pool)
        and not any(
            board.quantity(want, m) is Fit.MATCH and board.agent(want, m) is Fit.MATCH
            for m in board.pool
            if m is not measure
        )
    )
    found = None if is_simple else find(board, want, {measure}, before)
    if found is None:
        want.order = measure.order - 0.1
        board.pool.append(want)
    return found or want


def bind_comparison(board: Board, measure: Measure, reference: Measure) -> None:
    comparison = measure.comparison
    assert comparison
    if reference is measure:
        raise Refusal("reference_missing", measure.clause)
    if comparison.than is None and comparison.direction and reference.verb != measure.verb:
        raise Refusal("reference_missing", measure.span)
    if (
        comparison.scale
        and comparison.than
        and comparison.than.verb
        and not comparison.direction
        and "scale" in measure.marks
        and reference.portion
        and measure.verb == reference.verb
        and measure.agents == reference.agents
        and measure.slots.keys() - reference.slots.keys()
    ):
        raise Refusal("base_unclear", measure.span)  # a part of what she gave, not a further gift
    if "times_more" in measure.marks:
        if comparison.direction < 0 or (comparison.scale and comparison.scale.value < 2):
            raise Refusal("unsupported_word", measure.span)
        board.assume("times_more", measure.span)
    reference = board.converted(reference, measure)
    direction = "" if not comparison.direction else "more" if comparison.direction > 0 else "less"
    if comparison.scale:
        scale = board.scale(comparison.scale, measure)
        relation = (
            f"fraction_{direction}"
            if direction and not comparison.offset and "times_more" not in measure.marks
            else "times_as_many"
        )
        if not comparison.offset:
            board.define(measure, relation, reference=reference, scale=scale)
            return
        reference = board.derive(measure, relation, reference=reference, scale=scale)
    if comparison.offset:
        board.define(
            measure, f"{direction}_than", reference=reference, offset=measure.like(number=comparison.offset)
        )
    else:
        board.define(measure, "same", other=reference)


def bind_portion(board: Board, measure: Measure) -> None:
    """A fraction, or "the rest", names exactly one parent."""
    portion = measure.portion
    assert portion
    is_counted = portion.scale is None and not measure.marks & {"rest", "all", "but"}
    try:
        whole = portion.whole or _whole(board, measure, is_counted)
    except Refusal:
        if is_counted or "all" in measure.marks:
            return
        raise
    if whole is None:
        return
    measure.parent = whole
    measure.wholes = frozenset(
        above
        for sign, term in addends(board, whole)
        if sign > 0
        for above in (*(m for m in term.leaves if not m.per), *term.wholes)
    )
    if "sort" in measure.marks or (portion.whole and measure.is_state):
        told = min(
            (m for m in measure.wholes if m in board.pool), key=lambda m: (m.order, m.span), default=whole
        )
        measure.agents, measure.slots = (
            measure.agents or whole.agents,
            told.slots | whole.slots | measure.slots,
        )
        measure.other_verbs |= {whole.verb}
        if "sort" in measure.marks and whole.verb:
            measure.verb, measure.frame = whole.verb, whole.frame
            measure.other_verbs |= {"have"}
    if portion.scale:
        board.define(
            measure,
            "fraction_of",
            whole=board.converted(whole, measure),
            scale=board.scale(portion.scale, measure),
        )
    elif portion.but:
        board.define(measure, "rest", whole=whole, parts=[measure.like(number=portion.but)])
    elif measure.marks & {"rest", "all"}:
        board.define(measure, "same", other=board.converted(whole, measure))


def _whole(board: Board, measure: Measure, is_counted: bool) -> Measure | None:
    portion = measure.portion
    assert portion
    what = anything_of(measure, portion.kind)
    found = [
        m
        for m in entries(board, what, {measure})
        if m is not board.target and ("single" not in m.marks or not is_counted)
    ]
    if "sort" in measure.marks:
        found = [m for m in found if "sort" not in m.marks or m.order < measure.order]
    if (
        portion.kind.mods
        and any(m.number for m in found)
        and not any(portion.kind.mods <= m.kind.mods for m in found)
    ):
        raise Refusal("whole_missing", measure.span)
    found = [
        m
        for m in found
        if board.quantity(what, m) is Fit.MATCH and not ("unnumbered" in m.marks and "definite" in m.marks)
    ]
    found = [
        m
        for m in found
        if not (m.role == "subject" and m.number and "object" in m.slots and m.verb == measure.verb)
    ]
    if (
        found
        and "sort" in found[0].marks
        and found[0].parent is None
        and found[0].kind.mods - portion.kind.mods
    ):
        raise Refusal("whole_missing", measure.span)
    owner = measure.slots.get("from") or measure.agents
    if owner and any(m.is_state and board.overlap(owner, m.agents) for m in found):
        found = [m for m in found if not (m.is_state and m.agents and not board.overlap(owner, m.agents))]
    earlier = [m for m in found if (m.order, m.span) < (measure.order, measure.span) or "start" in m.marks]
    if "rest" in measure.marks and earlier and earlier[0].is_state:
        earlier += [
            m
            for m in found
            if m not in earlier
            and m.is_state
            and m.kind.mods - what.kind.mods
            and not m.portion
            and not m.marks & {"left", "now", "then"}
            and board.differ(m, measure)
            and any(o.comparison for o in earlier)
        ]
    if not earlier or (
        earlier[0].portion
        and earlier[0].parent
        and earlier[0].parent not in earlier
        and board.quantity(what, earlier[0].parent) is Fit.MATCH
    ):
        later = [
            m
            for m in found
            if m not in earlier
            and not m.portion
            and m.is_state
            and not m.marks & {"left", "now"}
            and board.quantity(m, what) is Fit.MATCH
        ]
        if earlier:
            earlier.insert(0, earlier[0].parent)  # type: ignore[arg-type]
        elif later:
            earlier = later[:1]
        elif is_counted:
            return None
        else:
            unknown = replace(
                what,
                verb="have",
                frame=board.catalog.verbs["have"].frame,
                agents=measure.agents if measure.role != "subject" else frozenset(),
                order=measure.order - 0.5,
                marks=frozenset({"start", "vague"}),
                event=-1,
            )
            board.pool.append(unknown)
            earlier = [unknown]
    books = keep_books(
        board,
        replace(
            what,
            verb=earlier[0].verb,
            frame=earlier[0].frame,
            agents=earlier[0].agents
            if len({m.agents for m in earlier if m.verb == earlier[0].verb}) == 1
            else frozenset(),
            slots=earlier[0].slots if len(earlier) == 1 else {},
        ).like(),
        earlier,
        carve=True,
    )
    if measure.marks & {"all", "but"}:
        return closing(board, books)
    if portion.of_rest or "rest" in measure.marks:
        if not any(sign < 0 for sign, _ in books.changes) and not books.restated:
            raise Refusal("whole_missing", measure.span)
        return closing(board, books)
    if "start" in measure.marks:
        measure.marks -= {"start"}
        return closing(board, books, [])
    losses = [
        event
        for sign, event in books.changes
        if sign < 0 and event.frame and (event.frame.agent or event.frame.moves) and event.role != "subject"
    ]
    if (
        losses
        and not is_counted
        and "start" not in measure.marks
        and any(
            event.portion is None
            or event.portion.of_rest
            or "then" in measure.marks
            or ("time" in measure.slots and event.event != measure.event and "joined" not in measure.marks)
            for event in losses
        )
    ):
        raise Refusal("base_unclear", measure.span)
    if any(sign < 0 for sign, _ in books.changes) and "restricted" in measure.marks:
        raise Refusal("base_unclear", measure.span)
    return closing(board, books, [change for change in books.changes if change[0] > 0])
