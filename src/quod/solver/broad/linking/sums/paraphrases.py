"""The question has its own verb for what the text says with another."""

from itertools import combinations

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.products import available
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, heads
from quod.solver.broad.reading.marks import Mark

_NO_PLAIN_AMOUNT = (Mark.LEFT, Mark.MORE, Mark.LESS, Mark.START, Mark.BEFORE, Mark.AVERAGE)
_AKIN_FRAMES = ({"make", "cook"}, {"give", "share"}, {"give", "spend"})
_ONE_DEED = ("put", "make", "cook", "gather", "earn")  # frames whose verbs differ only in manner


def paraphrased(board: Board, want: Measure, unclear: list[Measure]) -> list[Measure]:
    """All the measures whose fit is unclear, if only the verb is in doubt and it can stand for theirs."""
    if want != board.target or want in board.pool or want.has(Mark.LEFT) or want.verb in WORDS.saving:
        return []
    # No one verb stands for both "found" and "lost".
    if len({m.frame.agent for m in unclear}) > 1 or not all(
        _may_be_reworded(board, want, m) for m in unclear
    ):
        return []
    states = [m for m in unclear if m.is_state and not m.is_product]
    if states and (
        want.is_loss or not all(board.differ(a.without("time"), b) for a, b in combinations(unclear, 2))
    ):
        return []  # what someone has is not what was given up, and two states may be of one stock
    if all(_stands_for(board, want, m) for m in unclear):
        return unclear
    if (
        (not want.frame and board.is_new(want.verb))
        or (want.frame.moves and want.role == "subject")
        or want.verb in WORDS.contest_verbs
    ):
        return []
    board.assume("same_activity", want.clause)
    return unclear


def only_product(board: Board) -> Measure | None:
    """The one product that takes in every amount: the milk that the cows give is what the farmer gets."""
    target = board.target
    if (
        target.comparison
        or target.hazards
        or target.has(*_NO_PLAIN_AMOUNT)
        or any(m.hazards or not m.is_told for m in board.amounts)
    ):
        return None
    alike = (
        m
        for m in available(board)
        if m.sources and m.denominators == target.denominators and board.is_like(target, m)
    )
    found = [m for m in alike if {*board.amounts} <= {*board.rests_on(m)}]
    if len(found) != 1 or any(map(board.is_new, heads(target.agents - {EVERYONE}))):
        return None
    (product,) = found
    is_another_s = (
        all(map(board.is_someone, target.agents | product.agents))
        and board.agent(target, product) is Fit.CONTRAST
    )
    if target.verb in WORDS.takings_verbs and product.is_loss:  # what others pay or give, or what she eats
        is_meant = board.overlap(target.agents, product.agents) == (product.frame.id == "consume")
    else:
        is_meant = target.frame.agent * product.frame.agent >= 0 and _may_be_one_deed(board, target, product)
    if is_another_s or not is_meant or board.slots(target, product) is not Fit.MATCH:
        return None
    board.assume("same_activity", target.clause)
    return product


def _may_be_reworded(board: Board, want: Measure, have: Measure) -> bool:
    if min(board.quantity(want, have), board.agent(want, have), board.slots(want, have)) is not Fit.MATCH:
        return False
    if have.portion or have.has(Mark.LEFT, Mark.NOW, Mark.START, Mark.AFTER, Mark.VAGUE):
        return False
    if not have.is_product and (
        want.dimension == "money" or have.has(Mark.TOTAL) or {want.verb, have.verb} & WORDS.goal_verbs
    ):
        return False
    return _may_be_one_deed(board, want, have)


def _may_be_one_deed(board: Board, want: Measure, have: Measure) -> bool:
    # What someone has or bought does not tell what they need, or how much of it they have worked through.
    is_untold = board.is_new(want.verb) and not (want.mood or want.slots)
    if is_untold and (
        (want.verb, have.verb) == ("need", "buy")
        or (want.frame.finishes and have.verb == "have" and have.tense != want.tense)
    ):
        return False
    is_of_its_own = not (
        {want.verb, have.verb} & {*want.frame.general, *have.frame.general, *WORDS.bare_verbs}
    )
    if is_untold and is_of_its_own and want.frame.neutral and want.frame is have.frame:
        return False  # sleeping is not working, nor walking running
    is_done_by_them = want.role == "subject" and not (want.is_state or want.has(Mark.PASSIVE))
    is_parted_with = have.verb == "have" and want.frame.id in ("sell", "lose")
    is_other_work = is_of_its_own and {want.frame.id, have.frame.id} == {"finish", "make"}
    if is_untold and (is_parted_with or is_other_work or (is_done_by_them and have.verb == "have")):
        return False  # nothing says that all were sold or scored, and reading is not writing
    # Eating is not selling, nor buying making, though each pair changes a stock in the same way.
    frames = {want.frame.id, have.frame.id}
    are_specific = want.frame.agent and have.frame.agent and not {want.verb, have.verb} & WORDS.any_means
    return not are_specific or len(frames) == 1 or "put" in frames or frames in _AKIN_FRAMES


def _stands_for(board: Board, want: Measure, have: Measure) -> bool:
    """The story's verb says so little, or so nearly the same, that the question's can stand for it."""
    is_bare_rate = have.is_product and have.verb in WORDS.bare_verbs
    if is_bare_rate and board.said_before(want.verb, min(leaf.span for leaf in have.leaves)):
        return True  # "Ana is packing toys", and then a rate for it
    if not want.frame or want.verb in WORDS.fetching:
        return False
    if have.verb == "have" and want.verb in WORDS.getting and want.tense == "present":
        return True  # "has got"
    if want.verb == "travel" and have.dimension == "length":
        return not have.is_loss or have.verb in WORDS.moving
    # What each holds is what is bought or made, but need not be lost.
    if is_bare_rate and have.verb == "have":
        return want.is_gain or want.frame.finishes or want.frame.adds
    if is_bare_rate:
        return not want.frame.moves
    is_vaguer = want.verb in WORDS.any_means or have.verb in WORDS.getting or have.frame.id in _ONE_DEED
    return have.frame.agent * want.frame.agent > 0 and is_vaguer
