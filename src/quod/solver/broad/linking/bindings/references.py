"""The description of the other side of a comparison."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Comparison, Measure, Thing, union
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_OWN_MARKS = frozenset(
    {
        Mark.HOLE,
        Mark.MORE,
        Mark.LESS,
        Mark.EXTRA,
        Mark.TOTAL,
        Mark.THEN,
        Mark.ALSO,
        Mark.LISTED,
        Mark.NUMBER,
        Mark.SCALE,
        Mark.SAME,
        Mark.DOZEN,
    }
)
MOMENTS = frozenset({Mark.NOW, Mark.START})
STAGES = MOMENTS | {Mark.LEFT}


def described_reference(board: Board, measure: Measure, comparison: Comparison) -> Measure | None:
    """The measure's own description with the slots replaced that "than" names."""
    than = comparison.than
    if than is None:
        return None
    if any(thing.head == per.thing.head for thing in than.fillers() for per in measure.per):
        raise Refusal("reference_missing", measure.clause)
    want = _overlaid(measure, _with_object_as_kind(measure, than))
    if _is_about_holding(board, measure, than):
        want = want.revised(sense=board.lexicon.verbs["have"], slots=than.slots, mood="")
    if comparison.bare:
        want = _with_bare(board, want, measure, comparison.bare)
    is_same_act = (want.agents, want.kind, want.verb) == (measure.agents, measure.kind, measure.verb)
    if is_same_act and than.slots.keys() - measure.slots.keys() and measure != board.target:
        board.put(
            measure.marked(Mark.EXTRA)
        )  # "3 times what she spent on a shirt" was spent on something else
    if want.agents != measure.agents:  # "in his tank" is each one's own
        both = measure.agents | want.agents
        return want.without(
            *(role for role, things in want.slots.items() if all(t.owner in both for t in things))
        )
    return want


def _is_about_holding(board: Board, measure: Measure, than: Measure) -> bool:
    """In "bought twice as many as he had left", "had" is a verb of its own."""
    after = words_in(board, (measure.span[0], measure.clause[1]))
    if than.verb or measure.is_state or not than.agents or not WORDS.forms_of_have.intersection(after):
        return False
    doers = (m for m in (*board.pool, board.target) if m != measure and m.verb == measure.verb)
    is_held = any(m.is_state and m.agents == than.agents for m in board.pool)
    return is_held and (bool(than.marks & STAGES) or not any(m.agents == than.agents for m in doers))


def _with_object_as_kind(measure: Measure, than: Measure) -> Measure:
    """In "more red beads than she has green beads", the other side's object is what it counts."""
    objects = than.slots.get("object")
    if not objects or measure.role != "object" or "object" in measure.slots:
        return than
    if objects <= measure.agents | measure.slot("to"):
        return than  # "as she gave him"
    kind = replace(union(sorted(objects)), owner=None, determiner="")
    if than.kind.head or not kind.head or any(thing.named for thing in objects):
        raise Refusal("reference_missing", measure.clause)
    if measure.unit and kind.head != measure.kind.head:
        if not measure.kind.content:
            raise Refusal("reference_missing", measure.clause)
        kind = replace(measure.kind, content=kind)
    return than.copy(kind=kind, slots={role: t for role, t in than.slots.items() if role != "object"})


def _overlaid(measure: Measure, than: Measure) -> Measure:
    marks = (measure.marks - _OWN_MARKS) | {Mark.REFERENCE} | (than.marks & (STAGES | {Mark.TOTAL}))
    if than.marks & MOMENTS:
        marks -= MOMENTS - than.marks
    want = measure.like(marks=marks, hazards=frozenset(), slots={**measure.slots, **than.slots}, event=-1)
    if than.verb:
        want = want.revised(sense=than.sense, mood=than.mood if than.verb != measure.verb else measure.mood)
    if Mark.PASSIVE in than.marks and than.verb != measure.verb:  # "as many as were eaten"
        want = want.revised(agents=NOBODY, slots=than.slots)
    if than.agents:
        want = want.revised(agents=than.agents, goods=than.goods)
    if than.shift or Mark.NOW in than.marks or (measure.shift and than.tense == "present"):
        want = want.revised(shift=than.shift)
    kind = than.kind if than.kind.head else want.kind
    return want.revised(kind=kind, aspect=than.aspect or want.aspect, per=than.per or want.per)


