"""A rate must meet the very count that it was said of."""

from itertools import combinations

from quod.solver.broad.linking.board import PRODUCTS, Board, Link, addends, totals
from quod.solver.broad.linking.guards.addends import is_compound_of
from quod.solver.broad.linking.guards.division import check_division
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.products import is_worker
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def check_rates(board: Board, links: list[Link], used: list[Measure]) -> None:
    products = [link for link in links if link.relation in PRODUCTS]
    for link in products:
        rate, count = link.one("rate"), link.one("count")
        if any(misfits(board, rate, count) for misfits in _MISFITS):
            raise Refusal("unclear_match", count.span)
        if not _is_bound(rate, count):
            _check_activity(board, rate, count)
            _check_price_is_for_it(board, rate, count)
        _check_is_current(board, count, used)
    for one, other in combinations(products, 2):
        if one.one("rate").leaves == other.one("rate").leaves:
            _check_counts_alike(one.one("rate"), one.one("count"), other.one("count"))
    for total in totals(links):
        if any(term.sources for _, term in addends(board, total)) or board.definitions[total].relation in (
            "sum",
            "loss",
        ):
            _check_terms(board, total)
    for link in links:
        check_division(board, link)


def _is_bound(rate: Measure, count: Measure) -> bool:
    return rate.event == count.event or any(per.over in count.leaves for per in rate.per)


def _is_only_room(board: Board, rate: Measure, count: Measure) -> bool:
    """What bags can hold is not what is in them, unless they are full."""
    target = board.target
    is_fact = target.verb == "have" or (
        target.tense == "past" and target.verb != rate.verb and rate.frame.agent == 0
    )
    asks_what_is_had = is_fact and not target.mood and target.tense != "future"
    is_filled = WORDS.filling_words & board.story.mentioned.keys() or Mark.CAPACITY in target.marks
    is_size = Mark.CAPACITY in rate.marks or any(t.head in WORDS.room_nouns for t in rate.slot("object"))
    is_room = (is_size or rate.mood == "can") and not rate.agents and rate.kind.head == target.kind.head
    is_of_others = target.agents or target.slots or "empty" in count.kind.mods
    return is_room and asks_what_is_had and bool(is_of_others) and not is_filled


def _is_misplaced(board: Board, rate: Measure, count: Measure) -> bool:
    """A general word for the denominator, or none for the amount, was matched to the wrong things."""
    heads, target = {per.thing.head for per in rate.per} - {count.kind.head}, board.target
    is_brought = count.verb in WORDS.bringing_verbs or count.role == "with"
    leaves_out_host = "person" in heads and is_brought and any(not agent.plural for agent in count.agents)
    is_cut_up = "piece" in heads and bool(count.frame.agent < 0) and "to" in count.slots
    echoes_question = Mark.ELLIPTICAL in rate.marks and rate.span > target.span and rate.kind == target.kind
    return leaves_out_host or is_cut_up or (echoes_question and rate.is_state and not target.is_state)


def _is_had_in_common(board: Board, rate: Measure, count: Measure) -> bool:
    """The miles that each passenger rides, or the height of each house, add up only if a total is asked."""
    target = board.target
    is_size = rate.aspect in ("height", "width", "age", "depth") and count.kind.head in _heads(target.agents)
    if rate.verb == "play" and board.tag(count.kind.head, "people_noun"):
        return True  # teams play each other
    return Mark.TOTAL not in target.marks and is_size


def _heads(things: frozenset[Thing]) -> set[str]:
    return {thing.head for thing in things}


def _is_inverse(board: Board, rate: Measure, count: Measure) -> bool:
    """More workers need less time, and what is done at once takes no longer."""
    if rate.dimension not in TIME_DIMENSIONS or count.unit:
        return False
    has_job = "object" in rate.slots or any(aim.mods for aim in rate.slot("purpose"))
    does_job = has_job or rate.verb not in WORDS.duration_verbs
    if (
        does_job
        and count.role == "subject"
        and count.verb in WORDS.duration_verbs
        and Mark.QUESTION in count.marks
    ):
        return True
    if _is_done_at_once(board) and Mark.QUESTION in count.marks:
        return True
    if rate.verb not in WORDS.duration_verbs:  # the things that are counted do it themselves, so side by side
        asks_time_taken = board.target.verb in WORDS.time_taking_verbs or board.target.mood == "need"
        return asks_time_taken and not rate.agents and Mark.PASSIVE not in rate.marks
    if count.verb == "take" and count.role == "object" and "purpose" in rate.slots:
        return True  # "it takes 6 socks to dry"
    is_worked_on = count.role == "object" and count.verb not in (*WORDS.hiring_verbs, *WORDS.duration_verbs)
    is_supposed = bool(
        count.marks & {Mark.QUESTION, Mark.SUPPOSED} or rate.leaves != {rate} or not rate.number
    )
    return is_supposed and not is_worked_on and is_worker(board, count.kind)


