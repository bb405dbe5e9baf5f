"""Whether a price that the text only quotes is paid out of a stock."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark


def is_paid(board: Board, books: Books, price: Measure) -> bool:
    mentioned = board.story.mentioned.keys()
    if mentioned & WORDS.reselling_words or not (mentioned & WORDS.paying_words or books.wants_remainder):
        return False
    if dealings := _dealings(board, price):
        return all(_is_holder_s_purchase(board, books, dealing) for dealing in dealings)
    return not _is_only_quoted(board, price)


def _dealings(board: Board, price: Measure) -> list[Measure]:
    """What anyone is said to do with the goods."""
    goods = {thing.head for _, thing in price.goods}
    counts = (m for m in board.pool if m.dimension != "money" and not m.is_state and m.role == "object")
    return [m for m in counts if m in price.leaves or m.event == price.event or m.kind.head in goods]


def _is_holder_s_purchase(board: Board, books: Books, dealing: Measure) -> bool:
    is_buying = (dealing.frame.id == "buy") or dealing.verb in WORDS.paid_for
    is_buying |= dealing.verb in WORDS.desiring and bool(board.target.mood or board.target.tense == "future")
    is_shared = len(dealing.agents) > 1 and bool(books.want.agents) and books.want.agents < dealing.agents
    is_own = not (books.people and dealing.agents) or board.overlap(books.people, dealing.agents)
    return is_buying and is_own and not is_shared and "as" not in dealing.slots


def _is_only_quoted(board: Board, price: Measure) -> bool:
    """Other things are bought, or a sum is paid, and these goods were never spoken of."""
    is_paid_too = any(m.verb == "spend" and m.number and Mark.PRICE not in m.marks for m in board.pool)
    if price.sources or not (is_paid_too or any(m.verb == "buy" for m in board.pool)):
        return False
    quoted = [thing for _, thing in price.goods if thing.determiner == "indefinite" or is_paid_too]
    return any(not board.said_before(thing.head, price.clause) for thing in quoted)
