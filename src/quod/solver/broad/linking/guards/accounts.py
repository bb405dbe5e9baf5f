"""Each amount is entered in the derivation once, as what it is, and none that is asked about is left out."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from quod.solver.broad.linking.board import PRODUCTS, Board, Link, addends, totals
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_FURTHER = frozenset({Mark.THEN, Mark.EXTRA, Mark.ALSO})


def check_accounts(board: Board, answer: Measure, links: list[Link], used: list[Measure]) -> None:
    for total in totals(links):
        terms = [term for _, term in addends(board, total)]
        _check_entered_once(board, total)
        _check_counts_of_parts(terms)
        _check_prices_are_paid(board, terms)
        for one, other in permutations(terms, 2):
            is_told_by_another = board.constraints or one.comparison or one.portion or other.sources
            if is_told_by_another and any(repeats(board, one, other) for repeats in _OVERLAPS):
                raise Refusal("parts_may_overlap", one.span)
    for link in links:
        if link.relation == "difference":
            _check_sides_apart(board, link)
        if {"total", "rate"} <= link.roles.keys():
            _check_prices_divided(board, link.one("total"), link.one("rate"))
    _check_needs_are_not_had(board, answer)
    _check_class_is_complete(board, answer, used)


def _entries(board: Board, measure: Measure, sign: int = 1) -> Iterator[tuple[int, Measure]]:
    """The addends, with "the rest" and the like replaced by what they stand for."""
    for own_sign, term in addends(board, measure, sign):
        link = board.definitions.get(term)
        if link and link.relation == "same" and not term.comparison:
            yield from _entries(board, link.one("other"), own_sign)
        elif link and link.relation == "rest":
            yield from _entries(board, link.one("whole"), own_sign)
            for part in link.each("parts"):
                yield from _entries(board, part, -own_sign)
        else:
            yield own_sign, term


def _check_entered_once(board: Board, total: Measure) -> None:
    """No story tells an amount only for it to cancel, nor has the same one taken twice."""
    weights: Counter[Measure] = Counter()
    for sign, term in _entries(board, total):
        weights[term] += sign
    for term, weight in weights.items():
        is_handed_on = weight == 0 and "to" in term.slots and bool(term.agents)
        is_for_each_holder = weight > 1 and Mark.EACH in term.marks
        if abs(weight) != 1 and not is_handed_on and not is_for_each_holder:
            raise Refusal("parts_may_overlap", term.span)


def _check_sides_apart(board: Board, difference: Link) -> None:
    """A side that takes in the other side was described too widely."""
    one, other = ({term for _, term in addends(board, side)} for side in difference.measures()[1:3])
    if one > other and not any(term.is_state and not term.sources for term in other):
        raise Refusal("parts_may_overlap", board.target.clause)


def _check_counts_of_parts(terms: list[Measure]) -> None:
    """The question's "all three" says how many amounts there are, and is none of them."""
    for term in terms:
        if {Mark.QUESTION, Mark.DEFINITE, Mark.ELLIPTICAL, Mark.NUMBER} <= term.marks and not term.sources:
            raise Refusal("noun_missing", term.span)


def _says_it_again(board: Board, compared: Measure, stated: Measure) -> bool:
    """In "Bo has 64, which is 16 fewer than Ana has", the comparison is about the 64 themselves."""
    link = board.definitions.get(compared)
    if not compared.comparison or link is None or stated.comparison or stated.sources:
        return False
    is_same_doing = compared.verb == stated.verb and compared.is_state == stated.is_state
    is_same_doing &= not (compared.marks | stated.marks) & _FURTHER
    return is_same_doing and stated not in link.measures() and not board.differ(compared, stated)


def _is_total_of(board: Board, total: Measure, part: Measure) -> bool:
    sums = (link for link in board.constraints if link.relation == "stated_total")
    own = (link.one("other") for link in sums if link.one("result") == total)
    return any(part == term for found in own for _, term in addends(board, found))


