"""Checks on the finished links. Each table of guards is shown every instance of what it is about."""

from itertools import combinations, permutations

from quod.solver.broad.guarding import refuse_faults
from quod.solver.broad.linking.board import PRODUCTS, Board, Link, addends
from quod.solver.broad.linking.guards.addends import TERM_GUARDS, TOTAL_GUARDS
from quod.solver.broad.linking.guards.amounts import AMOUNT_DOUBTS, AMOUNT_GUARDS
from quod.solver.broad.linking.guards.bearing import BEARING_GUARDS, QUESTION_GUARDS
from quod.solver.broad.linking.guards.changes import CHANGE_GUARDS
from quod.solver.broad.linking.guards.division import DIVISION_GUARDS
from quod.solver.broad.linking.guards.overlaps import ADDEND_DOUBTS, ADDEND_GUARDS, RETELLING_GUARDS
from quod.solver.broad.linking.guards.portions import PORTION_GUARDS
from quod.solver.broad.linking.guards.question import ANSWER_GUARDS
from quod.solver.broad.linking.guards.rates import PRODUCT_DOUBTS, PRODUCT_GUARDS, PRODUCT_PAIR_GUARDS
from quod.solver.broad.linking.guards.remarks import REMARK_DOUBTS, REMARK_GUARDS, remarks_among_amounts
from quod.solver.broad.linking.guards.wording import UNREAD
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Hazard
from quod.solver.refusal import Refusal


def check(work: Work) -> None:
    board, links, question = work.board, work.links, work.target.clause
    for total in work.totals:
        _check_total(board, total)
    products = [link for link in links if link.relation in PRODUCTS]
    for link in products:
        rate, count = link.one("rate"), link.one("count")
        refuse_faults(PRODUCT_GUARDS, count.span, board, rate, count)
        board.doubt(PRODUCT_DOUBTS, count.clause, board, rate, count)
    for one, other in combinations(products, 2):
        refuse_faults(PRODUCT_PAIR_GUARDS, other.one("count").span, products, one, other)
    for measure in work.used:
        refuse_faults(AMOUNT_GUARDS, measure.clause, work, measure)
        board.doubt(AMOUNT_DOUBTS, measure.clause, work, measure)
        if measure.portion and measure.parent:
            refuse_faults(PORTION_GUARDS, measure.span, work, measure, measure.parent)
    for event in work.changes:
        refuse_faults(CHANGE_GUARDS, event.clause, work, event)
    for measure in work.figures:
        refuse_faults(BEARING_GUARDS, measure.clause, work, measure)
    refuse_faults(ANSWER_GUARDS, question, work)
    refuse_faults(QUESTION_GUARDS, question, work)
    for remark in remarks_among_amounts(work):
        refuse_faults(REMARK_GUARDS, remark.description.clause, work, remark)
        board.doubt(REMARK_DOUBTS, remark.description.clause, work, remark)
    for code, find_unread in UNREAD:
        for span in find_unread(work):
            raise Refusal(code, span)
    for link in (link for link in links if link.relation in DIVISION_GUARDS):
        result, divisor = link.one("result"), link.one("count" if "count" in link.roles else "rate")
        refuse_faults(
            DIVISION_GUARDS[link.relation], result.clause, board, result, link.one("total"), divisor
        )


def _check_total(board: Board, total: Measure) -> None:
    signed = list(addends(board, total))
    terms = [term for _, term in signed]
    for term in terms:
        refuse_faults(TERM_GUARDS, term.span, board, term, terms)
    refuse_faults(TOTAL_GUARDS, terms[-1].span, board, total, terms)
    for (sign, one), (other_sign, other) in combinations(signed, 2):
        if sign == other_sign:
            refuse_faults(ADDEND_GUARDS, other.span, board, one, other)
            board.doubt(ADDEND_DOUBTS, other.span, board, one, other)
    for one, other in permutations(terms, 2):
        if board.constraints or one.comparison or one.portion or other.sources:
            refuse_faults(RETELLING_GUARDS, one.span, board, one, other)


def check_hazards(links: list[Link]) -> None:
    """A bound, an alternative or a guess is no amount to compute with."""
    for measure in (m for link in links for m in link.measures()):
        is_negative = measure.number is not None and measure.number.value < 0
        for hazard in sorted(measure.hazards - {Hazard.NEGATED}) + [Hazard.NEGATIVE] * is_negative:
            raise Refusal(f"hazard_{hazard}", measure.span)
