"""What can be said of a lot only when the whole story is known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import (
    LOSSES,
    MOODS,
    STATES,
    THEY,
    Dimension,
    Kind,
    Lot,
    Mark,
    Number,
    Sense,
    Slot,
    Thing,
)
from quod.solver.typed import SetAside

_BRINGS_ABOUT = (Sense.ACT, Sense.PUT, Sense.MAKE)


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
        is_counted = not lot.kind.head or any(
            o.kind.head == lot.kind.head for o in counted if o.has_numeral or o.verb == lot.verb
        )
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


def with_holders_as_wholes(lots: Sequence[Lot]) -> list[Lot]:
    """A share of the class is a share of its pupils, and a share of the pizza is a share of its slices."""

    def of_contents(part: Lot) -> Lot:
        whole = part.whole
        if (
            not whole
            or whole.marked(Mark.PLURAL)
            or any(lot.number and lot.kind.head == whole.kind.head for lot in lots)
        ):
            return part
        held = [
            lot
            for lot in lots
            if lot.number
            and lot.is_state
            and not (lot.whole or lot.pers)
            and any(whole.kind.head in (thing.head, thing.content) for thing in lot.things(Slot.WHO, Slot.AT))
            and lot.kind.dimension != Dimension.MONEY
        ]
        if not whole.kind.head or len(held) != 1 or held[0].verb.sense is Sense.HOLD or part.number:
            return part
        kind = held[0].kind if part.kind == Kind() else part.kind
        return replace(part, kind=kind, whole=replace(whole, kind=held[0].kind, settings=()))

    return list(map(of_contents, lots))


def with_what_is_left(grammar: Grammar, lots: Sequence[Lot]) -> list[Lot]:
    """What he keeps is what he has left. A rope that is 9 feet long is 9 feet of rope to take from."""
    have, asked = grammar.plain[Sense.HAVE], next((lot for lot in lots if lot.marked(Mark.ASKED)), None)
    if not asked:
        return list(lots)
    others = [lot for lot in lots if lot is not asked]
    if grammar.lexicon.is_in(asked.verb.name, Class.KEEPING) and all(
        lot.verb != asked.verb for lot in others
    ):
        return [replace(lot, verb=have).marking(Mark.LEFT) if lot is asked else lot for lot in lots]
    if asked.verb == have and asked.marked(Mark.LEFT) and not asked.settings and _opens_with_a_deed(others):
        return [replace(lot, verb=have, settings=()) if lot is others[0] else lot for lot in lots]
    states = [
        lot for lot in others if lot.is_state and lot.kind.dimension == asked.kind.dimension and not lot.pers
    ]
    is_stuff = asked.kind.dimension not in ("", Dimension.MONEY, Dimension.TIME, Dimension.TEMPERATURE)
    if not (asked.verb == have and asked.marked(Mark.LEFT) and is_stuff and len(states) == 1):
        return list(lots)
    [measure], things = states, states[0].things(Slot.WHO)
    is_its_size = measure.verb.name == grammar.lexicon.default_attributes.get(measure.kind.dimension)
    if (
        not is_its_size
        or len(things) != 1
        or any(grammar.lexicon.is_under(t.head, Class.DOER) or t.person for t in things)
    ):
        return list(lots)
    supply = replace(measure.without(Slot.WHO), verb=have).adding(Slot.AT, *things)
    return [supply if lot is measure else lot for lot in lots]


def _opens_with_a_deed(lots: Sequence[Lot]) -> bool:
    """Those that were planted or cooked are there, if all that follows is that some of them go."""
    are_losses = len(lots) > 1 and all(lot.whole and lot.verb.sense in LOSSES for lot in lots[1:])
    return (
        are_losses
        and lots[0].verb.sense in _BRINGS_ABOUT
        and not lots[0].marked(Mark.MORE, Mark.PART, *MOODS)
    )


def with_a_whole_of_one(lots: Sequence[Lot]) -> list[Lot]:
    """If the story tells only shares and the question asks for one, their whole is one."""
    wholes = {lot.whole.kind if lot.whole else None for lot in lots}
    is_asked = any(lot.marked(Mark.FRACTION, Mark.PERCENT) for lot in lots)
    if not is_asked or len(wholes) != 1 or not (whole := lots[0].whole) or any(lot.number for lot in lots):
        return list(lots)
    one = Number(Fraction(1), "single", (whole.span,))
    whole = replace(whole, name=f"{whole.name}w", number=one, order=0, marks=frozenset({Mark.PIECE}))
    return [whole.placed(Slot.WHO, *whole.things(Slot.WHO)), *lots]


def with_fares_as_rates(lexicon: Lexicon, lots: Sequence[Lot]) -> list[Lot]:
    """If adults are counted and tickets are not, the price of an adult ticket is for each adult."""
    counted = {lot.kind.head for lot in lots if lot.has_numeral and not lot.pers}

    def per_person(lot: Lot) -> Lot:
        goods = [*lot.pers, *(thing.as_kind() for thing in lot.things(Slot.WHO) if thing.generic)]
        if (
            lot.verb.sense is not Sense.MEASURE
            or not lot.number
            or len(goods) != 1
            or goods[0].head in counted
        ):
            return lot
        payers = [word for word in goods[0].modifiers & counted if lexicon.is_under(word, Class.PERSON)]
        if len(payers) != 1 or not lexicon.is_in(goods[0].head, Class.FARE):
            return lot
        return replace(lot.without(Slot.WHO), pers=(Kind(payers[0]),))

    return list(map(per_person, lots))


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
            counts = [kind for kind in kinds if lexicon.is_a(kind.head, thing.head) and kind != lot.kind]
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
        is_a_fare = (
            slot is Slot.FOR
            and thing.generic
            and lot.kind.dimension == Dimension.MONEY
            and not lot.marked(Mark.ASKED, Mark.TOTAL)
        )
        return not lot.overs and (is_a_fare or (slot is Slot.WHO and (thing.generic or is_the_one)))
    if thing.plural:
        is_capacity = lot.is_state and (lot.verb.sense is Sense.HOLD or lot.marked(Mark.ABLE))
        return slot is Slot.WHO and is_capacity and not lot.marked(Mark.ASKED)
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
    rest = next((lot for lot in lots if lot.marked(Mark.REST)), None)
    if not rest or not rest.whole:
        return list(lots)
    before = [lot for lot in lots if lot.span < rest.span and not (lot.pers or lot.marked(Mark.EXTENT))]
    [first, *alike] = [lot for lot in before if lot.kind.head == rest.whole.kind.head] or [rest]

    def is_part(lot: Lot) -> bool:
        is_beside = lot.marked(Mark.SELF) and rest.marked(Mark.SELF) and lot.kind == first.kind
        is_narrower = lot.kind.modifiers > first.kind.modifiers or bool(lot.things() - first.things())
        is_told_again = lot.verb == first.verb and not lot.verb.change and lot.sentence != first.sentence
        is_told_again = is_told_again and is_narrower and lot.things(Slot.WHO) == first.things(Slot.WHO)
        return (
            (is_beside or is_told_again)
            and lot.verb == rest.verb
            and not (lot.whole or lot.marked(Mark.MORE))
        )

    parts = list(filter(is_part, alike)) if first.kind == rest.whole.kind else []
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


def mere_labels(
    lexicon: Lexicon, labels: Sequence[tuple[frozenset[str], Number]], lots: Sequence[Lot]
) -> Iterator[SetAside]:
    """The 16 of "a 16-inch pizza" is no amount, if the story counts nothing like it."""
    kinds = [kind for lot in lots for kind in (lot.kind, *lot.pers)]
    counted = {name for kind in kinds for name in (kind.head, kind.dimension)}
    for words, label in labels:
        if any((lexicon.dimension(word) if word in lexicon.units else word) in counted for word in words):
            raise Refusal("number_unused", label.spans[0])
        yield SetAside(label.spans[0], "not_a_count")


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
