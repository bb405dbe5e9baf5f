"""What a question asks beyond a plain amount: a difference, a shortfall, a share, change, or an average."""

from collections.abc import Callable
from fractions import Fraction

from quod.solver.broad.linking.bindings.restatements import PHASES
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import are_named
from quod.solver.broad.linking.questions.differences import difference, implied_difference
from quod.solver.broad.linking.questions.gaps import gap
from quod.solver.broad.linking.questions.shortfalls import ask_for_work_left, shortfall
from quod.solver.broad.linking.search.ages import asks_for_shift
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.search.remainders import remainder
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.prices import is_price, worth
from quod.solver.broad.linking.sums.totals import added, candidates, parts_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, UNSTATED, Measure, Numeral, Per, Thing, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def answer(board: Board) -> Measure | None:
    """The measure that the question asks for, if the text gives it without being turned around."""
    if board.target.has(Mark.VERBLESS):
        raise Refusal("question_unread", board.target.clause)
    ask_for_work_left(board)
    _suppose_the_start(board)
    if _asks_for_start(board):
        board.put(board.target.marked(Mark.START))
    return next((ask for is_asked, ask in _QUESTIONS if is_asked(board)), _plain_amount)(board)


def _suppose_the_start(board: Board) -> None:
    """As in "How many does she have left if she had 170?"."""
    target, stocks = board.target, [m for m in board.amounts if m.is_stock and not m.per]
    if target.has(Mark.LEFT) and target.tense == "present" and len(stocks) == 1:
        (stock,) = stocks
        if stock.is_fact and stock.has(Mark.SUPPOSED) and not stock.marks & PHASES:
            board.put(stock.marked(Mark.START))


def _plain_amount(board: Board) -> Measure | None:
    assumed, found = dict(board.assumed), find(board, board.target)
    if found and found.number and found.has(Mark.TOTAL) and board.target.slots.items() - found.slots.items():
        board.restore(assumed)
        return None  # the question is about a part of this total
    return found


def _asks_for_start(board: Board) -> bool:
    """ "28 are left. How many were there?" """
    target = board.target
    if (
        not target.is_state
        or target.tense != "past"
        or target.has(Mark.LEFT, Mark.NOW, Mark.AFTER, Mark.THEN, Mark.TOTAL, Mark.SORT)
    ):
        return False
    alike = sorted(
        (m for m in board.amounts if not m.per and board.is_like(target, m)), key=lambda m: m.order
    )
    return (
        not all(m.is_state for m in alike)
        and alike[-1].tense == "present"
        and alike[-1].has(Mark.LEFT, Mark.NOW)
    )


def _asks_for_lot(board: Board) -> bool:
    target = board.target
    is_counted = any(count for count, _ in target.goods) or any(m.event == -1 for m in board.rates)
    return bool(target.goods) and not target.comparison and is_counted


def _more_or_left(board: Board) -> Measure | None:
    target = board.target
    if target.has(Mark.MORE) and (found := remainder(board)):
        return found
    is_plain = not (target.has(Mark.MORE, Mark.LESS) or target.is_need)
    if not target.has(Mark.LESS) and (found := shortfall(board, only_tasks=is_plain)):
        return found
    if is_plain or (target.has(Mark.LEFT) and target.is_state):
        return find(board, target)
    found = implied_difference(board)
    # "How many more did she pick?" may be a plain amount, unless there is something to compare it with.
    has_rival = any(m.verb == target.verb and m.number and board.differ(target, m) for m in board.pool)
    if (
        found is None
        and not (target.is_need or target.has(Mark.LEFT))
        and (target.has(Mark.LESS) or target.is_state or target.mood or has_rival)
    ):
        raise Refusal("reference_missing", target.clause)
    return found


def _change(board: Board) -> Measure:
    """What was handed over, less the prices."""
    target, what = board.target, anything_of(board.target)
    money = candidates(board, what)
    prices = [m for m in money if is_price(m) or (m.verb == "earn" and m.has(Mark.PRICE))]
    tendered = [m for m in money if m not in prices]
    if not (prices and tendered and _is_one_payment(board, tendered, prices) and _is_one_buyer(board, money)):
        raise Refusal("role_missing", target.clause)
    paid, price = (board.converted(added(board, what, parts), target) for parts in (tendered, prices))
    return board.derive(target, "change_due", paid=paid, price=price)


def _is_one_payment(board: Board, tendered: list[Measure], prices: list[Measure]) -> bool:
    """One sum, or several notes and coins, that the buyer has or hands over for all of the goods."""
    named = [thing for m in tendered if not m.is_state for thing in m.slot("for")]
    is_for_all = len({any(board.overlap(named, m.things) for m in price.leaves) for price in prices}) == 1
    is_handed = all(
        m.verb in WORDS.tender_verbs or any(leaf.role in ("with", "from") for leaf in m.leaves)
        for m in tendered
    )
    return is_for_all and is_handed and (len(tendered) == 1 or all(m.has(Mark.TENDER) for m in tendered))


