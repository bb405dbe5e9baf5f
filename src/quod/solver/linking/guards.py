"""Checks on the finished links, by the faults that they stop. Each looks only at what the answer rests on."""

from collections.abc import Iterator
from itertools import combinations

from quod.solver.linking.board import Board, Link
from quod.solver.linking.matching import DOUBT, Fit
from quod.solver.reading.descriptions import EVERYONE, Measure, Remark
from quod.solver.reading.dimensions import is_currency
from quod.solver.refusal import Refusal

_STEPS = {"gain": 1, "transfer_in": 1, "increase": 1, "loss": -1, "transfer_out": -1, "decrease": -1}
_TRANSPARENT = {"to_smaller_unit": "amount", "to_larger_unit": "amount", "balance": "other"}
_PRODUCTS = ("rate_times_count", "price_times_count", "recurrence")
_CORE = ("object", "subject", "whole")


def check(board: Board, answer: Measure, links: list[Link], used: list[Measure]) -> None:
    for link in links:
        if link.relation == "sum" or link.relation in _STEPS:
            _check_addends(board, list(addends(board, link.measures()[0])))
        if link.relation in _PRODUCTS:
            counted = [
                leaf.kind.head
                for leaf in link.measures()[0].leaves
                if not leaf.per and leaf.kind.head and leaf.number
            ]
            if len(set(counted)) < len(counted) or len(
                {p.thing.head for leaf in link.measures()[0].leaves for p in leaf.per}
            ) < sum(len(leaf.per) for leaf in link.measures()[0].leaves):
                raise Refusal("unclear_match", link.one("count").span)
            _check_count(board, link.one("rate"), link.one("count"))
    _check_everyone_is_counted(board, answer, used)
    if DOUBT in board.assumed:
        raise Refusal("unclear_match", board.assumed[DOUBT])
    _check_moods(board, used)
    _check_window(board, links)
    _check_series(board, answer, links)
    if "as_stated" not in answer.marks and all(
        link.relation in ("same", "balance")
        or (
            link.relation in _PRODUCTS
            and "sized" in link.one("count").marks
            and "single" in link.one("count").marks
        )
        for link in links
    ):
        raise Refusal("nothing_to_derive", answer.span)
    _check_residue(board, links, used)


def addends(board: Board, measure: Measure, sign: int = 1) -> Iterator[tuple[int, Measure]]:
    """What a measure is the signed sum of, seen through conversions."""
    link = board.definitions.get(measure) if measure not in board.pool else None
    if link is None or measure.comparison or measure.portion:
        yield sign, measure
    elif link.relation == "sum":
        for part in link.measures()[1:]:
            yield from addends(board, part, sign)
    elif link.relation in _STEPS:
        yield from addends(board, link.one("before"), sign)
        yield from addends(board, link.one("change"), sign * _STEPS[link.relation])
    elif link.relation in _TRANSPARENT:
        yield from addends(board, link.one(_TRANSPARENT[link.relation]), sign)
    else:
        yield sign, measure


def _factors(board: Board, measure: Measure) -> tuple[list[Measure], list[Measure]]:
    """The counts and the rates of a product."""
    link = board.definitions.get(measure)
    if link is None or link.relation not in _PRODUCTS:
        return [], []
    return [m for m in measure.leaves if not m.per and m.kind.head], [m for m in measure.leaves if m.per]


def _check_moods(board: Board, used: list[Measure]) -> None:
    """What did not happen, or is only planned, settles nothing about what did."""
    target = board.target
    is_open = (
        bool(target.mood)
        or target.tense == "future"
        or target.verb in ("need", "want", "cost")
        or bool(target.marks & {"greatest", "smallest", "purpose"})
    )
    for measure in used:
        if (
            measure.sources
            or measure is target
            or not (measure.number or measure.comparison or measure.portion)
        ):
            continue
        is_sorted_out = measure.portion is not None and (
            measure.role == "subject" or any("rest" in m.marks and m.verb == measure.verb for m in used)
        )
        if "negated" in measure.hazards and not is_sorted_out and "negated" not in target.hazards:
            raise Refusal("negated_event", measure.clause)
        if (
            measure.mood == "wish"
            and not is_open
            and not (measure.per and measure.tense == "present" and target.is_state)
            and measure.role in (*_CORE, "for", "at")
        ):
            raise Refusal("planned_event", measure.clause)


