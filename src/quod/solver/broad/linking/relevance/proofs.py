"""Proofs that a number has no bearing on the answer. Without one, an unused number refuses."""

from quod.solver.broad.linking.matching.kinds import Fit, kinds_in
from quod.solver.broad.linking.relevance.contrasts import is_other_dimension, is_other_holder, is_other_kind
from quod.solver.broad.linking.relevance.parts import counts_the_parts, is_other_part
from quod.solver.broad.linking.relevance.scope import COUNTED_ROLES, Scope
from quod.solver.broad.linking.relevance.threads import is_of_another_thread
from quod.solver.broad.reading.descriptions import OCCASION, Measure, heads, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Hazard, Mark

# The first proof that holds gives the reason.
PROOFS = (
    ("counts_the_parts", counts_the_parts),
    ("other_kind", is_other_kind),
    ("other_dimension", is_other_dimension),
    ("other_part", is_other_part),
    ("other_holder", is_other_holder),
    ("other_part", is_of_another_thread),
)


def reason_to_set_aside(scope: Scope, measure: Measure) -> str | None:
    board, used = scope.board, scope.used
    if measure in board.untouched:
        return board.untouched[measure]
    if measure.hazards - {Hazard.NEGATED} and measure.comparison:
        return None
    if board.is_free(measure) or measure.has(Mark.REST, Mark.ALL):
        return (
            "not_a_count"
            if _is_idle_unknown(scope, measure) or is_of_another_thread(scope, measure)
            else None
        )
    if measure.is_one and _is_one_thing(scope, measure):
        return "one_thing"
    if measure.has(Mark.SINGLE) and not scope.is_listed(measure):
        return None
    if sum(bool((m.number and m.number.spans) or m.comparison or m.portion) for m in used) < 2:
        return None  # one number, converted or copied, is rarely the point of a story that has more
    return next((reason for reason, holds in PROOFS if holds(scope, measure)), None)


def _is_one_thing(scope: Scope, one: Measure) -> bool:
    """An "a" or a "one" that names a thing, and counts nothing."""
    board, target = scope.board, scope.target
    # The story takes "a week", and has no other time.
    if one.kind.head in board.lexicon.units and one.has(Mark.SINGLE):
        is_alone = not any(m != one and (m.per or m.dimension == one.dimension) for m in board.pool)
        return is_alone and one.dimension in TIME_DIMENSIONS and not one.has(Mark.QUESTION)
    if one.role == "subject" and one.is_state and not board.rates and len(scope.stated) > 1:
        # "One crate weighs"
        return any(m.event == one.event and m.agents == {one.kind} for m in scope.stated)
    is_a_class = target.kind.head in board.lexicon.hypernyms
    is_other_kind = not (one.unit or target.unit or is_a_class or board.may_be_like(target, one))
    # "each box has a lid", where no lids are counted
    if one.per and one.number and one.number.source == "single":
        if is_other_kind and one.kind.head not in heads(m.kind for m in scope.used):
            return True
    elif (
        is_other_kind
        and not (board.rates or one.has(Mark.SINGLE))
        and all(one.order < m.order for m in scope.used)
    ):
        return True
    is_in_passing = one.role not in COUNTED_ROLES and not (
        one.has(Mark.QUESTION) or (one.unit and one.dimension == target.dimension)
    )
    # "3 pens and a pencil"
    is_listed = one.has(Mark.LISTED) and not one.per and any(m.event == one.event for m in scope.used)
    return (one.has(Mark.SINGLE) or is_in_passing) and not is_listed and not _may_count(scope, one)


# "A" and "one"


def _may_count(scope: Scope, one: Measure) -> bool:
    """The pen in "gives 3 pens to Bo and a pen to Cy", and whatever else is told as the addends are."""
    board, target = scope.board, scope.target
    if one.per or one.has(Mark.QUESTION) or one.has(Mark.SIZED):
        return False
    addends = [m for m in scope.stated if not m.per and m.verb == one.verb and not m.is_state]
    if any(board.kind(m.kind, one.kind) is not Fit.CONTRAST for m in addends):
        return True
    is_class = target.kind.head in board.lexicon.hypernyms and not board.lexicon.is_kind(one.kind.head)
    is_handled = one.role == "object" and bool(one.frame.agent)
    return (is_class and bool(addends) and is_handled) or _is_unpriced(scope, one)


