"""The typed input: the links that bear on the answer, with units, and the reasons for what is left out."""

from quod.solver.broad.linking.board import TEMPERATURES, Board, Link, numeral_spans
from quod.solver.broad.linking.framing.equations import INVERSES, RELATIONS, expressions
from quod.solver.broad.linking.framing.names import names_of
from quod.solver.broad.linking.framing.nouns import counts_as
from quod.solver.broad.linking.guards.check import check, check_hazards
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal
from quod.solver.typed import Equation, Given, SetAside, Span, TypedInput, Unit, Unknown, unit_of


def typed_input(board: Board, answer: Measure) -> tuple[TypedInput, list[Measure]]:
    """The equations, and the measures that they neither use nor have a reason to leave out."""
    if answer.number is not None and _stands_as_stated(board, answer):
        answer = board.derive(answer, "same", other=answer)
        answer = answer.marked(Mark.AS_STATED)
    if answer.number is not None:
        raise Refusal("nothing_to_derive", answer.span)
    if not board.has_unknown(answer):  # an equation with an unknown of its own then tells nothing about it
        board.constraints = [link for link in board.constraints if not board.has_unknown(*link.measures())]
    links, measures = _relevant(board, answer)
    if not any(answer in link.measures() for link in links):
        raise Refusal("target_unlinked", board.target.span)
    check(Work.of(board, answer, links, measures))
    names = names_of(board, measures, answer)
    (set_aside, unused), forward = _set_aside(board, measures, answer), _found_forwards(links, measures)
    check_hazards(links)
    typed = TypedInput(
        givens=tuple(
            Given(names[m], n.value, _unit(m), n.source, n.spans) for m in measures if (n := m.number)
        ),
        unknowns=tuple(
            Unknown(names[m], _unit(m), _is_whole(board, m, answer), m.dimension in TEMPERATURES)
            for m in measures
            if not m.number
        ),
        equations=tuple(_equation(link, names, forward) for link in links),
        target=names[answer],
        counts_as=counts_as(board, links),
        set_aside=set_aside,
        assumptions=tuple(sorted(board.assumed)),
    )
    return typed, unused


def _stands_as_stated(board: Board, stated: Measure) -> bool:
    """A bare number answers only where the problem's point is that it does: nothing else touched it."""
    others = [m for m in board.pool if m != stated and not m.has(Mark.SINGLE)]
    holders = [m for m in others if m.event == stated.event and m.role == "object"]
    is_unchanged = stated.is_state and all(m in board.untouched for m in others)
    # "4 bags with 12"
    is_their_total = stated.role == "with" and stated.has(Mark.TOTAL) and holders == others
    is_untouched = bool(others) and (is_unchanged or is_their_total)
    if is_untouched:
        board.untouched |= dict.fromkeys(holders, "no_change")
    return is_untouched or (stated.has(Mark.DOZENS) and not board.target.has(Mark.DOZEN))


def _relevant(board: Board, answer: Measure) -> tuple[list[Link], list[Measure]]:
    measures = dict.fromkeys(board.rests_on(answer))
    for constraint in board.constraints:
        for measure in constraint.measures():
            measures |= dict.fromkeys(board.rests_on(measure))
    links = [board.definitions[m] for m in reversed(measures) if m in board.definitions]
    return [*links, *board.constraints], sorted(measures, key=lambda m: m.place)


def _found_forwards(links: list[Link], measures: list[Measure]) -> set[Measure]:
    """The measures that follow from the text without turning any relation around."""
    known = {m for m in measures if m.number}
    while fresh := {link.one("result") for link in links if known.issuperset(link.measures()[1:])} - known:
        known |= fresh
    return known


def _equation(link: Link, names: dict[Measure, str], forward: set[Measure]) -> Equation:
    construction, formula = RELATIONS[link.relation]
    if (inverse := INVERSES.get(link.relation)) and link.one(inverse[1]) not in forward:
        construction = inverse[0]
    roles = {role: [names[m] for m in link.each(role)] for role in link.roles}
    return Equation(roles["result"][0], expressions(formula, roles)[0], construction, _evidence(link))


