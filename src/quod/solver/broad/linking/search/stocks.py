"""Finding how much someone has: a plain total, or the balance of a stock and its changes."""

from collections.abc import Collection, Iterable
from itertools import combinations

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.linking.ledger.entries import closing, entries, is_at_another_time, keep_books
from quod.solver.broad.linking.search.division import quotient
from quod.solver.broad.linking.search.leftovers import leftover
from quod.solver.broad.linking.sums.totals import added, total
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Moment
from quod.solver.refusal import Refusal


def find_stock(board: Board, want: Measure, without: Collection[Measure], before: Moment) -> Measure | None:
    if want == board.target and (over := leftover(board, want)):
        return over
    if Mark.LEFT in want.marks and _loses_contents(board, want):
        return quotient(board, want, without, opened=True)
    found = entries(board, want, without, before)
    if _is_counted_twice(want, found):
        raise Refusal("order_unclear", want.clause)
    if _needs_no_books(board, want, found):
        return total(board, want, without)
    if not want.marks & {Mark.LEFT, Mark.START, Mark.BEFORE} and _is_one_activity(found):
        slots = {role: things for role, things in want.slots.items() if role != "purpose"}
        activity = want.copy(sense=found[0].sense, slots=slots)
        return total(board, activity, (want, *without))
    if _may_be_midway(board, want, found):
        raise Refusal("order_unclear", want.clause)
    holders = _holders(want, found)
    if len(holders) < 2:
        return _own_stock(board, want, found)
    stocks = [_own_stock(board, want.copy(agents=frozenset({holder})), found) for holder in holders]
    known = [stock for stock in stocks if stock]
    return board.derive(want, "sum", parts=known) if len(known) == len(stocks) else None


def _shares(board: Board, role: str, want: Measure, have: Measure) -> bool:
    return board.overlap(want.slot(role), have.slot(role))


def _may_be_midway(board: Board, want: Measure, found: list[Measure]) -> bool:
    """The time that is asked about is not shown to come before all the events, or after them all."""
    dated = [m for m in found if _shares(board, "time", want, m)]
    if dated and dated[-1] != found[-1] and Mark.START not in want.marks:
        return True
    events = [m for m in found if not m.is_state]
    when = _words(want.slot("time")) - WORDS.relative_time_words
    if len({m.event for m in events}) < 2 or not when:
        return False
    edge = events[0] if want.marks & {Mark.START, Mark.BEFORE} else events[-1]
    touched = [m for m in events if when & _words(m.fillers())]
    if touched:
        return not when <= _words(edge.fillers()) or any(m.slots != edge.slots for m in touched)
    is_part_of_day = any(board.tag(word, "time_noun") == "part" for word in when)
    return is_part_of_day and Mark.NOW not in want.marks and any("time" in m.slots for m in events)


def _words(things: Iterable[Thing]) -> set[str]:
    return {word for thing in things for word in thing.words}


def _is_counted_twice(want: Measure, found: list[Measure]) -> bool:
    """What Ana had on Monday and on Tuesday does not add up to what she has."""
    if want.tense != "present" or Mark.TOTAL in want.marks or "time" in want.slots or want.unit:
        return False
    states = [m for m in found if m.is_state and m.tense == "past" and m.agents]
    return any(is_at_another_time(*pair) for pair in combinations(states, 2))


def _loses_contents(board: Board, want: Measure) -> bool:
    """Boxes are asked for, and it is the pens in them that go."""
    sizes = (m for m in board.pool if len(m.per) == 1 and m.is_state and m.verb != "cost")
    contents = [m.kind.head for m in sizes if m.per[0].thing.head == want.kind.head]
    losses = (m for m in board.pool if (not m.per and m.frame.agent < 0))
    return len(contents) == 1 and any(m.kind.head == contents[0] for m in losses)


def _needs_no_books(board: Board, want: Measure, found: list[Measure]) -> bool:
    """The amount is stated for the time asked, or it only piles up, or nothing changes it."""
    if any(m.is_state and "time" in m.slots and _shares(board, "time", want, m) for m in found):
        return True
    only_grows = all(m.is_state or not m.frame or m.frame.agent >= 0 for m in found)
    if want.aspect in ("distance", "score") and only_grows:
        return True
    if Mark.LEFT in want.marks:
        return False
    changes = [m for m in found if not m.is_state or m.verb == "cost"]
    is_restated = any(m.marks & {Mark.LEFT, Mark.NOW} for m in found[1:])
    if any({Mark.EXTRA, Mark.THEN} <= m.marks and m.is_state and "for" in m.slots for m in found):
        return False  # "then she had 5 more for lunch"
    if want.dimension == "time" or not (changes or is_restated or Mark.START in want.marks):
        return True
    is_for_purpose = "purpose" in want.slots and want.role == "subject"  # "how many are there to wash?"
    return is_for_purpose and not any(m.frame.moves for m in changes)