def _with_bare(board: Board, want: Measure, measure: Measure, bare: Thing) -> Measure:
    """ "than Ana", "than pears": the slot that the text elsewhere fills with the same thing."""
    things = frozenset(bare.individuals)
    others = [m for m in (*board.pool, board.target) if m != measure]
    if any(thing.owner and thing.head in WORDS.takings_nouns for thing in things):
        raise Refusal("reference_missing", measure.clause)
    for described in (_with_owner, _with_verb, _with_kinds):
        if found := described(want, measure, bare, others):
            return found
    if found := _with_modifier(board, want, bare):
        return found
    bearers = [per.thing for m in others if m.kind.head == measure.kind.head for per in m.per]
    is_bearer = bool(measure.agents) and board.overlap(things, frozenset(bearers))  # "legs ... than the hens"
    is_agent = is_bearer or any(board.overlap(things, m.agents) for m in others)
    if not is_agent and (found := _with_slot_or_kind(board, want, measure, bare, others)):
        return found
    if not measure.agents:
        if measure.role == "subject" and not bare.named and not measure.unit:
            return want.copy(kind=replace(bare, owner=None))
        raise Refusal("reference_missing", measure.clause)
    is_new_name = bare.named and not is_agent
    may_be_recipient = is_new_name and any(t.named for t in measure.slot("to"))
    if may_be_recipient or any(not member.head for member in bare.members):
        raise Refusal("reference_missing", measure.clause)
    goods = tuple((None, thing) for thing in sorted(things)) if measure.goods else ()
    return want.copy(agents=things, goods=goods)


def _with_verb(want: Measure, measure: Measure, bare: Thing, others: list[Measure]) -> Measure | None:
    """ "How much farther did she run than walk?" """
    is_bare_word = not (bare.named or bare.plural or bare.determiner or bare.mods or bare.owner)
    done = [m for m in others if m.verb == bare.head != measure.verb and m.agents == measure.agents]
    if not is_bare_word or not done or measure.is_state:
        return None
    return want.copy(sense=done[0].sense)


def _with_kinds(want: Measure, measure: Measure, bare: Thing, others: list[Measure]) -> Measure | None:
    """ "more hens than ducks and geese", where the text counts those as it counts hens."""
    counted = {m.kind.head for m in others if m.number and not m.unit}
    acting = {agent.head for m in others for agent in m.agents}
    members = bare.individuals
    if measure.unit or measure.kind.content or not all(m.plural and not m.named for m in members):
        return None
    is_counted = all(m.head in counted - acting and not m.owner for m in members)
    return want.copy(kind=bare) if is_counted and (bare.members or not measure.agents) else None


def _with_slot_or_kind(
    board: Board, want: Measure, measure: Measure, bare: Thing, others: list[Measure]
) -> Measure | None:
    things = frozenset(bare.individuals)
    for role, own in measure.slots.items():
        is_alike = role != "to" or all(t.named for t in things) == all(t.named for t in own)
        if is_alike and any(board.overlap(things, m.slot(role)) for m in others):
            return want.copy(slots={**want.slots, role: things})
    is_common_noun = not bare.named and not bare.owner
    is_content = any(m.kind.content and m.kind.content.head == bare.head for m in others)
    if is_content or (measure.kind.content and is_common_noun and not bare.determiner):
        return want.copy(kind=replace(measure.kind, content=bare))
    is_plain_plural = bare.plural and not bare.owner and not bare.members
    is_kind = is_plain_plural or any(m.kind.head == bare.head for m in others)
    if (is_kind and not bare.named and not measure.unit) or bare.head == measure.kind.head:
        return want.copy(kind=replace(bare, owner=None))
    if is_common_noun and measure.verb == "spend" and "at" in measure.slots:
        return want.copy(slots={**want.slots, "at": things})
    return None


def _with_owner(want: Measure, measure: Measure, bare: Thing, others: list[Measure]) -> Measure | None:
    """As in "than Ana's pens", "twice Ana's money" and "than Ana's"."""
    is_same_stuff = not bare.mods and (bare.head == measure.dimension or not bare.head)
    if not (bare.owner and measure.agents and (is_same_stuff or bare.head == measure.kind.head)):
        return None
    if not bare.head and all(agent.owner for agent in measure.agents):  # "Bo's dog ... than Ana's"
        return want.copy(agents=frozenset(replace(agent, owner=bare.owner) for agent in measure.agents))
    is_held = any(m.is_state and bare.owner in m.agents for m in others)
    if (is_held and not measure.is_state) or bare.owner in measure.agents:
        raise Refusal("reference_missing", measure.clause)
    return want.copy(
        agents=frozenset({bare.owner}), kind=replace(want.kind, mods=bare.mods or want.kind.mods)
    )


def _with_modifier(board: Board, want: Measure, bare: Thing) -> Measure | None:
    """As in "more gold coins than silver" and "than the second"."""
    kind = want.kind
    if bare.plural or bare.members or bare.owner:
        return None
    if rivals := {mod for mod in kind.mods if board.lexicon.exclusive(bare.head, mod)}:
        return want.copy(kind=replace(kind, mods=(kind.mods - rivals) | {bare.head}))
    if bare.head or not bare.mods:
        return None
    if kind.mods:
        return want.copy(kind=replace(kind, mods=bare.mods))
    return want.copy(agents=frozenset(replace(agent, mods=bare.mods) for agent in want.agents))
