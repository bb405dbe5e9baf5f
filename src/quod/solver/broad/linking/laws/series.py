"""The later terms of a series that the text says goes on: "if this pattern continues"."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from quod.solver.broad.linking.board import Board, numeral_spans
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, words_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_MOST_STEPS = 20
_CONFIRMING_TERMS = 2  # with fewer, another rule fits as well: 1, 2, 4 may go on with 7 or with 8
_ROLES = ("last", "second_last", "third_last")


def _steps(values: list[Fraction]) -> list[Fraction]:
    return [later - earlier for earlier, later in pairwise(values)]


# A relation, how many terms give the next, and what stays the same.
_RULES: tuple[tuple[str, int, Callable[[list[Fraction]], list[Fraction]]], ...] = (
    ("same_step", 2, _steps),
    ("same_factor", 2, lambda values: [b / a for a, b in pairwise(values)] if all(values) else []),
    ("growing_step", 3, lambda values: _steps(_steps(values))),
)


def apply_series(board: Board) -> None:
    """The stated terms give way to the one at the place that the question names."""
    if "pattern" not in board.story.adverbs:
        return
    target, terms = board.target, [m for m in board.amounts if m.number and not m.per]
    places = [_place(measure) for measure in (*terms, target)]
    gaps = [(b - a) % cycle if cycle else b - a for (a, cycle), (b, _) in pairwise(places)]
    # A weekday that comes round may name a term that was given.
    cycle = places[0][1] or _MOST_STEPS + len(terms)
    if set(gaps[:-1]) != {1} or not 0 < gaps[-1] <= cycle - len(terms):
        raise Refusal("order_unclear", target.clause)
    if not all(
        m.verb == terms[0].verb and m.agents == terms[0].agents and board.is_like(m, terms[0]) for m in terms
    ) or _asks_for_more(board, terms):
        raise Refusal("unclear_match", target.clause)
    relation, needs = _rule_of(board, terms)
    stated = list(terms)
    for end in range(needs, len(stated) + gaps[-1]):
        term = board.derive(
            stated[-1], relation, **dict(zip(_ROLES, reversed(terms[end - needs : end]), strict=False))
        )
        board.equate(stated[end], term) if end < len(stated) else terms.append(term)
    board.story.set_aside |= {span: "keeps_the_pattern" for m in stated[:-needs] for span in numeral_spans(m)}
    scenery = [m for m in board.pool if m.order < stated[0].order and not m.is_told]
    is_asked = board.may_be_like(target, stated[0]) and board.agent(target, stated[0]) is not Fit.CONTRAST
    is_asked &= board.verb(target, stated[0]) is Fit.MATCH or not (target.frame and stated[0].frame)
    board.offer(
        terms[-1], target if is_asked else stated[-1].revised(slots=target.slots), (*stated, *scenery)
    )


def _asks_for_more(board: Board, terms: list[Measure]) -> bool:
    """Than one term: a total "by Friday", or what she "will have read"."""
    told = {word for m in terms for word in board.words(m.clause)}
    asked = [word for word in board.story.all_words if word.span[0] >= board.target.span[1]]
    is_perfect = any(a.tag("auxiliary") == "have" and b.is_past for a, b in pairwise(asked))
    return (
        is_perfect
        or board.target.has(Mark.TOTAL)
        or any(word.tag("preposition") and word.text not in told for word in asked)
    )


def _rule_of(board: Board, terms: list[Measure]) -> tuple[str, int]:
    values = [m.number.value for m in terms if m.number]
    for relation, needs, constants in _RULES:
        if len(values) > needs and len(set(constants(values))) == 1:
            if len(values) < needs + _CONFIRMING_TERMS:
                board.assume("simplest_pattern", board.target.clause)
            return relation, needs
    raise Refusal("undetermined", board.target.clause)


def _place(measure: Measure) -> tuple[int, int]:
    """Its rank, and the length of the cycle for weekdays and months."""
    words = words_of(measure.parties)
    places = [(int(word[:-2]), 0) for word in words if word.endswith("th") and word[:-2].isdigit()]
    places += [
        (at, len(names))
        for names in (WORDS.weekdays, WORDS.months)
        for at, name in enumerate(names)
        if name in words
    ]
    if len(places) != 1:
        raise Refusal("order_unclear", measure.clause)
    return places[0]
