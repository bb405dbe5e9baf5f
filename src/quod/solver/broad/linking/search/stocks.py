"""Finding how much someone has: a plain total, or the balance of a stock and its changes."""

from collections.abc import Collection
from itertools import combinations, takewhile

from quod.solver.broad.guarding import Guards, refuse_faults
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.linking.ledger.entries import closing, entries, keep_books
from quod.solver.broad.linking.matching.kinds import Fit, bare
from quod.solver.broad.linking.search.division import quotient
from quod.solver.broad.linking.sums.totals import total
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing, heads, words_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Moment
from quod.solver.refusal import Refusal


def find_stock(board: Board, want: Measure, without: Collection[Measure], before: Moment) -> Measure | None:
    if want.has(Mark.LEFT) and _loses_contents(board, want):
        return quotient(board, want, without, opened=True)
    found = entries(board, want, without, before)
    if _needs_no_books(board, want, found):
        return total(board, want, without)
    if not want.has(Mark.LEFT, Mark.START, Mark.BEFORE) and _is_one_activity(found):
        return total(board, want.without("purpose").copy(sense=found[0].sense), (want, *without))
    if _may_be_midway(board, want, found):
        raise Refusal("order_unclear", want.clause)
    holders = _holders(want, found)
    if len(holders) < 2:
        return _own_stock(board, want, found)
    stocks = [_own_stock(board, want.copy(agents=frozenset({holder})), found) for holder in holders]
    known = [stock for stock in stocks if stock]
    return board.derive(want, "sum", parts=known) if len(known) == len(stocks) else None


def _may_be_midway(board: Board, want: Measure, found: list[Measure]) -> bool:
    """The time that is asked about is not shown to come before all the events, or after them all."""
    when, events = (
        words_of(want.slot("time")) - WORDS.relative_time_words,
        [m for m in found if not m.is_state],
    )
    if not when or len({m.event for m in events}) < 2:
        return False
    edge = events[0] if want.has(Mark.START, Mark.BEFORE) else events[-1]
    if touched := [m for m in events if when & words_of(m.fillers())]:
        names_them_all = touched == events and all(
            time.plural and not time.mods - WORDS.relative_time_words for time in want.slot("time")
        )
        return not names_them_all and any(m.slots != edge.slots for m in touched)  # "before the games"
    is_part_of_day = any(board.tag(word, "time_noun") == "part" for word in when)
    return is_part_of_day and not want.has(Mark.NOW) and any("time" in m.slots for m in events)


def _loses_contents(board: Board, want: Measure) -> bool:
    """Boxes are asked for, and it is the pens in them that go."""
    contents = [m.kind.head for m in board.rates if m.is_stock and heads(m.denominators) == {want.kind.head}]
    return any([m.kind.head] == contents and m.is_loss and not m.per for m in board.pool)


def _needs_no_books(board: Board, want: Measure, found: list[Measure]) -> bool:
    """The amount is stated for the time asked, or it only piles up, or nothing changes it."""
    if any(m.is_state and board.overlap(want.slot("time"), m.slot("time")) for m in found):
        return True
    if want.aspect in ("distance", "score") and not any(m.is_loss for m in found):
        return True
    if want.has(Mark.LEFT):
        return False
    changes = [m for m in found if not m.is_stock or {Mark.EXTRA, Mark.THEN} <= m.marks]
    is_restated = any(
        b.has(Mark.LEFT, Mark.NOW) and board.kind(bare(a.kind), b.kind) is not Fit.CONTRAST
        for a, b in combinations(found, 2)
    )
    is_for_purpose = "purpose" in want.slots and want.role == "subject"  # "how many are there to wash?"
    is_idle = want.dimension == "time" or (is_for_purpose and not any(m.frame.moves for m in changes))
    return is_idle or not (changes or is_restated or want.has(Mark.START))


def _is_one_activity(found: list[Measure]) -> bool:
    """All are told with one verb that neither gains nor loses, and all really happen."""
    is_neutral = all(
        m.frame.neutral or m.frame.id in ("", "put", "need") or (m.frame.divides and bool(m.sources))
        for m in found
    )
    is_actual = not any(m.portion or (m.mood and not m.sources) for m in found)
    return is_neutral and is_actual and len({m.verb for m in found}) == 1


def _holders(want: Measure, found: list[Measure]) -> list[Thing]:
    """Those whose stocks are kept apart and then added."""
    if EVERYONE not in want.agents and (want.agents or not want.has(Mark.TOTAL)):
        return [] if any(m.agents == want.agents for m in found) else sorted(want.agents)
    owned = [
        m for m in found if m.is_stock or (m.is_gain and not m.portion and m.verb not in WORDS.adding_verbs)
    ]
    if any(EVERYONE in m.agents or len(m.agents) > 1 for m in found) or not all(m.agents for m in owned):
        return []
    return list(dict.fromkeys(agent for m in owned for agent in m.agents))


def _own_stock(board: Board, want: Measure, found: list[Measure]) -> Measure | None:
    if want.has(Mark.START, Mark.BEFORE):
        states = [
            m for m in takewhile(lambda m: m.is_state, found) if not m.has(Mark.NOW, Mark.LEFT, Mark.AFTER)
        ]
        return closing(keep_books(board, want, states), [])
    books = keep_books(board, want, found)
    refuse_faults(_STOCK_GUARDS, want.clause, books, found)
    result = closing(books)
    if result and books.changes:
        return board.derive(want, "balance", opening=books.opening or books.held[:1], other=result)
    is_remainder = any(m.has(Mark.LEFT, Mark.NOW, Mark.REST) for m in books.opening)
    return None if want.has(Mark.LEFT) and not is_remainder else result


def _happens_in_the_place(books: Books, found: list[Measure]) -> bool:
    """An event at the place that is asked about does not say whether the place gains or loses."""
    placed = (m for m in found if books.board.overlap(books.want.slot("at"), m.slot("at")))
    unclear = (
        m
        for m in placed
        if not (m.is_state or m.frame.adds or m.frame.moves or (m.role == "subject" and m.has(Mark.EXTRA)))
    )
    return any(not (books.want.has(Mark.LEFT) and m in books.losses) for m in unclear)


def _may_ask_for_the_gone(books: Books, found: list[Measure]) -> bool:
    """What is "out of the jar", or "on the ground" after a tree had it, is not the stock."""
    board, want = books.board, books.want
    if not books.losses or want.has(Mark.LEFT) or want.role != "subject":
        return False
    told = {word for m in books.opening for word in board.words(m.clause)}
    is_elsewhere = WORDS.elsewhere.meets(set(board.words(want.clause)) - told)
    return is_elsewhere or any(map(board.is_new, heads(want.slot("at"))))


def _may_ask_for_a_size(books: Books, found: list[Measure]) -> bool:
    """What a bottle "holds" may be what it can hold."""
    return bool(books.changes) and books.want.has(Mark.HOLDING) and not books.want.has(Mark.NOW, Mark.LEFT)


def _has_only_gains_left(books: Books, found: list[Measure]) -> bool:
    return books.want.has(Mark.LEFT) and bool(books.changes) and not (books.losses or books.restated)


_STOCK_GUARDS: Guards[Books, list[Measure]] = {
    "holder_unclear": (_happens_in_the_place, _may_ask_for_the_gone),
    "unclear_match": (_may_ask_for_a_size,),
    "verb_unknown": (_has_only_gains_left,),
}
