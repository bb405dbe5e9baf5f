"""The description of the other side of a comparison."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.linking.matching.kinds import are_named
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads, union
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_MOMENTS = frozenset({Mark.NOW, Mark.START})
STAGES = _MOMENTS | {Mark.LEFT}
_OWN_MARKS = frozenset(
    {Mark.HOLE, Mark.MORE, Mark.LESS, Mark.TOTAL, Mark.LISTED, Mark.NUMBER, Mark.SCALE, Mark.SAME, Mark.DOZEN}
).union(FURTHER)


def described_reference(board: Board, measure: Measure) -> Measure:
    """The measure's own description with the slots replaced that "than" names."""
    assert measure.comparison and measure.comparison.than
    than, named = measure.comparison.than, measure.comparison.bare
    want: Measure | None = _overlaid(board, measure, than)
    if want and named:
        want = _with_bare(board, want, named, [m for m in (*board.pool, board.target) if m != measure])
    if want is None or heads(than.fillers()) & heads(measure.denominators):
        raise Refusal("reference_missing", measure.clause)
    if want.agents != measure.agents:  # "in his tank" is each one's own
        both, places = (
            measure.agents | want.agents,
            [m.slot("at") for m in board.pool if m.agents == want.agents],
        )
        own = [role for role, things in want.slots.items() if all(t.owner in both for t in things)]
        return want.without(*(role for role in own if role not in than.slots or len(set(places)) < 2))
    is_same_deed = (want.kind, want.verb) == (measure.kind, measure.verb)
    if is_same_deed and than.slots.keys() - measure.slots.keys() and measure != board.target:
        # "3 times what she spent on a shirt" was spent on something else
        board.put(measure.marked(Mark.EXTRA))
    return want


def _overlaid(board: Board, measure: Measure, than: Measure) -> Measure:
    marks = measure.marks - _OWN_MARKS - (_MOMENTS if than.marks & _MOMENTS else frozenset())
    marks |= {Mark.REFERENCE} | (than.marks & (STAGES | {Mark.TOTAL}))
    want = measure.like(marks=marks, hazards=frozenset(), slots={**measure.slots, **than.slots}, event=-1)
    objects = than.slot("object") - measure.parties  # "more red beads than she has green beads"
    if (
        objects
        and measure.role == "object"
        and not (measure.slot("object") or measure.unit or are_named(objects))
    ):
        want = want.without("object").revised(kind=replace(union(sorted(objects)), owner=None))
    if than.verb and than.verb != measure.verb:
        want = want.revised(
            sense=than.sense, mood=than.mood, agents=NOBODY if than.has(Mark.PASSIVE) else want.agents
        )
    # In "bought twice as many as he had left", "had" is a verb of its own.
    says_had = not (than.verb or measure.is_state) and board.says(
        WORDS.forms_of_have, (measure.span[0], measure.clause[1])
    )
    if says_had and any(m.is_state and m.agents == than.agents for m in board.pool):
        want = want.revised(sense=board.lexicon.verbs["have"], slots=than.slots, mood="")
    if than.agents:
        want = want.revised(agents=than.agents, goods=than.goods)
    if than.shift or than.has(Mark.NOW) or than.tense == "present":
        want = want.revised(shift=than.shift)
    return want.revised(
        kind=than.kind if than.kind.head else want.kind,
        aspect=than.aspect or want.aspect,
        per=than.per or want.per,
    )


def _with_bare(board: Board, want: Measure, named: Thing, others: list[Measure]) -> Measure | None:
    """ "than Ana", "than pears": the slot that the text elsewhere fills with the same thing."""
    things, kind = frozenset(named.individuals), want.kind
    if named.owner and want.agents and named.head in (kind.head, want.dimension, ""):  # "than Ana's pens"
        is_hers = not named.head and all(agent.owner for agent in want.agents)  # "Bo's dog ... than Ana's"
        agents = {replace(agent, owner=named.owner) for agent in want.agents} if is_hers else {named.owner}
        is_held = not want.is_state and any(m.is_state and named.owner in m.agents for m in others)
        return (
            None
            if is_held
            else want.revised(agents=frozenset(agents), kind=replace(kind, mods=named.mods or kind.mods))
        )
    if done := [m for m in others if m.verb == named.head != want.verb and not (named.named or named.plural)]:
        return want.revised(sense=done[0].sense)  # "run than walk"
    is_a_sort = not named.plural and any(
        m.kind == replace(kind, mods=frozenset({named.head})) for m in others
    )
    if rivals := {mod for mod in kind.mods if is_a_sort or board.lexicon.exclusive(named.head, mod)}:
        # "more gold coins than silver"
        return want.revised(kind=replace(kind, mods=(kind.mods - rivals) | {named.head}))
    bearers = (m.agents | (m.denominators if m.kind.head == kind.head else NOBODY) for m in others)
    if not any(board.overlap(things, agents) for agents in bearers) or (not want.agents and named.plural):
        if found := _with_slot_or_kind(board, want, named, others):
            return found
        if named.named and are_named(want.slot("to")):
            return None  # it may be a recipient
    goods = tuple((None, thing) for thing in sorted(things)) if want.goods else ()
    return want.revised(agents=things, goods=goods) if want.agents else None


def _with_slot_or_kind(board: Board, want: Measure, named: Thing, others: list[Measure]) -> Measure | None:
    things, is_common = frozenset(named.individuals), not (named.named or named.owner)
    for role, own in want.slots.items():
        if (role != "to" or are_named(things) == are_named(own)) and any(
            board.overlap(things, m.slot(role)) for m in others
        ):
            return want.revised(slots={**want.slots, role: things})
    if is_common and want.kind.content and named.head != want.kind.head:
        return want.revised(kind=replace(want.kind, content=named))
    is_kind = is_common and not want.unit and (named.plural or named.head in heads(m.kind for m in others))
    if is_kind or named.head == want.kind.head:
        return want.revised(kind=named.unowned)
    return (
        want.revised(slots={**want.slots, "at": things})
        if is_common and want.verb == "spend" and "at" in want.slots
        else None
    )