def _evidence(link: Link) -> tuple[Span, ...]:
    stated = [m for m in link.measures() if (m.number and m.number.spans) or m.comparison or m.portion]
    return tuple(sorted({m.clause for m in stated or link.measures()[:1]}))


def _unit(measure: Measure) -> Unit:
    own = [(measure.kind.head, 1)] if measure.kind.head else []
    return unit_of(*own, *((per.unit.name if per.unit else per.thing.head, -1) for per in measure.per))


def _is_whole(board: Board, measure: Measure, answer: Measure) -> bool:
    """Whether only a whole number makes sense for it."""
    head, lexicon = measure.kind.head, board.lexicon
    if any(m.number and m.kind.head == head and m.number.value.denominator != 1 for m in board.pool):
        return False  # the text itself has fractions of it
    if measure.kind.mods & WORDS.filled and not measure.unit:
        return True
    if _is_pooled(board, measure):
        return False
    link = board.definitions.get(measure)
    relation = link.relation if link else ""
    is_vessel = measure.frame.finishes and head in WORDS.vessels
    if measure == answer and (
        is_vessel or ((measure.verb, measure.mood) == ("buy", "need") and not measure.unit)
    ):
        return not measure.per
    if relation == "quotient" and (not measure.unit or head in WORDS.whole_periods or measure.mood == "need"):
        return True
    is_per_unit = any(per.unit for per in measure.per)
    is_shared = relation == "share" and not measure.has(Mark.AVERAGE) and not is_per_unit
    is_asked_as_count = measure == answer and WORDS.count_questions.meets(board.story.mentioned)
    if (
        is_shared
        and is_asked_as_count
        and not (is_currency(measure.dimension) or measure.dimension == "mass")
    ):
        return True
    is_continuous = bool(measure.unit) or head in lexicon.divisible or head in lexicon.mass
    is_count = head not in ("", "percent") and not is_continuous
    return is_count and (not measure.per or is_shared) and relation != "average"


def _is_pooled(board: Board, measure: Measure) -> bool:
    """At "a point for every 9 pounds", two loads count together, so neither need give whole points."""
    for link in board.definitions.values():
        parts = link.each("parts") if link.relation == "sum" else ()
        if measure in parts:
            rates = {made.roles.get("rate") if (made := board.definitions.get(p)) else None for p in parts}
            return len(rates) == 1 and None not in rates
    return False


def _set_aside(
    board: Board, used: list[Measure], answer: Measure
) -> tuple[tuple[SetAside, ...], list[Measure]]:
    aside, unused = dict(board.story.set_aside), []
    if board.target.goods:
        aside |= dict.fromkeys(_price_spans(board), "other_price")
    if spare := [m for m in board.pool if m not in used]:  # a plain story starts sooner without these
        from quod.solver.broad.linking.relevance.proofs import reason_to_set_aside
        from quod.solver.broad.linking.relevance.scope import Scope

        scope = Scope(board, used, answer)
        for measure in spare:
            if reason := reason_to_set_aside(scope, measure):
                aside |= dict.fromkeys(numeral_spans(measure), reason)
            else:
                unused.append(measure)
    accounted = {*aside, *(span for m in used for span in numeral_spans(m))}
    if any(m.hazards or not set(numeral_spans(m)) - accounted or m.has(Mark.SINGLE) for m in unused):
        # No numeral would be left over to show that the equations lack it.
        raise Refusal("vague_quantity" if unused[0].has(Mark.VAGUE) else "number_unused", unused[0].span)
    return tuple(SetAside(span, reason) for span, reason in sorted(aside.items())), unused


def _price_spans(board: Board) -> list[Span]:
    """The numbers of the priced lots. Each lot is an equation, and the derivation takes those it needs."""
    lots = [m for link in board.constraints if link.one("result").goods for m in link.measures()]
    counts = [count for lot in lots for count, _ in lot.goods if count]
    inputs = [m for lot in lots for m in board.rests_on(lot)]
    return [span for m in (*inputs, *counts) for span in numeral_spans(m)]
