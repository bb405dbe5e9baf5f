"""Proofs that a stated number is about another kind or holder than the answer is."""

from quod.solver.broad.linking.matching.kinds import Fit, kinds_in
from quod.solver.broad.linking.relevance.scope import COUNTED_ROLES, Scope
from quod.solver.broad.reading.descriptions import EVERYONE, OCCASION, Measure, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark

_GETTING_FRAMES = ("receive", "gather", "buy", "add", "have", "stay")


# Kinds


def is_other_kind(scope: Scope, measure: Measure) -> bool:
    """It counts another kind of thing, which can neither be, hold nor use up the kind that is asked for."""
    board, noun = scope.board, _substance(measure).head
    if not _is_plain_count(scope, measure) or _may_hold_the_kind_asked(scope, measure):
        return False
    if not (scope.only_adds or (scope.is_plain and _stands_apart(scope, measure))):
        return False
    if (
        _is_involved(scope, measure)
        or _may_be_meant(scope, measure)
        or not _is_told_harmlessly(scope, measure)
    ):
        return False
    own = (kind for kind in scope.kinds if kind.head != measure.kind.head or kind.head == noun)
    if not all(_are_distinct(scope, kind, measure) for kind in own):
        return False
    is_doubtful = not _substance(measure).plural and not board.lexicon.is_kind(noun)  # "5 red"
    if is_doubtful and measure.number and measure.number.value != 1 and not measure.kind.content:
        return False
    return _follows_from_its_own_noun(scope, measure)


def _stands_apart(scope: Scope, measure: Measure) -> bool:
    """Beside a rate, it must be listed with what the rate meets, or be someone else's gain."""
    holders = frozenset(agent for m in scope.stated for agent in m.agents)
    is_a_visitor_s = bool(measure.agents) and all(t.named for t in measure.agents) and not measure.is_state
    return scope.is_listed(measure) or (is_a_visitor_s and not holders & measure.agents)


def _substance(measure: Measure) -> Thing:
    """The sugar in "2 cups of sugar"."""
    return measure.kind.content or measure.kind


def _is_plain_count(scope: Scope, measure: Measure) -> bool:
    if measure.portion or Mark.QUESTION in measure.marks or measure.kind == OCCASION or not measure.kind.head:
        return False
    is_measured = measure.unit is not None or measure.kind.head in scope.board.lexicon.units
    if is_measured and not measure.kind.content and not scope.board.tag(measure.kind.head, "worth_noun"):
        unit = measure.unit or scope.board.lexicon.units[measure.kind.head]
        if scope.target.unit or not unit.coin:
            return False
    return measure.role in COUNTED_ROLES or scope.is_listed(measure)


def _may_be_meant(scope: Scope, measure: Measure) -> bool:
    """A later number without a noun may count these, unless its own noun was told since."""
    since = [m for m in scope.stated if m.order > measure.order and m.kind.head != measure.kind.head]
    return bool(since) and Mark.ELLIPTICAL in since[0].marks and not since[0].comparison


def _may_hold_the_kind_asked(scope: Scope, measure: Measure) -> bool:
    head = measure.kind.head
    if measure.kind.content:
        is_named = all(m.kind.content or m.kind.head != head for m in (*scope.stated, scope.target))
        return not is_named
    is_money = scope.board.tag(head, "worth_noun") in ("money", "both") and any(
        map(is_currency, scope.dimensions)
    )
    is_cut_up = any(scope.board.tag(kind.head, "cut_noun") and not kind.content for kind in scope.kinds)
    return _is_holder(scope, head) or is_money or is_cut_up


def _is_holder(scope: Scope, noun: str) -> bool:
    board = scope.board
    return bool(
        board.tag(noun, "group_noun") or board.tag(noun, "carrier_noun")
    ) or "container" in board.ancestors(noun)


def _is_involved(scope: Scope, measure: Measure) -> bool:
    """The story tells its amounts by this noun, or this noun does something to another amount."""
    head = _substance(measure).head
    has_object = any(m.event == measure.event and m.role != "subject" for m in scope.board.pool)
    others = (m for m in scope.unused if m != measure)
    is_multiplied = any(per.thing.head == head for m in others for per in m.per)
    is_party = any(head == thing.head for thing in scope.parties)
    return is_party or is_multiplied or (measure.role == "subject" and has_object)


def _is_told_harmlessly(scope: Scope, measure: Measure) -> bool:
    """ "Makes 2 omelets" uses up eggs, and "buys 2 prizes" uses up tickets."""
    if measure.per:
        return scope.is_listed(measure)
    if measure.is_state:  # what has the counted things may be a part of each of these
        holders = (thing for m in scope.stated if m.is_state for thing in m.agents - measure.agents)
        return scope.is_listed(measure) or all(
            t.named or t is EVERYONE or scope.board.is_person(t.head) for t in holders
        )
    worths = {scope.board.tag(kind.head, "worth_noun") for kind in scope.kinds}
    is_paid_with = bool(worths & {"exchange", "both"}) or any(map(is_currency, scope.dimensions))
    if scope.is_listed(measure) or (scope.beside(measure) and not is_paid_with):
        return True
    frame = measure.frame
    if not frame or is_paid_with:
        return False
    is_own_stock = any(m.is_state and m.kind.head == measure.kind.head for m in scope.unused)
    return frame.id in _GETTING_FRAMES or (is_own_stock and frame.id != "put")


