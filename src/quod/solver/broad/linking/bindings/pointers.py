"""Which of several amounts "his apples", "the pens in the box" or "those" points to."""

from itertools import product

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import are_named
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def pointed_to(board: Board, part: Measure, entries: list[Measure]) -> list[Measure]:
    """The entries, less the stocks of other holders and places than the part's phrase names."""
    assert part.portion
    owner, words = part.portion.kind.owner, board.words(part.span)
    # "8 of them are on the first team" says where they are, not whose they are
    is_restricted = any(
        word.tag("preposition") for word in board.story.words_in((part.span[1], part.clause[1]))[:1]
    )
    places = (
        part.slot("from") if part.role != "subject" else part.slot("at", "from") if is_restricted else NOBODY
    )
    named = frozenset({owner}) if owner else places
    near = [m for m in entries if _brings(m) and board.share_a_sentence(m, part)]
    is_theirs = (
        part.has(Mark.SORT) and len(near) == 1 and are_named(near[0].agents)
    )  # "Bo has 9 and 3 are red"
    pointer = named or part.agents or (near[0].agents if is_theirs else NOBODY)
    own = (
        [m for m in entries if board.overlap(pointer, _holders(board, m))]
        if EVERYONE not in pointer
        else entries
    )
    if own and own[0].frame.id == "give" and own[0].slot("to") == pointer:
        return own  # it was given to the one who then handles a part of it
    if not any(map(_brings, own)):
        apart = (
            m
            for m in entries
            if any(board.excludes(*pair) for pair in product(named, m.agents | m.slot("at")))
        )
        elsewhere = list(filter(_brings, apart))
        return [m for m in entries if m not in elsewhere]
    # What someone else takes may come out of the same stock. What they have, or get likewise, does not.
    others = [
        m
        for m in entries
        if m not in own and _brings(m) and m.parties and m.frame.id != "take" and "from" not in m.slots
    ]
    if not named and any(m.place < part.place for m in others):
        if WORDS.shared_possessives.meets(words) or (
            WORDS.universal.meets(words) and not WORDS.possessives.meets(words)
        ):
            return entries
        last = [m for m in entries if _brings(m) and m.place < part.place][-1]
        if not WORDS.possessives.meets(words) and not (part.has(Mark.ELLIPTICAL) and last in own):
            raise Refusal("base_unclear", part.span)
    return [m for m in entries if m not in others]


def _holders(board: Board, entry: Measure) -> set[Thing]:
    return {
        *entry.parties,
        *entry.within,
        *(t.owner for t in entry.things if t.owner and not board.is_someone(t)),
    }


def _brings(entry: Measure) -> bool:
    """Whether it adds to what there is, as opposed to taking from it or sorting it."""
    return not (entry.portion or entry.is_loss or entry.frame.moves < 0)


def last_mentioned(board: Board, part: Measure, earlier: list[Measure]) -> Measure | None:
    """ "Half are hens, and a fifth of these are brown": the fifth is of the hens."""
    follows_a_part = len(earlier) > 1 and earlier[-1].portion
    if not (follows_a_part and _ends_in(board, part, WORDS.demonstratives)) or part.has(Mark.REST):
        return None
    if _ends_in(board, earlier[-1], WORDS.demonstratives) or earlier[-2].parent == earlier[-1].parent:
        raise Refusal("base_unclear", part.span)
    return earlier[-1]


def _ends_in(board: Board, part: Measure, pronouns: frozenset[str]) -> bool:
    return board.words(part.span)[-1] in pronouns


def may_be_of_the_last(board: Board, part: Measure, history: list[Measure]) -> bool:
    """ "He has $20. He earns $10 and saves half of it": half of the $10, or of the $30?"""
    assert part.portion
    stocks, last = [m for m in history if _brings(m)], history[-1]
    if part.has(Mark.REST) or part.portion.of_rest:  # "spends $50 of that and saves the rest"
        whole = last.parent
        return bool(whole and whole.portion and whole in history[1:] and not whole.has(Mark.REST))
    if not part.has(Mark.ELLIPTICAL) or part.has(Mark.ALL, Mark.BUT) or len(stocks) < 2:
        return False
    is_one_telling = stocks[0].verb == stocks[-1].verb and board.share_a_sentence(stocks[0], stocks[-1])
    return not is_one_telling and (
        board.share_a_sentence(stocks[-1], part) or _ends_in(board, part, WORDS.demonstratives)
    )
