"""Who is meant by "they", or by "the girls"."""

from collections.abc import Container, Sequence
from functools import partial

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.lexicon import Lexicon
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
    told = {thing.head for lot in lots if not lot.marked(Mark.ASKED) for thing in lot.things()}
    told |= {kind.head for lot in lots for kind in (lot.kind, *lot.pers)}
    return [lot.mapped(partial(_settled, story, told, _cast_at(story, lot, lots))) for lot in lots]


def _cast_at(story: Story, lot: Lot, lots: Sequence[Lot]) -> frozenset[Thing]:
    """Nobody who comes into the story later is one of them, nor is anyone whom they are compared with."""
    referents = story.referents
    end = lot.sentence[1] if lot.marked(Mark.ASKED) else lot.span[0]
    cast = cast_of(lots)
    if len(cast) > 1 and not lot.marked(Mark.ASKED):
        cast = cast_of([other for other in lots if other.span < lot.span])
    people = (t for t in referents.subjects - cast if t.person and not t.plural)
    if len(cast) > 1 and any(referents.first_span(person)[0] < end for person in people):
        return frozenset()  # Someone with no amount of his own may be one of them.
    sides = (lot, lot.comparison.reference) if lot.comparison else ()
    others = cast.difference(*(side.things(Slot.WHO) for side in sides))
    return others if others == cast or len(others) > 1 else frozenset()


def _settled(story: Story, told: Container[str], cast: frozenset[Thing], lot: Lot) -> Lot:
    who = lot.things(Slot.WHO)
    is_meant = bool(cast and who) and all(_is_cast(story.lexicon, group, told, cast) for group in who)
    if is_meant and len(cast) > 2 and any(story.lexicon.is_under(group.head, Class.FAMILY) for group in who):
        raise Refusal("ambiguous_noun", lot.span)  # One of the three may be only a friend.
    return lot.placed(Slot.WHO, *cast) if is_meant else lot


def _is_cast(lexicon: Lexicon, group: Thing, told: Container[str], cast: frozenset[Thing]) -> bool:
    """So are "the group" and "the girls", unless one of them is known to be a boy."""
    if group == THEY:
        return True
    if group.head in told or group.owner or group.modifiers:
        return False
    others = [gender for gender in (Class.MALE, Class.FEMALE) if not lexicon.is_in(group.head, gender)]
    fits = len(others) > 1 or not any(lexicon.is_in(member.head, others[0]) for member in cast)
    return lexicon.is_in(group.head, Class.COLLECTIVE) or (
        group.plural and group.person and fits and len(cast) > 1
    )
