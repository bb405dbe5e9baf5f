"""Passes over what has been read: drop the measures that count nothing, and refuse one that is told twice."""

from dataclasses import replace
from itertools import pairwise, product

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Story, heads
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal


def drop_most(story: Story) -> None:
    """In "as many bundles of 5 as she can", nothing counts the bundles."""
    for most in [m for m in story.measures if m.has(Mark.MOST)]:
        _remove(story, most, heir=None)


def drop_repeats(story: Story) -> None:
    """After three pizzas were bought, "the three pizzas" counts nothing new."""
    for later in list(filter(_may_repeat, story.measures)):
        before = story.measures[: story.measures.index(later)]
        earlier = next((m for m in before if _repeats(later, m)), None)
        if earlier is None or later.number is None:
            continue
        story.set_aside[later.number.spans[0]] = "repeated"
        _remove(story, later, heir=earlier)


def _may_repeat(measure: Measure) -> bool:
    if not measure.number or measure.per:
        return False
    frames_question = measure.has(Mark.QUESTION) and measure.role in ("at", "for")  # "in 3 boxes?"
    return measure.has(Mark.DEFINITE) or (frames_question and not measure.unit and measure.number.value > 1)


def _repeats(later: Measure, earlier: Measure) -> bool:
    if not (earlier.number and later.number) or earlier.number.value != later.number.value or earlier.per:
        return False
    same_kind = earlier.kind.head == later.kind.head and later.kind.mods <= earlier.kind.mods
    acts_anew = later.role == "object" and not later.is_state and later.verb != earlier.verb  # "ate the 3"
    return same_kind and (not acts_anew or later.has(Mark.QUESTION))


def _remove(story: Story, removed: Measure, heir: Measure | None) -> None:
    """The rates and the parts that the removed measure had are its heir's."""
    story.measures.remove(removed)
    for at, measure in enumerate(story.measures):
        pers = tuple(replace(per, over=heir) if per.over == removed else per for per in measure.per)
        portion = measure.portion
        if portion and portion.whole == removed:
            portion = replace(portion, whole=heir)
        story.measures[at] = measure.revised(per=pers, portion=portion)


def set_aside_sizes(story: Story, target: Measure) -> None:
    """The 3 of "a 3-pound bag" or "a 3-screen cinema" is idle where nothing else has to do with those."""
    pairs = list(pairwise(story.all_words))
    measures = (*story.measures, target)
    pers = [per for m in measures for per in m.per]
    for number, word in ((number, word) for number, word in pairs if number.hyphenated):
        unit, noun = word.entry.unit, word.entry.noun
        others = [other.entry for before, other in pairs if not before.hyphenated]
        if unit:
            family = TIME_DIMENSIONS if unit.dimension in TIME_DIMENSIONS else (unit.dimension,)
            told = [m.dimension for m in measures] + [other.unit.dimension for other in others if other.unit]
            is_asked = target.kind.head or target.dimension == "money" or target.frame.pays
            is_idle = is_asked and not (target.per or is_currency(unit.dimension) or set(told) & set(family))
        else:
            counted = heads(m.kind for m in measures)
            is_idle = noun not in {*counted, *(other.noun for other in others)} and all(
                per.thing.head in counted for per in pers
            )
        if is_idle and not story.undivided:
            story.set_aside[number.span] = "other_dimension" if unit else "other_kind"


def drop_equal_shares(story: Story) -> None:
    """The words "the same number in each box" only say that the shares are equal."""
    for same in [m for m in story.measures if _is_equal_share(story, m)]:
        story.measures.remove(same)
        if same.verb != "cost":  # like prices are taken for granted
            story.adverbs.add("equally")


def _is_equal_share(story: Story, measure: Measure) -> bool:
    if not measure.has(Mark.SAME) or measure.comparison:
        return False
    if measure.per or any(
        thing.plural for thing in (measure.agents if measure.verb == "cost" else measure.slot("to"))
    ):
        return True
    return any(other.event == measure.event and other.role == "to" for other in story.measures)


def check_explanation(later: ClauseReader, earlier: ClauseReader, words: list[Word]) -> None:
    """As in "got 6 apples when Bo gave her 6" and "gave away 6 (4 to Bo)"."""
    between = [word.text for word in words if earlier.clause.span[1] <= word.span[0] < later.clause.span[0]]
    if not any(text in WORDS.explaining for text in between):
        return
    for part, whole in product(later.measures, earlier.measures):
        are_events = not (part.is_state or whole.is_state or Mark.HOLE in part.marks | whole.marks)
        is_paid = part.verb == "cost" and whole.verb == "spend" and not whole.has(Mark.HOLE)
        if (are_events or is_paid) and _are_alike(part, whole) and part.number and whole.number:
            raise Refusal("parts_may_overlap", part.span)


def _are_alike(part: Measure, whole: Measure) -> bool:
    return part.kind.head == whole.kind.head and not whole.per
