"""One ratio and one amount. The amount and the question each name a side of the ratio, or both together."""

from typing import Literal

from quod.solver.broad.linking.bindings.references import described_reference
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.implied.units import settle_unit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, RatioSide, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

Place = Literal["first", "second", "both"]

_SIDES = {"first", "second"}
_LATER_MARKS = frozenset({Mark.NOW, Mark.THEN, Mark.ALSO, Mark.EXTRA})
_ASKING_MARKS = frozenset({Mark.FRACTION, Mark.PERCENT, Mark.DOZEN, Mark.DIFFERENCE})
_SETTING_ROLES = ("at", "time", "among")


def link_ratio(board: Board) -> Measure | None:
    """The answer, or None where the story has another shape and its ratios can serve as comparisons."""
    found = _link(board)
    for ratio in (m for m in board.pool if m.value.ratio and not (m.comparison and m.comparison.than)):
        raise Refusal("unclear_match", ratio.clause)
    return found


def _link(board: Board) -> Measure | None:
    valued = [m for m in board.pool if not m.marks & {Mark.SINGLE, Mark.VAGUE}]
    ratios, amounts = [m for m in valued if m.value.ratio], [m for m in valued if not m.value.ratio]
    if len(ratios) != 1 or len(amounts) != 1 or not amounts[0].number:
        return None
    ratio, stated, target = ratios[0], amounts[0], board.target
    if any(m.per or m.shift or m.aspect == "age" or m.marks & _ASKING_MARKS for m in (stated, target)):
        return None
    places = _Places(board, ratio, stated)
    given, asked = places.of(stated), places.of(target)
    if target.comparison:
        is_clear = {asked, places.of(described_reference(board, target, target.comparison))} == _SIDES
    else:
        is_clear = given != asked and not target.marks & {Mark.MORE, Mark.LESS}
    if given is None or asked is None or not is_clear or (stated.marks | target.marks) & _LATER_MARKS:
        if stated.aspect or ratio.aspect:
            return None
        raise Refusal("unclear_match", ratio.clause)
    return _solved(board, ratio, stated, given, asked)


def _solved(board: Board, ratio: Measure, stated: Measure, given: Place, asked: Place) -> Measure:
    assert ratio.comparison and ratio.comparison.scale
    target, scale = board.target, board.scale(ratio.comparison.scale, ratio)
    board.pool.remove(ratio)
    settle_unit(board, target)
    target = board.target
    board.pool[:] = [m for m in board.pool if Mark.SINGLE in m.marks]
    first, second = (_side_like(stated, ratio, side) for side in _sides(ratio))
    if members := _members_by_side(target, ratio):
        first, second = first.revised(kind=members[0]), second.revised(kind=members[1])
    board.define(first, "times_as_many", reference=second, scale=scale)
    whole = board.derive(stated if given == "both" else target, "sum", parts=[first, second])
    by_place = {"first": first, "second": second, "both": whole}
    board.equate(stated, by_place[given], "stated_total" if given == "both" else "same")
    if target.comparison:
        is_first_larger = (asked == "first") == (target.comparison.direction >= 0)
        larger, smaller = (first, second) if is_first_larger else (second, first)
        found = board.derive(stated, "difference", larger=larger, smaller=smaller)
    else:
        found = by_place[asked]
    if not found.unit and target.kind.head:
        found = board.put(found.revised(kind=target.kind))
    return board.converted(found, target)


def _members_by_side(target: Measure, ratio: Measure) -> list[Thing]:
    """The kinds of "how many cats and dogs", in the order of the ratio."""
    first, second = (frozenset[str]().union(*side.words) for side in _sides(ratio))
    members = target.kind.members if len(target.kind.members) == 2 else ()
    return sorted(members, key=lambda member: not _nouns(member) & (first - second))


def _side_like(stated: Measure, ratio: Measure, side: RatioSide) -> Measure:
    kind = Thing(stated.kind.head, frozenset({side.name}), plural=True)
    return stated.like(
        kind=kind, span=ratio.span, clause=ratio.clause, marks=frozenset({Mark.RATIO}), slots={}
    )


