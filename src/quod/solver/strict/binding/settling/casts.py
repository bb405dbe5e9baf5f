"""Who is meant by "they", or by "the girls"."""

from collections.abc import Sequence

from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import THEY, Lot, Mark, Slot, Thing


def cast_of(lots: Sequence[Lot]) -> frozenset[Thing]:
    """Whom "they" means: all the people who have or do something counted, or the one party that does."""
    told = [
        lot for lot in lots if not (lot.marked(Mark.ASKED) and all(t.plural for t in lot.things(Slot.WHO)))
    ]
    references = [lot.comparison.reference for lot in lots if lot.comparison]
    parties = {thing for lot in (*told, *references) for thing in lot.things(Slot.WHO)} - {THEY}
    people = {thing for thing in parties if thing.person}
    is_one_sort = not people and len({thing.head for thing in parties}) == 1
    is_anyone = len(parties) == 1 and all(thing.generic for thing in parties)  # "A player ... They ..."
    pairs = (
        {*lot.things(Slot.WHO), *lot.comparison.reference.things(Slot.WHO)} for lot in lots if lot.comparison
    )
    if len(parties) == 2 and parties in pairs:
        return frozenset(parties)
    return frozenset(people or parties) if len(people) > 1 or is_one_sort or is_anyone else frozenset([THEY])


def with_they_settled(story: Story, lots: list[Lot]) -> list[Lot]:
    cast = cast_of(lots)
    if len(cast) > 1 and any(thing.person and not thing.plural for thing in story.referents.subjects - cast):
        return lots  # Someone with no amount of his own may be one of them.
    told = {thing.head for lot in lots if not lot.marked(Mark.ASKED) for thing in lot.things()}
    told |= {kind.head for lot in lots for kind in (lot.kind, *lot.pers)}

    def is_cast(group: Thing) -> bool:
        """So are "the girls", unless one of them is known to be a boy."""
        is_new = (
            group.plural and group.person and group.head not in told and not (group.owner or group.modifiers)
        )
        others = [
            gender for gender in (Class.MALE, Class.FEMALE) if not story.lexicon.is_in(group.head, gender)
        ]
        fits = len(others) > 1 or not any(story.lexicon.is_in(member.head, others[0]) for member in cast)
        is_collective = (
            story.lexicon.is_in(group.head, Class.COLLECTIVE)
            and group.head not in told
            and not group.modifiers
        )
        return group == THEY or (is_collective and not group.owner) or (is_new and fits and len(cast) > 1)

    def settled(lot: Lot) -> Lot:
        who = lot.things(Slot.WHO)
        return lot.placed(Slot.WHO, *cast) if who and all(map(is_cast, who)) else lot

    return [lot.mapped(settled) for lot in lots]