def _is_one_activity(found: list[Measure]) -> bool:
    """All are told with one verb that neither gains nor loses, and all really happen."""
    is_neutral = all(not m.frame or m.frame.neutral or m.frame.id in ("put", "need") for m in found)
    is_actual = not any(m.portion or (m.mood and not m.sources) for m in found)
    return is_neutral and is_actual and len({m.verb for m in found}) == 1


def _holders(want: Measure, found: list[Measure]) -> list[Thing]:
    """Those whose stocks are kept apart and then added."""
    is_about_all = EVERYONE in want.agents or (not want.agents and Mark.TOTAL in want.marks)
    if not is_about_all:
        return [] if any(m.agents == want.agents for m in found) else sorted(want.agents)
    if any(EVERYONE in m.agents or len(m.agents) > 1 for m in found):
        return []
    owned = [m for m in found if _shows_ownership(m)]
    if not want.agents and not all(m.agents for m in owned):
        return []
    return list(dict.fromkeys(agent for m in owned for agent in m.agents))


def _shows_ownership(measure: Measure) -> bool:
    is_gain = measure.frame.agent > 0 and not measure.portion and measure.verb not in WORDS.adding_verbs
    return measure.verb != "cost" and (measure.is_state or is_gain)


def _own_stock(board: Board, want: Measure, found: list[Measure]) -> Measure | None:
    if want.marks & {Mark.START, Mark.BEFORE}:
        return _opening_stock(board, want, found)
    if any((m.role == "to" and m.frame.changes) for m in found):
        return [m for m in found if m.role == "to"][-1]  # "it grew to 40"
    books = keep_books(board, want, found)
    placed = [m for m in found if _shares(board, "at", want, m) and _has_no_direction(m)]
    if any(not (books.wants_remainder and m in books.losses) for m in placed):
        raise Refusal("holder_unclear", want.clause)
    if books.losses and not books.wants_remainder and _may_ask_for_the_gone(board, books):
        raise Refusal("holder_unclear", want.clause)
    if books.changes and Mark.HOLDING in want.marks and not want.marks & {Mark.NOW, Mark.LEFT}:
        raise Refusal("unclear_match", want.clause)  # what a bottle "holds" may be its size
    result = closing(board, books)
    asks_left = Mark.LEFT in want.marks
    only_gains = books.changes and all(sign > 0 for sign, _ in books.changes)
    if asks_left and want == board.target and only_gains and not books.restated:
        raise Refusal("verb_unknown", books.changes[-1][1].clause)
    if result is None or not books.changes:
        is_remainder = any(m.marks & {Mark.LEFT, Mark.NOW, Mark.REST} for m in books.opening)
        return None if asks_left and not is_remainder else result
    return board.derive(want, "balance", opening=books.opening or [books.changes[0][1]], other=result)


def _may_ask_for_the_gone(board: Board, books: Books) -> bool:
    """What is "out of the jar", or "on the ground" after a tree had it, is not the stock."""
    want = books.want
    told = {word for m in books.opening for word in words_in(board, m.clause)}
    is_new_place = any(not board.said_before(place.head, want.clause) for place in want.slot("at"))
    was_placed = any(m.slot("at") or any(not a.named for a in m.agents) for m in books.opening)
    is_elsewhere = WORDS.elsewhere.intersection(words_in(board, want.clause)) - told
    return want.role == "subject" and bool(is_elsewhere or (is_new_place and was_placed))


def _opening_stock(board: Board, want: Measure, found: list[Measure]) -> Measure | None:
    first_event = next((i for i, m in enumerate(found) if not m.is_state), len(found))
    states = [m for m in found[:first_event] if not m.marks & {Mark.NOW, Mark.LEFT, Mark.AFTER}]
    books = keep_books(board, want, states)
    return added(board, want, books.opening) if books.opening else None


def _has_no_direction(measure: Measure) -> bool:
    """An event at a place that does not say whether the place gains or loses."""
    return not measure.is_state and not (measure.frame.adds or measure.frame.moves)