class _Places:
    """Tells the sides apart by the words that only one of them has."""

    def __init__(self, board: Board, ratio: Measure, stated: Measure) -> None:
        self.board, self.ratio, self.stated = board, ratio, stated
        assert ratio.value.ratio
        first, second = (side.words for side in _sides(ratio))
        self.named = frozenset().union(*first, *second, ratio.value.ratio.setting)
        self.common = _words(stated) & _words(board.target) if not board.target.comparison else set()
        self.own = [self._telling(first, second), self._telling(second, first)]

    def _telling(
        self, side: tuple[frozenset[str], ...], other: tuple[frozenset[str], ...]
    ) -> list[frozenset[str]]:
        """A word that the amount and the question share tells nothing, unless one is about both sides."""
        own = [forms for forms in side if not any(forms & theirs for theirs in other)]
        return [forms for forms in own if not forms & self.common] or own

    def of(self, measure: Measure | None) -> Place | None:
        if measure is None or not all(self.own):
            return None
        other = self.stated if measure != self.stated else self.board.target
        if not self._is_unrestricted(measure) or not self._has_same_setting(measure, other):
            return None
        found = [[bool(forms & _words(measure)) for forms in own] for own in self.own]
        first, second = map(any, found)
        is_compared = self._is_what_is_compared(measure)
        if first != second:
            return ("second" if second else "first") if is_compared and all(found[second]) else None
        if first:
            lists_both = measure.kind.members or len(measure.agents) == 2 or self._is_split(measure)
            return "both" if lists_both and is_compared else None
        return "both" if self._is_the_whole(measure) else None

    def _is_split(self, measure: Measure) -> bool:
        return measure.clause == self.ratio.clause

    def _is_what_is_compared(self, measure: Measure) -> bool:
        """The ratio of boys to girls says nothing of the boys' pens, or of their weight."""
        kind = measure.kind.content or measure.kind
        if measure.aspect and measure.aspect not in self.named:
            return False
        if measure.aspect or (measure.dimension or "nothing") in self.named:
            return True
        if not kind.head or (measure.unit and not measure.kind.content):
            return measure != self.stated or self._is_split(measure)
        return any(one.head in self.named for one in kind.individuals)

    def _is_unrestricted(self, measure: Measure) -> bool:
        """All that it says is said by the ratio, or by the amount and the question alike."""
        slots = [things for role, things in measure.slots.items() if role not in _SETTING_ROLES]
        words = {word for things in slots for thing in things for word in _nouns(thing)} | measure.kind.mods
        words |= _words(measure) & WORDS.denying_words
        is_whole = Mark.TOTAL in measure.marks and self.board.said_before(measure.verb, measure.clause)
        is_share = measure.verb == "get" and "share" in self.named
        is_same_act = (
            measure.verb in WORDS.ratios_idle_verbs or measure.verb in self.named or is_whole or is_share
        )
        return is_same_act and words <= self.named | self.common

    def _has_same_setting(self, measure: Measure, other: Measure) -> bool:
        known = self.named | {agent.head for agent in other.agents}
        if other.agents and any(a.head not in known and a is not EVERYONE for a in measure.agents):
            return False
        for role in _SETTING_ROLES:
            own, theirs = measure.slot(role), other.slots.get(role)
            is_the_scene = own == theirs or (not theirs and measure == self.stated)
            if not is_the_scene and not all(_nouns(thing) <= self.named for thing in own):
                return False
        return True

    def _is_the_whole(self, measure: Measure) -> bool:
        if measure != self.stated and not measure.marks & {Mark.TOTAL, Mark.START}:
            return False
        first, second = (frozenset[str]().union(*own) for own in self.own)
        is_nested = any(self._is_under(a, b) or self._is_under(b, a) for a in first for b in second)
        if is_nested or (first | second) & WORDS.inclusive_words:
            return False
        noun = measure.kind.head
        if noun in self.named or self._is_split(measure):
            return True
        sides = [frozenset[str]().union(*side.words) for side in _sides(self.ratio)]
        return all(any(self._is_under(word, noun) for word in side) for side in sides) and not measure.unit

    def _is_under(self, word: str, noun: str) -> bool:
        is_young = word in WORDS.boys_and_girls and noun in WORDS.young_people
        return is_young or noun in self.board.ancestors(word)


def _nouns(thing: Thing) -> set[str]:
    inner = (*thing.members, *filter(None, [thing.content]))
    own = set() if thing.members else thing.words - {""}
    return own.union(*map(_nouns, inner))


def _words(measure: Measure) -> set[str]:
    places = measure.slot("at")
    agents = [Thing(agent.head) if agent.head in WORDS.sellers else agent for agent in measure.agents]
    things = (measure.kind, *agents, *(thing for thing in measure.fillers() if thing not in places))
    words = {measure.verb, *measure.other_verbs, *(measure.marks & {Mark.LEFT})}.union(*map(_nouns, things))
    return (words | ({"not"} if Hazard.NEGATED in measure.hazards else set())) - {""}


def _sides(ratio: Measure) -> tuple[RatioSide, ...]:
    return ratio.value.ratio.sides if ratio.value.ratio else ()