def _is_unpriced(scope: Scope, goods: Measure) -> bool:
    """Bought or sold where money is asked about, and named with none of the sums."""
    board, target, noun = scope.board, scope.target, goods.kind.head
    is_traded = target.dimension == "money" and goods.frame.pays and not goods.mood
    if not is_traded or _is_what_is_paid_for(scope, goods):
        return False
    if any(
        (m.verb == "cost" and not m.per) or (m.event == goods.event and m.dimension == "money")
        for m in (*scope.used, target)
    ):
        return False  # it has a price, perhaps told apart under another name
    may_announce = goods.kind.plural and (noun in board.lexicon.hypernyms or not board.lexicon.is_kind(noun))
    return not may_announce and not heads(kinds_in(goods)) & words_of((*scope.parties, *scope.kinds))


# Unknown amounts


def _is_idle_unknown(scope: Scope, some: Measure) -> bool:
    """Whether the answer does not turn on how many "some", "the rest" or "the same number" is."""
    board, used, target = scope.board, scope.used, scope.target
    has_scale = some.portion and some.portion.scale
    if (
        some.has(Mark.SORT)
        or (some.per and some.event == -1)
        or (some.has(Mark.REFERENCE, Mark.REST) and not has_scale)
    ):
        return True  # the text gives it no figure of its own
    is_sold_for = some.verb == "sell" and any(
        m.event == some.event + 1 and m.has(Mark.JOINED) and is_currency(m.dimension) for m in used
    )
    if is_sold_for or _is_what_is_paid_for(scope, some):
        return True
    clause = [m for m in used if m.event == some.event]
    is_counted = some.has(Mark.VAGUE) and not some.has(Mark.UNNUMBERED) and some.role in COUNTED_ROLES
    is_an_addend = is_counted and any(m.verb == some.verb for m in clause)
    is_compared = some.has(Mark.MORE, Mark.LESS) or some.comparison
    is_unsold = some.is_denied and any(m.has(Mark.PRICE) for m in used)
    if is_an_addend or is_compared or is_unsold or some.kind == OCCASION:
        return False
    if some.has(Mark.SAME):
        return bool(some.per or target.per)
    alike = [m for m in used if m.number and board.may_be_like(m, some)]
    stands_alone = not (some.has(Mark.LISTED) or some.per)
    if stands_alone and not (alike or has_scale or some.parent or (some.unit and some.unit == target.unit)):
        comes_first = all(some.order < m.order for m in used if m.number and m.number.spans)
        return not _is_unpriced(scope, some) and (comes_first or _is_unrelated(scope, some))
    # "Ana bought some pens", when their numbers follow.
    introduces = (
        alike
        and all(some.order < m.order and not m.has(Mark.EXTRA) for m in alike)
        and not some.has(Mark.UNNUMBERED)
    )
    may_change_stock = bool(some.frame) and not some.frame.divides and target.verb == "have"
    return bool(stands_alone and introduces and not clause) or (
        some.has(Mark.DEFINITE) and not may_change_stock
    )


def _is_unrelated(scope: Scope, some: Measure) -> bool:
    """Some cakes use up eggs, some toys cost money, and some packs hold cards."""
    board, target, noun = scope.board, scope.target, some.kind.head
    is_event = some.frame and not (
        some.is_state or some.frame.neutral or any(m.event == some.event for m in scope.stated)
    )
    is_bought = (
        some.frame.pays
        and target.dimension == "money"
        and any(m.number and m.order < some.order for m in scope.used)
    )
    is_counted_per = any(noun in heads(m.denominators) for m in scope.used) or board.tag(noun, "aspect_noun")
    return (
        not ((is_event and target.is_state) or is_bought or is_counted_per)
        and board.kind(target.kind, some.kind) is Fit.CONTRAST
    )


def _is_what_is_paid_for(scope: Scope, goods: Measure) -> bool:
    """How much was spent follows from the money before and after, however many things it bought."""
    board, target = scope.board, scope.target
    is_only_purchase = {m.event for m in board.pool if m.frame.pays and m != target} == {goods.event}
    is_one_of_several = any(m.kind.head in heads(target.fillers()) for m in board.beside(goods))
    is_asked = target.verb == goods.frame.pays and target in board.pool
    return is_asked and is_only_purchase and not (goods.dimension or is_one_of_several)
