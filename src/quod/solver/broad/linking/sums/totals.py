"""A sum needs a licence: every part matches, no two parts overlap, and no whole stands beside its part."""

from collections.abc import Collection
from itertools import combinations

from quod.solver.broad.linking.board import Board, convertible
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.description import CORE_ROLES
from quod.solver.broad.linking.sums.paraphrases import paraphrased
from quod.solver.broad.linking.sums.products import available, outermost
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Per, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def same_denominators(board: Board, want: Measure, have: Measure) -> bool:
    def is_same(one: Per, other: Per) -> bool:
        return (
            convertible(one.unit, other.unit)
            if one.unit and other.unit
            else board.either_includes(one.thing, other.thing)
        )

    return len(want.per) == len(have.per) and all(any(is_same(a, b) for b in have.per) for a in want.per)


def candidates(board: Board, want: Measure, without: Collection[Measure] = ()) -> list[Measure]:
    """The measures of the wanted kind, less those that only feed another of them."""
    excluded, size = {want, *without}, len(want.per)
    alike = [m for m in available(board) if len(m.per) == size and board.may_be_like(want, m)]
    alike = [m for m in alike if not m.leaves & excluded and same_denominators(board, want, m)]
    kept = outermost(alike)
    return [m for m in alike if m in kept or _is_member_itself(board, want, m, kept)]


def _is_member_itself(board: Board, want: Measure, count: Measure, products: list[Measure]) -> bool:
    """The boys that there are 2 girls for each of are children as well."""
    if want != board.target or want.unit or count.has(Mark.SINGLE) or count.kind.head in heads(want.parties):
        return False
    is_other_kind = all(
        m.kind.head not in (count.kind.head, want.kind.head) for m in products if count in m.sources
    )
    is_named = bool(want.kind.members) or want.kind.head in board.lineage(count.kind.head)
    return want.is_state and count.is_state and is_other_kind and is_named


def parts_of(board: Board, want: Measure, without: Collection[Measure] = ()) -> list[Measure]:
    """What the description covers. Raises where a measure may or may not belong."""
    assumed, found = dict(board.assumed), candidates(board, want, without)
    own = {m for m in board.beside(want) if (m.number or m.has(Mark.REST)) and not m.per}
    found = [m for m in found if m.sources & own] or found  # "How far in 3 hours?" asks about those 3 hours
    found = [m for m in found if m.role in CORE_ROLES or m.unit or not m.has(Mark.SINGLE)]
    fits = {m: _fit(board, want, m) for m in found if not is_broader(board, m, want)}
    parts = [m for m, fit in fits.items() if fit is Fit.MATCH]
    unclear = [m for m, fit in fits.items() if fit is Fit.UNCLEAR]
    unclear = [
        m for m in unclear if not any(_is_within(board, p, m) or _is_within(board, m, p) for p in parts)
    ]
    if unclear and not parts:
        parts = paraphrased(board, want, unclear)
        if not parts and not want.is_state:
            board.restore(assumed)  # nothing was taken to be in the question's setting
        return parts
    if unclear := unclear or _references_left_out(board, want, parts):
        raise Refusal("unclear_match", unclear[0].span)
    if (
        want.has(Mark.START)
        and not want.is_state
        and not all(board.share_a_sentence(m, parts[0]) for m in parts)
    ):
        raise Refusal("order_unclear", want.clause)
    return [m for m in parts if not any(_is_within(board, m, other) for other in parts)]


def _references_left_out(board: Board, want: Measure, parts: list[Measure]) -> list[Measure]:
    """What a member of the class is compared with may be a member too, where the lexicon cannot tell."""
    if want != board.target or want.unit or any(m.kind.head == want.kind.head for m in parts):
        return []
    compared = ((part, m) for part in parts if part.comparison for m in board.rests_on(part))
    others = (m for part, m in compared if m in board.pool and m.verb == part.verb)
    return [
        m for m in others if not (m.per or board.may_be_like(want, m) or board.lexicon.is_kind(m.kind.head))
    ]


def _fit(board: Board, want: Measure, have: Measure) -> Fit:
    """The fit of two descriptions, less where one is denied or only one has happened."""
    fit = board.fit(want, have)
    if want.is_denied != have.is_denied:
        return Fit.CONTRAST if fit is Fit.MATCH else fit
    is_aim = have.has(Mark.PURPOSE) and any(
        m.verb == have.verb and not m.has(Mark.PURPOSE) for m in board.pool
    )
    is_seen = (
        want.verb == "spend"
        and have.verb == "cost"
        and any(m.frame.id == "observe" for m in board.beside(have))
    )
    is_meant = have.mood in ("wish", "need", "can") and have.tense != "past"
    is_to_come = is_aim or is_seen or is_meant or have.tense == "future"
    is_unreal = want.is_fact and is_to_come and not have.sources
    # The pages that she read are not those that she needs to read.
    is_done = (
        (want.mood, want.tense, want.verb) == ("need", "present", have.verb)
        and have.is_fact
        and not (have.sources or have.is_state)
    )
    is_outlay = want.verb in WORDS.saving and any(m.verb in WORDS.price_verbs for m in have.leaves)
    return min(fit, Fit.UNCLEAR) if is_unreal or is_done or is_outlay else fit


def _is_within(board: Board, part: Measure, whole: Measure) -> bool:
    if part == whole or (part.wholes and part.wholes & whole.leaves):
        return part != whole
    announces = (
        whole.has(Mark.VAGUE) and Mark.EXTRA not in whole.marks | part.marks and whole.order <= part.order
    )
    may_contain = (whole.has(Mark.TOTAL) or announces) and not part.has(Mark.TOTAL)
    may_contain &= not board.are_apart(part.slot("from"), whole.slot("from"))
    return may_contain and board.fit(whole, part) is Fit.MATCH and is_narrower(board, part, whole)


def is_broader(board: Board, have: Measure, want: Measure) -> bool:
    """Whether a measure is a whole of which the wanted amount is only a part."""
    is_stated_apart = not (have.sources or have.comparison or have.event == want.event)
    if not is_stated_apart or board.fit(want, have) is not Fit.UNCLEAR:
        return False
    assumed = dict(board.assumed)
    is_wider = board.fit(have, want) is Fit.MATCH
    board.restore(assumed)  # a measure that is left out must be accounted for on other grounds
    return is_wider and is_narrower(board, want, have)


def is_narrower(board: Board, part: Measure, whole: Measure) -> bool:
    """Given that the whole's description covers the part's: whether the part says more."""
    is_one_holder = bool(part.agents) and not (whole.agents and whole.agents <= part.agents)
    has_own_setting = any(things != whole.slots.get(role) for role, things in part.slots.items())
    return (
        not board.is_like(part, whole) or is_one_holder or has_own_setting or bool(part.within - whole.within)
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
    listed = [thing for things in (want.agents, *want.slots.values()) if len(things) > 1 for thing in things]
    are_told = all(any(board.overlap([thing], part.things) for part in parts) for thing in listed)
    return are_told and all(
        any(board.includes(member, part.kind) for part in parts) for member in want.kind.members
    )
