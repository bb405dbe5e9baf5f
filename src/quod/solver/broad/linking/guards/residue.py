"""Checks on what the links left unread: an "each", an "equally", or a clause without numbers."""

from quod.solver.broad.linking.board import Board, Link
from quod.solver.broad.linking.guards.remarks import check_remarks
from quod.solver.broad.linking.guards.rosters import check_rosters
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.refusal import Refusal

_READS_EACH = frozenset({"share", "quotient", "left_after_sharing", "left_after_packing"})
_READS_EQUALLY = _READS_EACH | {"greatest_common", "average", "at_most", "enough", "rate_times_count"}


def check_residue(board: Board, links: list[Link], used: list[Measure]) -> None:
    story, target = board.story, board.target
    relations = {link.relation for link in links}
    nouns = {
        thing.head
        for m in (*used, target)
        for thing in (m.kind, m.kind.content, *(per.thing for per in m.per))
        if thing and thing.head
    }
    check_remarks(board, nouns, used)
    check_rosters(board, [m for link in links if link.relation == "sum" for m in link.measures()])
    if story.adverbs & {"equally", "average"} and not relations & _READS_EQUALLY:
        raise Refusal("unsupported_word", target.clause)
    if relations & _READS_EACH:
        return
    for span, words in story.undivided:
        repeats_a_used_clause = words & WORDS.residue_periods and any(span == m.clause for m in used)
        if nouns & words or repeats_a_used_clause:
            raise Refusal("each_unattached", span)
