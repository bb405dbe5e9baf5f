"""Proofs that a stated number is about another kind, dimension or holder than the answer is."""

from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.linking.matching.kinds import Fit, are_named
from quod.solver.broad.linking.relevance.scope import COUNTED_ROLES, Scope
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing, heads
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark

_GETTING_FRAMES = ("receive", "gather", "buy", "add", "have", "stay")


def is_other_kind(scope: Scope, measure: Measure) -> bool:
    """It counts another kind of thing, which can neither be, hold nor use up the kind that is asked for."""
    board, target, stuff = scope.board, scope.target, measure.kind.content or measure.kind
    is_listed = scope.is_listed(measure)
    if measure.portion or scope.is_in_play(measure) or (measure.unit and not measure.kind.content):
        return False
    # Beside a rate, it must be listed with what the rate meets, or be a visitor's gain.
    is_visitor_s = are_named(measure.agents) and not (measure.is_state or measure.agents & scope.parties)
    if not (scope.only_adds or (scope.is_plain and (is_listed or is_visitor_s))):
        return False
    # Not "5 red"
    is_noun = stuff.plural or measure.is_one or measure.kind.content or board.lexicon.is_kind(stuff.head)
    if (
        not (is_noun or not measure.number)
        or _may_bear_on_the_kind(scope, measure)
        or not (is_listed or _is_told_harmlessly(scope, measure))
    ):
        return False
    # If tables have legs, so may the desks beside them.
    bearers = {
        thing.head for rate in scope.stated if board.may_be_like(target, rate) for thing in rate.denominators
    }
    if not (measure.per or measure.kind.content) and bearers - heads(target.parties):
        return False
    is_comparable = (
        not target.dimension
        or bool(target.kind.content and measure.kind.content)
        or (is_listed and scope.only_adds)
    )
    own = (kind for kind in scope.kinds if kind.head != measure.kind.head or kind.head == stuff.head)
    return is_comparable and all(_are_distinct(scope, kind, measure) for kind in own)


def _may_bear_on_the_kind(scope: Scope, measure: Measure) -> bool:
    """It may hold what is counted, the story tells its amounts by it, or a later bare number may count it."""
    board, head = scope.board, (measure.kind.content or measure.kind).head
    is_cut_up = any(board.tag(kind.head, "cut_noun") and not kind.content for kind in scope.kinds)
    is_party = head in heads(scope.parties) or any(
        head in heads(m.denominators) for m in scope.unused if m != measure
    )
    since = next((m for m in scope.stated if m.order > measure.order), None)
    may_be_meant = since is not None and since.has(Mark.ELLIPTICAL) and not since.comparison
    return scope.may_hold_things(head) or is_cut_up or is_party or may_be_meant


def _is_told_harmlessly(scope: Scope, measure: Measure) -> bool:
    """ "Makes 2 omelets" uses up eggs, and "buys 2 prizes" uses up tickets."""
    board = scope.board
    if measure.per or measure.role not in COUNTED_ROLES:
        return False
    if measure.is_state:  # what has the counted things may be a part of each of these
        holders = (t for m in scope.stated if m.is_state for t in m.agents - measure.agents)
        return all(holder is EVERYONE or board.is_someone(holder) for holder in holders)
    is_paid_with = any(
        board.tag(kind.head, "worth_noun") in ("exchange", "both") for kind in scope.kinds
    ) or any(map(is_currency, scope.dimensions))
    is_own_stock = measure.frame.id not in ("make", "cook") and any(
        m.is_state and m.kind.head == measure.kind.head for m in scope.unused
    )
    return not is_paid_with and bool(
        scope.beside(measure) or measure.frame.id in _GETTING_FRAMES or is_own_stock
    )


