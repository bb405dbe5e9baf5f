"""Checks on the finished links, by the faults that they stop. Each looks only at what the answer rests on."""

from quod.solver.broad.linking.board import PRODUCTS, Board, Link, addends, totals
from quod.solver.broad.linking.guards.accounts import check_accounts
from quod.solver.broad.linking.guards.addends import CORE_ROLES, check_addends
from quod.solver.broad.linking.guards.rates import check_rates
from quod.solver.broad.linking.guards.residue import check_residue
from quod.solver.broad.linking.guards.sense import check_sense
from quod.solver.broad.linking.guards.wording import check_wording
from quod.solver.broad.linking.matching.kinds import DOUBT, Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_ROLES_OF_NO_COUNT = ("by", "from", "about", "as", "without")
_PLANNED_ROLES = (*CORE_ROLES, "for", "at")
_OPEN_MARKS = frozenset({Mark.GREATEST, Mark.SMALLEST, Mark.PURPOSE})


def check(board: Board, answer: Measure, links: list[Link], used: list[Measure]) -> None:
    """The order matters: the first fault found is the reason given."""
    for total in totals(links):
        check_addends(board, total)
    for link in links:
        if link.relation in PRODUCTS:
            _check_product(board, link)
    _check_everyone_is_counted(board, answer)
    if DOUBT in board.assumed:
        raise Refusal("unclear_match", board.assumed[DOUBT])
    _check_moods(board, used)
    _check_window(board, links)
    _check_series(board, links)
    if Mark.AS_STATED not in answer.marks and all(map(_only_restates, links)):
        raise Refusal("nothing_to_derive", answer.span)
    _check_rests(board, used)
    check_residue(board, links, used)
    check_sense(board, links, used)
    check_rates(board, links, used)
    check_accounts(board, answer, links, used)
    check_wording(board, links, used)


def _only_restates(link: Link) -> bool:
    if link.relation in PRODUCTS:
        return {Mark.SIZED, Mark.SINGLE} <= link.one("count").marks
    return link.relation in ("same", "balance")


def _check_product(board: Board, link: Link) -> None:
    """A rate meets a count that the text gives for it, not just any number with the same noun."""
    rate, count = link.one("rate"), link.one("count")
    if _repeats_a_noun(link.one("result").leaves):
        raise Refusal("unclear_match", count.span)
    for leaf in count.leaves:
        is_bound = any(per.over == leaf for m in rate.leaves for per in m.per)
        if leaf.role in _ROLES_OF_NO_COUNT and not is_bound and not leaf.unit:
            raise Refusal("unclear_match", leaf.span)
        if Hazard.NEGATED in leaf.hazards:
            raise Refusal("negated_event", leaf.clause)
        is_size_beside_question = {
            Mark.SIZED,
            Mark.QUESTION,
        } <= leaf.marks and leaf.event != board.target.event
        if leaf.unit and (is_size_beside_question and (not is_bound)):
            raise Refusal("unclear_match", leaf.span)


def _repeats_a_noun(factors: frozenset[Measure]) -> bool:
    counted = [m.kind.head for m in factors if not m.per and m.kind.head and m.number]
    denominators = [per.thing.head for m in factors for per in m.per]
    axes = {(m.kind.head, per.thing.head) for m in factors for per in m.per}
    is_circular = any((per, kind) in axes for kind, per in axes if kind != per)
    return is_circular or any(len(set(nouns)) < len(nouns) for nouns in (counted, denominators))


def _check_everyone_is_counted(board: Board, answer: Measure) -> None:
    """A total for several holders must not leave out one whose amount served only as a reference."""
    target = board.target
    counted = [term for _, term in addends(board, answer)]
    if target.comparison or target in board.pool or not _asks_about_several(board, len(counted)):
        return
    inside = {leaf for term in counted for leaf in (term, *term.leaves)}
    for term in counted:
        link = board.definitions.get(term)
        reference = link.roles.get("reference") if link else None
        if not isinstance(reference, Measure) or reference in inside or Mark.RATIO in term.marks:
            continue
        is_stated = not reference.sources and reference in board.pool
        if is_stated and not board.differ_in_circumstance(target, reference):
            raise Refusal("unclear_match", reference.span)
    for member in target.kind.members:
        if not any(board.kind(member, term.kind) is Fit.MATCH for term in counted):
            raise Refusal("unclear_match", target.span)


