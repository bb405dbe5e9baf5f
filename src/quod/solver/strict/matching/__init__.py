"""How a lot stands to a description: inside it, provably apart from it, or neither."""

from typing import NamedTuple

from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import verbs
from quod.solver.strict.matching.fit import Fit
from quod.solver.strict.matching.kinds import Kinds
from quod.solver.strict.matching.settings import Settings
from quod.solver.strict.meanings import Dimension, Lot, Mark, ProblemFrame, Sense, Slot

__all__ = ["Fit", "Matcher"]

_GOODS = (Slot.AT, Slot.FOR)


class Verdict(NamedTuple):
    fit: Fit
    reason: str = ""  # why the lot's number may be set aside, if it is apart


class Matcher:
    def __init__(self, lexicon: Lexicon, frame: ProblemFrame) -> None:
        asked = frame.asked
        self._lexicon = lexicon
        self._told = [lot for lot in frame.quantities if lot is not asked and lot.name not in asked.overs]
        kinds = Kinds(lexicon, self._told, [lot for lot in frame.quantities if lot.pers])
        self.kinds, self.of_kind, self.is_rated = kinds.fit, kinds.of_lot, kinds.is_rated
        self.settings = Settings(lexicon, self._told, frame.told)
        self.things = self.settings.things

    def fit(self, lot: Lot, query: Lot) -> Fit:
        return self.verdict(lot, query).fit

    def verdict(self, lot: Lot, query: Lot) -> Verdict:
        lot = verbs.turned_to(self._lexicon, lot, query)
        is_same_dimension = lot.kind.dimension == query.kind.dimension
        aspects = [
            Verdict(self.of_kind(lot, query), "other_kind" if is_same_dimension else "other_dimension"),
            Verdict(Fit.APART if self._is_mere_opening(lot, query) else Fit.WITHIN, "other_part"),
            Verdict(verbs.fit(self._lexicon, lot, query), "other_part"),
            Verdict(Fit.WITHIN if self._has_form(lot, query) else Fit.OTHER),
        ]
        for setting in query.settings:
            reason = "other_holder" if setting.slot is Slot.WHO else "other_part"
            aspects.append(Verdict(self.settings.fit(lot, setting), reason))
        return max(aspects, key=lambda aspect: aspect.fit)

    def is_same_verb(self, lot: Lot, query: Lot) -> bool:
        return verbs.is_same_verb(self._lexicon, lot, query)

    def _is_mere_opening(self, lot: Lot, query: Lot) -> bool:
        """What there was at first has no bearing on how many were lost, unless it is told again later."""
        if not (lot.verb.sense is Sense.HAVE and query.marked(Mark.ASKED) and query.verb.change):
            return False
        [*alike] = (other for other in self._told if self.kinds(other.kind, query.kind) < Fit.OTHER)
        return alike[:1] == [lot] and not any(
            other.is_vague or other.is_state or other.share for other in alike[1:]
        )

    def _has_form(self, lot: Lot, query: Lot) -> bool:
        """A rate is no total, and a total over some count is not the total over another."""
        if len(lot.pers) != len(query.pers) or lot.shift != query.shift or lot.marked(Mark.SAMPLE):
            return False
        if query.pers:
            return all(any(self.kinds(own, per) <= Fit.WIDER for own in lot.pers) for per in query.pers)
        is_mere_count = lot.marked(Mark.EXTENT) and lot.kind.dimension != Dimension.TIME
        is_done_to = query.marked(Mark.SELF) and not (lot.marked(Mark.SELF) or lot.is_state or lot.via)
        is_elsewhere = bool(query.overs) and set(lot.overs).isdisjoint(query.overs)
        return not (is_mere_count or is_elsewhere or (is_done_to and lot.things(Slot.WHO)))

    def are_separate(self, earlier: Lot, later: Lot) -> bool:
        """Whether nothing is counted in both."""
        if (
            later.marked(Mark.ALL)
            and later.verb == earlier.verb
            and later.things(Slot.WHO) == earlier.things(Slot.WHO)
        ):
            return False
        if later.marked(Mark.MORE, Mark.THEN) and not (later.is_state and later.marked(Mark.TOTAL)):
            return True
        if _may_sum_up(earlier, later) or earlier.name in later.overs or later.name in earlier.overs:
            return False
        are_subgroups = earlier.marked(Mark.PART, Mark.SELF) and later.marked(Mark.PART, Mark.SELF)
        kinds = (self.kinds(earlier.kind, later.kind), self.kinds(later.kind, earlier.kind))
        if Fit.APART not in kinds and self._may_be_both(earlier.kind.head, later.kind.head):
            return False
        if Fit.APART in kinds or (min(kinds) > Fit.WIDER and not (are_subgroups and Fit.UNCLEAR in kinds)):
            return True
        if (by_setting := self._differ_in_setting(earlier, later, are_subgroups)) is not None:
            return by_setting
        for packed, loose in ((earlier, later), (later, earlier)):
            if packed.via and not loose.via and self._lexicon.any_in(loose.kind.modifiers, Class.LOOSE):
                return True
        is_listed = earlier.sentence == later.sentence and not earlier.marked(Mark.TOTAL)
        if (is_listed and earlier.kind.unit != later.kind.unit) or (
            earlier.via and later.via and earlier.overs != later.overs
        ):
            return True
        goods = [(one, other) for one in earlier.things(*_GOODS) for other in later.things(*_GOODS)]
        if bool(earlier.via) != bool(later.via) and any(a.plural and a.head == b.head for a, b in goods):
            return False  # What he made on pens takes in what he made on red pens.
        if earlier.is_state or (are_subgroups and not later.verb.change):
            return False
        return is_listed or (earlier.kind == later.kind and len(earlier.settings) >= len(later.settings))

    def _may_be_both(self, one: str, other: str) -> bool:
        """A doctor may be a woman. Two callings that are listed side by side are meant as separate."""
        lexicon = self._lexicon
        are_people = one != other and all(lexicon.is_under(head, Class.PERSON) for head in (one, other))
        is_anybody = [
            lexicon.is_in(head, Class.ANYBODY)
            or lexicon.is_under(head, Class.RELATION)
            or lexicon.is_in(head, Class.ELDER)
            for head in (one, other)
        ]
        return are_people and sum(is_anybody) == 1 and not lexicon.are_rivals(one, other)

    def _differ_in_setting(self, earlier: Lot, later: Lot, are_subgroups: bool) -> bool | None:
        """One pupil may both like tea and like milk, so what subgroups do does not part them."""
        pairs = [(one, other) for one in earlier.settings for other in later.settings]
        if any({one.slot, other.slot} == {Slot.BEFORE, Slot.AFTER} for one, other in pairs):
            return True
        ignored: tuple[Slot, ...] = (Slot.OBJECT, Slot.WITH) if are_subgroups else ()
        if (
            earlier.is_state
            and later.is_state
            and not (earlier.via or earlier.pers)
            and earlier.things(Slot.WHO)
            and not self._lexicon.is_in(earlier.kind.head, Class.PASSING)
        ):
            ignored += (Slot.WHEN,)  # What he has on Tuesday may be what he had on Monday.
        pairs = [(one, other) for one, other in pairs if one.slot is other.slot and one.slot not in ignored]
        verdicts = (
            self.settings.differ(*pair) for pair in sorted(pairs, key=lambda p: p[0].slot is not Slot.WHO)
        )
        return next((verdict for verdict in verdicts if verdict is not None), None)


def _may_sum_up(earlier: Lot, later: Lot) -> bool:
    """ "Bakes 30 pies in all", or "is baking 30 pies", may take in what a later sentence tells."""
    is_plan = earlier.marked(Mark.ONGOING) and not (later.marked(Mark.ONGOING) or earlier.is_state)
    is_alike = earlier.kind == later.kind and earlier.things(Slot.WHO) == later.things(Slot.WHO)
    is_whole = (is_plan or earlier.marked(Mark.TOTAL)) and not later.marked(Mark.TOTAL)
    return is_whole and is_alike and earlier.sentence != later.sentence
