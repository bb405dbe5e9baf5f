"""Finding the measure that a description names, from the measures that the text gives."""

from collections.abc import Collection
from dataclasses import replace
from math import inf

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of, leftover, quotient, share, supply
from quod.solver.linking.ledger import closing, entries, keep_books
from quod.solver.linking.matching import Fit
from quod.solver.linking.sums import added, total
from quod.solver.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.refusal import Refusal


def find(
    board: Board, want: Measure, without: Collection[Measure] = (), before: float = inf
) -> Measure | None:
    if _is_complement(board, want):
        return _complement(board, want, without)
    if want is board.target and (others := _other_sorts(board, want)):
        return others
    if want.is_state and want.verb != "cost" and not want.per:
        found = _stock(board, want, without, before)
    else:
        found = total(board, want, without)
    return (
        found
        or (None if want.kind.members else quotient(board, want, without))
        or share(board, want, without)
    )


def _stock(board: Board, want: Measure, without: Collection[Measure], before: float) -> Measure | None:
    if want is board.target and (over := leftover(board, want)):
        return over
    contents = [
        m.kind
        for m in board.pool
        if len(m.per) == 1 and m.is_state and m.verb != "cost" and m.per[0].thing.head == want.kind.head
    ]
    if (
        "left" in want.marks
        and len(contents) == 1
        and any(
            not m.per and m.frame and m.frame.agent < 0 and m.kind.head == contents[0].head
            for m in board.pool
        )
    ):
        return quotient(board, want, without, opened=True)
    found = entries(board, want, without, before)
    is_timed = any(
        "time" in m.slots
        and board.overlap(want.slots.get("time", frozenset()), m.slots["time"])
        and m.is_state
        for m in found
    )
    changes = [m for m in found if not m.is_state or m.verb == "cost"]
    restated = any(m.marks & {"left", "now"} for m in found[1:])
    if (
        is_timed
        or (
            want.aspect in ("distance", "score")
            and all(m.is_state or not m.frame or m.frame.agent >= 0 for m in found)
        )
        or (want.dimension == "time" and "left" not in want.marks)
        or not (changes or restated or want.marks & {"start", "left"})
    ):
        return total(board, want, without)
    if (
        "purpose" in want.slots
        and want.role == "subject"
        and "left" not in want.marks
        and not any(m.frame and m.frame.moves for m in changes)
    ):
        return total(board, want, without)
    is_plain = (
        all(m.frame is None or m.frame.neutral or m.frame.id in ("put", "need") for m in found)
        and len({m.verb for m in found}) == 1
    )
    if (
        is_plain
        and not want.marks & {"left", "start", "before"}
        and not any(m.portion or (m.mood and not m.sources) for m in found)
    ):
        return total(
            board,
            replace(
                want,
                verb=found[0].verb,
                frame=found[0].frame,
                slots={role: things for role, things in want.slots.items() if role != "purpose"},
            ),
            (want, *without),
        )
    times = want.slots.get("time", frozenset())
    dated = [m for m in found if board.overlap(times, m.slots.get("time", frozenset()))]
    if dated and dated[-1] is not found[-1] and "start" not in want.marks:
        raise Refusal("order_unclear", want.clause)
    holders = _holders(board, want, found)
    if len(holders) < 2:
        return _own_stock(board, want, found)
    stocks = [_own_stock(board, replace(want, agents=frozenset({holder})), found) for holder in holders]
    known = [stock for stock in stocks if stock]
    return board.derive(want, "sum", parts=known) if len(known) == len(stocks) else None


def _holders(board: Board, want: Measure, found: list[Measure]) -> list[Thing]:
    if (
        len(want.agents) == 1
        and (group := next(iter(want.agents))).plural
        and group is not EVERYONE
        and not any(group in m.agents for m in found)
    ):
        return list(
            dict.fromkeys(
                agent for m in found if m.is_state for agent in m.agents if board.covers(group, agent)
            )
        )
    if EVERYONE not in want.agents and (want.agents or "total" not in want.marks):
        return sorted(want.agents, key=str) if not any(m.agents == want.agents for m in found) else []
    if any(EVERYONE in m.agents or len(m.agents) > 1 for m in found):
        return []
    owners = [
        m
        for m in found
        if m.verb != "cost" and (m.is_state or (m.frame and m.frame.agent > 0 and not m.portion))
    ]
    return (
        list(dict.fromkeys(agent for m in owners for agent in m.agents))
        if want.agents or all(m.agents for m in owners)
        else []
    )


