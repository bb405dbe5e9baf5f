"""From the linked board to the problem frame: names, units, and only the links that bear on the answer."""

import re
from collections import Counter

from quod.solver.frame import ProblemFrame, Quantity, Relation, Target
from quod.solver.linking import guards
from quod.solver.linking.board import Board, Link
from quod.solver.linking.irrelevance import reason_to_set_aside
from quod.solver.reading.descriptions import EVERYONE, Measure
from quod.solver.reading.dimensions import is_currency
from quod.solver.refusal import Refusal
from quod.solver.typed import SetAside, Span, Unit, unit_of

# Roles that hold the same kind of thing as the result does.
_LIKE_RESULT = frozenset(
    {
        "parts",
        "before",
        "change",
        "other",
        "whole",
        "reference",
        "offset",
        "larger",
        "smaller",
        "goal",
        "progress",
        "opening",
        "paid",
        "price",
    }
)
_COUNTED_WHOLE = ("day", "week", "month")


def frame_of(board: Board, answer: Measure) -> ProblemFrame:
    if answer.number is not None and _stands_as_stated(board, answer):
        answer = board.derive(answer, "same", other=answer)
        answer.marks |= {"as_stated"}
    if answer.number is not None:
        raise Refusal("nothing_to_derive", answer.span)
    links, measures = _relevant(board, answer)
    if not any(answer in link.measures() for link in links):
        raise Refusal("target_unlinked", board.target.span)
    guards.check(board, answer, links, measures)
    names = _names(measures, answer)
    quantities = {names[m]: _quantity(board, m, names[m], answer) for m in measures}
    relations = tuple(
        Relation(
            link.relation,
            {
                role: tuple(names[m] for m in ([bound] if isinstance(bound, Measure) else bound))
                for role, bound in link.roles.items()
            },
            _evidence(link),
        )
        for link in links
    )
    return ProblemFrame(
        entities=tuple(sorted({str(agent) for m in measures for agent in m.agents})),
        quantities=quantities,
        relations=relations,
        target=_target(board.target, names[answer], quantities[names[answer]].unit),
        counts_as=_counts_as(board, links),
        set_aside=_set_aside(board, measures, answer),
        assumptions=tuple(sorted(board.assumed.items())),
    )


def _stands_as_stated(board: Board, stated: Measure) -> bool:
    """A bare number answers only where the problem's point is that it does: nothing else touched it."""
    others = [m for m in board.pool if m is not stated and "single" not in m.marks]
    is_untouched = bool(others) and stated.is_state and all(m in board.untouched for m in others)
    holders = [m for m in others if m.event == stated.event and m.role == "object"]
    is_untouched = is_untouched or (
        stated.role == "with" and "total" in stated.marks and holders == others != []
    )  # "4 bags with 12 in all"
    board.untouched |= dict.fromkeys(holders if is_untouched else (), "no_change")
    return is_untouched or ("dozens" in stated.marks and "dozen" not in board.target.marks)


def _relevant(board: Board, answer: Measure) -> tuple[list[Link], list[Measure]]:
    measures = dict.fromkeys(board.rests_on(answer))
    for constraint in board.constraints:
        for measure in constraint.measures():
            measures |= dict.fromkeys(board.rests_on(measure))
    links = [board.definitions[m] for m in reversed(measures) if m in board.definitions]
    return [*links, *board.constraints], sorted(measures, key=lambda m: (m.order, m.span))


def _evidence(link: Link) -> tuple[Span, ...]:
    stated = [m for m in link.measures() if (m.number and m.number.spans) or m.comparison or m.portion]
    return tuple(sorted({m.clause for m in stated or link.measures()[:1]}))


def _label(measure: Measure) -> str:
    if not measure.kind.head:
        return "scale"
    holders = " and ".join(sorted(str(agent) for agent in measure.agents if agent is not EVERYONE))
    verb = measure.verb if measure.verb != "have" else measure.aspect
    pers = [f"per {per.thing}" for per in measure.per]
    return " ".join(filter(None, [holders, verb, str(measure.kind), *pers]))


def _names(measures: list[Measure], answer: Measure) -> dict[Measure, str]:
    names = {}
    taken: Counter[str] = Counter()
    for measure in measures:
        name = "answer" if measure is answer else re.sub(r"\W+", "_", _label(measure).replace("'", ""))
        taken[name] += 1
        names[measure] = name if taken[name] == 1 else f"{name}__{taken[name]}"
    return names


def _unit(measure: Measure) -> Unit:
    own = [(measure.kind.head, 1)] if measure.kind.head else []
    return unit_of(*own, *((per.unit.name if per.unit else per.thing.head, -1) for per in measure.per))


