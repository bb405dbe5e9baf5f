"""What a later mention leaves out: the noun of a bare number, a noun's modifiers, a question's unit."""

from dataclasses import replace
from functools import partial

from quod.solver.strict.binding.settling.ellipsis.bare import kind_of_bare, kind_of_per
from quod.solver.strict.binding.settling.ellipsis.context import Context, narrowed
from quod.solver.strict.binding.settling.ellipsis.shortened import kind_of_measure, kind_of_noun
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense


def filled(story: Story, lots: list[Lot]) -> list[Lot]:
    names = {lot.name for lot in lots}
    context = Context(story.grammar, lots, [lot for lot in story.lots if lot.name not in names])
    for lot in lots:
        context.done.append(_as_counted_before(context, lot).mapped(partial(_filled, context)))
    return context.done


def _as_counted_before(context: Context, lot: Lot) -> Lot:
    """After "9 mugs cost $27", "four of them" are mugs."""
    extents = {other.kind for other in context.done if other.marked(Mark.EXTENT) and other.verb == lot.verb}
    if lot.marked(Mark.EXTENT) and lot.kind == Kind() and lot.number and len(extents) == 1:
        return replace(lot, kind=extents.pop(), whole=None, marks=lot.marks - {Mark.PART})
    return lot


def _filled(context: Context, lot: Lot) -> Lot:
    if lot.pers:
        lot = replace(lot, pers=tuple(kind_of_per(context, per, lot) for per in lot.pers))
    kind, verb = _kind(context, lot), lot.verb
    if (other := context.meant.get(kind.unit) or context.asked_as_money(lot)) and not kind.head:
        kind = replace(kind, dimension=context.lexicon.dimension(other), unit=other)
        if lot.marked(Mark.SIZED):
            verb = context.grammar.verb(context.lexicon.default_attributes[kind.dimension])
    if kind.dimension and not kind.unit:
        kind = replace(kind, unit=context.unit(kind.dimension, lot))
    if kind.dimension == Dimension.MONEY and (Use.MONEY, verb.name) in context.lexicon.verbs:
        verb = replace(context.grammar.verb(verb.name, Use.MONEY), said=verb.said)
    if (compared := lot.comparison) and compared.gap and compared.gap.unit == lot.kind.unit != kind.unit:
        lot = replace(lot, comparison=replace(compared, gap=replace(compared.gap, unit=kind.unit)))
    if kind.dimension == Dimension.MONEY and verb.sense is Sense.BUY:  # "Bought $5 worth of pens"
        verb = context.grammar.plain[Sense.PAY]
    return replace(lot, kind=kind, verb=verb)


def _kind(context: Context, lot: Lot) -> Kind:
    kind = lot.kind
    if kind.either and lot.whole:
        return Kind(either=tuple(k if k.head else narrowed(lot.whole.kind, k) for k in kind.either))
    if kind.either:
        return kind
    if kind.head:
        return kind_of_noun(context, lot)
    if lot.whole:
        return narrowed(lot.whole.kind, kind)
    return kind_of_measure(context, lot) if kind.dimension else kind_of_bare(context, lot)
