"""A rate must meet the very count that it was said of."""

from itertools import product

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import TEMPERATURES, Board, Link
from quod.solver.broad.linking.ledger.evidence import BODILY_ASPECTS
from quod.solver.broad.linking.matching.kinds import Fit, are_named, is_compound_of
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import Measure, heads, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark

_ROLES_OF_NO_COUNT = ("by", "from", "about", "as", "without")


def _is_bound(rate: Measure, count: Measure) -> bool:
    return rate.event == count.event or any(per.over in count.leaves for per in rate.per)


def _is_only_room(board: Board, rate: Measure, count: Measure) -> bool:
    """What bags can hold is not what is in them, unless they are full."""
    target = board.target
    is_fact = target.verb == "have" or (
        target.tense == "past" and target.verb != rate.verb and rate.frame.agent == 0
    )
    asks_what_is_had = is_fact and not target.mood and target.tense != "future"
    is_filled = WORDS.filling_words & board.story.mentioned.keys() or target.has(Mark.CAPACITY)
    is_size = rate.has(Mark.CAPACITY) or any(t.head in WORDS.room_nouns for t in rate.slot("object"))
    is_room = (is_size or rate.mood == "can") and not rate.agents and rate.kind.head == target.kind.head
    is_of_others = target.agents or target.slots or rate.frame.neutral or WORDS.emptied.meets(count.kind.mods)
    return is_room and asks_what_is_had and bool(is_of_others) and not is_filled


def _is_misplaced(board: Board, rate: Measure, count: Measure) -> bool:
    """A general word for the denominator, or none for the amount, was matched to the wrong things."""
    nouns, target = heads(rate.denominators) - {count.kind.head}, board.target
    is_brought = count.verb in WORDS.bringing_verbs or count.role == "with"
    is_invited = any(m.verb in WORDS.inviting for m in count.leaves)
    has_host = "person" in nouns and (is_invited or (is_brought and any(not a.plural for a in count.agents)))
    is_cut_up = WORDS.piece_nouns.meets(nouns) and count.is_loss and "to" in count.slots
    echoes_question = rate.has(Mark.ELLIPTICAL) and rate.span > target.span and rate.kind == target.kind
    return has_host or is_cut_up or (echoes_question and rate.is_state and not target.is_state)


def _repeats_a_noun(board: Board, rate: Measure, count: Measure) -> bool:
    factors = rate.leaves | count.leaves
    counted = [m.kind.head for m in factors if not m.per and m.kind.head and m.number]
    denominators = [per.thing.head for m in factors for per in m.per]
    axes = {(m.kind.head, per.thing.head) for m in factors for per in m.per}
    is_circular = any((per, kind) in axes for kind, per in axes if kind != per)
    return is_circular or any(len(set(nouns)) < len(nouns) for nouns in (counted, denominators))


def _is_no_count(board: Board, rate: Measure, count: Measure) -> bool:
    """A rate meets a count that the text gives for it, not just any number with the same noun."""
    return any(
        {Mark.SIZED, Mark.QUESTION} <= m.marks and m.event != board.target.event
        if m.unit
        else m.role in _ROLES_OF_NO_COUNT
        for m in count.leaves - {per.over for leaf in rate.leaves for per in leaf.per}
    )


def _is_denied(board: Board, rate: Measure, count: Measure) -> bool:
    return any(leaf.is_denied for leaf in count.leaves)


def _compares(board: Board, rate: Measure, count: Measure) -> bool:
    """As in "2 more boys for every girl"."""
    return any(m.is_state and m.has(Mark.MORE) and not per.unit for m in rate.leaves for per in m.per)


def _is_another_doing(rate: Measure, time: Measure) -> bool:
    """The time is told with a verb that the rate does not have."""
    if time.dimension not in TIME_DIMENSIONS or _is_bound(rate, time) or time.verb in WORDS.duration_verbs:
        return False
    return not (
        time.verb in _doings(rate) or rate.verb in time.frame.general or time.verb in rate.frame.general
    )


def _doings(rate: Measure) -> set[str]:
    return {rate.verb, *rate.other_verbs, *heads(rate.fillers())}


def _is_not_running(board: Board, rate: Measure, count: Measure) -> bool:
    """A rate by the hour runs only while the thing is done that it is a rate of."""
    if _is_another_doing(rate, count):
        return (bool(rate.frame) and rate.frame is count.frame) or count.verb in WORDS.idle_verbs
    aims = heads(count.slot("purpose"))
    is_spent = count.verb == "spend" and count.dimension in TIME_DIMENSIONS and not _is_bound(rate, count)
    return is_spent and bool(aims) and rate.frame.neutral and not aims & _doings(rate)


