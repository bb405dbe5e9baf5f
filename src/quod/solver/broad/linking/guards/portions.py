"""A fraction or a sort must be of the very whole that it was bound to."""

from itertools import combinations, product

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import Board, terms_of
from quod.solver.broad.linking.guards.wording import words_read
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.linking.matching.kinds import Fit, are_named
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, words_of
from quod.solver.broad.reading.marks import Mark


def _is_of_another_s_whole(work: Work, part: Measure, whole: Measure) -> bool:
    """A part "of hers", or of "Ana's pens", is no part of what someone else has."""
    owner = part.portion.kind.owner if part.portion else None
    is_another_s = are_named(whole.agents) and not any(owner in m.parties for m in whole.leaves)
    if owner and owner.named and is_another_s:
        return True
    return part.agents != whole.agents and work.board.says(WORDS.standalone_possessives, part.span)


def _is_of_some_never_counted(work: Work, part: Measure, whole: Measure) -> bool:
    """Nothing tells how many "the pupils who walk", or "the pupils in Year 4", are."""
    board, after = work.board, work.board.story.words_in((part.span[1], part.clause[1]))
    is_placed = part.role == "subject" and not part.has(Mark.ELLIPTICAL) and bool(whole.parties)
    if not after or not (part.has(Mark.RESTRICTED) or (is_placed and after[0].tag("preposition") == "at")):
        return False
    word = next((word for word in after if word.entry.open), after[0])
    is_new = not any(board.said_before(form, part.clause) for form in word.forms)
    is_plain = part.portion and part.portion.scale and not (part.portion.of_rest or part.portion.whole)
    return is_new and bool(is_plain) and not board.is_free(whole)


def _is_of_what_it_left(work: Work, part: Measure, whole: Measure) -> bool:
    """In "she has 24 left. She ate a third", the third is not of the 24."""
    is_outcome = whole.is_state and whole.tense == "present" and whole.has(Mark.LEFT, Mark.NOW)
    is_done = part.tense == "past" and not (part.is_state or part.has(Mark.THEN))
    is_earlier = whole.tense == "present" and (
        whole.has(Mark.AFTER) or WORDS.days_gone.meets(words_of(part.slot("time")))
    )
    is_of_rest = part.has(Mark.REST) or (part.portion and part.portion.of_rest)
    return ((is_outcome and is_done) or (is_earlier and whole.is_state and part.is_loss)) and not is_of_rest


def _is_of_only_some(work: Work, part: Measure, whole: Measure) -> bool:
    """Half of "the pens that she bought" takes in none that she had before."""
    named = words_of(part.slot("which"))
    terms = terms_of(work.board, whole, 1)
    return (
        not (part.has(Mark.REST) or part.number)
        and len({frozenset(named & words_read(m.leaves)) for m in terms}) > 1
    )


def _is_no_sort_of_it(work: Work, part: Measure, whole: Measure) -> bool:
    """No boys are among the girls, nor among the teachers who were counted with the children."""
    board = work.board
    if not part.has(Mark.SORT):
        return False
    kinds = [term.kind for term in terms_of(board, whole, 1)]
    fits = {kind.head in board.lineage(part.kind.head) for kind in kinds}
    named = part.portion.kind.head if part.portion else ""
    is_of_a_wider_kind = named in board.ancestors(part.kind.head) & board.ancestors(whole.kind.head)
    rivals = (
        any(board.lexicon.exclusive(*pair) for pair in product(k.words, part.kind.words)) for k in kinds
    )
    return len(fits) > 1 or (is_of_a_wider_kind and fits == {False}) or all(rivals)


def _is_of_a_fraction(work: Work, part: Measure, whole: Measure) -> bool:
    """After "3/4 of a pie", a quarter "of the pie" may be of all the pie."""
    portion = part.portion
    is_pointed = part.has(Mark.ELLIPTICAL) and not part.has(Mark.UNBASED)
    is_fraction = whole.number is not None and whole.number.value < 1
    is_plain = portion is not None and portion.scale is not None and not (portion.of_rest or portion.whole)
    return is_fraction and is_plain and not is_pointed and work.target.is_state


def _is_only_of_one_sort(work: Work, part: Measure, whole: Measure) -> bool:
    """The girls who swim are not all the pupils who swim."""
    target = work.target
    if target.is_denied and part.portion and part.portion.of_rest and part.verb == target.verb:
        return True
    is_asked = work.answer == part or (target.is_denied and part.verb == target.verb)
    if not (whole.has(Mark.SORT) and whole.parent and is_asked and not target.has(Mark.ELLIPTICAL)):
        return False
    is_named_outright = target.kind.head == part.kind.head != whole.kind.head
    return not is_named_outright and not (whole.kind.words - whole.parent.kind.words) & words_read([target])


def _cuts_across(board: Board, one: Measure, other: Measure, whole: Measure) -> bool:
    ours, theirs = (m.kind.words - whole.kind.words for m in (one, other))
    is_classed = all(any(map(board.lexicon.has_rivals, words)) for words in (ours, theirs))
    return is_classed and board.kind(one.kind, other.kind) is not Fit.CONTRAST


def _leaves_a_rest_of_crossed_sorts(work: Work, rest: Measure, whole: Measure) -> bool:
    """The red ones and the big ones may be the same ones."""
    sorts = [m for m in work.told if m.has(Mark.SORT) and m.parent and m.wholes == rest.wholes and m != rest]
    return rest.has(Mark.REST) and any(
        one.parent and _cuts_across(work.board, one, other, one.parent)
        for one, other in combinations(sorts, 2)
    )


def _is_denied_after_a_change(work: Work, part: Measure, whole: Measure) -> bool:
    """Once some come or go, nothing says how many are "not red"."""
    later = (
        m for m in work.figures if m.order > part.order and (m.frame.agent or m.frame.adds or m.frame.moves)
    )
    return work.target.is_denied and part.has(Mark.SORT) and any(not m.has(Mark.SORT) for m in later)


def _may_be_the_rest_of_a_deed(work: Work, rest: Measure, whole: Measure) -> bool:
    """After "gave away 30", "12 to Leo and the rest to Ava" may share out the 30."""
    board, deeds = work.board, [m for m in work.figures if m.verb == rest.verb and m.is_loss]
    if not rest.has(Mark.REST) or [board.share_a_sentence(m, rest) for m in deeds] != [False, True]:
        return False
    return (
        rest.wholes.isdisjoint(deeds)
        and not rest.has(Mark.SORT)
        and all("venue" in board.ancestors(thing.head) for thing in deeds[0].fillers())
    )


PORTION_GUARDS: Guards[Work, Measure, Measure] = {
    "base_unclear": (
        _is_of_another_s_whole,
        _is_of_some_never_counted,
        _is_of_what_it_left,
        _is_of_only_some,
        _is_no_sort_of_it,
        _is_of_a_fraction,
        _is_only_of_one_sort,
    ),
    "parts_may_overlap": (
        _leaves_a_rest_of_crossed_sorts,
        _is_denied_after_a_change,
        _may_be_the_rest_of_a_deed,
    ),
}
