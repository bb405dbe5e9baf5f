"""What can be said of a lot only when the whole story is known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import STATES, THEY, Dimension, Kind, Lot, Mark, Number, Sense, Slot, Thing
from quod.solver.typed import SetAside


def only_sets_the_scene(lexicon: Lexicon, lot: Lot, lots: Sequence[Lot]) -> bool:
    """A clause with no numeral may have parsed as an amount: "had a party", "cleaned the garage"."""
    if lot.has_numeral or lot.comparison or lot.marked(Mark.ASKED, Mark.MARGIN, Mark.REST, Mark.EXTENT):
        return False
    counted = [other for other in lots if other.has_numeral or other.marked(Mark.ASKED)]
    is_in_a_list = lot.number and any(other.is_listed_with(lot) for other in counted)
    if is_in_a_list or any(lot.name in other.overs for other in lots):
        return False
    kinds = [kind for other in counted for kind in (other.kind, *other.pers, *other.kind.either)]
    nouns = {noun for kind in kinds for noun in (kind.head, kind.content)}
    others = (other for other in counted if other.name not in lot.overs)
    is_early = all(other.order > lot.order or (other.order == lot.order and other.pers) for other in others)
    if lot.marked(Mark.ALL) and lot.whole:
        head = lot.whole.kind.head
        is_recalled = lot.marked(Mark.CONTROLLED) and any(
            o.marked(Mark.ASKED) and o.span < lot.span for o in lots
        )
        return (
            is_early
            or (is_recalled and not lot.overs)
            or bool(head and not any(lexicon.is_a(noun, head) for noun in nouns))
        )
    if not is_early:
        return False
    if lot.marked(Mark.SOME):
        is_counted = not lot.kind.head or any(o.kind.head == lot.kind.head and o.has_numeral for o in lots)
        return lot.marked(Mark.INDEFINITE, Mark.ONGOING, Mark.GOAL, Mark.PART) or not (
            is_counted or lot.is_state
        )
    is_described = any(t.head == lot.kind.head for o in counted if o.is_state for t in o.things(Slot.WHO))
    is_bought = lot.verb.sense is Sense.BUY and any(kind.dimension == Dimension.MONEY for kind in kinds)
    is_counted = any(lexicon.is_a(lot.kind.head, noun) for noun in nouns) and not is_described
    return not (is_bought or is_counted or lot.kind.unit)


def with_coins_as_money(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    """Coins are things to count, unless the question is about money."""

    def as_money(lot: Lot) -> Lot:
        unit = lexicon.units.get(lot.kind.head)
        if unit and any(lexicon.is_in(w, Class.PRIVATIVE) or lexicon.is_known(w) for w in lot.kind.modifiers):
            raise Refusal("unit_unclear", lot.span)  # Fake quarters and orange quarters are no money.
        return (
            replace(lot, kind=Kind(dimension=Dimension.MONEY, unit=unit.name)) if unit and unit.coin else lot
        )

    def asks_for_money(lot: Lot) -> bool:
        return lot.kind.dimension == Dimension.MONEY or (lot.kind == Kind() and lot.marked(Mark.UNCOUNTED))

    is_money = any(lot.marked(Mark.ASKED) and asks_for_money(lot) for lot in lots)
    return [lot.mapped(as_money) if is_money else lot for lot in lots]


def with_doers_named(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    """The only people who are there, and are playing, are the players that the story goes on to."""
    people = [lot for lot in lots if lexicon.is_under(lot.kind.head, Class.PERSON)]
    for thing in people[0].things(Slot.DOING) if len(people) > 1 else ():
        name = lexicon.doers.get(thing.head)
        if all(lot.kind.head == name and not lot.is_state for lot in people[1:]):
            return [replace(lot, kind=people[1].kind) if lot is people[0] else lot for lot in lots]
    return list(lots)


def _cast(lots: Sequence[Lot]) -> frozenset[Thing]:
    """Whom "they" means: all the people who have or do something counted, or the one party that does."""
    told = [
        lot for lot in lots if not (lot.marked(Mark.ASKED) and all(t.plural for t in lot.things(Slot.WHO)))
    ]
    references = [lot.comparison.reference for lot in lots if lot.comparison]
    parties = {thing for lot in (*told, *references) for thing in lot.things(Slot.WHO)} - {THEY}
    people = {thing for thing in parties if thing.person}
    is_one_sort = not people and len({thing.head for thing in parties}) == 1
    is_anyone = len(parties) == 1 and all(thing.generic for thing in parties)  # "A player ... They ..."
    return frozenset(people or parties) if len(people) > 1 or is_one_sort or is_anyone else frozenset([THEY])


def with_they_settled(lexicon: Lexicon, lots: Sequence[Lot], subjects: frozenset[Thing]) -> list[Lot]:
    cast = _cast(lots)
    if len(cast) > 1 and any(thing.person and not thing.plural for thing in subjects - cast):
        return list(lots)  # Someone with no amount of his own may be one of them.
    told = {thing.head for lot in lots if not lot.marked(Mark.ASKED) for thing in lot.things()}
    told |= {kind.head for lot in lots for kind in (lot.kind, *lot.pers)}

    def is_cast(group: Thing) -> bool:
        """So are "the girls", unless one of them is known to be a boy."""
        is_new = (
            group.plural and group.person and group.head not in told and not (group.owner or group.modifiers)
        )
        others = [gender for gender in (Class.MALE, Class.FEMALE) if not lexicon.is_in(group.head, gender)]
        fits = len(others) > 1 or not any(lexicon.is_in(member.head, others[0]) for member in cast)
        is_collective = (
            lexicon.is_in(group.head, Class.COLLECTIVE) and group.head not in told and not group.modifiers
        )
        return group == THEY or (is_collective and not group.owner) or (is_new and fits and len(cast) > 1)

    def settled(lot: Lot) -> Lot:
        who = lot.things(Slot.WHO)
        return lot.placed(Slot.WHO, *cast) if who and all(map(is_cast, who)) else lot

    return [lot.mapped(settled) for lot in lots]


def with_generics_as_rates(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    """ "A box has 12 pens" is a rate, if boxes are counted."""
    counted = [lot for lot in lots if not lot.marked(Mark.UNCOUNTED)]
    kinds = [kind for lot in counted for kind in (lot.kind, *lot.pers) if not kind.dimension]
    several = {lot.kind.head for lot in lots if lot.has_numeral}

    things = (thing for lot in lots for thing in lot.things())
    one_of_several = {
        t.head for t in things if any(lexicon.is_in(word, Class.OTHER) for word in t.modifiers)
    }  # "One tray has 12. Another has 8."

    def promoted(lot: Lot) -> Lot:
        taken = {kind.head for kind in (lot.kind, *lot.pers)}
        for setting in () if lot.marked(Mark.EXTENT) else lot.settings:
            [thing, *others] = setting.things
            counts = [kind for kind in kinds if lexicon.is_a(kind.head, thing.head)]
            is_the_one = (
                lot.marked(Mark.ASKED) and counts and several.isdisjoint(kind.head for kind in counts)
            )
            is_singled = lot.marked(Mark.SINGLED) and any(
                o.kind in counts and o.order < lot.order for o in lots
            )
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
        return slot is Slot.WHO and not lot.overs and (thing.generic or is_the_one)
    if thing.plural:
        return slot is Slot.WHO and lot.is_state and (lot.verb.sense is Sense.HOLD or lot.marked(Mark.ABLE))
    is_habit = slot in (Slot.WHO, Slot.FOR) and not lot.marked(Mark.PAST) and lot.verb.sense is not Sense.BUY
    is_recipe = slot is Slot.FOR and bool(lot.things(Slot.DOING))
    return thing.generic and (
        lot.verb.sense in (*STATES, Sense.NEED) or is_habit or is_recipe or lot.marked(Mark.ASKED)
    )


def with_holders_of_parts(lots: Sequence[Lot]) -> list[Lot]:
    """In "Bo has 50 pens and 20 of them are red", the red ones are Bo's."""

    def held(part: Lot) -> Lot:
        if not (part.whole and part.is_state) or part.things(Slot.WHO) or part.whole.things(Slot.WHO):
            return part
        alike = (lot for lot in lots if lot.kind == part.whole.kind and not (lot.whole or lot.pers))
        wholes = [lot for lot in alike if lot.is_state and lot.order < part.order]
        own = [lot.things(Slot.WHO) for lot in wholes if lot.sentence == part.sentence]
        if len(own) != 1 or len(wholes) < 2:
            return part
        return replace(part.placed(Slot.WHO, *own[0]), whole=part.whole.placed(Slot.WHO, *own[0]))

    return list(map(held, lots))


