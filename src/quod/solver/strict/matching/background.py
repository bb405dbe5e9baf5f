"""Whether what a description names, and a lot does not, is the scene of the whole story.

The first row of `_RULINGS` that has a view decides.
"""

from collections.abc import Container, Sequence

from quod.solver.records import record
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import TIMES, Dimension, Lot, Mark, Sense, Slot, Thing

OPPOSED = {Slot.TO: Slot.FROM, Slot.FROM: Slot.TO}


@record
class Unsaid:
    """The lot says nothing of the things that a description has in the slot."""

    lexicon: Lexicon
    told: Sequence[Lot]
    words: Container[str]  # of the story
    lot: Lot
    slot: Slot
    things: frozenset[Thing]
    naming: Sequence[Lot]  # the lots that do name them


def is_background(case: Unsaid) -> bool:
    return next(view for ruling in _RULINGS if (view := ruling(case)) is not None)


def _of_a_purpose(case: Unsaid) -> bool | None:
    """Any total is "to fill" its boxes. What he got for his birthday is not from mowing."""
    lot = case.lot
    if case.slot is not Slot.DOING:
        return None
    if lot.via:
        return all(case.lexicon.is_in(word, Class.PACKING) for t in case.things for word in t.words) or None
    return False if lot.verb.sense is Sense.EARN and lot.things(Slot.FOR) else None


def _of_what_is_nearby(case: Unsaid) -> bool | None:
    """Outside the hall is not in it, and those behind him are only some of the queue."""
    is_outside = case.slot is Slot.NEAR and any(case.things & other.things(Slot.AT) for other in case.told)
    return False if is_outside or (case.slot is Slot.AT and case.lot.has_person(Slot.NEAR)) else None


def _of_an_undated_amount(case: Unsaid) -> bool | None:
    """Where the story dates its amounts, one with no date is of no day in particular."""
    is_undated = case.slot is Slot.WHEN and not (case.naming or case.lot.via or case.lot.things(Slot.WHEN))
    return False if is_undated and any(other.things(Slot.WHEN) for other in case.told) else None


def _of_direction_and_company(case: Unsaid) -> bool | None:
    lot, slot = case.lot, case.slot
    is_turned_round = slot in OPPOSED and (case.things & lot.things() or lot.things(slot))
    return (
        False if is_turned_round or (slot in (Slot.BEFORE, Slot.AFTER, Slot.WITH) and not lot.via) else None
    )


def _of_what_is_loose(case: Unsaid) -> bool | None:
    """Pens on a plate are not "in the boxes", and money that she had is not "from the cakes"."""
    packs = {per.head for other in case.told for per in other.pers}
    is_of_packs = case.slot in (Slot.AT, Slot.FROM) and any(t.plural and t.head in packs for t in case.things)
    is_loose = case.lot.is_state and not (case.lot.via or case.lot.pers or case.lot.kind.head in packs)
    return False if is_of_packs and is_loose else None


def _of_another_source(case: Unsaid) -> bool | None:
    """His wages are not "from his uncle", and the packs that she had are not "the packs she bought"."""
    lot, words = case.lot, {word for thing in case.things for word in thing.words}
    is_from_someone = case.slot is Slot.FROM and any(t.person and not t.plural for t in case.things)
    deeds = {other.verb for other in case.told if not words.isdisjoint((other.verb.name, other.verb.said))}
    is_picked_out = case.slot is Slot.WHICH and lot.is_state and any(verb.change for verb in deeds)
    return False if lot.via and (is_from_someone or is_picked_out) else None


def _of_what_others_name(case: Unsaid) -> bool | None:
    """A day, a direction or one of several places holds only for the sentence that names it."""
    lot, slot = case.lot, case.slot
    deeds = (other for other in case.told if not other.is_state and other.verb.sense is not Sense.PAY)
    is_one_of_several = (
        slot is Slot.AT and not lot.is_state and len({*(o.things(slot) for o in deeds)} - {frozenset()}) > 1
    )
    if case.naming and (slot in (Slot.WHEN, *OPPOSED) or is_one_of_several):
        return lot.via is not None or any(other.sentence == lot.sentence for other in case.naming)
    return None


def _of_a_price_list(case: Unsaid) -> bool | None:
    """It is for anyone, unless the story tells of someone."""
    lot = case.lot
    if case.slot is not Slot.WHO or not lot.via:
        return None
    if not any(other.things(Slot.WHO) for other in case.told):
        return True
    if lot.kind.dimension == Dimension.MONEY and lot.is_state:
        return not any(other.has_person() for other in case.told if not other.marked(Mark.EXTENT))
    return None


def _of_a_week(case: Unsaid) -> bool | None:
    """ "That week" takes in every day that the story names."""
    lexicon, days = case.lexicon, case.lot.things(*TIMES)

    def takes_in(period: Thing) -> bool:
        is_bare = not period.owner and all(lexicon.is_in(word, Class.POINTER) for word in period.modifiers)
        return (
            is_bare
            and lexicon.period(period.head) <= 1
            and all(lexicon.is_a(d.head, period.head) for d in days)
        )

    return True if case.slot is Slot.WHEN and days and all(map(takes_in, case.things)) else None


def _of_the_scene(case: Unsaid) -> bool:
    """The story must speak of it, and not put the lot in somebody else's place."""
    lot, things = case.lot, case.things
    is_placed = case.slot is Slot.AT and lot.is_state and any(t.owner for t in lot.things(Slot.AT))
    named = (*things, *(thing.owner for thing in things if thing.owner))
    is_told = all(t.is_anonymous or all(not word or word in case.words for word in t.words) for t in named)
    return is_told and not (is_placed and all(thing.owner for thing in things))


_RULINGS = (
    _of_a_purpose,
    _of_what_is_nearby,
    _of_an_undated_amount,
    _of_direction_and_company,
    _of_what_is_loose,
    _of_another_source,
    _of_what_others_name,
    _of_a_price_list,
    _of_a_week,
    _of_the_scene,
)
