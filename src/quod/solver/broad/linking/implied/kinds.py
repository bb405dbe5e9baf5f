"""A noun that nothing is counted as, such as "customers" after women and men, names what was counted."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark


def adopt_kinds(board: Board) -> None:
    target = board.target
    _adopt_those_joined(board)
    counted = [m for m in board.pool if m.kind.head and Mark.SINGLE not in m.marks]
    denominators = {per.thing.head for m in board.pool for per in m.per}
    for wide, kinds in _wide_nouns(board, counted):
        if wide.members or not wide.head or (wide is target.kind and wide.head in denominators):
            continue
        plain = replace(wide, mods=frozenset(), owner=None)
        if any(board.kind(plain, kind) is Fit.MATCH for kind in kinds):
            continue
        people = [kind for kind in kinds if board.is_person(kind.head) and not kind.members]
        if board.is_person(wide.head):
            _adopt_people(board, wide, people)


def _adopt_those_joined(board: Board) -> None:
    """Where "2 more players" join some friends, the friends are players too."""
    people = [m for m in board.pool if board.is_person(m.kind.head) and m.number and not m.per]
    for first, later in pairwise(people):
        is_addition = Mark.MORE in later.marks and later.frame.moves > 0
        if (
            is_addition
            and first.kind.head in WORDS.plain_people
            and board.tag(later.kind.head, "role_noun") == "open"
        ):
            board.file_under(later.kind.head, first.kind.head)


def _wide_nouns(board: Board, counted: list[Measure]) -> list[tuple[Thing, list[Thing]]]:
    """What is asked for, its content and each denominator, with the kinds that each may stand for."""
    target = board.target
    wanted = [] if target.unit else [(target.kind, [m.kind for m in counted if not m.unit])]
    if target.kind.content:
        contents = [m.kind.content for m in counted if m.kind.content and m.kind.head == target.kind.head]
        wanted.append((target.kind.content, contents))
    counts = [m.kind for m in (*counted, target) if not m.unit and not m.per]
    return wanted + [
        (per.thing, [kind for kind in counts if kind.head != m.kind.head])
        for m in (*board.pool, target)
        for per in m.per
        if not per.unit
    ]


def _adopt_people(board: Board, wide: Thing, people: list[Thing]) -> None:
    if board.lexicon.has_rivals(wide.head):
        return
    narrow = [kind for kind in people if not board.lexicon.exclusive(wide.head, kind.head)]
    heads = {kind.head for kind in narrow}
    is_asked_as_a_part = wide is board.target.kind and len(heads) > 1 and heads & board.ancestors(wide.head)
    has_parts = any("worker" in board.lineage(h) or board.tag(h, "role_noun") == "open" for h in heads)
    if has_parts and len(heads) > 1:
        return  # the waiters are not customers, nor the players spectators
    if _is_role_of_all(board, wide, heads):
        for head in heads:
            board.file_under(wide.head, head)
    elif not is_asked_as_a_part:
        board.adopt(wide.head, narrow, "same_people", board.target.span)


def _is_role_of_all(board: Board, role: Thing, heads: set[str]) -> bool:
    """The story counts people only by sex or age, so the question's "customers" names their part in it."""
    if role.mods or not heads or any(m.kind.head == role.head for m in board.pool):
        return False
    told = [m for m in board.pool if m.kind.head in heads]
    if any("purpose" in m.slots for m in told) and len(told) > 1:
        return False  # some work there, and some eat
    is_one_crowd = len(heads) == 1 or heads in board.lexicon.covers or heads == set(WORDS.whole_crowd)
    if role.head == "student":
        return is_one_crowd and heads <= WORDS.pupils
    are_plain = all(board.tag(head, "role_noun") == "plain" for head in heads)
    return is_one_crowd and are_plain and board.tag(role.head, "role_noun") == "open"
