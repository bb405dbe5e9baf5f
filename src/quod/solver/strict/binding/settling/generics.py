"""Statements about any one of a kind are rates."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import STATES, Dimension, Kind, Lot, Mark, Sense, Slot, Thing


def with_generics_as_rates(story: Story, lots: list[Lot]) -> list[Lot]:
    """ "A box has 12 pens" is a rate, if boxes are counted."""
    counted = [lot for lot in lots if not lot.marked(Mark.UNCOUNTED)]
    kinds = [kind for lot in counted for kind in (lot.kind, *lot.pers) if not kind.dimension]
    several = {lot.kind.head for lot in lots if lot.has_numeral}

    things = (thing for lot in lots for thing in lot.things())
    # "One tray has 12. Another has 8."
    one_of_several = {t.head for t in things if story.lexicon.any_in(t.modifiers, Class.OTHER)}

    def promoted(lot: Lot) -> Lot:
        taken = {kind.head for kind in (lot.kind, *lot.pers)}
        for setting in () if lot.marked(Mark.EXTENT) else lot.settings:
            [thing, *others] = setting.things
            counts = [
                kind for kind in kinds if story.lexicon.is_a(kind.head, thing.head) and kind != lot.kind
            ]
            is_the_one = (
                lot.marked(Mark.ASKED) and counts and several.isdisjoint(kind.head for kind in counts)
            )
            is_singled = lot.marked(Mark.SINGLED) and any(
                o.kind in counts and o.order < lot.order for o in lots
            )
            if lot.marked(Mark.SINGLED) and thing.person and counts and not is_singled:
                raise Refusal("each_unattached", lot.span)  # Boxes are alike, and boys need not be.
            is_particular = (
                is_singled or others or thing.head in one_of_several or (is_the_one and lot.marked(Mark.PAST))
            )
            if (
                counts
                and not is_particular
                and thing.head not in taken
                and _is_each(thing, setting.slot, lot, counts)
            ):
                settings = tuple(other for other in lot.settings if other is not setting)
                return replace(lot, settings=settings, pers=(*lot.pers, thing.as_kind()))
        return lot

    return [lot.mapped(promoted) for lot in lots]


def _is_each(thing: Thing, slot: Slot, lot: Lot, counts: Sequence[Kind]) -> bool:
    """Whether what the lot says of the thing holds for each of its kind."""
    if lot.verb.sense is Sense.MEASURE:
        is_the_one = not (thing.plural or thing.person) and any(
            thing.modifiers <= k.modifiers for k in counts
        )
        is_a_fare = (
            slot is Slot.FOR
            and thing.generic
            and lot.kind.dimension == Dimension.MONEY
            and not lot.marked(Mark.ASKED, Mark.TOTAL)
        )
        if thing.plural and lot.marks >= {Mark.ASKED, Mark.PAST}:
            return False  # What the stamps did cost is for all of them.
        return not lot.overs and (is_a_fare or (slot is Slot.WHO and (thing.generic or is_the_one)))
    if thing.plural:
        is_capacity = lot.is_state and (lot.verb.sense is Sense.HOLD or lot.marked(Mark.ABLE))
        return slot is Slot.WHO and is_capacity and not lot.marked(Mark.ASKED)
    is_habit = slot in (Slot.WHO, Slot.FOR) and not lot.marked(Mark.PAST) and lot.verb.sense is not Sense.BUY
    is_recipe = slot is Slot.FOR and bool(lot.things(Slot.DOING))
    return thing.generic and (
        lot.verb.sense in (*STATES, Sense.NEED) or is_habit or is_recipe or lot.marked(Mark.ASKED)
    )


def with_fares_as_rates(story: Story, lots: list[Lot]) -> list[Lot]:
    """If adults are counted and tickets are not, the price of an adult ticket is for each adult."""
    lexicon, counted = story.lexicon, {lot.kind.head for lot in lots if lot.has_numeral and not lot.pers}

    def per_person(lot: Lot) -> Lot:
        goods = [*lot.pers, *(thing.as_kind() for thing in lot.things(Slot.WHO) if thing.generic)]
        fares = [kind for kind in goods if lexicon.is_in(kind.head, Class.FARE) and kind.head not in counted]
        payers = [word for fare in fares for word in fare.modifiers & counted]
        is_a_fare = lot.number and lot.verb.sense is Sense.MEASURE and len(goods) == len(payers) == 1
        if is_a_fare and lexicon.is_under(payers[0], Class.PERSON):
            return replace(lot.without(Slot.WHO), pers=(Kind(payers[0]),))
        return lot

    return list(map(per_person, lots))


def with_samples_as_ratios(story: Story, lots: list[Lot]) -> list[Lot]:
    """ "2 black beads for every 3 white beads" is a ratio, if only all the beads are counted."""
    samples = [lot for lot in lots if lot.marked(Mark.SAMPLE) and lot.is_state and lot.number]
    counted = [lot for lot in lots if lot.has_numeral and lot not in samples]
    if len(samples) != 2 or len(counted) != 1 or any(lot.kind.dimension or lot.pers for lot in samples):
        return lots
    if any(lot.marked(Mark.MORE) for lot in samples):
        return lots
    count, sample = sorted(samples, key=lambda lot: bool(lot.overs))
    kinds, every = (sample.kind, count.kind), counted[0].kind
    are_sorts = all(kind.head == every.head and kind.modifiers for kind in kinds) and not every.modifiers
    are_sorts = are_sorts and story.lexicon.any_rivals(sample.kind.modifiers, count.kind.modifiers)
    if not (sample.number and count.number) or not (are_sorts or {*every.either} == {*kinds}):
        return lots
    terms = ((sample.kind.as_thing(), sample.number), (count.kind.as_thing(), count.number))
    ratio = replace(sample, kind=Kind(either=kinds), number=None, overs=(), ratio=terms)
    return [ratio if lot is sample else lot for lot in lots if lot is not count]
