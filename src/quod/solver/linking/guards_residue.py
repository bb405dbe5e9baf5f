"""Checks on what the links left unread: an "each", an "equally", or a clause without numbers."""

from quod.solver.linking.board import Board, Link
from quod.solver.reading.descriptions import Measure, Remark
from quod.solver.reading.dimensions import is_currency
from quod.solver.refusal import Refusal

_READS_EACH = frozenset({"share", "quotient", "left_after_sharing", "left_after_packing"})
_READS_EQUALLY = _READS_EACH | {"greatest_common", "average", "at_most", "enough", "rate_times_count"}
_PERIODS = frozenset({"hour", "day", "week", "month", "year"})


def check_residue(board: Board, links: list[Link], used: list[Measure]) -> None:
    story, target = board.story, board.target
    relations = {link.relation for link in links}
    nouns = {
        thing.head
        for m in (*used, target)
        for thing in (m.kind, m.kind.content, *(per.thing for per in m.per))
        if thing and thing.head
    }
    for remark in story.remarks:
        _check_remark(board, remark, nouns, used)
    if story.adverbs & {"equally", "average"} and not relations & _READS_EQUALLY:
        raise Refusal("unsupported_word", target.clause)
    if relations & _READS_EACH:
        return
    for span, words in story.undivided:
        repeats_a_used_clause = words & _PERIODS and any(span == m.clause for m in used)
        if nouns & words or repeats_a_used_clause:
            raise Refusal("each_unattached", span)


def _check_remark(board: Board, remark: Remark, nouns: set[str], used: list[Measure]) -> None:
    """A clause without numbers is passed over only if it can be seen to change nothing that is tracked."""
    clause = remark.description
    if "negated" in clause.hazards:
        if not (clause.frame and clause.frame.agent) or any(m.per for m in used):
            raise Refusal("negated_event", clause.clause)
        return
    if remark.says_same or _is_thought(board, remark) or _retells_for_the_question(board, remark, used):
        return
    if _is_about(board, remark, nouns):
        raise Refusal("verb_unknown", clause.clause)
    if _is_harmless_action(board, clause):
        return
    if clause.frame is not None:
        raise Refusal("verb_unknown", clause.clause)
    board.assume("changes_nothing", clause.clause)


def _is_about(board: Board, remark: Remark, nouns: set[str]) -> bool:
    names_one = any(noun in nouns or board.ancestors(noun) & nouns for noun in remark.nouns)
    return remark.refers_back or names_one or remark.description.verb == "finish"


def _is_thought(board: Board, remark: Remark) -> bool:
    clause = remark.description
    is_report = bool(board.tag(clause.verb.split(" ")[0], "report_verb")) and not remark.nouns
    return is_report or clause.mood in ("wish", "need")


def _retells_for_the_question(board: Board, remark: Remark, used: list[Measure]) -> bool:
    """As "after buying the tickets" does."""
    repeats_a_verb = remark.description.verb in {m.verb for m in (*used, board.target)}
    only_dates = remark.dates and not _is_journey(board.target)
    return remark.beside_question and (repeats_a_verb or only_dates)


def _is_harmless_action(board: Board, clause: Measure) -> bool:
    """Someone moves where no journey is asked for, or handles other things and pays no money that is."""
    frame = clause.frame
    if frame is None:
        return False
    if frame.moves or frame.id == "travel":
        return not _is_journey(board.target)
    return not (frame.pays and is_currency(board.target.dimension))


def _is_journey(target: Measure) -> bool:
    return target.dimension in ("length", "time") and not target.is_state
