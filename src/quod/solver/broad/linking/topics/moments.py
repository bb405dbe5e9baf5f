"""When an age holds, where the text says so by another age: "when Bo is 15", "then", "in how many years"."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_TODAY = frozenset({Thing("today")})
_DIRECTIONS = {"future": 1, "past": -1}


def settle_moments(board: Board, ages: list[Measure]) -> Measure | None:
    """Give each age its shift from now. Returns the unknown years, if they are what is asked for."""
    for age in ages:
        _settle_present(board, age)
    ordered = sorted(ages, key=lambda age: age.span)
    for index, sentence in enumerate(board.story.words):
        inside = [age for age in ordered if board.story.sentence_of(age.span) == index]
        if any(word.text == "when" for word in sentence) and inside:
            _share_a_moment(board, inside)
    for earlier, later in pairwise(ordered):
        is_same_time = Mark.THEN in later.marks and "then" in words_in(board, later.clause)
        if is_same_time and not later.shift and earlier.shift and earlier.tense == later.tense:
            later.shift = earlier.shift
    return _asked_years(board, ages)


def _settle_present(board: Board, age: Measure) -> None:
    """ "Twice Bo's current age" and "as old as Bo is today" compare with now, whenever they hold."""
    than = age.comparison.than if age.comparison else None
    for side in filter(None, (age, than)):
        if side.slots.get("time") == _TODAY:
            del side.slots["time"]
            side.marks |= {Mark.NOW}
    if than and WORDS.present_words.intersection(words_in(board, (age.span[0], age.clause[1]))):
        than.marks |= {Mark.NOW}


def _unknown_years(near: Measure) -> Measure:
    return near.like(aspect="", agents=frozenset(), shift=None, marks=frozenset(), hazards=frozenset())


def _share_a_moment(board: Board, ages: list[Measure]) -> None:
    """The two sides of "when" hold at one time, which is not now."""
    sentence = board.story.sentence_at(ages[0].span)
    when = next(word.span[0] for word in sentence if word.text == "when")
    dating = [age for age in ages if age.span[0] > when][:1]
    others = [age for age in ages if age not in dating]
    dated = [age for age in others if age.tense in _DIRECTIONS and not age.shift]
    if len(dating) != 1 or len(dated) != 1 or dating[0].shift or Mark.NOW in dating[0].marks | dated[0].marks:
        raise Refusal("order_unclear", ages[0].clause)
    if (dating[0].tense == "past") != (dated[0].tense == "past"):
        raise Refusal("order_unclear", dating[0].clause)
    shift = (_DIRECTIONS[dated[0].tense], _unknown_years(dated[0]))
    for age in (*dating, *dated):
        age.shift, age.tense = shift, dated[0].tense
        than = age.comparison.than if age.comparison else None
        if than and Mark.NOW not in than.marks and not than.shift:
            than.tense = ""


def _asked_years(board: Board, ages: list[Measure]) -> Measure | None:
    """ "In how many years will Ana be twice as old as Bo?" """
    target = board.target
    opening = " ".join(words_in(board, target.clause)[:4])
    direction = {"in how many years": 1, "after how many years": 1, "how many years ago": -1}.get(opening)
    conditions = [age for age in ages if age is not target and Mark.QUESTION in age.marks]
    if direction is None and not conditions:
        return None
    if (
        not direction
        or len(conditions) != 1
        or conditions[0].shift
        or _DIRECTIONS.get(conditions[0].tense) != direction
    ):
        raise Refusal("order_unclear", target.clause)
    years = replace(_unknown_years(target), marks=frozenset({Mark.QUESTION}))
    conditions[0].shift = (direction, years)
    return years