def _is_done_at_once(board: Board) -> bool:
    said = board.story.mentioned.keys()
    return bool(WORDS.at_once & said) or WORDS.same_time <= said


def _is_asked_in_other_number(board: Board, rate: Measure, count: Measure) -> bool:
    """The question is about "the first box" of those counted, or about "her dogs" and not the one dog."""
    target = board.target
    asked = [*target.agents, *target.slot("at")]
    is_several = count.number is not None and count.number.value > 1 and not count.unit
    is_one_of_them = any(
        t.head == count.kind.head and not t.plural and t.determiner == "definite" for t in asked
    )
    single = {a.head for a in rate.agents if a.determiner == "indefinite" and not a.mods}
    are_more = any(t.plural and t.head in single for t in target.agents)
    return are_more or (is_several and is_one_of_them and Mark.QUESTION not in count.marks and not target.per)


def _is_for_the_real_thing(board: Board, rate: Measure, count: Measure) -> bool:
    """What each lion eats says nothing of sea lions."""
    mods = count.kind.mods.difference(*(per.thing.mods for per in rate.per))
    is_new = any(board.tag(mod, "imitation") and not board.said_before(mod, count.clause) for mod in mods)
    return is_new and rate.order < count.order and any(per.thing.head == count.kind.head for per in rate.per)


def _is_had_by_others(board: Board, rate: Measure, count: Measure) -> bool:
    """What each of Ana's cousins has, Ana does not."""
    target = board.target
    are_people = board.is_person(count.kind.head) and not board.is_person(rate.kind.head)
    is_asked_of_host = (
        bool(count.agents) and target.agents == count.agents and all(a.named for a in target.agents)
    )
    return are_people and is_asked_of_host and target.verb == rate.verb == "have" and not rate.agents


_MISFITS = (
    _is_had_by_others,
    _is_for_the_real_thing,
    _is_asked_in_other_number,
    _is_only_room,
    _is_misplaced,
    _is_had_in_common,
    _is_inverse,
)


def _check_activity(board: Board, rate: Measure, count: Measure) -> None:
    """A rate by the hour runs only while the thing is done that it is a rate of."""
    if count.dimension not in TIME_DIMENSIONS:
        return
    told = {rate.verb, *rate.other_verbs, *_heads(frozenset(rate.fillers()))}
    if count.verb in WORDS.duration_verbs:
        aims = _heads(count.slot("purpose"))
        if count.verb == "spend" and aims and (not aims & told) and rate.frame.neutral:
            raise Refusal("unclear_match", count.clause)
        return
    if count.verb in told or _is_general_for(rate, count) or _is_general_for(count, rate):
        return
    are_rivals = bool(rate.frame) and rate.frame is count.frame
    if are_rivals or count.verb in WORDS.idle_verbs:
        raise Refusal("unclear_match", count.clause)
    is_own_doing = rate.frame.neutral and rate.agents == count.agents
    if is_own_doing and Mark.QUESTION not in count.marks and not is_currency(rate.dimension):
        board.assume("same_activity", count.clause)


def _check_price_is_for_it(board: Board, price: Measure, count: Measure) -> None:
    """What a thing costs to repair, or cost once, is not what it costs to buy."""
    if price.verb != "cost" or count.verb != "buy":
        return
    places = price.slot("at"), count.slot("at")
    is_elsewhere = all(places) and not board.overlap(*places)
    if is_elsewhere or (price.order < count.order and is_compound_of(board, price.per[0].thing, count.kind)):
        raise Refusal("unclear_match", count.span)
    aims = {thing.head for thing in price.slot("purpose")} - WORDS.obtaining_verbs
    is_qualified = price.slots.get("manner") not in (None, board.target.slots.get("manner"))
    if is_qualified or aims - {board.target.verb, *(thing.head for thing in board.target.fillers())}:
        raise Refusal("unclear_match", price.clause)