def _is_one_buyer(board: Board, money: list[Measure]) -> bool:
    """Whoever gets the change bought all of it and paid."""
    target, told = board.target, [m for amount in money for m in amount.leaves]
    people = {
        m.agents
        for m in told
        if m.verb in WORDS.buying_verbs and (are_named(m.agents) or any(a.owner for a in m.agents))
    }
    receivers = target.slot("to") if target.is_loss else target.agents
    people |= {receivers} if are_named(receivers) else set()
    is_shared = any(len(m.agents) > 1 and m.has(Mark.SINGLE) for m in told)
    are_got = all(m.is_gain or m.is_state or m.unit or m.has(Mark.TENDER) for m in told if m.role == "object")
    return len(people) < 2 and are_got and not is_shared


def _average(board: Board) -> Measure | None:
    target = board.target
    parts = parts_of(board, target.revised(per=()))
    if len(parts) < 2 or any(
        m.sources or len(m.agents) > 1 or any(a.plural for a in m.agents) for m in parts
    ):
        return None
    count = board.scale(Numeral(Fraction(len(parts)), tuple(part.span for part in parts), "listed"), target)
    count = count.revised(kind=target.per[0].thing) if target.per else count
    return board.derive(target, "average", total=added(board, target.revised(per=()), parts), count=count)


def _asks_for_average(board: Board) -> bool:
    """It is per nothing, or per day where each amount is that of one day."""
    target, times = board.target, [heads(m.slot("time")) for m in board.amounts]
    are_days = all(len(days) == 1 and days <= WORDS.weekdays for days in times)
    return target.has(Mark.AVERAGE) and (
        not target.per or (are_days and heads(target.denominators) == {"day"})
    )


def _share_of_whole(board: Board) -> Measure:
    """ "What percentage of the fruit are pears?" """
    target, portion = board.target, board.target.portion
    part = (
        find(board, target) if portion and not (portion.of_rest or target.comparison or target.per) else None
    )
    whole = None
    if part and portion:
        is_direct = part.parent and not part.parent.sources
        whole = portion.whole and board.latest(portion.whole)
        whole = whole or (part.parent if is_direct else _all_of(board, portion.kind))
    is_of_a_unit = (
        portion and portion.kind.determiner == "indefinite" and portion.kind.head in board.lexicon.units
    )
    if part is None or whole is None or part.leaves == whole.leaves or is_of_a_unit:
        raise Refusal("whole_missing", target.span)
    ratio = board.derive(
        target.copy(kind=UNSTATED, unit=None), "fraction_that", part=board.converted(part, whole), whole=whole
    )
    if target.has(Mark.FRACTION):
        return ratio
    hundred = board.figure(100, target, kind=Thing("percent"))
    return board.derive(ratio.copy(kind=hundred.kind), "to_smaller_unit", amount=ratio, factor=hundred)


def _all_of(board: Board, kind: Thing) -> Measure | None:
    """All there are of the kind: the one stock that the events take from, or like events together."""
    what, events = anything_of(board.target, kind), [m for m in board.amounts if not m.is_state]
    if events and board.target.has(Mark.START, Mark.BEFORE):
        return None
    if not events or board.target.has(Mark.SORT):
        return find(board, what.copy(sense=board.lexicon.verbs["have"]))
    first, *later = board.amounts
    if any(m.per or m.hazards or not board.is_like(what, m) for m in board.amounts):
        return None
    if first.is_state:
        return first if all(m.is_loss and m.agents in (NOBODY, first.agents) for m in later) else None
    verbs = {m.verb for m in board.amounts}
    if verbs in board.lexicon.covers and len(events) == 2 and events[0].agents == events[1].agents:
        return board.derive(what, "sum", parts=events)  # those won and those lost
    is_of_one = first.number and first.number.value < 1 and not first.unit  # "1/2 of a pie" names its whole
    is_shared_out = len(verbs) == 1 and not (kind.owner or is_of_one) and first.role == "object"
    return added(board, what, events) if later and is_shared_out else None


def in_dozens(board: Board, count: Measure) -> Measure:
    dozen = Thing(WORDS.dozen_words.first)
    twelve = board.figure(12, count, kind=count.kind, per=(Per(dozen),))
    return board.derive(count.copy(kind=dozen), "to_larger_unit", amount=count, factor=twelve)


def _marked(*marks: Mark) -> Callable[[Board], bool]:
    return lambda board: board.target.has(*marks)


# The first form of question that fits says what to work out.
_QUESTIONS: tuple[tuple[Callable[[Board], object], Callable[[Board], Measure | None]], ...] = (
    (asks_for_shift, lambda board: board.target),
    (_asks_for_lot, lambda board: worth(board, board.target)),
    (_marked(Mark.PERCENT, Mark.FRACTION), _share_of_whole),
    (_marked(Mark.DIFFERENCE), gap),
    (lambda board: board.target.comparison, difference),
    (_marked(Mark.CHANGE), _change),
    (lambda board: heads(board.target.fillers()) & WORDS.change_nouns, _change),
    (
        lambda board: any(m.has(Mark.REST) for m in board.beside(board.target)),
        _plain_amount,
    ),  # "to paint the rest"
    (_marked(Mark.LEFT, Mark.MORE, Mark.LESS), _more_or_left),
    (_asks_for_average, _average),
)
