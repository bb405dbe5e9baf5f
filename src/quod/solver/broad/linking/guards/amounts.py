"""Each amount that is used must be real, current, and read whole."""

from itertools import combinations, pairwise

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.bindings.restatements import PHASES
from quod.solver.broad.linking.board import PRODUCTS
from quod.solver.broad.linking.guards.wording import words_read
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, heads, spelled
from quod.solver.broad.reading.marks import Hazard, Mark

_PLANNED_ROLES = ("object", "subject", "whole", "for", "at")
_OPEN_MARKS = frozenset({Mark.GREATEST, Mark.SMALLEST, Mark.PURPOSE, Mark.MORE})


def _is_stated(work: Work, measure: Measure) -> bool:
    return measure.is_told and not measure.sources and measure != work.target


def _is_only_a_gap(work: Work, measure: Measure) -> bool:
    """In "the difference in their scores is 21", nobody has 21."""
    is_gap = any(holder.head in WORDS.gap_nouns for holder in measure.agents)
    return is_gap and _is_stated(work, measure)


def _did_not_happen(work: Work, measure: Measure) -> bool:
    """In "half of them did not come", though, the negation names a part."""
    if Hazard.NEGATED not in measure.hazards - work.target.hazards or not _is_stated(work, measure):
        return False
    has_rest = any(m.has(Mark.REST) and m.verb == measure.verb for m in work.used)
    return not (measure.portion and (measure.role == "subject" or has_rest))


def _is_only_planned(work: Work, measure: Measure) -> bool:
    target = work.target
    if measure.mood != "wish" or measure.role not in _PLANNED_ROLES or not _is_stated(work, measure):
        return False
    is_standing_rate = bool(measure.per) and measure.tense == "present" and target.is_state
    is_price = measure.verb == "cost" and target.has(Mark.CHANGE)
    is_open = target.mood or target.tense == "future" or target.verb in WORDS.goal_verbs
    is_open = is_open or target.has(*_OPEN_MARKS)
    return not (is_standing_rate or is_price or is_open)


def _follows_another(work: Work, rest: Measure) -> bool:
    """Before "the rest", "another 15" may be of the same whole."""
    extras = (m for m in work.told if m.has(Mark.EXTRA) and m.is_state) if rest.has(Mark.REST) else ()
    return any(m.order <= rest.order and m.kind.head == rest.kind.head for m in extras)


def _is_outdated(work: Work, count: Measure) -> bool:
    """Whoever took some of the things away, the count that a rate meets no longer holds."""
    board = work.board
    if not count.is_state or not any(
        link.relation in PRODUCTS and link.one("count") == count for link in work.links
    ):
        return False
    for later in (m for m in board.pool if m.frame.removes and m.order > count.order and not m.per):
        has_own = later.frame.id == "buy" or any(m.is_state and m.agents == later.agents for m in board.pool)
        takes_some = later not in work.used and (later.has(Mark.ELLIPTICAL) or not has_own)
        if takes_some and board.kind(count.kind, later.kind) is Fit.MATCH:
            return True
    return False


def _hides_an_each(work: Work, measure: Measure) -> bool:
    """In "2 slices of each pizza" and "2 bolts, each 12 yards long", the number is no plain amount."""
    board = work.board
    if not (measure.number and measure.number.spans) or measure.per or measure.sources:
        return False
    pairs = pairwise(board.story.words_in(measure.span))
    if not any(
        word.tag("determiner") == "each" and (before.means("of") or before.text == ",")
        for before, word in pairs
    ):
        return False
    return not any(
        measure in (per.size, per.over) for rate in (*board.pool, board.target) for per in rate.per
    )


def _swallows_an_amount(work: Work, measure: Measure) -> bool:
    """In "3 pens to Bo and a pen to Cy", the one pen is an amount and no recipient."""
    if not measure.number or measure.per or measure not in work.board.pool:
        return False
    words = work.board.story.words_in((measure.span[1], measure.clause[1]))
    texts = [word.text for word in words]
    at = next((at for at, word in enumerate(words) if word.means("and")), None)
    if at is None or any(word.is_number and word.text not in WORDS.bare_one for word in words):
        return False
    return any(word.tag("preposition") and word.text in texts[at + 2 :] for word in words[:at])


def _is_planned_packing(work: Work, size: Measure) -> bool:
    """What is over after "plans to divide them into bags of 5" is left only if that is done."""
    board, target = work.board, work.target
    if not target.has(Mark.LEFT) or target.mood or target.tense == "future" or not size.per or size.sources:
        return False
    verbs = (
        word.entry.verb
        for word, following in pairwise(board.story.sentence_at(size.span))
        if following.text in WORDS.infinitive_markers
    )
    return any(board.tag(verb, "lead_verb") == "wish" for verb in verbs)


def _is_for_each_of_several(work: Work, measure: Measure) -> bool:
    """ "On Monday and Friday he walks 7 dogs" may be 7 in all or 7 on each day."""
    board, times = work.board, heads(measure.slot("time"))
    is_of_all = len(measure.agents) > 2 and board.says(WORDS.universal, (measure.clause[0], measure.span[0]))
    lists_times = any(board.lexicon.exclusive(*pair) for pair in combinations(times, 2))
    return (is_of_all or lists_times) and _is_stated(work, measure) and not measure.has(Mark.TOTAL)


def _is_not_what_is_named(work: Work, compared: Measure) -> bool:
    """ "More red pens than blue pens" is not measured against the red ones, nor "than Bo" against Al's."""
    board, comparison = work.board, compared.comparison
    link = board.definitions.get(compared)
    if not (comparison and (than := comparison.than) and link and "reference" in link.roles):
        return False
    things = [comparison.bare, *than.agents, *than.slot("object"), *(t for t in than.fillers() if t.named)]
    found = words_read(board.rests_on(link.one("reference")))
    return bool(spelled(filter(None, things)).difference(found, *map(board.ancestors, found), {""}))


def _compares_with_another_time(work: Work, compared: Measure) -> bool:
    """What Ana "had" is not what she has come to have, and what she picks later was not compared with."""
    link, than = work.board.definitions.get(compared), compared.comparison and compared.comparison.than
    if not (than and link and "reference" in link.roles):
        return False
    told = link.one("reference").sources
    if any(m.order > compared.order and m.has(Mark.THEN) for m in told):
        return True
    is_past = (than.tense, compared.tense) == ("past", "present") and not than.marks & PHASES
    return is_past and compared.is_state and len({m.is_state for m in told if not m.per}) > 1


AMOUNT_GUARDS: Guards[Work, Measure] = {
    "negated_event": (_did_not_happen,),
    "planned_event": (_is_only_planned,),
    "base_unclear": (_follows_another,),
    "holder_unclear": (_is_outdated, _is_only_a_gap),
    "each_unattached": (_hides_an_each, _is_for_each_of_several),
    "reference_missing": (_is_not_what_is_named, _compares_with_another_time),
    "unread_phrase": (_swallows_an_amount,),
}
AMOUNT_DOUBTS: Guards[Work, Measure] = {"plan_carried_out": (_is_planned_packing,)}