def _may_be_part_of(board: Board, part: Measure, deed: Measure) -> bool:
    """After "He sold 15 rolls", "He sold 6 of them to Sue" may tell of the same sale."""
    if not (part.portion and part.number and deed.number) or deed.portion or deed.is_state or deed.sources:
        return False
    sentence_of = board.story.sentence_of
    is_next = part.event == deed.event + 1 and sentence_of(part.span) > sentence_of(deed.span)
    is_same_doing = (part.verb, part.agents) == (deed.verb, deed.agents) and "time" not in part.slots
    return (
        is_next
        and is_same_doing
        and Mark.ELLIPTICAL in part.marks
        and not part.marks & {Mark.SORT, *_FURTHER}
    )


def _is_one_of_the_counted(board: Board, plain: Measure, product: Measure) -> bool:
    """ "5 cars. Each has 10 seats, but the last car has 6" tells of 5 cars, not 6."""
    link = board.definitions.get(product)
    if link is None or link.relation not in PRODUCTS or plain.sources:
        return False
    rate, count = link.one("rate"), link.one("count")
    if count.sources or count.event == rate.event or count.kind.mods or count.order > plain.order:
        return False
    holders = (*plain.agents, *plain.slot("at"), *plain.slot("time"))
    return any(t.head == count.kind.head and not t.plural and t.determiner != "another" for t in holders)


_OVERLAPS = (_says_it_again, _is_total_of, _may_be_part_of, _is_one_of_the_counted)


def _check_prices_divided(board: Board, total: Measure, rate: Measure) -> None:
    """One price may be a bill and the other a part of it. Two prices make no sum to buy things with."""
    added = [term for sign, term in addends(board, total) if sign > 0]
    if rate.verb == "cost" and len(added) > 1 and any(term.verb == "cost" for term in added):
        raise Refusal("unclear_match", added[-1].span)


def _check_needs_are_not_had(board: Board, answer: Measure) -> None:
    target = board.target
    if target.verb != "have" or target.mood or target.tense == "future" or not target.agents:
        return
    needs = [term for sign, term in addends(board, answer) if sign > 0 and term.verb == "need"]
    if len(needs) > 1:
        raise Refusal("unclear_match", needs[-1].span)


def _check_companions(board: Board, terms: list[Measure]) -> None:
    """In "9 children ride with a driver. How many people?", the driver is one of them."""
    target = board.target
    for term in terms if not target.agents else ():
        for thing in (*term.slot("with"), *(term.agents if term.is_state else ())):
            if thing.determiner == "indefinite" and target.kind.head in board.ancestors(thing.head):
                raise Refusal("unclear_match", term.clause)


def _check_class_is_complete(board: Board, answer: Measure, used: list[Measure]) -> None:
    """The boys that served to count the girls are children too."""
    target = board.target
    if target in board.pool or target.comparison or target.per or target.unit or Mark.MORE in target.marks:
        return
    terms = [term for _, term in _entries(board, answer)]
    _check_companions(board, terms)
    if any(term.kind.head == target.kind.head and term in board.pool for term in terms):
        return
    for measure in (m for m in board.pool if m in used and m.number and not m.per):
        is_member = target.kind.head in board.ancestors(measure.kind.head)
        is_counted = any(measure in (term, *term.wholes) for term in terms) or Mark.SINGLE in measure.marks
        if is_member and not is_counted and board.agent(target, measure) is not Fit.CONTRAST:
            raise Refusal("unclear_match", measure.span)


def _check_prices_are_paid(board: Board, terms: list[Measure]) -> None:
    """Where the text tells what is bought, "a book costs $7" does not say that a book is."""
    if not any(m.frame.id == "buy" for m in board.pool):
        return
    nouns = Counter(word.entry.noun for word in board.story.all_words)
    for term in terms:
        is_quoted = term.verb == "cost" and term.tense == "present" and not term.sources
        if is_quoted and any(t.determiner == "indefinite" and nouns[t.head] == 1 for t in term.agents):
            raise Refusal("unclear_match", term.span)
