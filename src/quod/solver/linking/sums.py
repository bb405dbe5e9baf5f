"""A sum needs a licence: every part matches, the parts are pairwise apart, and no whole stands beside its part."""

from collections.abc import Collection
from itertools import combinations

from quod.solver.linking.board import Board, convertible
from quod.solver.linking.matching import Fit
from quod.solver.linking.products import available
from quod.solver.reading.descriptions import EVERYONE, Measure
from quod.solver.refusal import Refusal

_CORE = ("object", "subject", "whole", "content")
_LIGHT_VERBS = ("have", "need", "use", "get", "make", "take", "put", "give", "earn", "travel", "see", "cost")
_UNREAL = ("wish", "need", "can")


def same_denominators(board: Board, want: Measure, have: Measure) -> bool:
    if len(want.per) != len(have.per):
        return False
    return all(
        any(
            convertible(a.unit, b.unit)
            if a.unit and b.unit
            else Fit.MATCH in (board.kind(a.thing, b.thing), board.kind(b.thing, a.thing))
            for b in have.per
        )
        for a in want.per
    )


def candidates(board: Board, want: Measure, without: Collection[Measure] = ()) -> list[Measure]:
    """The measures of the wanted kind, less those that only feed another of them."""
    excluded = {want, *without}
    found = [
        m
        for m in available(board)
        if not m.leaves & excluded
        and same_denominators(board, want, m)
        and board.quantity(want, m) is not Fit.CONTRAST
    ]
    return [m for m in found if not any(m.leaves < other.leaves for other in found)]


def parts_of(board: Board, want: Measure, without: Collection[Measure] = ()) -> list[Measure]:
    """What the description covers. Raises where a measure may or may not belong."""
    found = _for_own_counts(board, want, candidates(board, want, without))
    found = [m for m in found if m.role in _CORE or m.unit or "single" not in m.marks]
    fits = {m: _fit(board, want, m) for m in found if not is_broader(board, m, want)}
    parts = [m for m, fit in fits.items() if fit is Fit.MATCH]
    unclear = [
        m
        for m, fit in fits.items()
        if fit is Fit.UNCLEAR and not any(_is_within(board, part, m) for part in parts)
    ]
    unclear = [m for m in unclear if not any(_is_within(board, m, part) for part in parts)]
    if unclear and not parts:
        return _paraphrased(board, want, unclear)
    if unclear:
        raise Refusal("unclear_match", unclear[0].span)
    if any("unbased" in m.marks for m in parts) and len(parts) == 1:
        raise Refusal("base_unclear", parts[0].span)
    return [m for m in parts if not any(_is_within(board, m, other) for other in parts)]


def _fit(board: Board, want: Measure, have: Measure) -> Fit:
    fit = board.fit(want, have)
    if ("negated" in want.hazards) != ("negated" in have.hazards):
        return Fit.CONTRAST if fit is Fit.MATCH else fit
    if (
        "purpose" in have.marks
        and not want.mood
        and want.tense == "past"
        and any("purpose" not in m.marks and m.verb == have.verb for m in board.pool)
    ):
        return min(fit, Fit.UNCLEAR)
    if (
        want.mood == "need"
        and want.tense == "present"
        and have.tense == "past"
        and not have.mood
        and not have.sources
        and have.verb == want.verb
        and not have.is_state
    ):
        return min(fit, Fit.UNCLEAR)
    is_planned = (
        have.mood in _UNREAL and not have.sources and not (have.mood == "need" and have.tense == "past")
    )
    is_done = any(not m.mood and m.tense == "past" and m.verb == have.verb for m in board.pool)
    if is_planned and want.tense == "past" and not want.mood and (have.tense != "past" or is_done):
        return min(fit, Fit.UNCLEAR)
    return fit


def _for_own_counts(board: Board, want: Measure, found: list[Measure]) -> list[Measure]:
    """ "How far in 3 hours?" asks about those 3 hours."""
    own = {
        m
        for m in board.pool
        if m.event == want.event and m is not want and (m.number or "rest" in m.marks) and not m.per
    }
    derived = [m for m in found if m.sources & own]
    return derived or found