def _are_distinct(scope: Scope, kind: Thing, measure: Measure) -> bool:
    board, other = scope.board, _substance(measure)
    words, other_words = kind.words, other.words
    if kind.head == other.head:
        sorts = (kind.mods - other.mods, other.mods - kind.mods)
        is_sorted = any(board.lexicon.exclusive(a, b) for a in sorts[0] for b in sorts[1])
        is_listed = any(m.event == measure.event and m.kind == kind for m in scope.beside(measure))
        return is_sorted or (is_listed and len(sorts[0]) == len(sorts[1]) == len(kind.mods) == 1)
    if kind.head in other_words or other.head in words or board.tag(kind.head, "general_noun") == "thing":
        return False  # "a 200 page novel"
    if board.kind(kind, other) is not Fit.CONTRAST:
        return False
    if board.lexicon.exclusive(kind.head, other.head):
        return True
    if any(board.tag(thing.head, "use_noun") for thing in (kind, other)):
        return False
    if board.is_person(kind.head) and board.is_person(other.head):
        return False
    if not all(board.lexicon.is_kind(t.head) for t in (kind, other)) and _may_be_an_addend(scope, measure):
        return False  # for all that the lexicon knows, fables are stories
    has_member = any(kind.head in board.ancestors(_substance(m).head) for m in scope.stated)
    is_open_class = has_member or (
        kind.head in board.lexicon.hypernyms and kind.head == scope.target.kind.head
    )
    return not is_open_class or _is_set_against(scope, kind, measure)


def _may_be_an_addend(scope: Scope, measure: Measure) -> bool:
    """Nothing but its noun keeps it out of the sum: no list sets it against the things that are added."""
    if not scope.only_adds or measure.comparison or scope.is_listed(measure):
        return False
    has_own_stock = any(m.kind.head == measure.kind.head and scope.is_listed(m) for m in scope.unused)
    return not has_own_stock and (not measure.is_state or all(m.is_state for m in scope.stated))


def _is_set_against(scope: Scope, wide: Thing, measure: Measure) -> bool:
    """ "9 dogs and 4 cats" keeps the two apart, provided that no beagles were counted as dogs."""
    members = [m for m in scope.stated if scope.board.kind(wide, m.kind) is not Fit.CONTRAST]
    is_own_noun = all(m.kind.head == wide.head and m.kind.mods == wide.mods for m in members)
    return is_own_noun and any(m.event == measure.event or m.comparison for m in members)


def _follows_from_its_own_noun(scope: Scope, measure: Measure) -> bool:
    """If tables have legs, so may the desks beside them. What is only divided up or added has no such gap."""
    board, target = scope.board, scope.target
    if not target.kind.head and not target.dimension:
        return False
    per_sibling = [
        per.thing
        for rate in scope.stated
        for per in rate.per
        if not measure.per and board.kind(target.kind, rate.kind) is not Fit.CONTRAST
    ]
    named = {thing.head for thing in target.parties}
    if not measure.kind.content and any(thing.head not in named for thing in per_sibling):
        return False
    if target.unit or target.dimension:
        has_substance = target.kind.content is not None and measure.kind.content is not None
        return has_substance or (scope.is_listed(measure) and not any(m.per for m in scope.stated))
    return True


# Holders


def is_other_holder(scope: Scope, measure: Measure) -> bool:
    """It is about someone whom nothing that is used involves."""
    board, target = scope.board, scope.target
    if target.per or measure.per or measure.portion or Mark.QUESTION in measure.marks:
        return False
    if not measure.agents or not target.agents or not all(t.named for t in measure.agents | target.agents):
        return False
    if any(m.agents == measure.agents and m.is_state == measure.is_state for m in scope.used):
        return False
    is_shared_work = any(measure.agents | target.agents <= m.agents for m in scope.used)
    if is_shared_work and measure.is_state and not target.is_state:
        return False  # what one partner has may go into what they do together
    of_others = [m for m in (*scope.used, target) if m.agents != measure.agents or m == target]
    involved = frozenset(t for m in of_others for t in m.parties)
    own = measure.agents | frozenset(t for t in measure.fillers() if t.named)
    if board.overlap(own, target.agents) or board.overlap(own - measure.agents, involved):
        return False
    return not _may_touch_the_stock(scope, measure)


def _may_touch_the_stock(scope: Scope, measure: Measure) -> bool:
    """Whoever takes, eats or brings the counted things may do so to anyone's, unless they have their own."""
    board = scope.board
    is_counted = any(board.kind(a, b) is not Fit.CONTRAST for a in scope.kinds for b in kinds_in(measure))
    if measure.is_state or not is_counted or scope.beside(measure):
        return False
    has_own = any(m.is_state and m.agents == measure.agents for m in board.pool)
    rests_on_a_stock = scope.target.is_state or any(m.is_state and not m.per for m in scope.stated)
    return rests_on_a_stock and not has_own
