"""A sum needs a licence: every part matches, no two parts overlap, and no whole stands beside its part."""

from collections.abc import Collection
from itertools import combinations

from quod.solver.broad.linking.board import Board, convertible
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.description import CORE_ROLES
from quod.solver.broad.linking.sums.paraphrases import paraphrased
from quod.solver.broad.linking.sums.products import available, outermost
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Per
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_UNREAL = ("wish", "need", "can")


def same_denominators(board: Board, want: Measure, have: Measure) -> bool:
    def is_same(one: Per, other: Per) -> bool:
        if one.unit and other.unit:
            return convertible(one.unit, other.unit)
        return Fit.MATCH in (board.kind(one.thing, other.thing), board.kind(other.thing, one.thing))

    return len(want.per) == len(have.per) and all(any(is_same(a, b) for b in have.per) for a in want.per)


def candidates(board: Board, want: Measure, without: Collection[Measure] = ()) -> list[Measure]:
    """The measures of the wanted kind, less those that only feed another of them."""
    excluded = {want, *without}
    found = (m for m in available(board) if not m.leaves & excluded and same_denominators(board, want, m))
    alike = [m for m in found if board.quantity(want, m) is not Fit.CONTRAST]
    kept = outermost(alike)
    return [m for m in alike if m in kept or _is_member_itself(board, want, m, kept)]


def _is_member_itself(board: Board, want: Measure, count: Measure, products: list[Measure]) -> bool:
    """The boys that there are 2 girls for each of are children as well."""
    if want != board.target or want.unit or count.per or count.sources or Mark.SINGLE in count.marks:
        return False
    fed = [m for m in products if count in m.sources]
    is_other_kind = all(m.kind.head not in (count.kind.head, want.kind.head) and not m.unit for m in fed)
    is_named = bool(want.kind.members) or want.kind.head in {
        count.kind.head,
        *board.ancestors(count.kind.head),
    }
    is_holder = any(thing.head == count.kind.head for thing in want.parties)
    is_plain = not any(Mark.MORE in leaf.marks for m in fed for leaf in m.leaves)
    are_together = all(m.slots == count.slots for m in fed) and is_plain and not is_holder
    return want.is_state and count.is_state and is_other_kind and is_named and are_together


def parts_of(board: Board, want: Measure, without: Collection[Measure] = ()) -> list[Measure]:
    """What the description covers. Raises where a measure may or may not belong."""
    assumed = dict(board.assumed)
    found = _for_own_counts(board, want, candidates(board, want, without))
    found = [m for m in found if m.role in CORE_ROLES or m.unit or Mark.SINGLE not in m.marks]
    fits = {m: _fit(board, want, m) for m in found if not is_broader(board, m, want)}
    parts = [m for m, fit in fits.items() if fit is Fit.MATCH]
    unclear = [
        m
        for m, fit in fits.items()
        if fit is Fit.UNCLEAR and not any(_is_within(board, part, m) for part in parts)
    ]
    unclear = [m for m in unclear if not any(_is_within(board, m, part) for part in parts)]
    if unclear and not parts:
        parts = paraphrased(board, want, unclear)
        if not parts and not want.is_state:
            board.restore(assumed)  # nothing was taken to be in the question's setting
        return parts
    if unclear:
        raise Refusal("unclear_match", unclear[0].span)
    if (
        Mark.START in want.marks
        and not want.is_state
        and len({board.story.sentence_of(m.span) for m in parts}) > 1
    ):
        raise Refusal("order_unclear", want.clause)
    _check_references(board, want, parts)
    if any(Mark.UNBASED in m.marks for m in parts) and len(parts) == 1:
        raise Refusal("base_unclear", parts[0].span)
    return [m for m in parts if not any(_is_within(board, m, other) for other in parts)]


def _check_references(board: Board, want: Measure, parts: list[Measure]) -> None:
    """What a member of the class is compared with may be a member too, where the lexicon cannot tell."""
    if want != board.target or want.unit or any(m.kind.head == want.kind.head for m in parts):
        return
    is_general = board.tag(want.kind.head, "general_noun") == "thing"
    for part in (m for m in parts if m.comparison):
        for other in board.rests_on(part):
            is_left_out = (
                other in board.pool and not other.per and board.quantity(want, other) is Fit.CONTRAST
            )
            if (
                is_left_out
                and other.verb == part.verb
                and (is_general or not board.lexicon.is_kind(other.kind.head))
            ):
                raise Refusal("unclear_match", other.span)


