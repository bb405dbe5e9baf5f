"""Whether one time lies within another, or apart from it."""

from quod.solver.broad.linking.matching.kinds import Fit, KindMatcher
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import Thing

_PART, _DAY = 1, 2
# How long a time is, by its noun or the noun's class. A longer one may hold a shorter one.
_LENGTHS = {
    "part": _PART,
    "hour": _PART,
    "day": _DAY,
    "weekday": _DAY,
    **dict.fromkeys(WORDS.days_off, 3),
    "week": 4,
    "month": 5,
    **dict.fromkeys((*TABLES["seasons"], *WORDS.season_long), 6),
    "year": 7,
}


def _length(kinds: KindMatcher, time: Thing) -> int:
    """Zero for a time that is known only by an event."""
    if time.mods & WORDS.relative_words:
        return 0
    return _LENGTHS.get(time.head) or _LENGTHS.get(kinds.tag(time.head, "time_noun"), 0)


def _days_named(kinds: KindMatcher, time: Thing) -> set[str]:
    return {word for word in time.words if kinds.tag(word, "time_noun") in ("weekday", "day")}


def is_part_of_day(kinds: KindMatcher, time: Thing) -> bool:
    return _length(kinds, time) == _PART


def is_within_time(wide: Thing, narrow: Thing) -> bool:
    if not wide.mods and wide.head in narrow.mods:
        return True  # "Monday" holds "Monday morning"
    if wide.head in WORDS.the_present_day and WORDS.current_words.are_all(narrow.mods):
        return narrow.head in WORDS.parts_of_today
    is_same_time = wide.head == narrow.head and wide.mods <= narrow.mods
    return is_same_time and (wide.plural or bool(wide.mods) or not narrow.mods)


def stretch_fit(kinds: KindMatcher, stretch: Thing, time: Thing) -> Fit:
    """Whether "the weekend" or "this week" holds a time that the text names."""
    days = {day for day in _days_named(kinds, time) if kinds.tag(day, "time_noun") == "weekday"}
    if days and stretch.head in WORDS.parts_of_week:
        if stretch.head in WORDS.days_off and WORDS.weekend_eves.meets(days):
            return Fit.UNCLEAR
        return Fit.MATCH if (days <= WORDS.weekend) == (stretch.head in WORDS.days_off) else Fit.CONTRAST
    if _are_successive(stretch, time) or kinds.lexicon.exclusive(stretch.head, time.head):
        return Fit.CONTRAST
    if stretch.head in TABLES["seasons"] and kinds.tag(time.head, "time_noun") == "month":
        return Fit.MATCH if time.head in TABLES["seasons"][stretch.head] else Fit.UNCLEAR
    if (stretch.head, stretch.determiner) == ("day", "definite") and time.head in WORDS.dark_hours:
        return Fit.UNCLEAR  # "during the day"
    is_named = days or kinds.tag(time.head, "time_noun") == "month"
    if is_named and _is_asked_whole(kinds, stretch):
        return Fit.UNCLEAR
    outer, inner = _length(kinds, stretch), _length(kinds, time)
    if not outer or not inner or (stretch.plural and outer >= inner):
        return Fit.MATCH
    is_another_day = outer == _DAY and bool(time.mods & WORDS.other_time_words or days)
    return Fit.MATCH if outer > inner and not is_another_day else Fit.UNCLEAR


def times_are_apart(kinds: KindMatcher, some: frozenset[Thing], others: frozenset[Thing]) -> bool:
    return any(_are_apart(kinds, one, other) for one in some - others for other in others - some)


def _are_apart(kinds: KindMatcher, one: Thing, other: Thing) -> bool:
    if kinds.excludes(one, other) or _are_successive(one, other):
        return True
    short, long = sorted((one, other), key=lambda time: _length(kinds, time))
    if kinds.is_stretch(long) and _length(kinds, short):
        is_next_one = one.head == other.head and bool((one.mods | other.mods) & WORDS.other_time_words)
        return is_next_one or stretch_fit(kinds, long, short) is Fit.CONTRAST
    if _length(kinds, short) in (0, _length(kinds, long)):
        return not (kinds.is_stretch(one) or kinds.is_stretch(other))
    return _lies_outside(kinds, short, long)


def _lies_outside(kinds: KindMatcher, short: Thing, long: Thing) -> bool:
    """A shorter time may be part of a longer one, unless the words of either set it off."""
    if short.plural or long.head in short.mods:
        return False
    if long.mods & WORDS.other_time_words or short.mods & WORDS.other_time_words:
        return True
    is_dated = bool(_days_named(kinds, short)) or (
        WORDS.current_words.meets(short.mods) and long.head not in WORDS.the_present_day
    )
    return _length(kinds, long) == _DAY and is_dated


def _are_successive(one: Thing, other: Thing) -> bool:
    """As "this year" and "last year" are."""
    return (
        one.head == other.head
        and one.mods != other.mods
        and all(" ".join(time.mods) in WORDS.in_turn for time in (one, other))
    )


def _is_asked_whole(kinds: KindMatcher, stretch: Thing) -> bool:
    """Two months do not make up a year that the story never spoke of, nor two days "the whole week"."""
    target, words = kinds.story.target, kinds.story.words[-1]
    if target is None or stretch.plural or kinds.said_before(stretch.head, target.clause):
        return False
    return stretch.head in WORDS.long_stretches or any(word.text in WORDS.entire for word in words)
