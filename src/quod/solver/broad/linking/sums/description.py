"""What the product of a rate and a count is a measure of: whose it is, and under which verb."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Mode, Origin, Per, Quantity, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark

CORE_ROLES = ("object", "subject", "whole", "content")
_MARKS_OF_COUNT_ALONE = frozenset(
    {Mark.SINGLE, Mark.HOLE, Mark.LISTED, Mark.SORT, Mark.DEFINITE, Mark.VAGUE, Mark.REST}
)
_MARKS_FROM_RATE = frozenset({Mark.CAPACITY, Mark.AVERAGE})


def describe_product(board: Board, rate: Measure, count: Measure) -> Measure:
    """The product happens where and when the count does."""
    holder, content = NOBODY if count.unit else frozenset({count.kind}), count.kind.content
    # "rows of peach trees, 24 trees each" are peach trees
    kind = content if content and content.head == rate.kind.head and not rate.kind.mods else rate.kind
    model = count.copy(
        quantity=rate.quantity._replace(kind=kind),
        goods=(),
        span=min(rate.span, count.span),
        marks=(count.marks - _MARKS_OF_COUNT_ALONE) | (rate.marks & _MARKS_FROM_RATE),
        within=count.within | rate.within | holder,
        slots={**rate.slots, **count.slots},
        other_verbs=count.other_verbs | rate.other_verbs | {rate.verb},
    )
    # The count may only say over how much the rate runs: "for 3 hours", "in 4 games".
    is_window = count.dimension in TIME_DIMENSIONS or not (
        count.role in CORE_ROLES or count.has(Mark.SIZED) or rate.verb == "spend"
    )
    if count.has(Mark.TENDER) or (rate.role == "content" and count.kind.head in WORDS.sums_of_money):
        return model.revised(other_verbs=count.other_verbs)  # to get a $5 prize is to get $5
    if not is_window and (rate.verb == "cost" or (is_currency(rate.dimension) and not rate.is_state)):
        model = _as_payment(board, model, rate, count, holder)
    elif is_window or not rate.is_state:
        model = _as_activity(model, rate, count, is_window)
    elif count.role == "subject" and not count.frame.moves:
        model = model.revised(role="object")
    if count.verb in WORDS.filling_verbs and not any(m.verb in WORDS.gathering for m in board.pool):
        model = model.revised(other_verbs=model.other_verbs | WORDS.gathering)
    return model.filled("to", holder) if count.role == "to" else model


def _as_payment(
    board: Board, model: Measure, rate: Measure, count: Measure, holder: frozenset[Thing]
) -> Measure:
    """Pens bought at a price are money spent, and pens sold are money earned."""
    is_other_side = count.frame.pays not in (None, rate.verb) and rate.agents != count.agents
    keeps_verb = rate.verb != "cost" and not is_other_side
    sense = rate.sense if keeps_verb else board.lexicon.verbs[count.frame.pays or "cost"]
    verbs = frozenset({"cost", rate.verb})
    return model.revised(
        sense=sense,
        agents=(keeps_verb and rate.agents) or (holder if sense.name == "cost" else count.agents),
        slots={**model.slots, "at": holder | rate.slot("at") | count.slot("at")},
        other_verbs=verbs - {"cost"} if sense.name == "earn" else verbs,
        role="object",
    )


def _as_activity(model: Measure, rate: Measure, count: Measure, is_window: bool) -> Measure:
    """Pages read each day, over some days, are pages read."""
    verbs = rate.other_verbs | {count.verb} if rate.is_state else rate.other_verbs
    if rate.verb in WORDS.getting and not (rate.agents or is_currency(rate.dimension)):
        verbs |= WORDS.supplying_verbs  # what each one gets is what is given, used and needed
    is_sorted = count.kind.head in WORDS.sort_nouns  # "comes in 5 colours" tells no deed and no holder
    if is_sorted:
        agents = rate.agents or (NOBODY if is_window else count.agents)
    elif is_window or any(agent.owner in count.agents for agent in rate.agents):
        agents = rate.agents or count.agents
    elif any(agent.named or agent.plural for agent in rate.agents) or not count.agents:
        agents = rate.agents
    else:
        agents = NOBODY if count.role == "subject" or count.is_state else count.agents
    is_handled = rate.is_state and count.verb and not (count.is_state or count.unit or is_sorted)
    role = "subject" if rate.role == "subject" else "object"
    sense, mood = count.sense if is_handled else rate.sense, count.mood or rate.mood
    return model.revised(sense=sense, mood=mood, agents=agents, other_verbs=verbs, role=role)


def anything_of(like: Measure, kind: Thing | None = None) -> Measure:
    """A description that says only what is counted."""
    quantity = like.quantity._replace(kind=kind or like.kind, per=())
    mode = Mode(like.tense, shift=like.shift)
    return Measure(like.site, quantity, mode=mode, origin=Origin(other_verbs=like.other_verbs))


def count_for(per: Per, near: Measure) -> Measure:
    """A description of how many there are of what a denominator names."""
    kind, dimension = per.thing.unowned, per.unit.dimension if per.unit else ""
    return anything_of(near).revised(quantity=Quantity(kind, per.unit, dimension))
