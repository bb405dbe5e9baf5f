"""Words with two senses, of which the rest of the story shows one."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot


def with_coins_as_money(story: Story, lots: list[Lot]) -> list[Lot]:
    """Coins are things to count, unless the question is about money."""

    def as_money(lot: Lot) -> Lot:
        unit = story.lexicon.units.get(lot.kind.head)
        if unit and any(
            story.lexicon.is_in(w, Class.PRIVATIVE) or story.lexicon.is_known(w) for w in lot.kind.modifiers
        ):
            raise Refusal("unit_unclear", lot.span)  # Fake quarters and orange quarters are no money.
        return (
            replace(lot, kind=Kind(dimension=Dimension.MONEY, unit=unit.name)) if unit and unit.coin else lot
        )

    def asks_for_money(lot: Lot) -> bool:
        return lot.kind.dimension == Dimension.MONEY or (lot.kind == Kind() and lot.marked(Mark.UNCOUNTED))

    is_money = any(lot.marked(Mark.ASKED) and asks_for_money(lot) for lot in lots)
    return [lot.mapped(as_money) if is_money else lot for lot in lots]


def with_cups_as_things(story: Story, lots: list[Lot]) -> list[Lot]:
    """Cups are things to count, unless something is measured in them."""
    kinds = [kind for lot in lots for kind in (lot.kind, *lot.pers)]

    def as_thing(kind: Kind) -> Kind:
        if not story.lexicon.is_in(kind.unit, Class.VESSEL):
            return kind
        is_a_measure = any(o.head or o.unit != kind.unit for o in kinds if o.dimension == kind.dimension)
        return kind if is_a_measure else Kind(kind.unit, kind.modifiers)

    def counted(lot: Lot) -> Lot:
        return replace(lot, kind=as_thing(lot.kind), pers=tuple(map(as_thing, lot.pers)))

    is_told = any(story.lexicon.is_in(kind.unit, Class.VESSEL) for kind in kinds)
    return [lot.mapped(counted) for lot in lots] if is_told else lots


def with_attributes_chosen(story: Story, lots: list[Lot]) -> list[Lot]:
    """ "Shorter" is of height, if the story tells heights."""

    def chosen(lot: Lot) -> Lot:
        if lot.verb.sense is not Sense.MEASURE or not (
            meanings := story.lexicon.attributes[lot.verb.name].means
        ):
            return lot
        told = [name for name in meanings if any(other.verb.name == name for other in lots)]
        if len(told) > 1:
            raise Refusal("ambiguous_noun", lot.span)
        return replace(lot, verb=story.grammar.verb([*told, *meanings][0]))

    return [lot.mapped(chosen) for lot in lots]


def with_saving_as_putting_by(story: Story, lots: list[Lot]) -> list[Lot]:
    """With no discount told, what he saves is what the story says that he saves."""
    margins = [lot for lot in lots if lot.marked(Mark.MARGIN, Mark.LEVEL)]
    saved = next((lot for lot in lots if story.lexicon.is_in(lot.verb.said, Class.SAVING)), None)
    if len(margins) != 1 or not saved:
        return lots
    [margin] = margins
    is_a_saving = margin.marked(Mark.ASKED) and margin.verb.sense is Sense.FALL and margin.things(Slot.WHO)
    if not is_a_saving or margin.marked(Mark.PERCENT):
        return lots
    asked = replace(margin, verb=saved.verb, via=None, marks=margin.marks - {Mark.MARGIN} | {Mark.UNCOUNTED})
    return [asked if lot is margin else lot for lot in lots]
