"""The question has its own verb for what the text says with another."""

from itertools import combinations

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark

_AKIN_FRAMES = ({"make", "cook"}, {"give", "share"}, {"give", "spend"})
_ONE_DEED = ("put", "make", "cook", "gather", "earn")  # frames whose verbs differ only in manner
_NOT_PLAIN_MARKS = frozenset({Mark.LEFT, Mark.NOW, Mark.START, Mark.AFTER, Mark.VAGUE})


def paraphrased(board: Board, want: Measure, unclear: list[Measure]) -> list[Measure]:
    """All the measures whose fit is unclear, if only the verb is in doubt and it can stand for theirs."""
    if not all(_fits_but_for_verb(board, want, m) for m in unclear) or _pull_apart(unclear):
        return []
    if want != board.target or want in board.pool or Mark.LEFT in want.marks:
        return []
    if not all(_is_plain_amount(m, want) for m in unclear):
        return []
    is_product = all(any(leaf.per for leaf in m.leaves) for m in unclear)
    if not is_product and (_involves_goal(want, unclear) or _has_doubtful_state(board, want, unclear)):
        return []
    is_one_product = is_product and len(unclear) == 1
    if want.dimension == "money" and (not is_one_product):
        return []
    if want.verb in WORDS.saving or any(
        _is_another_deed(want, m) or _is_untold(board, want, m) for m in unclear
    ):
        return []
    if all(_stands_for(want, m) or _is_announced(board, want, m) for m in unclear):
        return unclear
    asks_for_outcome = (want.frame.moves and want.role == "subject") or want.verb in WORDS.contest_verbs
    if (
        not want.frame
        or want.verb in WORDS.fetching
        or (asks_for_outcome and not any(m.frame.moves for m in unclear))
    ):
        return []
    board.assume("same_activity", want.clause)
    return unclear


def _fits_but_for_verb(board: Board, want: Measure, have: Measure) -> bool:
    return min(board.quantity(want, have), board.agent(want, have), board.slots(want, have)) is Fit.MATCH


def _pull_apart(measures: list[Measure]) -> bool:
    """No one verb stands for both "found" and "lost"."""
    signs = {m.frame.agent for m in measures}
    return len({m.verb for m in measures}) > 1 and len(signs) > 1


def _is_plain_amount(measure: Measure, want: Measure) -> bool:
    is_in_question = measure.event == want.event and not measure.sources
    return not (measure.portion or is_in_question or measure.marks & _NOT_PLAIN_MARKS)


def _involves_goal(want: Measure, unclear: list[Measure]) -> bool:
    return want.verb in WORDS.pricing_questions or any(
        Mark.TOTAL in m.marks or m.verb in WORDS.goal_verbs for m in unclear
    )


def _has_doubtful_state(board: Board, want: Measure, unclear: list[Measure]) -> bool:
    """What someone has is not what was given up, and two states may be of one stock."""
    if not any(m.is_state for m in unclear):
        return False
    asks_for_loss = want.frame.agent < 0
    if asks_for_loss or len({m.slots.get("time") for m in unclear}) > 1:
        return True
    return not all(board.differ(a, b) or Mark.EXTRA in b.marks for a, b in combinations(unclear, 2))


def _is_another_deed(want: Measure, have: Measure) -> bool:
    """Eating is not selling, nor buying making, though each pair changes a stock in the same way."""
    if not (want.frame.agent and have.frame.agent) or want.frame is have.frame:
        return False
    are_specific = not {want.verb, have.verb} & WORDS.any_means and "put" not in (
        want.frame.id,
        have.frame.id,
    )
    return are_specific and {want.frame.id, have.frame.id} not in _AKIN_FRAMES


def _stands_for(want: Measure, have: Measure) -> bool:
    """The story's verb says so little, or so nearly the same, that the question's can stand for it."""
    if not want.frame or (want.verb in WORDS.fetching and have.verb != "take"):
        return False
    if want.verb == "travel" and have.dimension == "length":
        return have.frame.agent >= 0
    if not have.frame or have.verb in WORDS.saving:
        return False
    is_rate = any(leaf.per for leaf in have.leaves)
    if have.verb == "have":  # what each holds is what is bought or made, but need not be what is lost
        if want.verb in WORDS.getting and want.tense == "present":  # "has got"
            return True
        return is_rate and (want.frame.agent > 0 or want.frame.finishes or want.frame.adds)
    if have.verb in WORDS.bare_verbs and is_rate:
        return not want.frame.moves and want.frame.id != "add"
    if have.verb in (*have.frame.general, "take"):
        return have.frame.id == want.frame.id or (want.frame.agent > 0 and have.verb in WORDS.getting)
    return have.frame.agent * want.frame.agent > 0 and (
        want.verb in WORDS.any_means or have.frame.id in _ONE_DEED
    )


def _is_announced(board: Board, want: Measure, have: Measure) -> bool:
    """The story opens with the question's verb, as in "Ana is packing toys", and then gives a rate for it."""
    first = min(leaf.span for leaf in have.leaves)
    is_bare_rate = any(leaf.per for leaf in have.leaves) and have.verb in WORDS.bare_verbs
    return is_bare_rate and board.said_before(want.verb, first)


def _is_untold(board: Board, want: Measure, have: Measure) -> bool:
    """What someone has or bought does not tell what they need, or how much of it they have worked through."""
    if not want.frame or want.mood or want.slots or board.said_before(want.verb, want.clause):
        return False
    if want.verb == "need":
        return have.verb == "buy" and have.tense == "past"
    return want.frame.finishes and have.verb == "have" and have.tense == "present" != want.tense
