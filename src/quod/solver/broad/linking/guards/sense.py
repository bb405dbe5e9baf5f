"""Refuses links that close and balance, yet that no story would mean."""

from itertools import combinations, pairwise

from quod.solver.broad.linking.board import PRODUCTS, Board, Link
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_GAINS = ("gain", "transfer_in")
_LOSSES = ("loss", "transfer_out")
_LEFTOVERS = ("left_after_packing", "left_after_sharing")
_TAKEN_FROM_OTHERS = ("borrow",)


def check_sense(board: Board, links: list[Link], used: list[Measure]) -> None:
    for link in links:
        if link.relation in _GAINS:
            _check_gain(board.target, link.one("before"), link.one("change"))
        if link.relation in _LOSSES:
            _check_loss(link.one("before"), link.one("change"))
        if link.relation == "quotient":
            _check_dividend(board.target, link.one("total"))
        if link.relation in _LEFTOVERS and _frame(link.one("total")) == "consume":
            raise Refusal("whole_missing", link.one("total").span)  # what was eaten is no stock to pack
        if link.relation in PRODUCTS:
            _check_scope(link.one("rate"), link.one("count"))
        if link.relation == "fraction_of":
            _check_owner(board, link.one("result"), link.one("whole"))
        if link.relation == "sum":
            _check_one_size(link.one("result"), link.measures()[1:])
        if "reference" in link.roles:
            _check_reference(link.one("result"), link.one("reference"))
    _check_pairing([link for link in links if link.relation in PRODUCTS])
    _check_each_is_read(board, used)
    _note_plans(board, used)


def _frame(measure: Measure) -> str:
    return measure.frame.id


def _check_gain(target: Measure, before: Measure, change: Measure) -> None:
    """Many verbs of getting can also take from a stock, so a gain needs more than its verb."""
    earlier = [stated for stated in before.leaves if not stated.per]
    is_new_verb = {stated.verb for stated in earlier} != {change.verb}
    has_source = any("from" in stated.slots for stated in change.leaves)
    is_further = any(stated.marks & {Mark.MORE, Mark.EXTRA} for stated in change.leaves)
    is_taken = any(
        _frame(stated) == "take" and stated.verb not in _TAKEN_FROM_OTHERS for stated in change.leaves
    )
    is_two_way = change.verb in WORDS.two_way_verbs and Mark.LEFT in target.marks and not is_further
    may_be_own = (is_taken or is_two_way) and is_new_verb and not has_source
    is_a_price = _frame(change) == "buy" and is_currency(change.dimension)  # "buys $3 worth of sweets"
    describes = _frame(change) == "receive" and change.slots.keys() & {"to", "manner"}  # "gets 3 wrong"
    joins_what_was_used = bool(earlier) and all(_frame(stated) == "consume" for stated in earlier)
    if may_be_own or is_a_price or describes or joins_what_was_used:
        raise Refusal("holder_unclear", change.clause)


def _check_loss(before: Measure, change: Measure) -> None:
    if _frame(change) == "sell" and is_currency(change.dimension):  # "sells $20 worth of apples"
        raise Refusal("holder_unclear", change.clause)
    if change.sources or not change.kind.mods:
        return
    kinds = [stated.kind for stated in before.leaves if stated.kind.head == change.kind.head]
    if kinds and all(kind.mods and not kind.mods & change.kind.mods for kind in kinds):
        raise Refusal("unclear_match", change.span)  # green pens are not lost from a stock of red ones


def _check_one_size(total: Measure, parts: list[Measure]) -> None:
    """A tree's height is not the sum of its own and a neighbour's."""
    is_own_size = bool(total.aspect) and total.is_state and len(total.agents) == 1
    owners = {part.agents for part in parts}
    if is_own_size and total.agents in owners and len(owners) > 1:
        raise Refusal("unclear_match", parts[-1].span)


def _check_reference(compared: Measure, reference: Measure) -> None:
    """A side that names nobody and nothing points back, and never at an amount that comes later."""
    comparison = compared.comparison
    than = comparison.than if comparison and not comparison.bare else None
    if than is None or than.agents or than.kind.head or than.verb:
        return
    is_later = not than.slots and all(stated.span > compared.span for stated in reference.leaves)
    if is_later or "object" in than.slots:
        raise Refusal("reference_missing", compared.span)


def _check_dividend(target: Measure, total: Measure) -> None:
    """What is left does not tell how much was used, nor for how long."""
    is_done = target.tense == "past" and not target.mood
    if is_done and total.is_state and Mark.LEFT in total.marks and not total.sources:
        raise Refusal("order_unclear", total.span)


def _check_scope(rate: Measure, count: Measure) -> None:
    """A rate holds only for the things that it was said of."""
    for stated in rate.leaves:
        for per in stated.per:
            if stated.is_state and Mark.MORE in stated.marks and not per.unit:  # "2 more boys for every girl"
                raise Refusal("reference_missing", stated.span)
            counted = [m for m in count.leaves if not m.per and m.number and m.number.spans]
            leaves_out_host = per.thing.head == "person" and any(
                m.verb == "invite" and m.kind.head != "person" for m in counted
            )
            if leaves_out_host:
                raise Refusal("unclear_match", count.span)


def _check_owner(board: Board, part: Measure, whole: Measure) -> None:
    """A part "of hers" is no part of what someone else has."""
    start, end = part.span
    words = {word.text for word in board.story.all_words if start <= word.span[0] < end}
    if words & WORDS.standalone_possessives and part.agents != whole.agents:
        raise Refusal("base_unclear", part.span)


def _check_pairing(products: list[Link]) -> None:
    """Two rates that each meet both of two counts were never paired with their own."""
    pairs = {(link.one("rate").leaves, link.one("count").leaves): link for link in products}
    for (rate, count), (other_rate, other_count) in combinations(pairs, 2):
        is_crossed = (rate, other_count) in pairs and (other_rate, count) in pairs
        if rate != other_rate and count != other_count and is_crossed:
            raise Refusal("unclear_match", pairs[rate, count].one("count").span)


def _check_each_is_read(board: Board, used: list[Measure]) -> None:
    """In "2 slices of each pizza" and "2 bolts, each 12 yards long", the number is no plain amount."""
    words = board.story.all_words
    eaches = [
        word.span
        for before, word in pairwise(words)
        if word.tag("determiner") == "each" and before.text in ("of", ",")
    ]
    counts = {m for rate in (*board.pool, board.target) for per in rate.per for m in (per.size, per.over)}
    for measure in used:
        start, end = measure.span
        is_plain = measure.number and measure.number.spans and not measure.per and not measure.sources
        if is_plain and measure not in counts and any(start <= span[0] < end for span in eaches):
            raise Refusal("each_unattached", measure.span)


def _note_plans(board: Board, used: list[Measure]) -> None:
    """What is left over after a planned packing is left only if the packing is done."""
    target = board.target
    if Mark.LEFT in target.marks and not target.mood and target.tense != "future":
        for measure in used:
            if measure.per and not measure.sources and _is_planned(board, measure):
                board.assume("plan_carried_out", measure.clause)


def _is_planned(board: Board, measure: Measure) -> bool:
    """The size in "plans to divide them into bags of 5" has no mood of its own, so the sentence is asked."""
    sentence = board.story.sentence_at(measure.span)
    verbs = (word.entry.verb for word, following in pairwise(sentence) if following.text == "to")
    return any(board.tag(verb, "lead_verb") == "wish" for verb in verbs)
