"""Whether a lot is of the people, the place and the time that a description names."""

from collections.abc import Container, Iterator, Sequence

from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching.background import OPPOSED, Unsaid, is_background
from quod.solver.strict.matching.fit import Fit
from quod.solver.strict.meanings import THEY, Lot, Mark, Setting, Slot, Thing

_EXACT = {Slot.WHO, Slot.NEAR, Slot.BEFORE, Slot.AFTER}
_HOLDING = {Slot.WHO, Slot.AT, Slot.FOR}


class Settings:
    def __init__(self, lexicon: Lexicon, told: Sequence[Lot], words: Container[str]) -> None:
        self._lexicon, self._told, self._words = lexicon, told, words
        self._side_by_side = [things for lot in told for things in _side_by_side(lot)]

    def fit(self, lot: Lot, wanted: Setting) -> Fit:
        """The lot names it, or names a rival, or says nothing of it."""
        for setting in _comparable(lot, wanted.slot):
            if any(self._could_be_another(one, other) for one in setting.things for other in wanted.things):
                return Fit.UNCLEAR
            fits = [self._best(thing, wanted) for thing in setting.things]
            if min(fits) is Fit.WITHIN:
                return Fit.WITHIN if max(fits) is Fit.WITHIN else Fit.WIDER
        if wanted.slot is Slot.WHO and lot.via and not lot.is_state and self._is_in_charge(lot, wanted):
            return Fit.WITHIN
        if wanted.things == {THEY} and not any(t.person and not t.plural for t in lot.things(Slot.WHO)):
            return Fit.WITHIN
        compared = (other.comparison.reference for other in self._told if other.comparison and other.is_state)
        naming = [(o, setting.slot) for o in (*self._told, *compared) for setting in self._naming(o, wanted)]
        if lot.via and wanted.slot in (
            *_HOLDING,
            Slot.FROM,
        ):  # What is paid for, or has legs, is named by the count of it.
            goods = (other for other in self._told if not other.pers)
            naming += [(o, Slot.FOR) for o in goods if self._best(o.kind.as_thing(), wanted) is Fit.WITHIN]
        against_rivals = self._against_rivals(lot, wanted, naming)
        return (
            self._as_background(lot, wanted, [other for other, _ in naming])
            if against_rivals is None
            else against_rivals
        )

    def _is_in_charge(self, lot: Lot, wanted: Setting) -> bool:
        """What the rooms need, the story's one person needs."""
        if any(self._lexicon.is_under(thing.head, Class.DOER) for thing in lot.things(Slot.WHO)):
            return False
        people = {thing for other in (*self._told, lot) for thing in other.things(Slot.WHO) if thing.person}
        is_told = all(thing.head in self._words or thing.is_anonymous for thing in wanted.things)
        is_one = len(wanted.things) == 1 and all(thing.person for thing in wanted.things)
        return is_told and is_one and people <= wanted.things

    def _best(self, thing: Thing, wanted: Setting) -> Fit:
        return min(self.things(thing, other) for other in wanted.things)

    def _naming(self, lot: Lot, wanted: Setting) -> Iterator[Setting]:
        for setting in _comparable(lot, wanted.slot):
            if any(self._best(thing, wanted) is Fit.WITHIN for thing in setting.things):
                yield setting

    def _against_rivals(self, lot: Lot, wanted: Setting, naming: Sequence[tuple[Lot, Slot]]) -> Fit | None:
        """A rival is what the lot has where the description, or a lot that fits it, has the thing wanted."""
        slots = {wanted.slot, *(slot for _, slot in naming)}
        holders = (thing for thing in lot.things(Slot.WHO) if not thing.person)
        if (
            lot.is_state
            and wanted.slot is Slot.AT
            and any(self._best(t, wanted) is Fit.APART for t in holders)
        ):
            return Fit.APART
        rivals = lot.things(*slots)
        if wanted.slot is Slot.WHEN:  # "On a rainy Monday"
            rivals |= {thing for thing in lot.things(Slot.AT) if self._lexicon.has_rivals(thing.head)}
        if not rivals:
            return None
        fit = min(self._best(thing, wanted) for thing in rivals)
        if fit is not Fit.OTHER or (wanted.slot is Slot.WHO and lot.things(Slot.WHO)):
            return fit
        if not any(len(other.things(*slots)) <= len(rivals) for other, _ in naming):
            return None
        if wanted.slot is Slot.WHEN and all(
            self._lexicon.is_a(d.head, t.head) for d in rivals for t in wanted.things
        ):
            is_set_there = all(
                len(other.things(Slot.WHEN)) > 1 and other.order < lot.order for other, _ in naming
            )
            if is_set_there:  # After "last week, on Monday", Friday is of that week.
                return Fit.WITHIN
        if wanted.slot is Slot.WHO:
            return Fit.OTHER if lot.via and lot.is_state else Fit.UNCLEAR
        return Fit.UNCLEAR if Slot.WHEN in slots else Fit.APART

    def _as_background(self, lot: Lot, wanted: Setting, naming: Sequence[Lot]) -> Fit:
        """The lot is inside it only if the story sets the whole scene there."""
        holders = {thing for other in self._told for thing in other.things(Slot.WHO)}
        if (
            wanted.slot is Slot.WHO
            and lot.marked(Mark.TOTAL)
            and len(holders | wanted.things) > len(wanted.things)
        ):
            return Fit.WIDER  # "There are 27 in all" is of everyone's.
        is_of_a_part = any(o.marked(Mark.PART) and (o.is_state or wanted.slot is Slot.OBJECT) for o in naming)
        if is_of_a_part and not lot.marked(Mark.PART):
            return Fit.WIDER
        if (
            wanted.slot is Slot.WHO
            and naming
            and lot.is_state
            and any(t.generic for t in lot.things(Slot.AT))
        ):
            return Fit.OTHER  # "There are 5 boxes in a case" is about nobody's boxes.
        case = Unsaid(self._lexicon, self._told, self._words, lot, wanted.slot, wanted.things, naming)
        return Fit.WITHIN if is_background(case) else Fit.UNCLEAR

    def things(self, thing: Thing, wanted: Thing) -> Fit:
        lexicon = self._lexicon
        if thing != wanted and any(thing in things and wanted in things for things in self._side_by_side):
            return Fit.APART
        if thing == wanted or (thing.owner == wanted and lexicon.is_in(thing.head, Class.BELONGING)):
            return Fit.WITHIN
        if THEY in (thing, wanted):
            return Fit.UNCLEAR
        if (
            _is_another(lexicon, thing) != _is_another(lexicon, wanted)
            and thing.head == wanted.head
            and not wanted.plural
            and not any(word.isdigit() for word in thing.modifiers & wanted.modifiers)
        ):
            return Fit.APART
        if lexicon.any_rivals(thing.words - wanted.words, wanted.words - thing.words):
            return Fit.APART
        if thing.head == wanted.head or (wanted.plural and lexicon.is_a(thing.head, wanted.head)):
            names = (word for word in thing.modifiers ^ wanted.modifiers if lexicon.is_given_name(word))
            return (
                Fit.UNCLEAR
                if any(names) and lexicon.is_given_name(thing.head)
                else _of_one_noun(thing, wanted)
            )
        is_goods = thing.content == wanted.head and not lexicon.is_in(wanted.head, Class.DATE)
        if is_goods and wanted.modifiers <= thing.modifiers:
            return Fit.WITHIN  # What is spent on cartons of milk is spent on milk.
        if lexicon.is_in(thing.head, Class.DATE) and wanted.words <= thing.words:
            return Fit.WITHIN
        return Fit.APART if self._is_individual(thing) and self._is_individual(wanted) else Fit.OTHER

    def _could_be_another(self, thing: Thing, wanted: Thing) -> bool:
        """After jar A and jar B, "the jar" is not both."""
        if thing.head != wanted.head or wanted.plural or not wanted.modifiers < thing.modifiers:
            return False
        alike = (t for lot in self._told for t in lot.things() if t.head == thing.head and not t.plural)
        is_countable = not any(self._lexicon.is_in(thing.head, c) for c in (Class.DATE, Class.MASS))
        return is_countable and len({t.modifiers for t in alike if t.modifiers > wanted.modifiers}) > 1

    def _is_individual(self, thing: Thing) -> bool:
        """A name, or someone's relative. "The farmer" could be anyone who is named."""
        is_role = self._lexicon.is_under(thing.head, Class.PERSON) and not (thing.owner or thing.modifiers)
        return thing.person and not (thing.plural or is_role or thing.is_anonymous)

    def differ(self, one: Setting, other: Setting) -> bool | None:
        """True if nothing is in both, false if one time is inside the other, and otherwise none."""
        pairs = [(a, b) for a in one.things for b in other.things]
        fits = [fit for a, b in pairs for fit in (self.things(a, b), self.things(b, a))]
        is_a = self._lexicon.is_a
        is_next = any(
            self._lexicon.is_in(word, Class.SEQUEL) for thing in other.things for word in thing.modifiers
        )
        nest = any(a.head != b.head and (is_a(a.head, b.head) or is_a(b.head, a.head)) for a, b in pairs)
        if one.slot is Slot.WHEN and nest and not is_next and Fit.APART not in fits:
            return False
        if one.slot is Slot.WHO and one != other and any(self._may_include(a, b) for a, b in pairs):
            return False
        return True if min(fits) >= Fit.OTHER else None

    def _may_include(self, one: Thing, other: Thing) -> bool:
        """Dad is of the family, the boys are of the children, and Ben is of "Ben and Kim"."""
        lexicon = self._lexicon
        return one == other or any(
            part.person
            and (
                lexicon.is_in(whole.head, Class.HOUSEHOLD)
                or (whole.plural and whole.head != part.head and lexicon.is_a(part.head, whole.head))
            )
            for whole, part in ((one, other), (other, one))
        )


