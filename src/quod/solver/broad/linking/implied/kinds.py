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
        elif wide in (target.kind, target.kind.content) and not people:
            narrow = [kind for kind in kinds if kind.head not in denominators and not kind.members]
            if _names_them_all(board, wide, narrow, counted):
                board.adopt(wide.head, narrow, "kinds_included", target.span)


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


def _names_them_all(board: Board, wide: Thing, narrow: list[Thing], counted: list[Measure]) -> bool:
    """ "She bought gifts. She bought 3 tulips and 4 ferns. How many gifts did she buy?" """
    lexicon, target = board.lexicon, board.target
    if len(set(narrow)) < 2 or target.per or target.comparison or target.aspect:
        return False
    if target.marks & {Mark.GREATEST, Mark.SMALLEST}:
        return False
    if (
        lexicon.is_kind(wide.head)
        and wide.head not in lexicon.hypernyms
        and all(lexicon.is_kind(kind.head) for kind in narrow)
    ):
        return False
    told = [m for m in counted if m.kind in narrow or m.kind.content in narrow]
    if len({m.verb for m in told}) > 1 or not all(
        m.number and m.role == "object" and Mark.TOTAL not in m.marks for m in told
    ):
        return False
    if wide is target.kind.content:
        return wide.head in lexicon.hypernyms or board.said_before(wide.head, told[0].clause)
    has_holders = any(m.kind.content or m.per or "container" in board.ancestors(m.kind.head) for m in told)
    is_counted = any(wide.head in m.kind.words for m in board.pool)
    return board.said_before(wide.head, told[0].clause) and not has_holders and not is_counted
