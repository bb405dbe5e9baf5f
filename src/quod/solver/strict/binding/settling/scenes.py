"""Which clauses parsed as amounts, and only set the scene."""

from collections.abc import Sequence

from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot


def only_sets_the_scene(lexicon: Lexicon, lot: Lot, lots: Sequence[Lot]) -> bool:
    """A clause with no numeral may have parsed as an amount: "had a party", "cleaned the garage"."""
    counted = [other for other in lots if other.has_numeral or other.marked(Mark.ASKED)]
    if _bears_on_amounts(lexicon, lot, lots, counted):
        return False
    kinds = [kind for other in counted for kind in (other.kind, *other.pers, *other.kind.either)]
    nouns = {noun for kind in kinds for noun in (kind.head, kind.content)}
    others = (other for other in counted if other.name not in lot.overs)
    is_early = all(other.order > lot.order or (other.order == lot.order and other.pers) for other in others)
    if lot.marked(Mark.ALL) and lot.whole:
        head = lot.whole.kind.head
        is_uncounted = bool(head) and not any(lexicon.is_a(noun, head) for noun in nouns)
        return is_early or is_uncounted or _is_recalled_by_the_question(lot, lots)
    if not is_early:
        return False
    if lot.marked(Mark.SOME):
        return _is_no_opening(lot, lots, counted)
    is_described = any(lot.kind.head in other.heads(Slot.WHO) for other in counted if other.is_state)
    is_bought = lot.verb.sense is Sense.BUY and any(kind.dimension == Dimension.MONEY for kind in kinds)
    is_counted = any(lexicon.is_a(lot.kind.head, noun) for noun in nouns) and not is_described
    return not (is_bought or is_counted or lot.kind.unit)


def _bears_on_amounts(lexicon: Lexicon, lot: Lot, lots: Sequence[Lot], counted: Sequence[Lot]) -> bool:
    return bool(
        lot.has_numeral
        or lot.comparison
        or lot.marked(Mark.ASKED, Mark.MARGIN, Mark.REST, Mark.EXTENT)
        or (lexicon.is_in(lot.verb.name, Class.REFUNDING) and any(other.order < lot.order for other in lots))
        or (lot.number and any(other.is_listed_with(lot) for other in counted))
        or any(lot.name in other.overs for other in lots)
    )


def _is_recalled_by_the_question(lot: Lot, lots: Sequence[Lot]) -> bool:
    """ "... after buying them?" """
    is_in_the_question = any(other.marked(Mark.ASKED) and other.span < lot.span for other in lots)
    return lot.marked(Mark.CONTROLLED) and is_in_the_question and not lot.overs


def _is_no_opening(lot: Lot, lots: Sequence[Lot], counted: Sequence[Lot]) -> bool:
    """ "Had some pens" opens an account. "Was picking some plums" does not."""
    if len(lot.things(Slot.WHO)) > 1 and all(other.is_state for other in lots):
        return True  # The story goes on to tell what each has.
    alike = (other for other in counted if other.has_numeral or other.verb == lot.verb)
    is_counted = not lot.kind.head or any(other.kind.head == lot.kind.head for other in alike)
    return lot.marked(Mark.INDEFINITE, Mark.ONGOING, Mark.GOAL, Mark.PART) or not (is_counted or lot.is_state)
