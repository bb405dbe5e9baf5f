"""What can be said of a lot only when the whole story is known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.nouns import as_kind
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import THEY, Dimension, Kind, Lot, Mark, Number, Sense, Setting, Slot, Thing
from quod.solver.typed import SetAside

_SAYS_WHAT_ONE_IS = (Sense.HAVE, Sense.HOLD, Sense.MEASURE, Sense.NEED)


def only_sets_the_scene(lexicon: Lexicon, lot: Lot, lots: Sequence[Lot]) -> bool:
    """A clause with no numeral may have parsed as an amount: "had a party", "cleaned the garage"."""
    if lot.has_numeral or lot.comparison or lot.marked(Mark.ASKED, Mark.REST, Mark.EXTENT):
        return False
    is_listed = any(
        (o.sentence, o.verb, o.settings) == (lot.sentence, lot.verb, lot.settings)
        and o.has_numeral
        and o.order > lot.order
        for o in lots
    )
    if (is_listed and lot.number) or any(lot.name in other.overs for other in lots):
        return False
    counted = [other for other in lots if other.has_numeral or other.marked(Mark.ASKED)]
    kinds = [kind for other in counted for kind in (other.kind, *other.pers, *other.kind.either)]
    heads = {word for kind in kinds for word in (kind.head, kind.content)}
    is_early = all(other.order > lot.order for other in counted if other.name not in lot.overs)
    if lot.marked(Mark.ALL) and lot.whole:
        kind = lot.whole.kind
        is_counted = not kind.head or any(lexicon.is_a(head, kind.head) for head in heads)
        return is_early or not is_counted
    if not is_early:
        return False
    if lot.marked(Mark.SOME):
        is_counted = not lot.kind.head or any(
            other.kind.head == lot.kind.head and other.has_numeral for other in lots
        )
        return lot.marked(Mark.INDEFINITE, Mark.ONGOING, Mark.GOAL, Mark.PART) or not (
            is_counted or lot.is_state
        )
    priced = {thing.head for other in counted if other.is_state for thing in other.things(Slot.WHO)}
    is_bought = lot.verb.sense is Sense.BUY and any(kind.dimension == Dimension.MONEY for kind in kinds)
    is_counted = any(lexicon.is_a(lot.kind.head, head) for head in heads) or lot.kind.head in priced
    return not (is_bought or lot.kind.unit or (is_counted and lot.kind.head not in priced))


def with_coins_as_money(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    """Coins are things to count, unless the question is about money."""

    def as_money(lot: Lot) -> Lot:
        unit = lexicon.units.get(lot.kind.head)
        return (
            replace(lot, kind=Kind(dimension=Dimension.MONEY, unit=unit.name)) if unit and unit.coin else lot
        )

    asked = next(lot for lot in lots if lot.marked(Mark.ASKED))
    if asked.kind.dimension == Dimension.MONEY or (asked.kind == Kind() and asked.marked(Mark.UNCOUNTED)):
        return [lot.mapped(as_money) for lot in lots]
    return list(lots)


def cast_of(lots: Sequence[Lot]) -> frozenset[Thing]:
    """Whom "they" means: everyone who has or does something counted, if they are of one sort."""
    references = [lot.comparison.reference for lot in lots if lot.comparison]
    parties = {thing for lot in (*lots, *references) for thing in lot.things(Slot.WHO)} - {THEY}
    people = {thing for thing in parties if thing.person}
    if len(people) > 1 or (parties and not people and len({thing.head for thing in parties}) == 1):
        return frozenset(people or parties)
    return frozenset([THEY])


def with_they_settled(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    cast = cast_of(lots)
    told = {thing.head for lot in lots if not lot.marked(Mark.ASKED) for thing in lot.things()}
    told |= {kind.head for lot in lots for kind in (lot.kind, *lot.pers)}

    def is_cast(thing: Thing) -> bool:
        is_new_name = thing.plural and thing.person and not thing.owner and thing.head not in told
        return thing == THEY or (is_new_name and len(cast) > 1 and not thing.modifiers and _fits(thing))

    def _fits(group: Thing) -> bool:
        """ "The girls" are not everyone, if one of them is known to be a boy."""
        others = [c for c in (Class.MALE, Class.FEMALE) if not lexicon.is_in(group.head, c)]
        return len(others) == 2 or not any(lexicon.is_in(member.head, others[0]) for member in cast)

    def settled(lot: Lot) -> Lot:
        settings = (Setting(s.slot, cast) if all(map(is_cast, s.things)) else s for s in lot.settings)
        return replace(
            lot,
            settings=tuple(
                s if s.slot is Slot.WHO else o for s, o in zip(settings, lot.settings, strict=True)
            ),
        )

    return [lot.mapped(settled) for lot in lots]


def with_generics_as_rates(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    """ "A box has 12 pens" is a rate if boxes are counted."""
    kinds = [kind for lot in lots for kind in (lot.kind, *lot.pers) if not kind.dimension]

    def stands_for_each(thing: Thing, slot: Slot, lot: Lot) -> bool:
        if thing.head == lot.kind.head or not any(lexicon.is_a(kind.head, thing.head) for kind in kinds):
            return False
        if lot.verb.sense is Sense.MEASURE:
            is_counted = any(kind.head == thing.head and thing.modifiers <= kind.modifiers for kind in kinds)
            is_one = thing.generic or (is_counted and not thing.plural and not thing.person)
            return slot is Slot.WHO and is_one and not lot.overs
        if (
            thing.plural
            and slot is Slot.WHO
            and (lot.verb.sense is Sense.HOLD or (lot.marked(Mark.ABLE) and lot.is_state))
        ):
            return True
        if not thing.generic or thing.plural:
            return False
        is_habit = (
            slot in (Slot.WHO, Slot.FOR) and not lot.marked(Mark.PAST) and lot.verb.sense is not Sense.BUY
        )
        return (
            lot.verb.sense in _SAYS_WHAT_ONE_IS
            or is_habit
            or (slot is Slot.FOR and bool(lot.things(Slot.DOING)))
        )

    def promoted(lot: Lot) -> Lot:
        for setting in lot.settings:
            [thing, *others] = setting.things
            if not others and not lot.marked(Mark.EXTENT) and stands_for_each(thing, setting.slot, lot):
                if thing.head not in {per.head for per in lot.pers}:
                    settings = tuple(other for other in lot.settings if other is not setting)
                    return replace(lot, settings=settings, pers=(*lot.pers, as_kind(thing)))
        return lot

    return [lot.mapped(promoted) for lot in lots]


def restated(sizes: Sequence[tuple[Thing, Number]], lots: Sequence[Lot]) -> Iterator[SetAside]:
    """The number in "the two girls" must be the number of those who are meant."""
    for lot in lots:
        each = {
            t
            for other in lots
            for t in other.things()
            if t.head == lot.kind.head and t.modifiers and not t.plural
        }
        if lot.number and lot.has_numeral and lot.number.value == len(each) > 1:
            yield SetAside(
                lot.number.spans[0], "counts_the_parts"
            )  # "Has 2 dogs. The first ... The second ..."
    for thing, size in sizes:
        counts = {lot.number.value for lot in lots if lot.number and lot.kind.head == thing.head}
        named = {
            other for lot in lots for other in lot.things() if other.head == thing.head and not other.plural
        }
        dated = {other for lot in lots for other in lot.things(Slot.WHEN)}
        if counts == {size.value}:
            yield SetAside(size.spans[0], "repeated")
        elif not counts and size.value == len(
            named or (cast_of(lots) if thing.person or thing == THEY else dated)
        ):
            yield SetAside(size.spans[0], "counts_the_parts")
        else:
            raise Refusal("number_unused", size.spans[0])