def _own_stock(board: Board, want: Measure, found: list[Measure]) -> Measure | None:
    if want.marks & {"start", "before"}:
        first = next((i for i, m in enumerate(found) if not m.is_state), len(found))
        books = keep_books(board, want, [m for m in found[:first] if not m.marks & {"now", "left", "after"}])
        return added(board, want, books.opening) if books.opening else None
    if any(m.role == "to" and m.frame and m.frame.changes for m in found):
        return [m for m in found if m.role == "to"][-1]
    books = keep_books(board, want, found)
    places = want.slots.get("at", frozenset())
    if any(
        board.overlap(places, m.slots.get("at", frozenset()))
        and not m.is_state
        and not (m.frame and (m.frame.adds or m.frame.moves))
        for m in found
    ):
        raise Refusal("holder_unclear", want.clause)
    result = closing(board, books)
    if (
        want.marks & {"left"}
        and want is board.target
        and books.changes
        and all(sign > 0 for sign, _ in books.changes)
        and not books.restated
    ):
        raise Refusal("verb_unknown", books.changes[-1][1].clause)
    if result is None or not books.changes:
        return (
            None
            if "left" in want.marks and not any(m.marks & {"left", "now", "rest"} for m in books.opening)
            else result
        )
    return board.derive(want, "balance", opening=books.opening or [books.changes[0][1]], other=result)


def _is_complement(board: Board, want: Measure) -> bool:
    is_stated = any("negated" in m.hazards for m in board.pool if m is not want)
    return "negated" in want.hazards and not is_stated and want is board.target


def _complement(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "How many are not white?" is all of them less the white ones."""
    positive = want.like(hazards=want.hazards - {"negated"})
    part = total(board, positive, without)
    if part is None:
        return None
    if any(m.verb == positive.verb and not m.is_state and m not in part.leaves for m in board.pool):
        raise Refusal("unclear_match", want.clause)
    kind = want.portion.kind if want.portion else want.kind
    if len([m for m in board.pool if board.kind(kind, m.kind) is Fit.MATCH and m.kind.mods]) > 2:
        raise Refusal("whole_missing", want.span)
    whole = supply(
        board,
        anything_of(want, kind),
        want,
        {
            *without,
            *(
                m
                for m in board.pool
                if (m in part.leaves and board.fit(positive, m) is Fit.MATCH) or m.parent
            ),
        },
        Thing("?"),
    )
    if whole is None or (len(whole.leaves) > 1 and not any(m.wholes for m in part.leaves)):
        raise Refusal("whole_missing", want.span)
    return board.derive(want, "rest", whole=whole, parts=[part])


def _other_sorts(board: Board, want: Measure) -> Measure | None:
    """ "38 of them were good. How many were bad?" """
    sorts = [m for m in board.pool if m.parent and m.marks & {"sort", "trait", "passive"}]
    if (
        not sorts
        or len({m.parent.leaves for m in sorts if m.parent}) > 1
        or any("rest" in m.marks for m in sorts)
        or "left" in want.marks
        or want.per
    ):
        return None
    whole = sorts[0].parent
    assert whole
    own = {want.kind.head, *want.kind.mods} - {whole.kind.head, *whole.kind.mods}
    told = [
        {m.kind.head, *m.kind.mods, *board.story.participles.get(m.verb, ())}
        - {whole.kind.head, *whole.kind.mods}
        for m in sorts
    ]
    if len(own) != 1 or len(told) != 1 or board.agent(want, whole) is not Fit.MATCH:
        return None
    word = own.pop()
    is_opposite = any({word, other} in board.catalog.covers or word == f"un{other}" for other in told[0])
    if (
        not is_opposite
        or any(word in (m.kind.head, *m.kind.mods) for m in board.pool)
        or any(m.order > sorts[0].order for m in board.pool)
    ):
        return None
    return board.derive(want, "rest", whole=whole, parts=sorts)