def _may_not_be_running(board: Board, rate: Measure, count: Measure) -> bool:
    is_own_doing = rate.frame.neutral and rate.agents == count.agents and not is_currency(rate.dimension)
    return is_own_doing and not count.has(Mark.QUESTION) and _is_another_doing(rate, count)


def _is_another_price(board: Board, price: Measure, count: Measure) -> bool:
    """What a thing costs to repair, or cost elsewhere, is not what it costs to buy."""
    if price.verb != "cost" or count.verb != "buy" or _is_bound(price, count):
        return False
    places, target = (price.slot("at"), count.slot("at")), board.target
    aims = heads(price.slot("purpose")) - WORDS.obtaining_verbs - {target.verb, *heads(target.fillers())}
    is_qualified = price.slots.get("manner") not in (None, target.slots.get("manner"))
    is_other_ware = price.order < count.order and is_compound_of(
        board.lexicon, price.per[0].thing, count.kind
    )
    return bool(aims) or is_qualified or is_other_ware or (all(places) and not board.overlap(*places))


def _meet_unlike_counts(products: list[Link], first: Link, second: Link) -> bool:
    """A wage is not for both work and rest, nor a price for both what one had and what one bought."""
    rate, one, other = first.one("rate"), first.one("count"), second.one("count")
    if (
        rate.leaves != second.one("rate").leaves
        or Mark.QUESTION in one.marks | other.marks
        or {"cost", ""} & {one.verb, other.verb}
    ):
        return False
    return not (
        _are_like_times(one, other)
        if one.dimension in TIME_DIMENSIONS
        else _are_like_things(rate, one, other)
    )


def _are_crossed(products: list[Link], first: Link, second: Link) -> bool:
    """Two rates that each meet both of two counts were never paired with their own."""
    rates, counts = ({link.one(role).leaves for link in (first, second)} for role in ("rate", "count"))
    pairs = {(link.one("rate").leaves, link.one("count").leaves) for link in products}
    return len(rates) == len(counts) == 2 and pairs.issuperset(product(rates, counts))


def _is_had_in_common(board: Board, rate: Measure, count: Measure) -> bool:
    """The miles that each passenger rides, or the height of each house, add up only if a total is asked."""
    target = board.target
    is_size = rate.aspect in ("height", "width", "age", "depth") and count.kind.head in heads(target.agents)
    if rate.verb in WORDS.playing and board.tag(count.kind.head, "people_noun"):
        return True  # teams play each other
    return not target.has(Mark.TOTAL) and is_size


def _is_inverse(board: Board, rate: Measure, count: Measure) -> bool:
    """More workers need less time, and what is done at once takes no longer."""
    if rate.dimension not in TIME_DIMENSIONS or count.unit:
        return False
    if count.role == "subject" and WORDS.unattended.meets(_doings(rate)) and not board.target.has(Mark.TOTAL):
        return True
    has_job = "object" in rate.slots or any(aim.mods for aim in rate.slot("purpose"))
    does_job = (has_job or rate.verb not in WORDS.duration_verbs) and not (rate.agents and rate.role == "at")
    are_doers = count.role == "subject" and count.verb in WORDS.duration_verbs
    if does_job and are_doers and count.has(Mark.QUESTION):
        return True
    if count.has(Mark.QUESTION) and (
        board.mentions(WORDS.at_once) or WORDS.same_time <= {*board.story.mentioned}
    ):
        return True
    if rate.verb not in WORDS.duration_verbs:  # the things that are counted do it themselves, so side by side
        asks_time_taken = board.target.verb in WORDS.time_taking_verbs or board.target.mood == "need"
        return asks_time_taken and not rate.agents and not rate.has(Mark.PASSIVE)
    if count.verb == "take" and count.role == "object" and "purpose" in rate.slots:
        return True  # "it takes 6 socks to dry"
    is_worked_on = count.role == "object" and count.verb not in (*WORDS.hiring_verbs, *WORDS.duration_verbs)
    is_supposed = bool(
        count.marks & {Mark.QUESTION, Mark.SUPPOSED} or rate.leaves != {rate} or not rate.number
    )
    return is_supposed and not is_worked_on and WORDS.workers.meets(board.lineage(count.kind.head))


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
    return are_more or (is_several and is_one_of_them and not count.has(Mark.QUESTION) and not target.per)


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
    is_one_stock = any(m.is_state or m.has(Mark.EXTRA) for m in (one, other))
    return is_one_stock or rate.verb not in WORDS.requiring_verbs