def with_parts_before_the_rest(lots: Sequence[Lot]) -> list[Lot]:
    """In "has 9 pens. 4 pens are in the box, and the rest are in the bag", the 4 are a part too."""
    rest = next((lot for lot in lots if lot.marked(Mark.REST) and lot.marked(Mark.SELF)), None)
    if not rest or not rest.whole:
        return list(lots)
    alike = [lot for lot in lots if lot.kind == rest.whole.kind and lot.order < rest.order and not lot.pers]
    parts = [lot for lot in alike[1:] if lot.marked(Mark.SELF) and lot.verb == rest.verb and not lot.whole]
    parts = [lot for lot in parts if not lot.marked(Mark.MORE)]
    return [replace(lot, whole=rest.whole).marking(Mark.PART) if lot in parts else lot for lot in lots]


def recounted(lots: Sequence[Lot]) -> tuple[Lot, str] | None:
    """A question's "the three days", if it repeats a count or counts those told one by one, and which."""
    overs = [over for lot in lots if lot.marked(Mark.ASKED) for over in lot.overs]
    count = next((lot for lot in lots if [lot.name] == overs and lot.marked(Mark.DEFINITE)), None)
    if not count or not count.number:
        return None
    alike = [lot for lot in lots if lot is not count and lot.kind.head == count.kind.head != ""]
    if [lot.number and lot.number.value for lot in alike] == [count.number.value]:
        return count, "repeated"
    slots = () if count.kind.head else (Slot.WHEN,)
    things = {thing for lot in lots for thing in lot.things(*slots) if count.kind.head in ("", thing.head)}
    is_listed = count.number.value == len(things) > 1 and not any(lot.pers for lot in lots) and not alike
    return (count, "counts_the_parts") if is_listed else None


def restated(sizes: Sequence[tuple[Thing, Number]], lots: Sequence[Lot]) -> Iterator[SetAside]:
    """The 2 of "has 2 dogs" or "the two dogs" must be the number of those that are told of one by one."""

    def told_singly(head: str) -> set[Thing]:
        return {thing for lot in lots for thing in lot.things() if thing.head == head and not thing.plural}

    for lot in lots:
        if lot.number and lot.has_numeral and lot.number.value == len(told_singly(lot.kind.head)) > 1:
            yield SetAside(lot.number.spans[0], "counts_the_parts")
    for group, size in sizes:
        counts = {lot.number.value for lot in lots if lot.number and lot.kind.head == group.head}
        days = {thing for lot in lots for thing in lot.things(Slot.WHEN) if not thing.plural}
        members = told_singly(group.head) or (_cast(lots) if group.person or group == THEY else days)
        if counts != {size.value} and (counts or size.value != len(members)):
            raise Refusal("number_unused", size.spans[0])
        yield SetAside(size.spans[0], "repeated" if counts else "counts_the_parts")
