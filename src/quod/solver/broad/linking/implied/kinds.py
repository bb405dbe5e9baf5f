"""A noun that nothing is counted as, such as "customers" after women and men, names what was counted."""

from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing, heads
from quod.solver.broad.reading.marks import Mark


def adopt_kinds(board: Board) -> None:
    target, counted = board.target, [m for m in board.amounts if m.kind.head and not m.unit]
    people = [m for m in counted if m.number and not m.per and board.is_person(m.kind.head)]
    for first, later in pairwise(
        people
    ):  # where "2 more players" join some friends, the friends are players too
        if (
            later.has(Mark.MORE)
            and first.kind.head in WORDS.plain_people
            and board.tag(later.kind.head, "role_noun") == "open"
        ):
            board.file_under(later.kind.head, first.kind.head)
    denominators = [per.thing for m in (*board.pool, target) for per in m.per if not per.unit]
    if target.kind.head and not target.unit and target.kind.head not in heads(denominators):
        _adopt(
            board, target.kind, [m for m in counted if m.kind.head not in heads(denominators) or m in people]
        )
    for rate in (*board.rates, target):
        for wide in rate.denominators:
            if board.is_person(wide.head):
                _adopt(
                    board,
                    wide,
                    [m for m in (*counted, target) if not m.per and m.kind.head != rate.kind.head],
                )


def _adopt(board: Board, wide: Thing, told: list[Measure]) -> None:
    if wide.members or any(board.includes(Thing(wide.head), m.kind) for m in told):
        return
    if board.is_person(wide.head):
        told = [m for m in told if board.is_person(m.kind.head)]
        assumption = _as_people(board, wide, told)
    else:
        assumption = "kinds_included" if _names_them_all(board, wide, told) else None
    for noun in heads(m.kind for m in told) if assumption is not None else ():
        board.file_under(wide.head, noun)
        if assumption:
            board.assume(assumption, board.target.span)


def _as_people(board: Board, role: Thing, told: list[Measure]) -> str | None:
    """The assumption that it takes. None is needed where the story counts people only by sex or age."""
    nouns = heads(m.kind for m in told)
    has_parts = any(
        "worker" in board.lineage(noun) or board.tag(noun, "role_noun") == "open" for noun in nouns
    )
    if board.lexicon.has_rivals(role.head) or (
        len(nouns) > 1 and (has_parts or nouns & board.ancestors(role.head))
    ):
        return None  # the waiters are not customers, nor the players spectators
    is_one_crowd = len(nouns) == 1 or nouns in board.lexicon.covers or nouns == set(WORDS.whole_crowd)
    are_plain = board.tag(role.head, "role_noun") == "open" and all(
        board.tag(noun, "role_noun") == "plain" for noun in nouns
    )
    is_role_of_all = is_one_crowd and (nouns <= WORDS.pupils if role.head == "student" else are_plain)
    return (
        ""
        if is_role_of_all and not role.mods and not any("purpose" in m.slots for m in told[1:])
        else "same_people"
    )


def _names_them_all(board: Board, wide: Thing, told: list[Measure]) -> bool:
    """ "She bought gifts. She bought 3 tulips and 4 ferns. How many gifts did she buy?" """
    target, is_kind = board.target, board.lexicon.is_kind
    if (
        len({m.kind for m in told}) < 2
        or target.per
        or target.comparison
        or target.has(Mark.GREATEST, Mark.SMALLEST)
    ):
        return False
    are_plain = all(
        m.number and m.role == "object" and not (m.per or m.kind.content or m.has(Mark.TOTAL)) for m in told
    )
    are_known = is_kind(wide.head) and all(is_kind(m.kind.head) for m in told)
    is_announced = (
        board.said_before(wide.head, told[0].clause)
        or (target.has(Mark.TOTAL) and target.verb == told[0].verb and not target.is_state)
    ) and not any(wide.head in m.kind.words for m in board.pool)
    return are_plain and is_announced and not are_known and len({m.verb for m in told}) == 1
