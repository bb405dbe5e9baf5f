"""What the product of a rate and a count is a measure of: whose it is, and under which verb."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Mode, Origin, Per, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark

CORE_ROLES = ("object", "subject", "whole", "content")
_MARKS_OF_COUNT_ALONE = frozenset({Mark.SINGLE, Mark.HOLE, Mark.LISTED, Mark.SORT, Mark.DEFINITE})
_MARKS_FROM_RATE = frozenset({Mark.CAPACITY, Mark.AVERAGE})


def describe_product(board: Board, rate: Measure, per: Per, count: Measure) -> Measure:
    """The product happens where and when the count does."""
    holder = frozenset({count.kind}) if not count.unit else NOBODY
    model = _merged(rate, count, holder)
    is_window = _is_window(rate, per, count)
    is_price = rate.verb == "cost" or (is_currency(rate.dimension) and not rate.is_state)
    if Mark.TENDER in count.marks:
        pass
    elif rate.role == "content" and count.kind.head in WORDS.sums_of_money and is_currency(rate.dimension):
        model = model.revised(other_verbs=count.other_verbs)  # to get a $5 prize is to get $5
    elif is_price and not is_window:
        model = _as_payment(board, model, rate, count, holder)
    elif is_window or not rate.is_state:
        model = _as_activity(board, model, rate, count, is_window)
    elif count.role == "subject" and not count.frame.moves:
        model = model.revised(role="object")
    if (
        rate.is_state
        and count.verb in WORDS.filling_verbs
        and not any(m.verb in WORDS.gathering for m in board.pool)
    ):
        model = model.revised(other_verbs=model.other_verbs | WORDS.gathering)
    return model.without("to").filled("to", holder) if count.role == "to" else model


def _merged(rate: Measure, count: Measure, holder: frozenset[Thing]) -> Measure:
    content = count.kind.content
    # "rows of peach trees, 24 trees each" are peach trees
    kind = content if content and content.head == rate.kind.head and not rate.kind.mods else rate.kind
    return count.copy(
        quantity=rate.quantity._replace(kind=kind, per=count.per),
        goods=(),
        span=min(rate.span, count.span),
        marks=(count.marks - _MARKS_OF_COUNT_ALONE) | (rate.marks & _MARKS_FROM_RATE),
        within=count.within | rate.within | holder,
        slots={**rate.slots, **count.slots},
        other_verbs=count.other_verbs | rate.other_verbs | {rate.verb},
    )


def _is_window(rate: Measure, per: Per, count: Measure) -> bool:
    """The count only says over how much the rate runs: "for 3 hours", "in 4 games"."""
    if count.unit and count.unit.dimension in ("time", "calendar"):
        return True
    is_outlay = is_currency(rate.dimension) and rate.verb == "spend"
    is_goods = Mark.SIZED in count.marks or (is_outlay and per.over == count and not count.unit)
    return count.role not in CORE_ROLES and not is_goods


def _as_payment(
    board: Board, model: Measure, rate: Measure, count: Measure, holder: frozenset[Thing]
) -> Measure:
    """Pens bought at a price are money spent, and pens sold are money earned."""
    pays = _payment_verb(rate, count)
    is_other_side = (
        pays and pays != rate.verb and (rate.verb in WORDS.charging or rate.agents != count.agents)
    )
    keeps_verb = rate.verb != "cost" and not is_other_side
    sense = rate.sense if keeps_verb else board.lexicon.verbs[pays or "cost"]
    agents = holder if sense.name == "cost" else count.agents
    other_goods = {m.kind.head for m in board.pool if m.event == count.event and m != count}
    places = frozenset(thing for thing in rate.slot("at") if thing.head not in other_goods)
    verbs = frozenset({"cost", rate.verb})
    return model.revised(
        sense=sense,
        agents=(keeps_verb and rate.agents) or agents,
        slots={**model.slots, "at": holder | places | count.slot("at")},
        other_verbs=verbs - {"cost"} if sense.name == "earn" else verbs,
        role="object",
    )


def _payment_verb(rate: Measure, count: Measure) -> str | None:
    if count.frame.pays:
        return count.frame.pays
    return None if is_currency(rate.dimension) or count.is_state else "spend"


def _as_activity(board: Board, model: Measure, rate: Measure, count: Measure, is_window: bool) -> Measure:
    """Pages read each day, over some days, are pages read."""
    is_handled = count.verb and not count.is_state and not count.unit
    sense = count.sense if rate.is_state and is_handled else rate.sense
    agents, verbs = _actors(board, rate, count, is_window), rate.other_verbs
    if rate.is_state and Mark.QUESTION not in count.marks:
        verbs |= {count.verb}
    if rate.verb in WORDS.getting and count.role in ("to", "among") and count.frame.agent < 0:
        sense, agents, verbs = count.sense, count.agents, verbs | {rate.verb}  # each got, so she gave
    is_asked_of_getters = board.overlap(board.target.agents, frozenset({per.thing for per in rate.per}))
    if rate.verb in WORDS.getting and not (rate.agents or is_currency(rate.dimension) or is_asked_of_getters):
        verbs |= WORDS.supplying_verbs - {m.verb for m in board.pool if m.kind.head == rate.kind.head}
    role = "subject" if rate.role == "subject" else "object"
    return model.revised(
        sense=sense, mood=count.mood or rate.mood, agents=agents, other_verbs=verbs, role=role
    )


def _actors(board: Board, rate: Measure, count: Measure, is_window: bool) -> frozenset[Thing]:
    is_own_means = rate.agents == board.target.agents and {a.owner for a in rate.agents} == count.agents
    if is_window or is_own_means:
        return rate.agents or count.agents
    is_actor = any(a.named or a.plural or "person" in board.ancestors(a.head) for a in rate.agents)
    if is_actor or not count.agents:
        return rate.agents
    counted_things_act = count.role == "subject" or count.is_state
    return frozenset() if counted_things_act else count.agents


def anything_of(like: Measure, kind: Thing | None = None) -> Measure:
    """A description that says only what is counted."""
    quantity = like.quantity._replace(kind=kind or like.kind, per=())
    mode = Mode(like.tense, shift=like.shift)
    return Measure(like.site, quantity, mode=mode, origin=Origin(other_verbs=like.other_verbs))