def _quantity(board: Board, measure: Measure, name: str, answer: Measure) -> Quantity:
    head = measure.kind.head
    is_count = (
        head not in ("", "percent")
        and not measure.unit
        and head not in board.catalog.divisible
        and head not in board.catalog.mass
    )
    has_fractions = any(
        m.number and m.kind.head == head and m.number.value.denominator != 1 for m in board.pool
    )
    link = board.definitions.get(measure)
    is_divided = (
        link is not None and link.relation == "quotient" and (not measure.unit or head in _COUNTED_WHOLE)
    )
    is_shared = (
        link is not None
        and link.relation == "share"
        and "average" not in measure.marks
        and not any(per.unit for per in measure.per)
    )
    is_divided = is_divided or (link is not None and link.relation == "quotient" and measure.mood == "need")
    is_divided = is_divided or (
        is_shared
        and measure is answer
        and "how many" in board.story.mentioned
        and not is_currency(measure.dimension)
    )
    whole = not has_fractions and (
        is_divided
        or (is_count and (not measure.per or is_shared) and not (link and link.relation == "average"))
    )
    number = measure.number
    return Quantity(
        name,
        _unit(measure),
        measure.span,
        measure.order,
        holders=tuple(sorted(map(str, measure.agents))),
        counterparts=tuple(sorted(str(t) for role in ("to", "from") for t in measure.slots.get(role, ()))),
        hazards=measure.hazards | ({"negative"} if number and number.value < 0 else set()),
        value=number.value if number else None,
        source=number.source if number else "numeral",
        spans=number.spans if number else (),
        whole=whole,
        signed=measure.dimension in ("temperature", "celsius", "fahrenheit"),
    )


def _target(asked: Measure, name: str, unit: Unit) -> Target:
    return Target(
        name,
        "difference" if asked.comparison else "rate" if asked.per else "amount",
        "initial" if "start" in asked.marks else "final" if asked.is_state else "event",
        "more" if "more" in asked.marks else "less" if "less" in asked.marks else "none",
        " and ".join(sorted(map(str, asked.agents))),
        unit,
        asked.span,
    )


def _counts_as(board: Board, links: list[Link]) -> tuple[tuple[str, str], ...]:
    """The count nouns that the links took for one another, each mapped to one name for its group."""
    wider: dict[str, str] = {}

    def top(noun: str) -> str:
        while noun in wider:
            noun = wider[noun]
        return noun

    def join(narrow: str, wide: str) -> None:
        narrow, wide = top(narrow), top(wide)
        if wide in board.catalog.units:
            narrow, wide = wide, narrow
        is_measure = any(
            noun in board.catalog.units and not board.catalog.units[noun].coin for noun in (narrow, wide)
        )
        if narrow != wide and narrow and wide and not is_measure:
            wider[narrow] = wide

    for link in links:
        result = link.measures()[0]
        for role, bound in link.roles.items():
            for measure in [bound] if isinstance(bound, Measure) else bound:
                if role in _LIKE_RESULT or (role == "total" and "rate" not in link.roles):
                    join(measure.kind.head, result.kind.head)
                    for mine, theirs in zip(measure.per, result.per, strict=False):
                        join(mine.thing.head, theirs.thing.head)
        part, whole = link.roles.get("part"), link.roles.get("whole")
        if isinstance(part, Measure) and isinstance(whole, Measure):
            join(part.kind.head, whole.kind.head)
        rate, count, total = (link.roles.get(role) for role in ("rate", "count", "total"))
        if isinstance(rate, Measure) and isinstance(total, Measure):
            join(total.kind.head, rate.kind.head)
            join(result.kind.head if "one" not in link.roles else "", rate.per[0].thing.head)
        elif isinstance(count, Measure) and link.relation != "left_after_sharing":
            divided = rate if isinstance(rate, Measure) else result
            kept = {per.thing.head for per in result.per} if divided is rate else set()
            for per in divided.per:
                if per.thing.head not in kept or len(divided.per) == 1:
                    join(count.kind.head, per.thing.head)
    return tuple(sorted((noun, top(noun)) for noun in wider))


def _set_aside(board: Board, used: list[Measure], answer: Measure) -> tuple[SetAside, ...]:
    aside = dict(board.story.set_aside)
    lots = [m for link in board.constraints for m in link.measures() if link.measures()[0].goods]
    for lot in (
        lots if board.target.goods else ()
    ):  # each is an equation, and the derivation takes those it needs
        aside |= {
            span: "other_price"
            for m in board.rests_on(lot) + [c for c, _ in lot.goods if c]
            if m.number and m.number.source == "numeral"
            for span in m.number.spans
        }
    for measure in board.pool:
        if measure in used:
            continue
        reason = reason_to_set_aside(board, measure, used, answer)
        if reason is None:
            raise Refusal("vague_quantity" if "vague" in measure.marks else "number_unused", measure.span)
        numerals = [
            measure.number,
            *((measure.comparison.offset, measure.comparison.scale) if measure.comparison else ()),
        ]
        aside |= {
            span: reason
            for number in numerals
            if number and number.source == "numeral"
            for span in number.spans
        }
    return tuple(SetAside(span, reason) for span, reason in sorted(aside.items()))
