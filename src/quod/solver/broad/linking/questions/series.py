"""A later term of a series that the text says goes on: "if this pattern continues"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_MOST_STEPS = 20
_CONFIRMING_TERMS = 2  # with fewer, another rule fits as well: 1, 2, 4 may go on with 7 or with 8
_PLAIN_MARKS = frozenset(
    {Mark.NUMBER, Mark.JOINED, Mark.LISTED, Mark.THEN, Mark.PASSIVE, Mark.HOLE, Mark.QUESTION}
)


@dataclass(frozen=True, slots=True)
class _Rule:
    relation: str
    needs: int  # how many terms give the next
    holds: Callable[[list[Fraction]], bool]


def _steps(values: list[Fraction]) -> list[Fraction]:
    return [later - earlier for earlier, later in pairwise(values)]


_RULES = (
    _Rule("same_step", 2, lambda values: len(set(_steps(values))) == 1),
    _Rule("same_factor", 2, lambda values: all(values) and len({b / a for a, b in pairwise(values)}) == 1),
    _Rule("growing_step", 3, lambda values: len(set(_steps(_steps(values)))) == 1),
)


def asks_for_later_term(board: Board) -> bool:
    return "pattern" in board.story.adverbs


def later_term(board: Board) -> Measure:
    target = board.target
    terms = [m for m in board.pool if m.number and m.number.source == "numeral"]
    if not terms or not all(_is_term(board, m, terms[0]) for m in (*terms, target)):
        raise Refusal("unclear_match", target.clause)
    _check_question(board, terms)
    ahead = _steps_ahead(board, terms)
    rule = _rule_of(board, terms)
    first = terms[0].order
    board.pool[:] = [
        m for m in board.pool if m in terms or m.order >= first
    ]  # before that, it sets the scene
    for end in range(rule.needs, len(terms)):
        board.equate(
            terms[end], board.derive(terms[end], rule.relation, **_latest(terms[end - rule.needs : end]))
        )
    board.story.set_aside |= {
        m.number.spans[0]: "keeps_the_pattern" for m in terms[: -rule.needs] if m.number
    }
    for _ in range(ahead):
        terms.append(board.derive(target, rule.relation, **_latest(terms[-rule.needs :])))
    return terms[-1]


def _check_question(board: Board, terms: list[Measure]) -> None:
    """It asks for one more term in the words of the others, and not for a total "by Friday"."""
    words = board.story.all_words
    told = {w.text for w in words if any(m.clause[0] <= w.span[0] < m.clause[1] for m in terms)}
    asked = [w for w in words if w.span[0] >= board.target.span[1]]
    is_perfect = any(a.tag("auxiliary") == "have" and b.is_past for a, b in pairwise(asked))
    is_interrupted = any(remark.description.order >= terms[0].order for remark in board.story.remarks)
    if is_perfect or is_interrupted or any(w.tag("preposition") and w.text not in told for w in asked):
        raise Refusal("unclear_match", board.target.clause)


def _is_term(board: Board, measure: Measure, first: Measure) -> bool:
    """A plain amount of the same things, in the same kind of event."""
    is_plain = not (measure.per or measure.comparison or measure.portion or measure.hazards or measure.shift)
    is_alike = measure.verb == first.verb and _same_agent(board, measure, first)
    same_kind = board.kind(measure.kind, first.kind) is Fit.MATCH and measure.unit == first.unit
    return is_plain and measure.marks <= _PLAIN_MARKS and is_alike and same_kind


def _same_agent(board: Board, measure: Measure, first: Measure) -> bool:
    """The question may call the one who acts "they" or "the shop"."""
    is_renamed = Mark.HOLE in measure.marks and not any(
        agent.named or board.ancestors(agent.head) & WORDS.animate_kinds for agent in measure.agents
    )
    return measure.agents == first.agents or is_renamed


def _rule_of(board: Board, terms: list[Measure]) -> _Rule:
    values = [m.number.value for m in terms if m.number]
    rule = next((rule for rule in _RULES if len(values) > rule.needs and rule.holds(values)), None)
    if rule is None:
        raise Refusal("undetermined", board.target.clause)
    if len(values) < rule.needs + _CONFIRMING_TERMS:
        board.assume("simplest_pattern", board.target.clause)
    return rule


def _steps_ahead(board: Board, terms: list[Measure]) -> int:
    """The terms must stand at places that follow each other, and the question at a later one."""
    places = [_place(measure) for measure in (*terms, board.target)]
    gaps = [later.after(earlier) for earlier, later in pairwise(places)]
    if set(gaps[:-1]) != {1} or not 0 < gaps[-1] <= _MOST_STEPS:
        raise Refusal("order_unclear", board.target.clause)
    if places[0].cycle and gaps[-1] + len(terms) > places[0].cycle:  # it may name a term that was given
        raise Refusal("order_unclear", board.target.clause)
    return gaps[-1]


@dataclass(frozen=True, slots=True)
class _Place:
    among: Thing
    number: int
    cycle: int = 0  # weekdays and months come round again

    def after(self, earlier: "_Place") -> int:
        if self.among != earlier.among:
            return 0
        return (self.number - earlier.number) % self.cycle if self.cycle else self.number - earlier.number


def _place(measure: Measure) -> _Place:
    places = [place for thing in measure.fillers() for place in _places_of(thing)]
    if len(places) != 1:
        raise Refusal("order_unclear", measure.clause)
    return places[0]


def _places_of(thing: Thing) -> list[_Place]:
    for names in (list(WORDS.weekdays), list(WORDS.months)):
        if thing.head in names and not thing.mods:
            return [_Place(Thing(names[0]), names.index(thing.head), len(names))]
    ranks = [mod for mod in thing.mods if mod.endswith("th") and mod[:-2].isdigit()]
    return [_Place(replace(thing, mods=thing.mods - {rank}), int(rank[:-2])) for rank in ranks]


def _latest(terms: list[Measure]) -> dict[str, Measure]:
    return dict(zip(("last", "second_last", "third_last"), reversed(terms), strict=False))
