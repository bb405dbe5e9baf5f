"""A question of what is left needs a stock, and the story may tell it in other words."""

from dataclasses import replace

from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import LOSSES, MOODS, Dimension, Lot, Mark, Sense, Slot

_BRINGS_ABOUT = (Sense.ACT, Sense.PUT, Sense.MAKE)


def with_keeping_as_having(story: Story, lots: list[Lot]) -> list[Lot]:
    """What he keeps is what he has left, unless the story tells what he keeps."""
    keepings = [lot for lot in lots if story.lexicon.is_in(lot.verb.name, Class.KEEPING)]
    if len(keepings) != 1 or not keepings[0].marked(Mark.ASKED):
        return lots
    left = replace(keepings[0], verb=story.grammar.plain[Sense.HAVE]).marking(Mark.LEFT)
    return [left if lot in keepings else lot for lot in lots]


def with_an_opening_told_otherwise(story: Story, lots: list[Lot]) -> list[Lot]:
    """It may be the money that he brings along, or what the question supposes that he had."""
    asked = _left(lots)
    told = [lot for lot in lots if lot.number and not (lot.pers or lot.marked(Mark.EXTENT))]
    states = [lot for lot in told if lot.verb.sense is Sense.HAVE and asked and lot.kind == asked.kind]
    if not asked or not told:
        return lots
    first = told[0]
    is_brought = story.lexicon.is_in(first.verb.name, Class.CARRYING) and not (
        first.has_person(Slot.TO, Slot.FOR) or first.things(Slot.FROM)
    )
    if is_brought and not states and first.kind.dimension == Dimension.MONEY:
        held = replace(first.without(Slot.TO, Slot.AT), verb=asked.verb)
        return [held if lot is first else lot for lot in lots]
    is_supposed = len(states) == 1 and states[0].span > asked.span and states[0].sentence == asked.sentence
    if is_supposed and states[0].marked(Mark.PAST) and not states[0].marked(Mark.LEFT, Mark.NOW, Mark.THEN):
        return [lot.marking(Mark.START) if lot is states[0] else lot for lot in lots]
    return lots


def with_a_deed_as_stock(story: Story, lots: list[Lot]) -> list[Lot]:
    """Those that were planted or cooked are there, if all that follows is that some of them go."""
    asked = _left(lots)
    told = [lot for lot in lots if lot is not asked]
    if not asked or asked.settings or len(told) < 2:
        return lots
    first, *later = told
    is_an_opening = first.verb.sense in _BRINGS_ABOUT and not first.marked(Mark.MORE, Mark.PART, *MOODS)
    if not (is_an_opening and all(lot.whole and lot.verb.sense in LOSSES for lot in later)):
        return lots
    return [replace(lot, verb=asked.verb, settings=()) if lot is first else lot for lot in lots]


def with_a_measure_as_stock(story: Story, lots: list[Lot]) -> list[Lot]:
    """A rope that is 9 feet long is 9 feet of rope to take from."""
    asked, lexicon = _left(lots), story.lexicon
    if not asked or asked.kind.dimension in ("", Dimension.MONEY, Dimension.TEMPERATURE):
        return lots
    alike = (lot for lot in lots if lot is not asked and lot.kind.dimension == asked.kind.dimension)
    [measure, *others] = [lot for lot in alike if lot.is_state and not lot.pers] or [asked]
    things = measure.things(Slot.WHO)
    is_stuff = len(things) == 1 and not any(t.person or lexicon.is_under(t.head, Class.DOER) for t in things)
    if others or not is_stuff or measure.verb.name != lexicon.default_attributes.get(asked.kind.dimension):
        return lots
    supply = replace(measure.without(Slot.WHO), verb=asked.verb).adding(Slot.AT, *things)
    return [supply if lot is measure else lot for lot in lots]


def _left(lots: list[Lot]) -> Lot | None:
    asked = (lot for lot in lots if lot.marks >= {Mark.ASKED, Mark.LEFT} and lot.verb.sense is Sense.HAVE)
    return next(asked, None)