def _check_series(board: Board, answer: Measure, links: list[Link]) -> None:
    """Of a series of like events that are compared with each other, a total may not take only the last."""
    compared = [link for link in links if "reference" in link.roles]
    counted = {m for link in links if link not in compared for m in link.measures()[1:]}
    for link in compared:
        later, earlier = link.one("result"), link.one("reference")
        is_series = (
            (earlier.verb, earlier.agents, earlier.kind) == (later.verb, later.agents, later.kind)
            and not later.is_state
            and earlier in board.pool
        )
        if (
            is_series
            and later in counted
            and earlier not in counted
            and not board.target.slots
            and not board.target.comparison
            and not any(earlier in c.measures() for c in board.constraints)
        ):
            raise Refusal("unclear_match", earlier.span)


def _check_window(board: Board, links: list[Link]) -> None:
    """ "in 3 weeks", in the question, is no part of a total, and it holds for every event that is compared."""
    windows = {
        m
        for m in board.pool
        if m.event == board.target.event and m.dimension in ("time", "calendar") and m.number and not m.per
    }
    for link in links:
        if link.relation in ("sum", "difference"):
            terms = [term for side in link.measures()[1:] for _, term in addends(board, side)]
            covered = [bool(term.leaves & windows) for term in terms if not term.is_state or term.sources]
            if windows & set(terms) or (link.relation == "difference" and any(covered) and not all(covered)):
                raise Refusal("unclear_match", board.target.clause)


def _check_count(board: Board, rate: Measure, count: Measure) -> None:
    """A rate meets a count that the text gives for it, not just any number with the same noun."""
    if rate.dimension == "time" and any(
        "together" in board.story.mentioned and "total" in leaf.marks and "question" not in leaf.marks
        for leaf in count.leaves
    ):
        raise Refusal("unclear_match", count.clause)  # things done together do not take turns
    for leaf in count.leaves:
        is_bound = any(per.over is leaf for m in rate.leaves for per in m.per)
        if leaf.role in ("by", "from", "about", "as", "near", "without") and not is_bound and not leaf.unit:
            raise Refusal("unclear_match", leaf.span)
        if "negated" in leaf.hazards:
            raise Refusal("negated_event", leaf.clause)
        if (
            leaf.unit
            and not leaf.per
            and any(
                m.event == leaf.event
                and m is not leaf
                and m.dimension == leaf.dimension
                and not m.per
                and m.verb != leaf.verb
                for m in board.pool
            )
        ):
            raise Refusal(
                "unclear_match", leaf.span
            )  # "5 miles of cable for 1 mile of street" is a rate itself
        if (
            leaf.unit
            and "sized" in leaf.marks
            and not is_bound
            and "question" in leaf.marks
            and leaf.event != board.target.event
        ):
            raise Refusal("unclear_match", leaf.span)


def _check_addends(board: Board, terms: list[tuple[int, Measure]]) -> None:
    for _, term in terms:
        if (
            "single" in term.marks
            and not term.unit
            and "listed" not in term.marks
            and ("with" in term.slots or any(m.event == term.event and m.role == "with" for m in board.pool))
        ):
            raise Refusal("unclear_match", term.span)  # "a jar with 30 sweets" is no item beside them
        is_beside = term.role not in _CORE and not term.sources and not term.goods
        if (
            "sized" in term.marks
            and term.role == "object"
            and any(m.per and m.event == term.event for m in board.pool)
            and len(terms) > 1
            and not term.sources
        ):
            raise Refusal("unclear_match", term.span)
        if (
            is_beside
            and not (term.dimension in ("time", "calendar") and term.role in ("for", "during"))
            and not (is_currency(term.dimension) and term.role in ("for", "at", "with"))
            and term.role not in ("with", "by")
        ):
            raise Refusal("unclear_match", term.span)
    if len({term.aspect for _, term in terms} - {"", "size", "distance", "number"}) > 1:
        raise Refusal("unclear_match", terms[-1][1].span)
    periodic = [
        m
        for _, term in terms
        for m in term.sources
        if any(per.unit and per.unit.dimension in ("time", "calendar") for per in m.per)
    ]
    for _, term in terms:  # "Every year he buys 2, but one dies"
        if (
            not term.sources
            and not term.is_state
            and any(
                board.story.sentence_of(m.span) == board.story.sentence_of(term.span) and m.span < term.span
                for m in periodic
            )
            and "question" not in term.marks
        ):
            raise Refusal("each_unattached", term.span)
    for (sign, one), (other_sign, other) in combinations(terms, 2):
        if (one is other and sign == other_sign) or (one.sources and one.sources == other.sources):
            raise Refusal("parts_may_overlap", other.span)
        if sign == other_sign and "rest" in one.marks | other.marks and "extra" in one.marks | other.marks:
            raise Refusal("parts_may_overlap", other.span)
        if sign != other_sign and ("rest" in one.marks or ("rest" in other.marks and other.is_state)):
            raise Refusal("order_unclear", other.span)
        if sign == other_sign and not one.goods:
            _check_apart(board, one, other)


