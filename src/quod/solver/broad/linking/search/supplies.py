"""How much of something there is to divide."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.entries import closing, entries, keep_books
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.products import available
from quod.solver.broad.linking.sums.totals import added
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

UNDIVIDED = Thing("?")  # for `towards`, where the supply is divided into nothing that has a name


def supply(
    board: Board, what: Measure, want: Measure, without: Collection[Measure], towards: Thing
) -> Measure | None:
    """How much of something is in play for the question. `towards` is what it is divided into."""
    found = _mentions(board, what, {want, *without})
    in_question = [m for m in found if m.event == want.event and not m.sources and m.number]
    windowed = [m for m in found if m.sources.intersection(in_question)]
    if windowed:  # "paints 30 hours a week; how many in 4 weeks?"
        found, in_question = [m for m in found if m not in in_question], []
    if in_question:
        return added(board, what, in_question)
    found = _amounts(what, _of_holder(board, want, found), towards)
    if not found:
        return None
    if any(board.quantity(what, m) is not Fit.MATCH for m in found):
        raise Refusal("unclear_match", found[0].span)
    aimed = _aimed_at(board, found, towards)
    last = found[-1]
    is_rest = Mark.REST in last.marks
    if is_rest and last in aimed:
        return last
    if aimed and len(found) > len(aimed):
        return added(board, what, aimed)
    if is_rest:
        return last
    if len(found) == 1:
        return None if _is_gone(last, want) else last
    return _net_amount(board, what, want, found)


def is_one_place(measure: Measure) -> bool:
    """The 1 of "in one box" says where, and is no amount."""
    is_one = measure.is_one
    return is_one and measure.role == "at" and not measure.unit


def _mentions(board: Board, what: Measure, excluded: set[Measure]) -> list[Measure]:
    """The entries of the stock, and what prepositions bring in of the same kind, in the order told."""
    found = entries(board, what, excluded)
    found = [m for m in found if Mark.SINGLE not in m.marks or m.unit] or found
    oblique = [m for m in available(board) if m.role not in ("object", "subject") and not m.per]
    oblique = [m for m in oblique if m not in found and not m.leaves & excluded]
    oblique = [m for m in oblique if board.quantity(what, m) is Fit.MATCH and Mark.SINGLE not in m.marks]
    return sorted([*found, *oblique], key=lambda m: m.order)


def _of_holder(board: Board, want: Measure, found: list[Measure]) -> list[Measure]:
    """Where the text only says who has what, the others' holdings are not in play."""
    is_held = want.agents and any(board.agent(want, m) is Fit.MATCH and m.agents for m in found)
    if is_held and all(m.is_state for m in found):
        return [m for m in found if board.agent(want, m) is not Fit.CONTRAST]
    return found


def _amounts(what: Measure, found: list[Measure], towards: Thing) -> list[Measure]:
    """Without the mentions that only refer back, name the groups, or announce what follows."""
    found = [m for m in found if not {Mark.UNNUMBERED, Mark.DEFINITE} <= m.marks]
    found = [m for m in found if m.kind.head != towards.head or m.kind.head == what.kind.head]
    if _opens_with_announcement(found):
        found = [m for m in found if m != found[0]]
    return [m for m in found if Mark.SINGLE not in m.marks and not is_one_place(m)] or found


def _opens_with_announcement(found: list[Measure]) -> bool:
    """As in "She bought some pens. She bought 3 red and 4 blue"."""
    if len(found) < 2 or any(Mark.EXTRA in m.marks for m in found):
        return False
    return Mark.VAGUE in found[0].marks and not found[0].is_state


def _aimed_at(board: Board, found: list[Measure], towards: Thing) -> list[Measure]:
    """The amounts that the text itself puts towards the groups: "spent $20 on tickets"."""

    def names_groups(measure: Measure) -> bool:
        named = (thing for thing in measure.fillers() if towards.head in thing.words)
        return any(not board.excludes(towards, thing) for thing in named)

    def is_of_groups(measure: Measure) -> bool:
        return towards.head in (measure.kind.head, *(per.thing.head for per in measure.per))

    def is_beside_groups(measure: Measure) -> bool:
        beside = (m for m in board.pool if m.event == measure.event and m != measure)
        return measure.role == "object" and any(map(is_of_groups, beside))

    events = [m for m in found if not m.is_state]
    aimed = [m for m in events if names_groups(m)]
    aimed += [m for m in events if m not in aimed and is_beside_groups(m)]
    if any(
        m.verb == "spend" and Mark.PRICE not in m.marks and sum(t.plural for t in m.slot("at")) > 1
        for m in aimed
    ):
        raise Refusal("unclear_match", aimed[0].span)  # "$28 on tickets and snacks"
    return aimed


def _is_gone(measure: Measure, want: Measure) -> bool:
    """What was lost cannot be divided, and what was spent can buy nothing more."""
    if not measure.frame:
        return False
    was_spent = measure.frame.id == "spend" and measure.tense == "past"
    return measure.frame.id == "lose" or (was_spent and want.mood == "can")


def _net_amount(board: Board, what: Measure, want: Measure, found: list[Measure]) -> Measure | None:
    """Several amounts are a stock and its changes."""
    is_goal_last = (
        found[-1].tense == "future" and found[-1].span > want.span and found[-1].verb == found[0].verb
    )
    if is_goal_last or any(map(_is_limit_or_summary, found)) or len({m.aspect for m in found}) > 1:
        raise Refusal("unclear_match", found[-1].span)
    asks_what_happened = want.tense == "past" and not want.mood
    stock, left = found[0], found[-1]
    is_left = left.is_state and left.marks & {Mark.LEFT, Mark.AFTER, Mark.NOW} and left.agents == stock.agents
    if asks_what_happened and len(found) == 2 and is_left and (stock.is_state or stock.frame.agent > 0):
        whole, part = (board.converted(m, what) for m in found)
        return board.derive(what, "rest", whole=whole, parts=[part])  # what was used up
    books = keep_books(board, what, found, carve=True)
    if books.changes and (
        _has_sort_without_rest(board, books.changes) or not _opens_a_stock(books.opening[0])
    ):
        raise Refusal("unclear_match", books.changes[0][1].span)
    speaks_of_rest = "left" in board.story.adverbs or WORDS.leftover_words.meets(board.story.mentioned)
    if asks_what_happened and not speaks_of_rest and any(sign < 0 for sign, _ in books.changes):
        board.assume("uses_what_is_left", want.clause)
    return closing(board, books)


def _is_limit_or_summary(measure: Measure) -> bool:
    """Neither a stock nor a change: what something can hold, is meant for, or came to in all."""
    if measure.mood == "can" or measure.marks & {Mark.CAPACITY, Mark.PURPOSE}:
        return True
    if measure.is_state and "from" in measure.slots and not measure.unit:
        return True  # "is 4 wins away from the record"
    is_summary = Mark.TOTAL in measure.marks and not measure.is_state
    return is_summary or bool(measure.comparison and measure.slots.get("purpose"))


def _has_sort_without_rest(board: Board, changes: list[tuple[int, Measure]]) -> bool:
    """After "5 of them are red", only a word such as "the rest" takes the red ones out of play."""
    has_sort = any(Mark.SORT in m.marks and m.is_state for _, m in changes)
    return has_sort and not any(Mark.REST in m.marks for m in board.pool)


def _opens_a_stock(measure: Measure) -> bool:
    return bool(measure.frame) and measure.frame.agent >= 0 and measure.verb not in WORDS.pricing_questions
