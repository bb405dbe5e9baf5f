"""A step that closes and balances, a gain, a loss or a comparison, must be one that a story would mean."""

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.guards.wording import spelled, words_read
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark


def _may_be_own(board: Board, before: Measure, change: Measure) -> bool:
    """Many verbs of getting can also take from a stock, so a gain needs more than its verb."""
    is_new_verb = {m.verb for m in before.leaves if not m.per} != {change.verb}
    is_further = any(m.marks & {Mark.MORE, Mark.EXTRA} for m in change.leaves)
    is_taken = any(m.frame.id == "take" and m.verb not in WORDS.lending_verbs for m in change.leaves)
    is_two_way = change.verb in WORDS.two_way_verbs and Mark.LEFT in board.target.marks and not is_further
    return (is_taken or is_two_way) and is_new_verb and not any("from" in m.slots for m in change.leaves)


def _is_worth_of_goods(board: Board, before: Measure, change: Measure) -> bool:
    """As in "buys $3 worth of sweets", where the money runs against the verb."""
    return change.frame.id in ("buy", "sell") and is_currency(change.dimension)


def _only_describes(board: Board, before: Measure, change: Measure) -> bool:
    """As in "gets 3 wrong"."""
    return change.frame.id == "receive" and bool(change.slots.keys() & {"to", "manner"})


def _joins_what_was_used(board: Board, before: Measure, change: Measure) -> bool:
    return {m.frame.id for m in before.leaves if not m.per} == {"consume"}


def _is_of_another_sort(board: Board, before: Measure, change: Measure) -> bool:
    """Green pens are not lost from a stock of red ones."""
    sorts = [m.kind.mods for m in before.leaves if m.kind.head == change.kind.head]
    is_sorted = bool(change.kind.mods and sorts) and not change.sources
    return is_sorted and all(mods and not mods & change.kind.mods for mods in sorts)


_GAIN: Guards[Board, Measure, Measure] = {
    "holder_unclear": (_may_be_own, _is_worth_of_goods, _only_describes, _joins_what_was_used),
}
_LOSS: Guards[Board, Measure, Measure] = {
    "holder_unclear": (_is_worth_of_goods,),
    "unclear_match": (_is_of_another_sort,),
}
STEP_GUARDS = {"gain": _GAIN, "transfer_in": _GAIN, "loss": _LOSS, "transfer_out": _LOSS}


def _points_ahead(board: Board, compared: Measure, reference: Measure) -> bool:
    """A side that names nobody and nothing points back, and never at an amount that comes later."""
    comparison = compared.comparison
    than = comparison.than if comparison and not comparison.bare else None
    if than is None or than.agents or than.kind.head or than.verb:
        return False
    return "object" in than.slots or (
        not than.slots and all(m.span > compared.span for m in reference.leaves)
    )


def _is_not_what_is_named(board: Board, compared: Measure, reference: Measure) -> bool:
    """ "More red pens than blue pens" is not measured against the red ones."""
    comparison = compared.comparison
    if comparison is None or (than := comparison.than) is None:
        return False
    things = [comparison.bare, *than.agents, *than.slot("object"), *(t for t in than.fillers() if t.named)]
    found = words_read(board.rests_on(reference))
    return bool(spelled(filter(None, things)).difference(found, *map(board.ancestors, found), {""}))


COMPARISON_GUARDS: Guards[Board, Measure, Measure] = {
    "reference_missing": (_points_ahead, _is_not_what_is_named)
}
