"""When an amount holds, where the text says so by another: "the next day", "when Bo is 15"."""

from dataclasses import replace
from itertools import groupby

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_TODAY = frozenset({Thing(WORDS.the_present_day.first)})
_DIRECTIONS = {"future": 1, "past": -1}


def settle_moments(board: Board) -> None:
    """Give each age its shift from now."""
    for age in _ages(board):
        if age.comparison and (than := age.comparison.than):  # "twice Bo's current age" compares with now
            is_now = board.says(WORDS.present_words, (age.span[0], age.clause[1]))
            age = age.revised(
                comparison=replace(age.comparison, than=_undated(than.marked(Mark.NOW) if is_now else than))
            )
        board.put(_undated(age))
    for _, inside in groupby(_ages(board), lambda age: board.story.sentence_of(age.span)):
        _share_a_moment(board, list(inside))
    if board.target.dimension == "calendar":
        _ask_for_years(board)


def _undated(age: Measure) -> Measure:
    return age.without("time").marked(Mark.NOW) if age.slot("time") == _TODAY else age


def _ages(board: Board) -> list[Measure]:
    return sorted((m for m in (*board.pool, board.target) if m.aspect == "age"), key=lambda age: age.span)


def _share_a_moment(board: Board, ages: list[Measure]) -> None:
    """The two sides of "when" hold at one time, which is not now."""
    when = next(
        (word.span for word in board.story.sentence_at(ages[0].span) if word.text in WORDS.simultaneous), None
    )
    if when is None:
        return
    dating = [age for age in ages if age.span > when][:1]
    dated = [age for age in ages if age not in dating and age.tense in _DIRECTIONS]
    pair = dating + dated
    is_dated = any(m.shift or m.has(Mark.NOW) for m in pair)
    if (len(dating), len(dated)) != (1, 1) or is_dated or [m.tense for m in pair].count("past") == 1:
        raise Refusal("order_unclear", ages[0].clause)
    tense = dated[0].tense
    years = dated[0].like(aspect="", agents=NOBODY, marks=frozenset(), hazards=frozenset())
    for age in pair:
        board.put(age.revised(shift=(_DIRECTIONS[tense], years), tense=tense))


def _ask_for_years(board: Board) -> None:
    """ "In how many years will Ana be twice as old as Bo?" """
    target = board.target
    conditions = [age for age in _ages(board) if age.event == target.event and age != target]
    if not conditions:
        return
    target = board.put(target.revised(aspect=""))
    opening = " ".join(board.words(target.clause)[:4])
    tense = "future" if opening in WORDS.years_ahead else "past" if opening in WORDS.years_back else None
    if len(conditions) != 1 or conditions[0].shift or conditions[0].tense != tense:
        raise Refusal("order_unclear", target.clause)
    board.put(conditions[0].revised(shift=(_DIRECTIONS[conditions[0].tense], target)))


def date_by_stretches(board: Board) -> None:
    """Without rates, "in the first 10 minutes" and "in the next 10 minutes" are two times."""
    for stretch in () if board.rates else board.amounts:
        is_ranked = any(mod in WORDS.in_turn or mod[0].isdigit() for mod in stretch.kind.mods)
        if is_ranked and stretch.unit and stretch.has(Mark.DEFINITE) and stretch.role in ("at", "during"):
            for measure in board.beside(stretch):
                board.put(measure.filled("time", {stretch.kind}))
