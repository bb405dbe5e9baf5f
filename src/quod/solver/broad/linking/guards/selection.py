"""A description that names what sets one amount off from another does not ask for their sum."""

from itertools import permutations

from quod.solver.broad.linking.board import Board, terms_of
from quod.solver.broad.linking.matching.kinds import bare
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, spelled

Fields = dict[str, set[str]]


def singles_one_out(board: Board, total: Measure, terms: list[Measure]) -> bool:
    target, added = board.target, terms_of(board, total, 1)
    if board.definitions[total].relation != "sum":
        is_asked = not (target.comparison or board.constraints) and target.kind.head in (total.kind.head, "")
        if not is_asked or added != terms or any(term.is_state for term in terms):
            return False
        total = target
    return any(_is_singled_out(board, total, *pair) for pair in permutations(map(_fields, added), 2))


def _is_singled_out(board: Board, total: Measure, ours: Fields, theirs: Fields) -> bool:
    """As "selling cakes" singles out the cakes from the pies, unless the pies are named too."""
    own, rival = (set[str]().union(*fields.values()) for fields in (ours, theirs))
    asked = _asked(total, own)
    rival_kinds = rival.union(*map(board.ancestors, rival))
    marks = [words - rival_kinds for field, words in ours.items() if theirs.get(field, set()) - own]
    return any(words and words <= asked for words in marks) and not asked & (rival - own)


def _asked(total: Measure, told: set[str]) -> set[str]:
    """Times are matched by containment. The "music" of "music shop" sorts only shops."""
    things = [*total.agents, *(t for role, slot in total.slots.items() if role != "time" for t in slot)]
    nouns = {*told, "", *WORDS.stand_in_ones}
    kept = (t if t.head in nouns or t in total.slot("purpose") else bare(t) for t in things)
    return spelled((total.kind, *kept)) - {total.kind.head, total.verb}


def _fields(term: Measure) -> Fields:
    fields: Fields = {}
    is_product = any(leaf.per for leaf in term.sources)
    for measure in (term, *(term.sources if is_product else ())):
        subject = "at" if measure.verb == "cost" else "agents"  # what costs is what is spent on
        named = [("kind", {measure.kind}), (subject, measure.agents - {EVERYONE}), *measure.slots.items()]
        for field, things in named:
            fields.setdefault(field, set()).update(spelled(things))
        if is_product:
            fields.setdefault("verb", set()).add(measure.verb)
    return fields