def _is_not_extensive(board: Board, rate: Measure, count: Measure) -> bool:
    """Twice the cookies need no hotter oven, and twice the years make nobody twice as tall."""
    is_derived = rate in board.definitions and any(
        m.role != "object" or m.is_state for m in board.definitions[rate].measures()[2:]
    )
    is_bodily = is_derived and rate.aspect in BODILY_ASPECTS and are_named(rate.agents)
    return (rate.dimension in TEMPERATURES and not any(per.unit for per in rate.per)) or is_bodily


def _holds_at_another_time(board: Board, rate: Measure, count: Measure) -> bool:
    """A rate "in June", or "last year", is not known to hold for a year, or today."""
    times = [
        t
        for t in rate.slot("time")
        if t.head in WORDS.months or t.head in TABLES["seasons"] or WORDS.latest.meets(t.mods)
    ]
    asked = count.slot("time") | board.target.slot("time")
    is_longer = count.event == board.target.event and any(m.kind.head == "year" for m in count.leaves)
    return (
        bool(times)
        and not board.overlap(times, asked)
        and (is_longer or bool(WORDS.days_at_hand.meets(words_of(asked))))
    )


def _is_for_another_day_s(board: Board, rate: Measure, count: Measure) -> bool:
    """The price of "Monday's pears" is not that of Tuesday's."""
    named, own = set(board.words(rate.clause)) & WORDS.weekdays, heads(count.slot("time")) & WORDS.weekdays
    return bool(named and own) and named.isdisjoint(own) and rate.order > count.order


def _is_what_is_missing(board: Board, rate: Measure, count: Measure) -> bool:
    """What each box lacks, or needs, is not what is in it."""
    target = board.target
    is_as_it_stands = target.tense == "present" and not (target.mood or board.events[1:])
    is_needed = (rate.verb, count.verb) == ("need", "have") and is_as_it_stands
    return target.verb == "have" and (rate.verb in WORDS.absent or is_needed)


def _is_another_s_schedule(board: Board, rate: Measure, count: Measure) -> bool:
    """Who works 5 days a week eats on all seven, and Ann need not work when Tom does."""
    for schedule in (m for m in count.leaves if m.dimension == "time" and any(per.unit for per in m.per)):
        is_another_s = are_named(schedule.agents) and all(map(board.is_someone, rate.agents))
        is_living = rate.frame.id in ("consume", "spend") and rate.dimension != "time" and not rate.slots
        is_other_way = rate.frame.id in ("consume", "travel") and _is_another_doing(rate, schedule)
        is_other_deed = (
            schedule.frame.neutral and schedule.frame is not rate.frame and (is_living or is_other_way)
        )
        is_time_off = schedule.verb in WORDS.idle_verbs and schedule.verb != rate.verb
        if is_time_off or is_other_deed or (is_another_s and board.are_apart(rate.agents, schedule.agents)):
            return True
    return False


def _is_shared_kin(board: Board, rate: Measure, count: Measure) -> bool:
    """Sisters have their brothers in common, and pupils their teacher."""
    are_people = board.is_person(rate.kind.head) and board.is_person(count.kind.head)
    are_kin = {rate.kind.head, count.kind.head} <= WORDS.relations - WORDS.plain_people - WORDS.pupils
    return rate.verb == "have" and are_people and (rate.is_one or are_kin)


def _holds_other_stuff(board: Board, rate: Measure, count: Measure) -> bool:
    """The pieces in a pack of mints are no pieces of gum, and a bag of oranges holds no apples."""
    stuff, asked = count.kind.content, board.target.kind
    if stuff is None or rate.kind.head != asked.head or rate.kind.content:
        return False
    wanted = asked.content or (asked if rate.has(Mark.ELLIPTICAL) and not rate.unit else None)
    is_counted = any(wanted in (m.kind, m.kind.content) for m in board.amounts if m != rate)
    return bool(wanted and is_counted and board.kind(wanted, stuff) is Fit.CONTRAST)


PRODUCT_GUARDS: Guards[Board, Measure, Measure] = {
    "negated_event": (_is_denied,),
    "reference_missing": (_compares,),
    "unclear_match": (
        _repeats_a_noun,
        _is_no_count,
        _is_had_by_others,
        _is_for_the_real_thing,
        _is_asked_in_other_number,
        _is_only_room,
        _is_misplaced,
        _is_had_in_common,
        _is_inverse,
        _is_not_running,
        _is_another_price,
        _is_not_extensive,
        _holds_at_another_time,
        _is_for_another_day_s,
        _is_what_is_missing,
        _is_shared_kin,
        _holds_other_stuff,
        _is_another_s_schedule,
    ),
}

PRODUCT_DOUBTS: Guards[Board, Measure, Measure] = {"same_activity": (_may_not_be_running,)}

PRODUCT_PAIR_GUARDS: Guards[list[Link], Link, Link] = {"unclear_match": (_meet_unlike_counts, _are_crossed)}