def _check_apart(board: Board, one: Measure, other: Measure) -> None:
    (counts, rates), (other_counts, other_rates) = _factors(board, one), _factors(board, other)
    for a in counts or [one]:
        for b in other_counts or [other]:
            if a.wholes & b.leaves or b.wholes & a.leaves:
                raise Refusal("parts_may_overlap", other.span)
            if (
                "more" in b.marks
                and "elliptical" in b.marks
                and a.verb == b.verb
                and a.agents == b.agents
                and a.slots.get("time") != b.slots.get("time")
                and "time" in a.slots
            ):
                board.assume("more_adds", b.span)
    if bool(counts) != bool(other_counts):
        plain, product = (other, one) if counts else (one, other)
        if not _stands_beside(board, plain, product):
            raise Refusal("parts_may_overlap", plain.span)
    if not counts or not other_counts:
        return
    if (
        {m.kind.head for m in (*counts, *rates)} != {m.kind.head for m in (*other_counts, *other_rates)}
        and set(rates) & set(other_rates)
        and not set(counts) & set(other_counts)
        and any("single" in m.marks and not m.unit for m in (*counts, *other_counts))
    ):
        raise Refusal("parts_may_overlap", other.span)
    if set(counts) == set(other_counts):
        own, others = set(rates) - set(other_rates), set(other_rates) - set(rates)
        if not any(board.differ(a, b) or "listed" in a.marks & b.marks for a in own for b in others):
            raise Refusal("parts_may_overlap", other.span)
    for a in set(counts) - set(other_counts):
        for b in set(other_counts) - set(counts):
            earlier, later = sorted((a, b), key=lambda m: (m.order, m.span))
            is_same_kind = Fit.MATCH in (board.kind(a.kind, b.kind), board.kind(b.kind, a.kind))
            is_same_way = a.verb == b.verb or (
                a.frame is not None
                and b.frame is not None
                and a.frame.agent * b.frame.agent >= 0
                and "extra" in later.marks
            )
            is_same_way = (
                is_same_way
                or a.unit is not None
                or (a.frame is not None and b.frame is not None and a.frame.agent == b.frame.agent)
            )
            is_gain = later.frame is not None and (
                later.frame.agent + later.frame.moves > 0 or "to" in later.slots
            )
            if (
                is_same_kind
                and not (is_same_way and board.disjoint(earlier, later))
                and not (earlier.is_state and is_gain)
            ):
                raise Refusal("parts_may_overlap", later.span)


def _stands_beside(board: Board, plain: Measure, product: Measure) -> bool:
    """Whether a stated amount is more of the same, and not a total or a rate that was misread."""
    if ("total" in plain.marks and not plain.is_state) or plain.role == "whole":
        return False
    rates = [m for m in product.leaves if m.per]
    is_like_a_rate = any(
        (m.kind.head == plain.kind.head or m.dimension == plain.dimension != "")
        and (m.verb == plain.verb or (m.frame and plain.frame and m.frame.agent * plain.frame.agent > 0))
        and not m.is_state
        for m in rates
    )
    is_own_price = "price" in plain.marks or (
        plain.verb == "spend" and "at" in plain.slots and not any(per.unit for m in rates for per in m.per)
    )
    if (
        is_like_a_rate
        and plain is not board.target
        and not is_own_price
        and not plain.sources
        and not plain.marks & {"extra", "already"}
    ):
        return False  # "Ana earns $11 an hour and Bo $14"
    if (
        any("supposed" in plain.marks and plain.verb == "cost" and not m.per for m in [plain])
        and any(t.content or t.mods for t in plain.agents)
        and product.verb != "cost"
    ):
        return False
    if plain.marks & {"extra", "already", "start", "also"} or plain.comparison or plain.sources:
        return True
    if plain.verb == "cost" or "price" in plain.marks:
        return not board.overlap(
            plain.agents | plain.slots.get("at", frozenset()), product.within
        ) and not any(thing.head in t.mods for t in plain.agents for thing in product.within)
    if plain.is_state != product.is_state:
        return True
    if "listed" in plain.marks and any(m.event == plain.event and m.per for m in product.leaves):
        return False
    return (
        board.differ(plain, product)
        or plain.verb != product.verb
        or any("listed" in m.marks and m.event == plain.event for m in product.leaves)
    )


