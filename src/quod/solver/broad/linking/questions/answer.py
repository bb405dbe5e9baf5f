"""What a question asks beyond a plain amount: a difference, a shortfall, change, or an average."""

from collections.abc import Callable
from fractions import Fraction

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.questions.differences import difference, implied_difference
from quod.solver.broad.linking.questions.gaps import gap
from quod.solver.broad.linking.questions.multiples import asks_for_common_size, common_size
from quod.solver.broad.linking.questions.series import asks_for_later_term, later_term
from quod.solver.broad.linking.questions.shares import share_of_whole
from quod.solver.broad.linking.questions.shortfalls import room_left, shortfall, work_left
from quod.solver.broad.linking.questions.top_ups import top_up
from quod.solver.broad.linking.search.ages import asks_for_shift
from quod.solver.broad.linking.search.division import further_quotient
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.prices import is_price, worth
from quod.solver.broad.linking.sums.totals import added, candidates, parts_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Numeral, Per, Thing, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_PLACING_MARKS = frozenset({Mark.LEFT, Mark.NOW, Mark.AFTER, Mark.THEN, Mark.TOTAL, Mark.SORT})


def answer(board: Board) -> Measure | None:
    """The measure that the question asks for, if the text gives it without being turned around."""
    if Mark.VERBLESS in board.target.marks:
        raise Refusal("question_unread", board.target.clause)
    _ask_for_work_left(board)
    if _asks_for_start(board):
        board.put(board.target.marked(Mark.START))
    return next((ask for is_asked, ask in _QUESTIONS if is_asked(board)), _plain_amount)(board)


def _plain_amount(board: Board) -> Measure | None:
    found = find(board, board.target)
    if found and _asks_for_others(board.target, found):
        raise Refusal("unclear_match", board.target.clause)
    return found


def _asks_for_lot(board: Board) -> bool:
    target = board.target
    is_counted = any(count for count, _ in target.goods) or any(m.per and m.event == -1 for m in board.pool)
    return bool(target.goods) and not target.comparison and is_counted


def _more_or_left(board: Board) -> Measure | None:
    target = board.target
    if Mark.LESS not in target.marks and (work := top_up(board) or room_left(board) or work_left(board)):
        return work
    if not target.marks & {Mark.MORE, Mark.LESS} and "need" not in (target.mood, target.verb):
        return _plain_amount(board)
    is_left = {Mark.LEFT, Mark.MORE} <= target.marks and target.is_state
    found = shortfall(board) or (find(board, target) if is_left else implied_difference(board))
    found = found or further_quotient(board)
    if found is None and not _asks_for_a_further_amount(board):
        raise Refusal("reference_missing", target.clause)
    return found


def _asks_for_a_further_amount(board: Board) -> bool:
    """ "How many more did she pick?" may be a plain amount, unless there is something to compare it with."""
    target = board.target
    if "need" in (target.mood, target.verb) or Mark.LEFT in target.marks:
        return True
    has_rival = any(m.verb == target.verb and m.number and board.differ(target, m) for m in board.pool)
    return Mark.LESS not in target.marks and not (target.is_state or target.mood or has_rival)


def _asks_for_others(target: Measure, found: Measure) -> bool:
    """What goes "on other things" is not the sum of the things that were named."""
    asked, *told = (
        any(WORDS.contrasting.meets(t.mods) for t in m.fillers()) for m in (target, *found.leaves)
    )
    return asked and not any(told) and not any(Mark.REST in m.marks or m.per for m in found.leaves)


def _asks_for_start(board: Board) -> bool:
    """ "28 are left. How many were there?" """
    target = board.target
    alike = [m for m in board.pool if board.quantity(target, m) is Fit.MATCH]
    alike = sorted((m for m in alike if not m.per and Mark.SINGLE not in m.marks), key=lambda m: m.order)
    is_past_state = target.is_state and target.tense == "past" and not target.per
    if not is_past_state or target.marks & _PLACING_MARKS or all(m.is_state for m in alike):
        return False
    last = alike[-1]
    return last.is_state and last.tense == "present" and bool(last.marks & {Mark.LEFT, Mark.NOW})


def _change(board: Board) -> Measure:
    """What was handed over, less the prices."""
    target = board.target
    what = anything_of(target)
    money = candidates(board, what)
    prices = [m for m in money if is_price(m)]
    tendered = [m for m in money if m not in prices]
    if not prices or not tendered or not _is_one_payment(tendered) or not _is_one_buyer(board, money):
        raise Refusal("role_missing", target.clause)
    if not _pays_for_all(board, tendered, prices):
        raise Refusal("role_missing", target.clause)
    paid, price = (board.converted(added(board, what, parts), target) for parts in (tendered, prices))
    return board.derive(target, "change_due", paid=paid, price=price)