def _is_general_for(wide: Measure, narrow: Measure) -> bool:
    return bool(narrow.frame) and wide.verb in narrow.frame.general


def _check_is_current(board: Board, count: Measure, used: list[Measure]) -> None:
    """Whoever took some of the things away, their first count no longer holds."""
    for later in board.pool:
        if later in used or later.per or later.order <= count.order or not later.frame:
            continue
        takes_some = later.frame.removes and (Mark.ELLIPTICAL in later.marks or not _has_own(board, later))
        if takes_some and count.is_state and board.kind(count.kind, later.kind) is Fit.MATCH:
            raise Refusal("holder_unclear", later.clause)


def _has_own(board: Board, event: Measure) -> bool:
    """The one who acts has a stock of their own, or gets one from a shop."""
    holds = any(m.is_state and m.agents == event.agents for m in board.pool)
    return holds or bool(event.frame.id == "buy")


def _check_counts_alike(rate: Measure, one: Measure, other: Measure) -> None:
    """A wage is not for both work and rest, nor a price for both what one had and what one bought."""
    if Mark.QUESTION in one.marks | other.marks or {"cost", ""} & {one.verb, other.verb}:
        return
    are_times = one.dimension in TIME_DIMENSIONS
    if not (_are_like_times(one, other) if are_times else _are_like_things(rate, one, other)):
        raise Refusal("unclear_match", max(one.span, other.span))


def _are_like_times(one: Measure, other: Measure) -> bool:
    settings = [(one.slots.get(role), other.slots.get(role)) for role in ("purpose", "at")]
    if one.verb in WORDS.lasting_verbs:  # "the drive took", "parking took"
        settings.append((one.agents, other.agents))
    return one.verb == other.verb and all(a == b or not (a and b) for a, b in settings)


def _are_like_things(rate: Measure, one: Measure, other: Measure) -> bool:
    sorts = [m.kind for m in (one, other) if m.kind.content or m.kind.mods]
    hold_other_things = (
        len({bool(kind.content and kind.content.head == rate.kind.head) for kind in sorts}) > 1
    )
    if hold_other_things or (one.role == "at") != (other.role == "at"):  # "10 bags, with figs in 2 bags"
        return False
    if one.verb == other.verb:
        return True
    if is_currency(rate.dimension):
        return len({(m.frame.pays if m.frame else None, m.is_state) for m in (one, other)}) == 1
    is_one_stock = any(m.is_state or Mark.EXTRA in m.marks for m in (one, other))
    return is_one_stock or rate.verb not in WORDS.requiring_verbs


def _check_terms(board: Board, total: Measure) -> None:
    terms = [term for _, term in addends(board, total)]
    leaves = [leaf for term in terms for leaf in term.leaves]
    is_half_way_round = len({"length", "width", "height"} & {leaf.aspect for leaf in leaves}) > 1
    if is_half_way_round or _mixes_bearers(board, total, terms):
        raise Refusal("unclear_match", terms[-1].span)
    groups = {per.thing.head for leaf in leaves for per in leaf.per if not per.unit}
    for term in terms:
        if _is_of_one_member(term, groups):
            raise Refusal("unclear_match", term.span)


def _mixes_bearers(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """The dogs' legs are asked for and the hens' were added, or the pears' price and the apples'."""
    products = [term for term in terms if term.within and term.sources]
    bearers = frozenset(agent for agent in total.agents if not agent.named)
    are_borne = {board.overlap(bearers, term.within) for term in products if not term.agents}
    are_bought = {board.overlap(total.slot("at"), term.within) for term in products}
    is_class = any(thing.head in board.lexicon.hypernyms for thing in total.slot("at"))
    return len(are_borne) > 1 or (len(are_bought) > 1 and not is_class)


def _is_of_one_member(term: Measure, groups: set[str]) -> bool:
    """What "the front row" has is an exception to what each row has, and no addition."""
    holders = [*term.agents, *term.slot("at")]
    is_member = any(h.head in groups and not h.plural and not h.mods & WORDS.other_ones for h in holders)
    return is_member and term.verb == "have" and not term.sources and not term.marks & {Mark.EXTRA, Mark.ALSO}
