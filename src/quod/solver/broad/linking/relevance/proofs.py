"""Proofs that a number has no bearing on the answer. Without one, an unused number refuses."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit, kinds_in
from quod.solver.broad.linking.relevance.contrasts import is_other_holder, is_other_kind
from quod.solver.broad.linking.relevance.dimensions import is_other_dimension
from quod.solver.broad.linking.relevance.parts import counts_the_parts, is_other_part
from quod.solver.broad.linking.relevance.scope import COUNTED_ROLES, Scope
from quod.solver.broad.reading.descriptions import OCCASION, Measure
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Hazard, Mark

# The first proof that holds gives the reason.
_PROOFS = (
    ("counts_the_parts", counts_the_parts),
    ("other_kind", is_other_kind),
    ("other_dimension", is_other_dimension),
    ("other_part", is_other_part),
    ("other_holder", is_other_holder),
)


def reason_to_set_aside(scope: Scope, measure: Measure) -> str | None:
    board, used = scope.board, scope.used
    if measure in board.untouched:
        return board.untouched[measure]
    if measure.hazards - {Hazard.NEGATED} and measure.comparison:
        return None
    if board.is_free(measure) or measure.marks & {Mark.REST, Mark.ALL}:
        return "not_a_count" if _is_idle_unknown(scope, measure) else None
    if measure.unit and Mark.SINGLE in measure.marks:
        return "one_thing" if _is_only_window(board, measure) else None
    if _is_one_each_of_another_kind(board, measure, used):
        return "other_kind"
    if Mark.SINGLE in measure.marks and measure.kind.head in board.lexicon.units:
        return None
    if _is_opening_one(board, measure, used):
        return "one_thing"
    if Mark.SINGLE in measure.marks or _is_one_in_passing(board, measure):
        return None if _is_listed_with_used(scope, measure) or _may_count(scope, measure) else "one_thing"
    if sum(bool((m.number and m.number.spans) or m.comparison or m.portion) for m in used) < 2:
        return None  # one number, converted or copied, is rarely the point of a story that has more
    return next((reason for reason, holds in _PROOFS if holds(scope, measure)), None)


# "A" and "one"


def _is_only_window(board: Board, measure: Measure) -> bool:
    """The story takes "a week", and nothing else in it is a time or a rate."""
    is_told = measure.dimension in TIME_DIMENSIONS and Mark.QUESTION not in measure.marks
    others = [m for m in board.pool if m != measure]
    return is_told and not any(m.per or m.dimension == measure.dimension for m in others)


def _is_not_the_kind_asked(board: Board, measure: Measure) -> bool:
    target = board.target
    if measure.unit or target.unit or target.kind.head in board.lexicon.hypernyms:
        return False
    return board.kind(target.kind, measure.kind) is Fit.CONTRAST


def _is_one_each_of_another_kind(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """As in "each box has a lid", where no lids are counted."""
    if not (measure.per and measure.number and measure.number.source == "single"):
        return False
    is_counted = any(m.kind.head == measure.kind.head for m in used)
    is_general = board.tag(board.target.kind.head, "general_noun")
    return not is_counted and not is_general and _is_not_the_kind_asked(board, measure)


def _is_opening_one(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """A "one" of another kind, before all that is used, in a story without rates."""
    if not measure.is_one or Mark.SINGLE in measure.marks or any(m.per for m in (measure, *board.pool)):
        return False
    return all(measure.order < m.order for m in used) and _is_not_the_kind_asked(board, measure)


def _is_one_in_passing(board: Board, measure: Measure) -> bool:
    """As in "on one shelf"."""
    is_aside = measure.role not in COUNTED_ROLES and Mark.QUESTION not in measure.marks
    return measure.is_one and is_aside and not (measure.unit and measure.dimension == board.target.dimension)


def _is_listed_with_used(scope: Scope, measure: Measure) -> bool:
    """In "3 pens and a pencil", the pencil may count."""
    is_listed = Mark.LISTED in measure.marks and any(m.event == measure.event for m in scope.used)
    return is_listed and not measure.per and not is_other_kind(scope, measure)


def _may_count(scope: Scope, one: Measure) -> bool:
    """The pen in "gives 3 pens to Bo and a pen to Cy", and whatever else is told as the addends are."""
    board, target = scope.board, scope.target
    if one.per or Mark.QUESTION in one.marks or Mark.SIZED in one.marks:
        return False
    addends = [m for m in scope.stated if not m.per and m.verb == one.verb and not m.is_state]
    if any(board.kind(m.kind, one.kind) is not Fit.CONTRAST for m in addends):
        return True
    is_class = target.kind.head in board.lexicon.hypernyms and not board.lexicon.is_kind(one.kind.head)
    is_handled = one.role == "object" and bool(one.frame.agent)
    return (is_class and bool(addends) and is_handled) or _is_unpriced(scope, one)


def _is_unpriced(scope: Scope, goods: Measure) -> bool:
    """Bought or sold where money is asked about, and named with none of the sums."""
    board, noun = scope.board, goods.kind.head
    if scope.target.dimension != "money" or not goods.frame.pays or goods.mood:
        return False
    if any(m.verb == "cost" and not m.per for m in (*scope.stated, scope.target)):
        return False  # a price told apart, perhaps under another name
    is_only_purchase = {m.event for m in board.pool if m.verb == goods.verb} == {goods.event}
    if (
        is_only_purchase
        and scope.target.verb == goods.frame.pays
        and not any(m.frame.pays for m in scope.stated)
    ):
        return False  # its price is what is asked, and the balances give it
    named = {word for thing in (*scope.parties, *scope.kinds) for word in thing.words}
    has_price = any(m.event == goods.event and m.dimension == "money" for m in (*scope.used, scope.target))
    may_announce = goods.kind.plural and (noun in board.lexicon.hypernyms or not board.lexicon.is_kind(noun))
    return not {kind.head for kind in kinds_in(goods)} & named and not has_price and not may_announce


# Unknown amounts


def _may_change_the_stock(scope: Scope, some: Measure) -> bool:
    """Some cakes use up eggs, some tourists are passengers, and some packs hold cards."""
    if some.is_state or not scope.target.is_state or any(m.event == some.event for m in scope.stated):
        return False
    return bool(some.frame) and not some.frame.neutral


def _is_idle_unknown(scope: Scope, measure: Measure) -> bool:
    """Whether the answer does not turn on how many "some", "the rest" or "the same number" is."""
    board, used = scope.board, scope.used
    if Hazard.NEGATED in measure.hazards and any(_is_just_before(m, measure) for m in used):
        return False  # "saw a glove for $40, but did not buy it"
    if _is_placeholder(measure) or _is_sold_for(measure, used) or _is_what_is_paid_for(board, measure, used):
        return True
    shares_a_clause = any(m.event == measure.event for m in used)
    is_vague = Mark.VAGUE in measure.marks and Mark.UNNUMBERED not in measure.marks
    shares_a_verb = any(m.event == measure.event and m.verb == measure.verb for m in used)
    if is_vague and measure.role in COUNTED_ROLES and shares_a_verb:
        return False
    if measure.kind == OCCASION or measure.marks & {Mark.MORE, Mark.LESS} or measure.comparison:
        return False
    if Mark.SAME in measure.marks:
        return bool(measure.per or board.target.per)
    alike = [m for m in used if m.number and board.quantity(m, measure) is not Fit.CONTRAST]
    stands_alone = Mark.LISTED not in measure.marks and not measure.per
    is_in_unit_asked = measure.unit is not None and measure.unit == board.target.unit
    is_own_kind = not alike and measure.kind.head and not is_in_unit_asked
    if stands_alone and is_own_kind and not (measure.portion and (measure.portion.scale or measure.parent)):
        comes_first = all(measure.order < m.order for m in used if m.number and m.number.spans)
        if _is_unpriced(scope, measure) or (not comes_first and _may_change_the_stock(scope, measure)):
            return False
        return comes_first or _is_unrelated(board, measure, used)
    if stands_alone and not shares_a_clause and _introduces(measure, alike):
        return True
    may_change_stock = bool(measure.frame) and not measure.frame.divides and board.target.verb == "have"
    return Mark.DEFINITE in measure.marks and not may_change_stock


def _is_just_before(price: Measure, denial: Measure) -> bool:
    return price.number is not None and price.event == denial.event - 1 and Mark.PRICE in price.marks


def _is_placeholder(measure: Measure) -> bool:
    """A reference, a rest, a sort or a rate for which the text gives no figure of its own."""
    if Mark.SORT in measure.marks or (measure.per and measure.event == -1):
        return True
    has_scale = bool(measure.portion and measure.portion.scale)
    return bool(measure.marks & {Mark.REFERENCE, Mark.REST}) and not has_scale


def _is_what_is_paid_for(board: Board, goods: Measure, used: list[Measure]) -> bool:
    """How much was spent follows from the money before and after, however many things it bought."""
    target = board.target
    if goods.frame.id != "buy" or goods.dimension or goods.agents != target.agents:
        return False
    purchases = {m.event for m in board.pool if (m.frame.pays and m != target)}
    listed = {m.kind.head for m in board.pool if m.event == goods.event}
    if len(listed) > 1 and listed & {thing.head for thing in target.fillers()}:
        return False
    is_left = any(m.is_state and m.number and m.order > goods.order for m in used)
    return target.verb == "spend" and target in board.pool and is_left and purchases == {goods.event}


def _is_unrelated(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """Not the kind asked for, not paid for out of the money asked for, and not what a rate is per."""
    head = measure.kind.head
    is_bought = bool(measure.frame.pays) and board.target.dimension == "money"
    if is_bought and any(m.order < measure.order and m.number for m in used):
        return False
    if any(per.thing.head == head for m in used for per in m.per) or board.tag(head, "aspect_noun"):
        return False
    return board.kind(board.target.kind, measure.kind) is Fit.CONTRAST


def _introduces(measure: Measure, alike: list[Measure]) -> bool:
    """As "Ana bought some pens" does, when their numbers follow."""
    numbers_follow = all(measure.order < m.order and Mark.EXTRA not in m.marks for m in alike)
    return bool(alike) and numbers_follow and Mark.UNNUMBERED not in measure.marks


def _is_sold_for(goods: Measure, used: list[Measure]) -> bool:
    """As in "sold some toys and got $2"."""
    proceeds = (
        m for m in used if m.event == goods.event + 1 and Mark.JOINED in m.marks and m.frame.agent > 0
    )
    return goods.verb == "sell" and not goods.dimension and any(is_currency(m.dimension) for m in proceeds)