def _is_one_buyer(board: Board, money: list[Measure]) -> bool:
    """Whoever gets the change bought all of it and paid."""
    target = board.target
    buyers = {
        m.agents for amount in money for m in amount.leaves if m.agents and m.verb in WORDS.buying_verbs
    }
    people = {agents for agents in buyers if all(agent.named for agent in agents)}
    is_asked_of_them = not all(agent.named for agent in target.agents) or people <= {target.agents}
    is_shared = any(len(m.agents) > 1 and Mark.SINGLE in m.marks for amount in money for m in amount.leaves)
    is_kept = target.is_state and "at" in target.slots
    goods = [m for amount in money for m in amount.leaves if m.role == "object" and not m.unit]
    if not all((m.frame and (m.frame.agent > 0 or m.is_state)) or Mark.TENDER in m.marks for m in goods):
        return False
    return len(people) < 2 and (is_asked_of_them or not target.agents) and not is_shared and not is_kept


def _pays_for_all(board: Board, tendered: list[Measure], prices: list[Measure]) -> bool:
    """The payment is not for only some of the goods, and nothing is bought after it."""
    payments = [m for amount in tendered for m in amount.leaves if not m.is_state]
    named = frozenset(thing for m in payments for thing in m.slot("for"))
    goods = [frozenset(t for m in p.leaves for t in (m.kind, *m.agents, *m.fillers())) for p in prices]
    covered = [board.overlap(named, things) for things in goods]
    return all(covered) or not any(covered)


def _is_one_payment(tendered: list[Measure]) -> bool:
    """One sum, or several notes and coins, that the buyer has or hands over."""
    if len(tendered) > 1 and not all(Mark.TENDER in m.marks for m in tendered):
        return False
    return all(m.verb in WORDS.tender_verbs or m.role == "with" or _is_broken(m) for m in tendered)


def _is_broken(money: Measure) -> bool:
    """As in "change from a $20 bill"."""
    return any(m.role == "from" and Mark.QUESTION in m.marks for m in money.leaves)


def _average(board: Board) -> Measure | None:
    target = board.target
    parts = parts_of(board, target)
    if len(parts) < 2 or any(
        part.sources or len(part.agents) > 1 or any(a.plural for a in part.agents) for part in parts
    ):
        return None
    count = board.scale(Numeral(Fraction(len(parts)), tuple(part.span for part in parts), "listed"), target)
    return board.derive(target, "average", total=added(board, target, parts), count=count)


def in_dozens(board: Board, count: Measure) -> Measure:
    dozen = Thing(WORDS.dozen_words.first)
    twelve = board.scale(Numeral(Fraction(12), (), "catalog"), count).copy(kind=count.kind, per=(Per(dozen),))
    return board.derive(count.copy(kind=dozen), "to_larger_unit", amount=count, factor=twelve)


def _marked(*marks: Mark) -> Callable[[Board], bool]:
    return lambda board: not board.target.marks.isdisjoint(marks)


def _names_the_rest(board: Board) -> bool:
    """As in "how much longer to paint the rest"."""
    return any(Mark.REST in m.marks and m.event == board.target.event for m in board.pool)


def _asks_for_change(board: Board) -> bool:
    return Mark.CHANGE in board.target.marks or any(
        t.head in WORDS.change_nouns for t in board.target.fillers()
    )


# The first form of question that fits says what to work out.
_QUESTIONS: tuple[tuple[Callable[[Board], bool], Callable[[Board], Measure | None]], ...] = (
    (asks_for_later_term, later_term),
    (asks_for_common_size, common_size),
    (asks_for_shift, lambda board: board.target),
    (_asks_for_lot, lambda board: worth(board, board.target)),
    (_marked(Mark.PERCENT, Mark.FRACTION), share_of_whole),
    (_marked(Mark.DIFFERENCE), gap),
    (lambda board: bool(board.target.comparison), difference),
    (_asks_for_change, _change),
    (_names_the_rest, _plain_amount),
    (_marked(Mark.LEFT, Mark.MORE, Mark.LESS), _more_or_left),
    (lambda board: Mark.AVERAGE in board.target.marks and not board.target.per, _average),
)


def _ask_for_work_left(board: Board) -> None:
    """After "had 6 to grade" and "graded 4", what she "has to grade" is what she has left."""
    target = board.target
    tasks = [m for m in board.pool if m.is_state and m.number and target.verb in heads(m.slot("purpose"))]
    done = [m for m in board.pool if m.verb == target.verb and m.number and not m.mood]
    is_begun = bool(done) and not any(
        (task.tense, m.tense) == ("present", "past") for task in tasks for m in done
    )
    if (
        target.mood == "need"
        and len(tasks) == 1
        and is_begun
        and not (target.per or target.marks & {Mark.MORE, Mark.TOTAL, Mark.LEFT})
    ):
        board.put(
            target.revised(sense=tasks[0].sense, mood="")
            .filled("purpose", tasks[0].slot("purpose"))
            .marked(Mark.LEFT)
        )