def _side_by_side(lot: Lot) -> Iterator[frozenset[Thing]]:
    """Those that are listed together, or compared one with the other, are not the same."""
    for setting in lot.settings:
        yield setting.things
        others = lot.comparison.reference.things(setting.slot) if lot.comparison else ()
        if len(others) == len(setting.things) == 1 and not any(t.plural for t in (*others, *setting.things)):
            yield setting.things.union(others)


def _is_another(lexicon: Lexicon, thing: Thing) -> bool:
    return any(
        lexicon.is_in(word, Class.OTHER) or (thing.generic and word.isdigit()) for word in thing.modifiers
    )


def _comparable(lot: Lot, slot: Slot) -> Iterator[Setting]:
    """Prepositions vary, so only direction counts. A state is held by its subject and its place alike."""
    is_directed = lot.is_state and not (lot.via or lot.whole) and slot in OPPOSED
    for setting in lot.settings:
        is_holder = (lot.is_state or lot.via is not None) and {setting.slot, slot} <= _HOLDING
        is_loose = _EXACT.isdisjoint((setting.slot, slot)) and OPPOSED.get(slot) is not setting.slot
        if setting.slot is slot or is_holder or (is_loose and not is_directed):
            yield setting


def _of_one_noun(thing: Thing, wanted: Thing) -> Fit:
    are_theirs = wanted.plural and wanted.owner == THEY
    if thing.owner and wanted.owner and thing.owner != wanted.owner and not are_theirs:
        return Fit.APART
    if wanted.modifiers <= thing.modifiers:
        return Fit.WIDER if thing.plural and thing.person and not wanted.plural else Fit.WITHIN
    return Fit.UNCLEAR if thing.modifiers < wanted.modifiers else Fit.APART