def _check_everyone_is_counted(board: Board, answer: Measure, used: list[Measure]) -> None:
    """A total for several holders must not leave out one whose amount served only as a reference."""
    target = board.target
    is_several = (
        EVERYONE in target.agents
        or any(agent.plural for agent in target.agents)
        or bool(target.kind.members)
        or (target.kind.head in board.catalog.hypernyms and not target.kind.mods)
    )
    if (
        target.comparison
        or target in board.pool
        or (
            len(list(addends(board, answer))) < 2
            and target.agents
            and EVERYONE not in target.agents
            and not any(a.plural for a in target.agents)
            and not target.kind.members
        )
        or not (is_several or ("total" in target.marks and not target.agents))
    ):
        return
    counted = [term for _, term in addends(board, answer)]
    inside = {leaf for term in counted for leaf in (term, *term.leaves)}
    for term in counted:
        link = board.definitions.get(term)
        reference = link.roles.get("reference") if link else None
        if (
            isinstance(reference, Measure)
            and not reference.sources
            and reference not in inside
            and reference in board.pool
            and not board.differ_in_circumstance(target, reference)
        ):
            raise Refusal("unclear_match", reference.span)
    if not all(
        any(board.kind(member, term.kind) is Fit.MATCH for term in counted) for member in target.kind.members
    ):
        raise Refusal("unclear_match", target.span)


def _check_residue(board: Board, links: list[Link], used: list[Measure]) -> None:
    relations = {link.relation for link in links}
    for rest in (m for m in board.pool if "rest" in m.marks and m in used):
        after = [
            m
            for m in used
            if m in board.pool
            and "extra" in m.marks
            and m.is_state
            and m.order <= rest.order
            and m.kind.head == rest.kind.head
        ]
        if after:  # "another 15" may be of the same whole
            raise Refusal("base_unclear", rest.span)
    story, target = board.story, board.target
    nouns = {
        thing.head
        for m in (*used, target)
        for thing in (m.kind, m.kind.content, *(p.thing for p in m.per))
        if thing and thing.head
    }
    for remark in story.remarks:
        _check_remark(board, remark, nouns, used)
    if story.adverbs & {"equally", "average"} and not relations & {
        "greatest_common",
        "share",
        "average",
        "quotient",
        "at_most",
        "enough",
        "left_after_sharing",
        "left_after_packing",
        "rate_times_count",
    }:
        raise Refusal("unsupported_word", target.clause)
    for span, words in story.undivided:
        if (
            nouns & words
            or (words & {"day", "week", "month", "year", "hour"} and any(span == m.clause for m in used))
        ) and not relations & {"share", "left_after_sharing", "left_after_packing", "quotient"}:
            raise Refusal("each_unattached", span)


def _check_remark(board: Board, remark: Remark, nouns: set[str], used: list[Measure]) -> None:
    """A clause without numbers is passed over only if it can be seen to change nothing that is tracked."""
    clause, target = remark.description, board.target
    frame = clause.frame
    is_tracked = (
        remark.refers_back
        or any(noun in nouns or board.ancestors(noun) & nouns for noun in remark.nouns)
        or clause.verb == "finish"
    )
    if "negated" in clause.hazards:
        if not (frame and frame.agent) or any(m.per for m in used):
            raise Refusal("negated_event", clause.clause)
        return
    is_journey = target.dimension in ("length", "time") and not target.is_state
    moves_someone = (
        frame is not None and (frame.moves or frame.id == "travel") and not is_tracked and not is_journey
    )
    is_retold = clause.verb in {m.verb for m in (*used, target)} or (remark.dates and not is_journey)
    costs_nothing = not is_currency(target.dimension) or not (frame and frame.pays)
    handles_other = (
        frame is not None and not frame.moves and frame.id != "travel" and not is_tracked and costs_nothing
    )
    is_thought = (
        board.tag(clause.verb.split(" ")[0], "report_verb") and not remark.nouns
    ) or clause.mood in ("wish", "need")
    if not (
        moves_someone
        or is_thought
        or handles_other
        or (is_retold and remark.beside_question)
        or remark.says_same
    ):
        if (
            is_tracked
            or (is_journey and frame is not None)
            or not costs_nothing
            or (clause.is_state and not clause.agents)
        ):
            raise Refusal("verb_unknown", clause.clause)
        board.assume("changes_nothing", clause.clause)
