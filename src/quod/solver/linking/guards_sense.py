"""Refuses links that close and balance, yet that no story would mean."""

from difflib import SequenceMatcher
from itertools import combinations, pairwise

from quod.solver.linking.board import Board, Link
from quod.solver.linking.guards_addends import PRODUCTS
from quod.solver.reading.descriptions import Measure
from quod.solver.reading.dimensions import is_currency
from quod.solver.refusal import Refusal

_GAINS = ("gain", "transfer_in")
_LOSSES = ("loss", "transfer_out")
_SAME_SPELLING = 0.9


def check_sense(board: Board, links: list[Link], used: list[Measure]) -> None:
    for link in links:
        if link.relation in _GAINS:
            _check_gain(link.one("before"), link.one("change"))
        if link.relation in _LOSSES:
            _check_loss(link.one("before"), link.one("change"))
        if link.relation == "quotient":
            _check_dividend(board.target, link.one("total"))
    _check_pairing([link for link in links if link.relation in PRODUCTS])
    _check_spelling(board, used)
    _note_plans(board, used)


def _check_gain(before: Measure, change: Measure) -> None:
    began_with = {stated.verb for stated in before.leaves if not stated.per}
    for stated in change.leaves:
        is_taken = stated.frame is not None and stated.frame.id == "take"
        if is_taken and "from" not in stated.slots and began_with != {stated.verb}:
            raise Refusal("holder_unclear", stated.clause)  # "she takes 2" may be from her own stock
    if change.frame and change.frame.id == "buy" and is_currency(change.dimension):
        raise Refusal("holder_unclear", change.clause)  # "buys $3 worth of sweets" brings in no money


def _check_loss(before: Measure, change: Measure) -> None:
    """Green pens cannot be lost from a stock of red ones."""
    if change.sources or not change.kind.mods:
        return
    kinds = [stated.kind for stated in before.leaves if stated.kind.head == change.kind.head]
    if kinds and all(kind.mods and not kind.mods & change.kind.mods for kind in kinds):
        raise Refusal("unclear_match", change.span)


def _check_dividend(target: Measure, total: Measure) -> None:
    """What is left does not tell how much was used, nor for how long."""
    is_done = target.tense == "past" and not target.mood
    if is_done and total.is_state and "left" in total.marks and not total.sources:
        raise Refusal("order_unclear", total.span)


def _check_pairing(products: list[Link]) -> None:
    """Two rates that each meet both of two counts were never paired with their own."""
    pairs = {(link.one("rate").leaves, link.one("count").leaves): link for link in products}
    for (rate, count), (other_rate, other_count) in combinations(pairs, 2):
        is_crossed = (rate, other_count) in pairs and (other_rate, count) in pairs
        if rate != other_rate and count != other_count and is_crossed:
            raise Refusal("unclear_match", pairs[rate, count].one("count").span)


def _check_spelling(board: Board, used: list[Measure]) -> None:
    """A count is not left out as another kind when its noun may be a misspelling of one that is used."""
    nouns = {measure.kind.head for measure in used}
    for measure in board.pool:
        noun = measure.kind.head
        if noun not in nouns and any(SequenceMatcher(None, noun, n).ratio() >= _SAME_SPELLING for n in nouns):
            raise Refusal("unclear_match", measure.span)


def _note_plans(board: Board, used: list[Measure]) -> None:
    """What is left over after a planned packing is left only if the packing is done."""
    target = board.target
    if "left" in target.marks and not target.mood and target.tense != "future":
        for measure in used:
            if measure.per and not measure.sources and _is_planned(board, measure):
                board.assume("plan_carried_out", measure.clause)


def _is_planned(board: Board, measure: Measure) -> bool:
    """The size in "plans to divide them into bags of 5" has no mood of its own, so the sentence is asked."""
    sentence = board.story.words[board.story.sentence_of(measure.span)]
    verbs = (word.entry.verb for word, following in pairwise(sentence) if following.text == "to")
    return any(board.tag(verb, "lead_verb") == "wish" for verb in verbs)
