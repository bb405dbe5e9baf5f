"""A noun that nothing is counted as, such as "customers" after women and men, names what was counted."""

from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads
from quod.solver.broad.reading.marks import Mark


def adopt_kinds(board: Board) -> None:
    target, counted = board.target, [m for m in board.amounts if m.kind.head and not m.unit]
    people = [m for m in counted if m.number and not m.per and board.is_person(m.kind.head)]
    # Where "2 more players" join some friends, the friends are players too.
    for first, later in pairwise(people):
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
            _adopt(
                board, wide, [m for m in (*counted, target) if not m.per and m.kind.head != rate.kind.head]
            )


def _adopt(board: Board, wide: Thing, told: list[Measure]) -> None:
    if (
        wide.members
        or not board.is_person(wide.head)
        or any(board.includes(Thing(wide.head), m.kind) for m in told)
    ):
        return
    told = [m for m in told if board.is_person(m.kind.head)]
    assumption = _as_people(board, wide, told)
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


def drop_announcements(board: Board) -> None:
    """ "Al and Bo have some" counts nothing where each one's follow, nor "some" before their shares."""
    first, *later = board.amounts or [board.target]
    if not first.has(Mark.VAGUE) or first.is_told:
        return
    alike = [m for m in later if m.verb == first.verb and board.is_like(first, m)]
    is_each_told = len(first.agents) > 1 and first.agents == NOBODY.union(*(m.agents for m in alike))
    counts = heads(m.kind for m in board.beside(first))
    is_shared_out = any(counts & heads(m.denominators) for m in later if m.number)
    if (is_each_told and not any(m.has(*FURTHER) for m in alike)) or is_shared_out:
        board.pool.remove(first)


def drop_scene_modifiers(board: Board) -> None:
    """Among comparisons, the "cheese crackers" of the first mention are the "crackers" of the others."""
    first, *later = [m for m in (*board.amounts, board.target) if m.kind.head == board.target.kind.head]
    if not (later and any(m.comparison for m in (first, *later))):
        return
    own = first.kind.mods - later[0].kind.mods
    are_alike = all(m.kind.mods == first.kind.mods - own and not m.has(Mark.TOTAL) for m in later[:-1])
    is_once = all(map(board.is_said_once, own))
    is_sort = any(board.lexicon.has_rivals(mod) and not board.lexicon.is_kind(mod) for mod in own)
    is_told_apart = is_sort or board.beside(first) or any(m.portion for m in later)
    if own and are_alike and is_once and not is_told_apart:
        board.put(first.revised(kind=first.kind.without_mods(own)))
