"""What "each" ranges over: a count in the clause, the people that it lists, or things told before."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import THEY, Dimension, Kind, Lot, Mark, Number, Slot, Thing

_PERSON = Kind(Class.PERSON.lower())


def distributed(story: Story, lot: Lot) -> list[Lot]:
    if lot.marks >= {Mark.ALL, Mark.EQUALLY} and not lot.whole:
        return [_all_of_them(story, lot)]
    is_of_several = lot.marked(Mark.RELATIVE) and any(thing.plural for thing in lot.things(Slot.WHO))
    if is_of_several and not lot.pers and not lot.marked(Mark.EACH, Mark.ABLE, Mark.TOTAL):
        raise Refusal("each_unattached", lot.span)  # "Boxes that have 5" may have 5 each, or in all.
    people = sorted((t for t in story.referents.subjects if t.person and not t.plural), key=Thing.key)
    if lot.marked(Mark.ASKED) and lot.pers == (_PERSON,) and len(people) > 1 and not _counts_people(story):
        return _shared_among(story, replace(lot, pers=()), people)
    if not lot.marked(Mark.EACH) or (lot.pers and not lot.overs and len(lot.things(Slot.WHO)) < 2):
        return [lot]
    return (
        _over_its_count(story, lot)
        or _over_its_parties(story, lot)
        or _over_the_cast(story, lot, people)
        or [replace(lot, pers=(*lot.pers, Kind()))]
    )


def _all_of_them(story: Story, lot: Lot) -> Lot:
    """ "An equal number to each" is all of them. With no "each", it is the same as some other amount."""
    if not (lot.pers or lot.overs or lot.marked(Mark.EACH)):
        raise Refusal("reference_missing", lot.span)
    kind = Kind(lot.kind.content)
    return replace(lot, kind=kind, whole=story.beside(lot, kind), pers=())


def _over_its_count(story: Story, lot: Lot) -> list[Lot]:
    """It is of a time only if there is nobody else for it to be of: "Bo ran on each of 2 days"."""
    counts = [other.kind for other in story.lots if other.name in lot.overs]
    is_alone = not lot.pers and [thing.plural for thing in lot.things(Slot.WHO, Slot.TO)] == [False]
    kinds = [kind for kind in counts if kind.dimension != Dimension.TIME] or (counts if is_alone else [])
    return [replace(lot, pers=(*lot.pers, kind)) for kind in kinds[:1]]


def _over_its_parties(story: Story, lot: Lot) -> list[Lot]:
    for slot in (Slot.TO, Slot.WHO):
        things = sorted(lot.things(slot), key=Thing.key)
        if len(things) > 1 and lot.marked(Mark.ASKED):
            return _shared_among(story, lot, things)
        if len(things) > 1:
            return [story.named(lot.placed(slot, thing)) for thing in things]
        if things and things[0].plural:
            per = Kind() if things[0] == THEY else things[0].as_kind()
            return [replace(lot.without(slot), pers=(*lot.pers, per))]
    return []


def _over_the_cast(story: Story, lot: Lot, people: list[Thing]) -> list[Lot]:
    if len(people) < 2 or lot.things(Slot.WHO) or (lot.is_state and not lot.marked(Mark.ASKED)):
        return []
    kinds = {other.kind.head for other in story.lots if other.has_numeral} - {"", lot.kind.head}
    has_rivals = len(kinds) > (0 if lot.kind.head else 1)
    if has_rivals or any(story.lexicon.is_under(head, Class.DOER) for head in kinds):
        raise Refusal("each_unattached", lot.span)  # "Each" may be of the people, or of what they count.
    if lot.marked(Mark.ASKED):
        return _shared_among(story, lot, people)
    if kinds or set(people) != story.referents.group or story.lexicon.is_in(lot.kind.head, Class.MUTUAL):
        return []
    return [story.named(lot.placed(Slot.WHO, person)) for person in people]


def _counts_people(story: Story) -> bool:
    heads = (
        noun for lot in story.lots for noun in (lot.kind.head, *(t.head for t in lot.things() if t.plural))
    )
    return any(story.lexicon.is_under(head, Class.PERSON) for head in heads)


def _shared_among(story: Story, lot: Lot, people: list[Thing]) -> list[Lot]:
    spans = tuple(sorted(story.referents.first_span(person) for person in people))
    listed = replace(story.beside(lot, _PERSON), number=Number(Fraction(len(people)), "listed", spans))
    return [
        listed.marking(Mark.EXTENT),
        replace(lot, pers=(*lot.pers, _PERSON), overs=(*lot.overs, listed.name)),
    ]