def _paraphrased(board: Board, want: Measure, unclear: list[Measure]) -> list[Measure]:
    """The question has its own verb for what the text says with another."""
    if any(
        min(board.quantity(want, m), board.agent(want, m), board.slots(want, m)) is not Fit.MATCH
        for m in unclear
    ):
        return []
    if len({m.verb for m in unclear}) > 1 and len({m.frame.agent if m.frame else 0 for m in unclear}) > 1:
        return []
    if want is not board.target or want in board.pool or "left" in want.marks:
        return []
    is_product = all(any(leaf.per for leaf in m.leaves) for m in unclear)
    if any(
        m.portion
        or (m.event == want.event and not m.sources)
        or m.marks & {"left", "now", "start", "after", "vague"}
        for m in unclear
    ):
        return []
    if not is_product and (
        want.verb in ("need", "cost")
        or any("total" in m.marks or m.verb in ("need", "want", "cost") for m in unclear)
    ):
        return []
    if (
        not is_product
        and any(m.is_state for m in unclear)
        and (
            (want.frame and want.frame.agent < 0)
            or len({m.slots.get("time") for m in unclear}) > 1
            or not all(board.differ(a, b) or b.marks & {"extra"} for a, b in combinations(unclear, 2))
        )
    ):
        return []
    is_money = want.dimension == "money"
    if is_money and not (
        (
            want.verb in ("earn", "get", "collect")
            and all(m.verb == "cost" for m in unclear)
            and "buy" not in board.story.mentioned
        )
        or (is_product and len(unclear) == 1)
    ):
        return []
    is_light = want.verb in _LIGHT_VERBS or (
        all(m.verb in _LIGHT_VERBS for m in unclear)
        and want.frame is not None
        and not want.frame.moves
        and want.frame.id != "add"
    )
    is_alike = want.frame is not None and all(
        m.frame is not None and (m.frame is want.frame or m.frame.agent * want.frame.agent > 0)
        for m in unclear
    )
    if (
        not (is_light or is_alike) and (want.frame is None or want.verb in ("save", "bring"))
    ) or want.verb == "save":
        return []
    if not (is_light or is_alike):
        board.assume("same_activity", want.clause)
    return unclear


def _is_within(board: Board, part: Measure, whole: Measure) -> bool:
    if part is whole:
        return False
    if part.wholes & whole.leaves:
        return True
    is_whole = "total" in whole.marks or (
        "vague" in whole.marks and "extra" not in whole.marks | part.marks and whole.order <= part.order
    )
    return (
        is_whole
        and "total" not in part.marks
        and board.fit(whole, part) is Fit.MATCH
        and is_narrower(board, part, whole)
    )


def is_broader(board: Board, have: Measure, want: Measure) -> bool:
    """Whether a measure is a whole of which the wanted amount is only a part."""
    if have.sources or (have.comparison and "total" not in have.marks) or have.event == want.event:
        return False
    return (
        board.fit(want, have) is Fit.UNCLEAR
        and board.fit(have, want) is Fit.MATCH
        and is_narrower(board, want, have)
    )


def is_narrower(board: Board, part: Measure, whole: Measure) -> bool:
    """Given that the whole's description covers the part's: whether the part says more."""
    if board.quantity(part, whole) is not Fit.MATCH or (part.kind.content and not whole.kind.content):
        return True
    if (
        part.agents
        and (not whole.agents or EVERYONE in whole.agents or not whole.agents <= part.agents)
        and part.agents != whole.agents
    ):
        return True
    return any(things != whole.slots.get(role) for role, things in part.slots.items()) or bool(
        part.within - whole.within
    )


def added(board: Board, want: Measure, parts: list[Measure]) -> Measure:
    for earlier, later in combinations(parts, 2):
        if not board.disjoint(earlier, later):
            raise Refusal("parts_may_overlap", later.span)
    if len(parts) == 1:
        return parts[0]
    return board.derive(want, "sum", parts=[board.converted(part, want) for part in parts])


def total(board: Board, want: Measure, without: Collection[Measure] = ()) -> Measure | None:
    parts = parts_of(board, want, without)
    if not parts or not is_covered(board, want, parts):
        return None
    return added(board, want, parts)


def is_covered(board: Board, want: Measure, parts: list[Measure]) -> bool:
    """Everyone and everything that the description lists has a part."""
    holders = frozenset(thing for part in parts for thing in (*part.agents, *part.within, *part.fillers()))
    if len(want.agents) > 1 and not all(board.overlap(frozenset({agent}), holders) for agent in want.agents):
        return False
    for things in want.slots.values():
        if len(things) > 1 and not all(
            board.overlap(frozenset({thing}), holders | {part.kind for part in parts}) for thing in things
        ):
            return False
    return all(
        any(board.kind(member, part.kind) is Fit.MATCH for part in parts) for member in want.kind.members
    )
