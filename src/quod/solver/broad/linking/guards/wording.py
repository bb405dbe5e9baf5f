"""The words that no link has read: in the question, or where they hide an amount."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from quod.solver.broad.linking.guards.rosters import rosters_cut_short
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.linking.matching.kinds import kinds_in
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, heads, spelled
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.typed import Span

READS_EACH = frozenset({"share", "quotient", "left_after_sharing", "left_after_packing"})


def words_read(measures: Iterable[Measure]) -> set[str]:
    """All that the measures' descriptions say."""
    words: set[str] = set()
    for m in measures:
        named = (m.portion.kind if m.portion else None, m.comparison.bare if m.comparison else None)
        words.update(
            m.verb.split(), spelled([*m.things, *(kind for _, kind in m.goods), *filter(None, named)])
        )
        if m.comparison and m.comparison.than:
            words |= words_read([m.comparison.than])
    return words


def nouns_used(work: Work) -> set[str]:
    return heads(kind for m in (*work.used, work.target) for kind in kinds_in(m)) - {""}


def _new_words(work: Work) -> Iterator[Span]:
    """ "How long was he awake?" does not ask what "How long was he?" would."""
    board, target = work.board, work.target
    for word in board.story.words_in(target.clause):
        entry = word.entry
        if not entry.open or entry.tags or entry.unit or entry.verb in board.lexicon.verbs:
            continue
        is_worked_back_to = word.text in WORDS.start_words and board.constraints
        is_idle = entry.noun in WORDS.end_states | WORDS.undone | WORDS.journeys or is_worked_back_to
        is_idle = is_idle or any(
            m.role == "for" and m.span[1] + 1 == word.span[0] for m in board.beside(target)
        )
        if is_idle or not all(map(board.is_new, word.forms)):
            continue
        if not word.forms & words_read(m for m in (target, *board.pool) if m.event == target.event):
            yield word.span


def _repetitions(work: Work) -> Iterator[Span]:
    """ "And again in April" repeats an amount, unless its clause tells the same deed with its own."""
    board = work.board
    told = [m for m in (*board.pool, board.target) if not m.has(Mark.SINGLE)]
    for word in (word for word in board.story.all_words if word.text in WORDS.repeating):
        earlier = [m for m in told if m.clause[1] <= word.span[0]]
        own = [m for m in told if m.clause[0] <= word.span[0] < m.clause[1]]
        if earlier and not any(
            m == board.target or m.comparison or m.verb == e.verb for m in own for e in earlier
        ):
            yield word.span


def _loose_eaches(work: Work) -> Iterator[Span]:
    """The clauses with an "each" that no number took, and no division either."""
    first = next((word.span[0] for word in work.board.story.all_words if word.is_number), 0)
    for span, words in work.board.story.undivided:
        if span[1] < first and not words & WORDS.predicate_periods:
            continue  # it sets the scene
        repeats_a_used_clause = words & WORDS.predicate_periods and any(span == m.clause for m in work.used)
        if (words & nouns_used(work) or repeats_a_used_clause) and not work.uses(*READS_EACH):
            yield span


def _inner_acts(work: Work) -> Iterator[Span]:
    """The gains and losses without a number that a relative clause or a purpose tells."""
    target = work.target
    for act in work.board.story.inner_acts if target.is_state and target.verb != "cost" else ():
        is_measured = any(
            m.frame is act.frame or (m.verb == act.frame.pays and m.span > act.span) for m in work.used
        )
        touches = (
            act.refers_back
            or act.nouns & nouns_used(work)
            or (act.frame.pays and is_currency(target.dimension))
        )
        if touches and not is_measured:
            yield act.span


def _unmet_eaches(work: Work) -> Iterator[Span]:
    """Where the hats were counted, "from each hat" cannot be passed over."""
    board = work.board
    idle = heads(m.kind for m in board.amounts if m.number and m not in work.used and not m.per)
    idle -= {thing.head for m in (*board.pool, work.target) for thing in m.denominators}
    for word, noun in pairwise(board.story.all_words if idle else ()):
        if word.tag("determiner") == "each" and noun.entry.noun in idle:
            yield noun.span


UNREAD: tuple[tuple[str, Callable[[Work], Iterator[Span]]], ...] = (
    ("verb_unknown", _inner_acts),
    ("vague_quantity", rosters_cut_short),
    ("each_unattached", _loose_eaches),
    ("each_unattached", _unmet_eaches),
    ("unread_phrase", _new_words),
    ("unread_phrase", _repetitions),
)
