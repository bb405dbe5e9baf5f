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


def is_within_time(wide: Thing, narrow: Thing) -> bool:
    if not wide.mods and wide.head in narrow.mods:
        return True  # "Monday" holds "Monday morning"
    if wide.head in WORDS.the_present_day and WORDS.current_words.are_all(narrow.mods):
        return narrow.head in WORDS.parts_of_today
    is_same_time = wide.head == narrow.head and wide.mods <= narrow.mods
    return is_same_time and (wide.plural or bool(wide.mods) or not narrow.mods)


def stretch_fit(kinds: KindMatcher, stretch: Thing, time: Thing) -> Fit:
    """Whether "the weekend" or "this week" holds a time that the text names."""
    days, is_month = _weekdays(kinds, time), kinds.tag(time.head, "time_noun") == "month"
    if days and stretch.head in WORDS.parts_of_week:
        is_held = (days <= WORDS.weekend) == (stretch.head in WORDS.days_off)
        return Fit.MATCH if is_held else Fit.UNCLEAR if WORDS.weekend_eves.meets(days) else Fit.CONTRAST
    if is_month and kinds.is_new(stretch.head) and not stretch.plural:
        return Fit.UNCLEAR  # two months do not make up a year that the story never spoke of
    outer, inner = _length(kinds, stretch), _length(kinds, time)
    if not outer or not inner or (stretch.plural and outer >= inner):
        return Fit.MATCH
    is_another_day = outer == _DAY and bool(time.mods & WORDS.other_time_words or days)
    return Fit.MATCH if outer > inner and not is_another_day else Fit.UNCLEAR


def times_are_apart(kinds: KindMatcher, some: frozenset[Thing], others: frozenset[Thing]) -> bool:
    return any(_are_apart(kinds, one, other) for one in some - others for other in others - some)


def _are_apart(kinds: KindMatcher, one: Thing, other: Thing) -> bool:
    """A shorter time may be part of a longer one, unless the words of either set it off."""
    short, long = sorted((one, other), key=lambda time: _length(kinds, time))
    is_set_off = bool((one.mods ^ other.mods) & WORDS.other_time_words)
    if kinds.excludes(one, other) or (is_set_off and long.head not in short.mods):
        return True
    if long.head in TABLES["seasons"] and short.head in WORDS.months:
        return short.head not in TABLES["seasons"][long.head]
    if _length(kinds, short) in (0, _length(kinds, long)):
        return not (kinds.is_stretch(one) or kinds.is_stretch(other))
    return _length(kinds, long) == _DAY and bool(_weekdays(kinds, short) - {long.head})


def _weekdays(kinds: KindMatcher, time: Thing) -> set[str]:
    return {word for word in time.words if kinds.tag(word, "time_noun") == "weekday"}
