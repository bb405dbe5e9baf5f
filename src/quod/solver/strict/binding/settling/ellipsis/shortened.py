"""What a noun leaves out when it is said again: its modifiers, its unit, or what it is a measure of."""

from dataclasses import replace

from quod.solver.strict.binding.settling.ellipsis.context import Context, kinds_of, narrowed, sorts_of
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import GAINS, Dimension, Kind, Lot, Mark, Sense, Slot

_BRINGS_NEW_THINGS = (*GAINS, Sense.PUT, Sense.ARRIVE, Sense.HAVE)
_GOES_BACK = (Mark.MORE, Mark.DEFINITE, Mark.LEFT, Mark.NOW)


def kind_of_noun(context: Context, lot: Lot) -> Kind:
    lot = replace(lot, kind=_without_the_scene(context, lot))
    return _as_stuff(context, lot) or _lengthened(context, lot)


def kind_of_measure(context: Context, lot: Lot) -> Kind:
    """After "3 cups of flour", "2 cups" is of flour."""
    kind = lot.kind
    pers = (per for other in context.done for per in other.pers)
    stuffs = {
        other.head for other in (*kinds_of(context.done), *pers) if other.dimension == kind.dimension
    } - {""}
    is_of_nothing = kind.dimension in (Dimension.TIME, Dimension.MONEY) or lot.verb.sense is Sense.MEASURE
    is_another = lot.marked(Mark.EXTENT) and not any(
        lot.verb == other.verb and other.kind.head in stuffs for other in context.done
    )
    return kind if is_of_nothing or len(stuffs) != 1 or is_another else replace(kind, head=stuffs.pop())


def _without_the_scene(context: Context, lot: Lot) -> Kind:
    """If she is sorting winter clothes, a question's "winter" narrows nothing that is counted."""
    scenes = (o for o in context.scenic if o.marked(Mark.ONGOING) or o.verb.sense in GAINS)
    busy = {word for o in scenes for word in sorts_of(o) if not context.lexicon.is_quality(word)}
    holders = {o.things(Slot.WHO) for o in context.raw if o.is_state and o.has_numeral}
    busy |= {thing.head for things in holders for thing in things if len(holders) == 1}
    pers = {per.head for other in context.raw if other.kind.head == lot.kind.head for per in other.pers}
    busy |= {w for w in lot.kind.modifiers if pers and all(context.lexicon.is_a(per, w) for per in pers)}
    told = {word for other in context.raw if _is_told_alike(other, lot) for word in sorts_of(other)}
    return replace(lot.kind, modifiers=lot.kind.modifiers - (busy - told))


def _as_stuff(context: Context, lot: Lot) -> Kind | None:
    """After 3 cups of flour, "the flour" is in cups. Pieces of fruit are fruits."""
    kind, lexicon, counted = lot.kind, context.lexicon, context.counted()
    same = [other for other in counted if other.head == kind.head]
    if not same and kind.content and lexicon.is_in(kind.head, Class.PORTION) and lot.marked(Mark.ASKED):
        return replace(kind, head=kind.content, content="")
    later = {
        o.kind
        for o in context.raw
        if lexicon.is_in(o.kind.head, Class.PORTION) and o.kind.content in ("", kind.head)
    }
    if lot.marked(Mark.SOME) and lexicon.is_in(kind.head, Class.MASS) and len({k.head for k in later}) == 1:
        return replace(later.pop(), content=kind.head, modifiers=kind.modifiers)
    units = {(other.dimension, other.unit) for other in counted if other.unit}
    is_measured_alike = any(other.ratio or other.marked(Mark.FILLED) for other in context.done)
    if lot.marked(Mark.UNCOUNTED) and len(units) == 1 and is_measured_alike:
        [(dimension, unit)] = units  # as the parts of a mixture are, or a tank and what is in it
        return kind if kind.dimension else replace(kind, dimension=dimension, unit=unit)
    if kind.dimension or any(not other.dimension for other in same):
        return None
    if same:
        return (
            None if lot.number else narrowed(replace(context.common(same, lot), modifiers=frozenset()), kind)
        )
    return _in_portions(context, lot)


def _in_portions(context: Context, lot: Lot) -> Kind | None:
    """After 3 packs of gum with 5 sticks in each, "the gum" is in sticks."""
    kind, lexicon, counted = lot.kind, context.lexicon, context.counted()
    holding = [other for other in counted if other.content == kind.head]
    portions = [other for other in holding if lexicon.is_in(other.head, Class.PORTION)]
    containers = {other.head for other in holding}
    portions = portions or [
        rate.kind
        for rate in context.done
        if lexicon.is_in(rate.kind.head, Class.PORTION) and any(p.head in containers for p in rate.pers)
    ]
    found = portions or (holding if lot.marked(Mark.UNCOUNTED, Mark.DEFINITE) else [])
    is_stuff = lexicon.is_in(kind.head, Class.MASS) or not lot.marked(Mark.PLURAL)
    return narrowed(context.common(found, lot), kind) if found and is_stuff else None


def _lengthened(context: Context, lot: Lot) -> Kind:
    """A noun that goes back to the one earlier kind of its name has that kind's modifiers."""
    kind, same = lot.kind, {other for other in context.counted() if other.head == lot.kind.head}
    if len(same) != 1:
        return kind
    [earlier] = same
    if kind.dimension != earlier.dimension or kind.content not in ("", earlier.content):
        return kind
    holders = {o.things(Slot.WHO) for o in context.done if o.is_state and o.sentence != lot.sentence}
    is_told_again = lot.is_state and lot.things(Slot.WHO) in holders
    references = (o.comparison.reference for o in context.done if o.comparison)
    is_told_again = is_told_again or any(
        (other.verb, other.things(Slot.WHO)) == (lot.verb, lot.things(Slot.WHO)) for other in references
    )
    goes_back = lot.marked(*_GOES_BACK) or is_told_again or bool(lot.pers or context.clause.comparison)
    is_old = goes_back or lot.verb.sense not in _BRINGS_NEW_THINGS
    is_a_likeness = context.lexicon.any_in(earlier.modifiers, Class.PRIVATIVE)
    if is_a_likeness and lot.things(Slot.DOING) and not goes_back:
        return kind  # The eggs that she bakes with need not be her chocolate eggs.
    if is_old and kind.modifiers <= earlier.modifiers and not lot.marked(Mark.ASKED, Mark.TOTAL):
        return narrowed(earlier, kind)
    is_empty = context.lexicon.any_in(kind.modifiers, Class.EMPTY)
    return kind if is_empty else replace(kind, content=earlier.content)


def _is_told_alike(other: Lot, lot: Lot) -> bool:
    return not other.marked(Mark.ASKED) and (
        other.kind.head in ("", lot.kind.head) or not lot.marked(Mark.ASKED)
    )
