"""When an age holds, where the text says so by another age: "when Bo is 15", "then", "in how many years"."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_TODAY = frozenset({Thing(WORDS.the_present_day.first)})
_DIRECTIONS = {"future": 1, "past": -1}


def settle_moments(board: Board) -> None:
    """Give each age its shift from now."""
    if not _ages(board):
        return
    for age in _ages(board):
        board.put(_with_present(board, age))
    for index, sentence in enumerate(board.story.words):
        inside = [age for age in _ages(board) if board.story.sentence_of(age.span) == index]
        if any(word.text in WORDS.simultaneous for word in sentence) and inside:
            _share_a_moment(board, inside)
    for pair in pairwise(_ages(board)):
        earlier, later = map(board.latest, pair)
        is_same_time = Mark.THEN in later.marks and WORDS.sequence_words.meets(words_in(board, later.clause))
        if is_same_time and not later.shift and earlier.shift and earlier.tense == later.tense:
            board.put(later.revised(shift=earlier.shift))
    if board.target.dimension == "calendar":
        _ask_for_years(board)


def _ages(board: Board) -> list[Measure]:
    return sorted((m for m in (*board.pool, board.target) if m.aspect == "age"), key=lambda age: age.span)


def _with_present(board: Board, age: Measure) -> Measure:
    """ "Twice Bo's current age" and "as old as Bo is today" compare with now, whenever they hold."""
    if age.comparison and (than := age.comparison.than):
        is_now = WORDS.present_words.intersection(words_in(board, (age.span[0], age.clause[1])))
        than = _undated(than.marked(Mark.NOW) if is_now else than)
        age = age.revised(comparison=replace(age.comparison, than=than))
    return _undated(age)


def _undated(age: Measure) -> Measure:
    return age.without("time").marked(Mark.NOW) if age.slot("time") == _TODAY else age


def _unknown_years(near: Measure) -> Measure:
    return near.like(aspect="", agents=frozenset(), shift=None, marks=frozenset(), hazards=frozenset())


def _share_a_moment(board: Board, ages: list[Measure]) -> None:
    """The two sides of "when" hold at one time, which is not now."""
    sentence = board.story.sentence_at(ages[0].span)
    when = next(word.span[0] for word in sentence if word.text in WORDS.simultaneous)
    dating = [age for age in ages if age.span[0] > when][:1]
    others = [age for age in ages if age not in dating]
    dated = [age for age in others if age.tense in _DIRECTIONS and not age.shift]
    if len(dating) != 1 or len(dated) != 1 or dating[0].shift or Mark.NOW in dating[0].marks | dated[0].marks:
        raise Refusal("order_unclear", ages[0].clause)
    if (dating[0].tense == "past") != (dated[0].tense == "past"):
        raise Refusal("order_unclear", dating[0].clause)
    shift = (_DIRECTIONS[dated[0].tense], _unknown_years(dated[0]))
    for age in (*dating, *dated):
        comparison = age.comparison
        if comparison and (than := comparison.than) and Mark.NOW not in than.marks and not than.shift:
            comparison = replace(comparison, than=than.revised(tense=""))
        board.put(age.revised(shift=shift, tense=dated[0].tense, comparison=comparison))


def _ask_for_years(board: Board) -> None:
    """ "In how many years will Ana be twice as old as Bo?" """
    target = board.target
    conditions = [age for age in _ages(board) if age.event == target.event and age != target]
    if not conditions:
        return
    target = board.put(target.revised(aspect=""))
    opening = " ".join(words_in(board, target.clause)[:4])
    tense = "future" if opening in WORDS.years_ahead else "past" if opening in WORDS.years_back else None
    if len(conditions) != 1 or conditions[0].shift or conditions[0].tense != tense:
        raise Refusal("order_unclear", target.clause)
    board.put(conditions[0].revised(shift=(_DIRECTIONS[conditions[0].tense], target)))
