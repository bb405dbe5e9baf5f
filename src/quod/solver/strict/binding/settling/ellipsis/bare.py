"""What a bare number counts, and what a bare "each" is of."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.settling.ellipsis.context import (
    Context,
    kinds_of,
    narrowed,
    renames,
    sorts_of,
)
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import LOSSES, Dimension, Kind, Lot, Mark, Sense, Slot


def kind_of_bare(context: Context, lot: Lot) -> Kind:
    kind = lot.kind
    later = (other for other in context.raw if other.span > lot.span and other.sentence == lot.sentence)
    following = next((other for other in later if other.kind.head and other.verb == lot.verb), None)
    if kind.modifiers and following:  # "5 red and 3 blue pens"
        return replace(following.kind, modifiers=kind.modifiers)
    found = context.common(_candidates(context, lot), lot)
    if found.either and len({other.sentence for other in context.done if other.kind in found.either}) > 1:
        raise Refusal("ambiguous_noun", lot.span)
    rivals = {
        one for one in found.modifiers for own in kind.modifiers if context.lexicon.are_rivals(one, own)
    }
    return narrowed(replace(found, modifiers=found.modifiers - rivals), kind)


def kind_of_per(context: Context, per: Kind, lot: Lot) -> Kind:
    """Each sign is each of the one sort of sign that was told of. A bare "each" is of a count."""
    if per.unit:
        return per
    if per.dimension and lot.marked(Mark.AVERAGE):  # "How fast" is in the story's units.
        return replace(per, unit=context.unit(per.dimension, lot))
    is_counted = any(other.kind.head == per.head for other in context.raw)
    if context.lexicon.is_in(per.head, Class.DAILY) and not is_counted and not lot.things(Slot.WHEN):
        return Kind(dimension=Dimension.TIME, unit=context.lexicon.day)
    if per.head:
        told = {thing.as_kind() for other in context.done for thing in other.things(Slot.FOR) if thing.plural}
        sorts = {kind for kind in (*told, *kinds_of(context.done)) if kind.head == per.head}
        is_shortened = len(sorts) == 1 and sorts <= told and context.lexicon.is_shortening(per, *sorts)
        return sorts.pop() if is_shortened else per
    counts = [
        other for other in context.done if other.has_numeral and not (other.pers or other.kind.dimension)
    ]
    kinds = [other.kind for other in counts if other.kind.head != lot.kind.head]
    kinds = kinds or [
        o.kind for o in context.done if o.pers and o.number and not o.kind.dimension and lot.kind.dimension
    ]
    if lot.verb.sense is Sense.GET:  # Those who get are people, if people are counted.
        kinds = [kind for kind in kinds if context.lexicon.is_under(kind.head, Class.PERSON)] or kinds
    if per.dimension or not kinds:
        raise Refusal("each_unattached", lot.span)
    return context.common(kinds if lot.kind.head or lot.kind.dimension else kinds[-1:], lot)


def _candidates(context: Context, lot: Lot) -> list[Kind]:
    earlier = [other for other in context.done if not other.marked(Mark.EXTENT) and not renames(other)]
    if not (lot.marked(Mark.UNCOUNTED) or context.clause.verb.sense is Sense.MEASURE):
        counts = [other for other in earlier if other.verb.sense is not Sense.MEASURE]
        is_traded = context.clause.verb.sense in (Sense.BUY, Sense.SELL)
        if (
            is_traded
            and all(kind.dimension for kind in kinds_of(counts))
            and (goods := _goods(earlier) or _sold_by_the_lot(context))
        ):
            return goods
        earlier = counts if kinds_of(counts) else earlier  # A bare number counts no price and no age.
    return _nearest(context, lot, earlier) or _any_told(context, lot, earlier)


def _nearest(context: Context, lot: Lot, earlier: Sequence[Lot]) -> list[Kind]:
    """The kind of its list, of what was lost, of its own sentence, or of the vague amount asked for."""
    beside = [other for other in earlier if other.sentence == lot.sentence]
    listed = kinds_of(other for other in beside if (other.verb, other.pers) == (lot.verb, lot.pers))
    if listed and lot.number and not lot.comparison:
        return listed[-1:]
    lost = kinds_of(other for other in earlier if other.verb.sense in LOSSES)
    if lot.marks >= {Mark.ASKED, Mark.LEFT} and len(set(lost)) == 1 and _as_asked(lot, lost) == lost:
        return lost
    if context.clause.marked(Mark.REST) and len({kind.head for kind in kinds_of(earlier)}) == 1:
        return kinds_of(earlier)  # The rest are not of the sort that was just set apart.
    told = kinds_of(other for other in beside if not other.pers)
    if lot.marked(Mark.LEFT) and lot.number and len(set(told)) == 1:
        return told
    counted = kinds_of(other for other in beside if other.number and not other.pers)
    if context.clause.verb.sense is Sense.SELL:
        counted = [kind for kind in counted if kind.dimension != Dimension.MONEY]
    if len(set(counted)) == 1 and not (lot.number or lot.marked(Mark.ASKED) or lot.comparison):
        return counted  # "Of them" is of what its own sentence counts.
    return kinds_of(o for o in earlier if o.verb == lot.verb and o.is_vague) if lot.marked(Mark.ASKED) else []


def _any_told(context: Context, lot: Lot, earlier: Sequence[Lot]) -> list[Kind]:
    """Those told before, or else after, or inside what it is per, or in the scenery."""
    own = {per.head for per in lot.pers if per.head}
    contents = [Kind(kind.content) for kind in kinds_of(earlier) if kind.content and kind.head in own]
    later = [_unsorted(context, kind) for kind in kinds_of(context.raw)]
    for kinds in (kinds_of(earlier), later, contents, kinds_of(context.scenic)):
        if kinds := [kind for kind in kinds if kind.head not in own]:
            return _without_containers(context, _as_asked(lot, kinds) or kinds)
    raise Refusal("noun_missing", lot.span)


def _without_containers(context: Context, kinds: list[Kind]) -> list[Kind]:
    """After 4 packs of 9 pens, "them all" and "12" are pens. So is any, once pens are counted."""
    clause, rates = (
        context.clause,
        [lot for lot in context.done if len(lot.pers) == 1 and not lot.kind.dimension],
    )
    if len(rates) != 1 or {kind.head for kind in kinds} != {rates[0].kind.head, rates[0].pers[0].head}:
        return kinds
    [rate], [*counts] = rates, (lot for lot in context.done if lot.number and not lot.pers)
    packs = sum(lot.number.value for lot in counts if lot.number and lot.kind.head == rate.pers[0].head)
    is_asked = any(lot.marked(Mark.ASKED) and lot.kind.head == rate.kind.head for lot in context.raw)
    are_contents = (
        (clause.marked(Mark.ALL) and is_asked)
        or (clause.number is not None and clause.number.value > packs > 0 and bool(clause.whole))
        or (bool(counts) and counts[-1].kind.head == rate.kind.head)
    )
    return [kind for kind in kinds if kind.head == rate.kind.head] if are_contents else kinds


def _unsorted(context: Context, kind: Kind) -> Kind:
    """That the question is of red pens does not make a bare number before it one of red pens."""
    scene = {word for lot in context.scenic for word in sorts_of(lot)}
    qualities = {word for word in kind.modifiers - scene if context.lexicon.is_quality(word)}
    return replace(kind, modifiers=kind.modifiers - qualities)


def _goods(lots: Iterable[Lot]) -> list[Kind]:
    prices = (
        lot
        for lot in lots
        if (lot.pers or lot.verb.sense is Sense.MEASURE) and lot.kind.dimension == Dimension.MONEY
    )
    return [
        kind for lot in prices for kind in lot.pers or [thing.as_kind() for thing in lot.things(Slot.WHO)]
    ]


def _sold_by_the_lot(context: Context) -> list[Kind]:
    """The pens of "4 pens cost $5"."""
    return kinds_of(
        lot for lot in context.done if lot.marked(Mark.EXTENT) and lot.verb.sense is Sense.MEASURE
    )


def _as_asked(lot: Lot, kinds: list[Kind]) -> list[Kind]:
    """ "How many" asks for a count. "How much" asks for a measure, which is money if it is paid or earned."""
    if not lot.marked(Mark.UNCOUNTED):
        return [kind for kind in kinds if not kind.dimension] if lot.marked(Mark.ASKED) else kinds
    is_paid = lot.verb.sense in (Sense.PAY, Sense.EARN) or not any(kind.head and kind.unit for kind in kinds)
    if is_paid and any(kind.dimension == Dimension.MONEY for kind in kinds):
        return [Kind(dimension=Dimension.MONEY)]
    return [kind for kind in kinds if kind.dimension not in ("", Dimension.TIME)]
