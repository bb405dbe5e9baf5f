"""Which clauses parsed as amounts, and only set the scene."""

from collections.abc import Sequence

from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot


def only_sets_the_scene(lexicon: Lexicon, lot: Lot, lots: Sequence[Lot]) -> bool:
    """A clause with no numeral may have parsed as an amount: "had a party", "cleaned the garage"."""
    if lot.has_numeral or lot.comparison or lot.marked(Mark.ASKED, Mark.MARGIN, Mark.REST, Mark.EXTENT):
        return False
    if lexicon.is_in(lot.verb.name, Class.REFUNDING) and any(o.order < lot.order for o in lots):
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
    if lot.marked(Mark.SOME) and len(lot.things(Slot.WHO)) > 1 and all(other.is_state for other in lots):
        return True  # The story goes on to tell what each has.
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