def _asks_about_several(board: Board, terms: int) -> bool:
    target = board.target
    if EVERYONE in target.agents or any(agent.plural for agent in target.agents) or target.kind.members:
        return True
    is_class = target.kind.head in board.lexicon.hypernyms and not target.kind.mods
    if target.agents:
        return is_class and terms > 1
    return is_class or Mark.TOTAL in target.marks


def _check_moods(board: Board, used: list[Measure]) -> None:
    """What did not happen, or is only planned, settles nothing about what did."""
    target = board.target
    for measure in used:
        has_value = measure.is_told
        if measure.sources or measure == target or not has_value:
            continue
        if Hazard.NEGATED in measure.hazards - target.hazards and not _is_sorted_out(measure, used):
            raise Refusal("negated_event", measure.clause)
        if _is_plan(measure, target) and not _admits_plans(target):
            raise Refusal("planned_event", measure.clause)


def _is_sorted_out(measure: Measure, used: list[Measure]) -> bool:
    """In "half of them did not come", the negation names a part."""
    if measure.portion is None:
        return False
    return measure.role == "subject" or any(Mark.REST in m.marks and m.verb == measure.verb for m in used)


def _is_plan(measure: Measure, target: Measure) -> bool:
    is_standing_rate = bool(measure.per) and measure.tense == "present" and target.is_state
    is_price = measure.verb == "cost" and Mark.CHANGE in target.marks
    return not is_price and measure.mood == "wish" and measure.role in _PLANNED_ROLES and not is_standing_rate


def _admits_plans(target: Measure) -> bool:
    is_unrealised = bool(target.mood) or target.tense == "future"
    return is_unrealised or target.verb in WORDS.open_verbs or bool(target.marks & _OPEN_MARKS)


def _check_window(board: Board, links: list[Link]) -> None:
    """The question's "in 3 weeks" is no part of a total, and it holds for every event that is compared."""
    in_question = [m for m in board.pool if m.event == board.target.event]
    windows = {m for m in in_question if m.dimension in TIME_DIMENSIONS and m.number and not m.per}
    for link in links:
        if link.relation in ("sum", "difference"):
            terms = [term for side in link.measures()[1:] for _, term in addends(board, side)]
            covered = [bool(term.leaves & windows) for term in terms if not term.is_state or term.sources]
            is_lopsided = link.relation == "difference" and any(covered) and not all(covered)
            if windows & set(terms) or is_lopsided:
                raise Refusal("unclear_match", board.target.clause)


def _check_series(board: Board, links: list[Link]) -> None:
    """Of a series of like events that are compared with each other, a total may not take only the last."""
    if board.target.slots.keys() - {"from", "until"} or board.target.comparison:
        return
    compared = [link for link in links if "reference" in link.roles]
    counted = {m for link in links if link not in compared for m in link.measures()[1:]}
    constrained = {m for link in board.constraints for m in link.measures()}
    for link in compared:
        later, earlier = link.one("result"), link.one("reference")
        is_same_kind = later.kind in (earlier.kind, earlier.kind.content)
        are_alike = is_same_kind and (earlier.verb, earlier.agents) == (later.verb, later.agents)
        is_series = are_alike and not later.is_state and earlier in board.pool
        is_counted = later in counted or "until" in board.target.slots
        if is_series and is_counted and earlier not in counted | constrained:
            raise Refusal("unclear_match", earlier.span)


def _check_rests(board: Board, used: list[Measure]) -> None:
    """Before "the rest", "another 15" may be of the same whole."""
    stated = [m for m in board.pool if m in used]
    extras = [m for m in stated if Mark.EXTRA in m.marks and m.is_state]
    for rest in (m for m in stated if Mark.REST in m.marks):
        if any(m.order <= rest.order and m.kind.head == rest.kind.head for m in extras):
            raise Refusal("base_unclear", rest.span)


def check_hazards(links: list[Link]) -> None:
    """A bound, an alternative or a guess is no amount to compute with."""
    for measure in (m for link in links for m in link.measures()):
        is_negative = measure.number is not None and measure.number.value < 0
        for hazard in sorted(measure.hazards - {Hazard.NEGATED}) + [Hazard.NEGATIVE] * is_negative:
            raise Refusal(f"hazard_{hazard}", measure.span)