def _fit(board: Board, want: Measure, have: Measure) -> Fit:
    """The fit of two descriptions, less where one is denied or only one has happened."""
    fit = board.fit(want, have)
    if (Hazard.NEGATED in want.hazards) != (Hazard.NEGATED in have.hazards):
        return Fit.CONTRAST if fit is Fit.MATCH else fit
    if _is_only_on_offer(board, want, have):
        return min(fit, Fit.UNCLEAR)
    asks_what_happened = want.tense == "past" and not want.mood
    if (asks_what_happened and _may_not_have_happened(board, have)) or _is_done_already(want, have):
        return min(fit, Fit.UNCLEAR)
    return fit


def _is_only_on_offer(board: Board, want: Measure, have: Measure) -> bool:
    """Beside what someone paid, "a book costs $10" is no purchase, nor is "saw a book for $10"."""
    if (
        want.verb == "spend"
        and have.verb == "cost"
        and have.role == "for"
        and have.agents
        and not have.sources
    ):
        return not _tells_of_getting(board, have)
    is_general = have.tense == "present" and any(a.determiner == "indefinite" for a in have.agents)
    if want.verb != "spend" or have.verb != "cost" or have.sources or not is_general:
        return False
    is_named_before = any(board.said_before(agent.head, have.clause) for agent in have.agents)
    return not is_named_before and any(m.verb == "spend" and m != want for m in board.pool)


def _tells_of_getting(board: Board, price: Measure) -> bool:
    sentence = board.story.sentence_at(price.span)
    verbs = (board.lexicon.verbs.get(word.entry.verb) for word in sentence if word.span < price.span)
    return any(verb and verb.frame.id in ("receive", "take", "buy", "spend") for verb in verbs)


def _may_not_have_happened(board: Board, have: Measure) -> bool:
    same_verb = [m for m in board.pool if m.verb == have.verb]
    if Mark.PURPOSE in have.marks and any(Mark.PURPOSE not in m.marks for m in same_verb):
        return True
    had_to = have.mood == "need" and have.tense == "past"
    is_planned = have.mood in _UNREAL and not have.sources and not had_to
    is_done = any(not m.mood and m.tense == "past" for m in same_verb)
    return is_planned and (have.tense != "past" or is_done)


def _is_done_already(want: Measure, have: Measure) -> bool:
    """The pages that she read are not those that she needs to read."""
    is_to_do = want.mood == "need" and want.tense == "present"
    is_done = have.tense == "past" and not (have.mood or have.sources or have.is_state)
    return is_to_do and is_done and have.verb == want.verb


def _for_own_counts(board: Board, want: Measure, found: list[Measure]) -> list[Measure]:
    """ "How far in 3 hours?" asks about those 3 hours."""
    in_question = (m for m in board.pool if m.event == want.event and m != want)
    own = {m for m in in_question if (m.number or Mark.REST in m.marks) and not m.per}
    return [m for m in found if m.sources & own] or found


def _is_within(board: Board, part: Measure, whole: Measure) -> bool:
    if part == whole:
        return False
    if part.wholes & whole.leaves:
        return True
    announces = (
        Mark.VAGUE in whole.marks and Mark.EXTRA not in whole.marks | part.marks and whole.order <= part.order
    )
    may_contain = (Mark.TOTAL in whole.marks or announces) and Mark.TOTAL not in part.marks
    return may_contain and board.fit(whole, part) is Fit.MATCH and is_narrower(board, part, whole)


def is_broader(board: Board, have: Measure, want: Measure) -> bool:
    """Whether a measure is a whole of which the wanted amount is only a part."""
    if have.sources or (have.comparison and Mark.TOTAL not in have.marks) or have.event == want.event:
        return False
    if board.fit(want, have) is not Fit.UNCLEAR:
        return False
    assumed = dict(board.assumed)
    is_wider = board.fit(have, want) is Fit.MATCH
    board.restore(assumed)  # a measure that is left out must be accounted for on other grounds
    return is_wider and is_narrower(board, want, have)


def is_narrower(board: Board, part: Measure, whole: Measure) -> bool:
    """Given that the whole's description covers the part's: whether the part says more."""
    if board.quantity(part, whole) is not Fit.MATCH or (part.kind.content and not whole.kind.content):
        return True
    covers_others = not whole.agents or EVERYONE in whole.agents or not whole.agents <= part.agents
    if part.agents and part.agents != whole.agents and covers_others:
        return True
    has_own_setting = any(things != whole.slots.get(role) for role, things in part.slots.items())
    return has_own_setting or bool(part.within - whole.within)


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