def _are_distinct(scope: Scope, kind: Thing, measure: Measure) -> bool:
    board, other = scope.board, measure.kind.content or measure.kind
    if kind.head == other.head:
        own, others = kind.mods - other.mods, other.mods - kind.mods
        is_listed = scope.is_listed(measure) and len(own) == len(others) == len(kind.mods) == 1
        return is_listed or any(board.lexicon.exclusive(a, b) for a in own for b in others)
    if kind.head in other.words or other.head in kind.words or board.kind(kind, other) is not Fit.CONTRAST:
        return False  # "a 200 page novel"
    if any(board.lexicon.exclusive(kind.head, wide) for wide in board.lineage(other.head)):
        return True
    if any(board.tag(t.head, "use_noun") for t in (kind, other)) or all(
        board.is_person(t.head) for t in (kind, other)
    ):
        return False
    # For all that the lexicon knows, fables are stories, unless a list sets them against those.
    is_set_apart = measure.comparison or any(
        m.kind.head == measure.kind.head and scope.is_listed(m) for m in (measure, *scope.unused)
    )
    may_be_addend = scope.only_adds and not is_set_apart and any(m.verb == measure.verb for m in scope.stated)
    if may_be_addend and not all(board.lexicon.is_kind(t.head) for t in (kind, other)):
        return False
    # "9 dogs and 4 cats" keeps the two apart, provided that no beagles were counted as dogs.
    members = [m for m in scope.stated if board.kind(kind, m.kind) is not Fit.CONTRAST]
    if all(m.kind.head == kind.head for m in members) and any(
        m.event == measure.event or m.comparison for m in members
    ):
        return True
    is_asked_class = kind.head == scope.target.kind.head and kind.head in board.lexicon.hypernyms
    return not is_asked_class and all(
        kind.head not in board.ancestors((m.kind.content or m.kind).head) for m in scope.stated
    )


def is_other_dimension(scope: Scope, measure: Measure) -> bool:
    """Nothing that is used has its dimension, and nothing that is left could turn it into one."""
    dimension, target = measure.dimension, scope.target
    if measure.aspect == "age":
        return "calendar" not in scope.dimensions
    is_plain = not (measure.portion or measure.comparison or measure.has(Mark.QUESTION) or target.mood)
    if not (dimension and is_plain and scope.is_plain):
        return False
    family = set(TIME_DIMENSIONS) if dimension in TIME_DIMENSIONS else {dimension}
    if (
        family & scope.dimensions
        or measure.role == "content"
        or any(per.unit and per.unit.dimension in family for m in scope.board.pool for per in m.per)
    ):
        return False
    told = [m for m in scope.unused if m.dimension in family]
    if dimension in TIME_DIMENSIONS:
        return (len(told) == 1 or all(m.verb == "take" for m in told)) and _only_takes_time(scope, measure)
    if is_currency(dimension):  # a price and a sum of money together would make a count
        is_price = measure.verb == "cost" or any(m.event == measure.event for m in scope.stated)
        return (
            len(told) == 1 and (is_price or measure.is_state) and target.verb not in WORDS.pricing_questions
        )
    # A size, a weight, a distance or a temperature that is told of one thing.
    return (
        len(told) == 1 and measure.is_state and not (measure.per or measure.kind.content or target.dimension)
    )


def _only_takes_time(scope: Scope, measure: Measure) -> bool:
    """Days may be a count of repeats, and picking for 2 hours adds to a stock."""
    story, target = scope.board.story, scope.target
    recurs = story.undivided or any(word.tag("recurrence") for word in story.all_words)
    goes_on = measure.per or "time" in measure.slots or measure.has(Mark.MORE, *FURTHER)
    if recurs or goes_on or target.dimension == "length":
        return False
    is_idle = measure.is_state or measure.frame.neutral or measure.verb in WORDS.time_spending_verbs
    is_further = measure.verb == target.verb and all(m.event != measure.event for m in scope.stated)
    is_short = measure.kind.head in WORDS.short_times
    is_named = measure.verb in ("take", *WORDS.working)
    is_one_deed = measure.tense == "past" and (is_named or measure.role == "at")
    is_told_by_itself = measure.is_state or is_named or any(measure.order <= m.order for m in scope.stated)
    is_harmless = not is_further and (is_idle or not target.is_state)
    return (is_short or is_one_deed) and is_told_by_itself and is_harmless


def is_other_holder(scope: Scope, measure: Measure) -> bool:
    """It is about someone whom nothing that is used involves."""
    board, target = scope.board, scope.target
    are_people = are_named(measure.agents) and are_named(target.agents)
    if target.per or measure.portion or measure.has(Mark.QUESTION) or not are_people:
        return False
    if any(m.agents == measure.agents and m.is_state == measure.is_state for m in scope.used):
        return False
    if (
        measure.is_state
        and not target.is_state
        and any(measure.agents | target.agents <= m.agents for m in scope.used)
    ):
        return False  # what one partner has may go into what they do together
    others = [thing for thing in measure.fillers() if thing.named]
    if board.overlap([*measure.agents, *others], target.agents) or board.overlap(others, scope.parties):
        return False
    # Whoever takes, eats or brings the counted things may do so to anyone's, unless they have their own.
    has_own = any(m.is_state and m.agents == measure.agents for m in board.pool)
    return (
        has_own
        or bool(scope.beside(measure))
        or not (board.may_be_like(target, measure) and any(m.is_state for m in scope.used))
    )
