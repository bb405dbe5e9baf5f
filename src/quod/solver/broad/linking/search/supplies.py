"""How much of something there is to divide, and how many there are to divide it among."""

from collections.abc import Collection
from fractions import Fraction

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.entries import closing, entries, keep_books
from quod.solver.broad.linking.matching.kinds import Fit, are_named
from quod.solver.broad.linking.sums.description import count_for
from quod.solver.broad.linking.sums.products import available, counts, outermost
from quod.solver.broad.linking.sums.totals import added
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, Measure, Numeral, Per, Thing, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def supply(
    board: Board, what: Measure, want: Measure, without: Collection[Measure], towards: Thing | None = None
) -> Measure | None:
    """How much of something is in play for the question. `towards` is what it is divided into."""
    found = _mentions(board, what, {want, *without})
    in_question = [m for m in found if m.event == want.event and not m.sources and m.number]
    # "paints 30 hours a week; how many in 4 weeks?"
    if any(m.sources.intersection(in_question) for m in found):
        found = [m for m in found if m not in in_question]
    elif in_question:
        return added(board, what, in_question)
    if all(m.is_state for m in found) and any(m.agents and board.agent(want, m) is Fit.MATCH for m in found):
        # The others' holdings are not in play.
        found = [m for m in found if board.agent(want, m) is not Fit.CONTRAST]
    found = [m for m in found if not (m.has(Mark.SAME) and board.is_free(m))]
    found = [
        m for m in found if not (m.is_mention or (towards and m.kind.head == towards.head != what.kind.head))
    ]
    if (
        found[1:]
        and found[0].has(Mark.VAGUE)
        and not (found[0].is_state or any(m.has(Mark.EXTRA) for m in found))
    ):
        del found[0]  # "She bought some pens. She bought 3 red and 4 blue"
    if not found:
        return None
    if unclear := [m for m in found if not board.is_like(what, m)]:
        raise Refusal("unclear_match", unclear[0].span)
    aimed, last = [m for m in found if towards and _is_aimed_at(board, m, towards)], found[-1]
    if last.has(Mark.REST) and (not aimed or last in aimed):
        return last
    if aimed and len(found) > len(aimed):
        return added(board, what, aimed)
    if len(found) > 1:
        return _net_amount(board, what, want, found)
    # What was lost cannot be divided, and what was spent can buy nothing more.
    is_spent = (last.frame.id, last.tense, want.mood) == ("spend", "past", "can")
    return None if is_spent or (last.frame.id == "lose" and not last.mood) else last


def is_one_place(measure: Measure) -> bool:
    """The 1 of "in one box" says where, and is no amount."""
    return measure.is_one and measure.role == "at" and not measure.unit


def _mentions(board: Board, what: Measure, excluded: set[Measure]) -> list[Measure]:
    """The entries of the stock, and what prepositions bring in of the same kind, in the order told."""
    found = entries(board, what, excluded)
    oblique = (
        m for m in available(board) if m.role not in ("object", "subject") and not m.per and m not in found
    )
    found += [
        m
        for m in oblique
        if board.is_like(what, m) and not (m.leaves & excluded or m.has(Mark.SINGLE) or is_one_place(m))
    ]
    return sorted([m for m in found if m.unit or not m.has(Mark.SINGLE)] or found, key=lambda m: m.order)


def _is_aimed_at(board: Board, amount: Measure, groups: Thing) -> bool:
    """The text itself puts it towards the groups: "spent $20 on tickets"."""
    is_named = any(
        groups.head in thing.words and not board.excludes(groups, thing) for thing in amount.fillers()
    )
    is_beside = amount.role == "object" and any(
        groups.head in heads({m.kind, *m.denominators}) for m in board.beside(amount)
    )
    return not amount.is_state and (is_named or is_beside)


def _net_amount(board: Board, what: Measure, want: Measure, found: list[Measure]) -> Measure | None:
    """Several amounts are a stock and its changes."""
    stock, last = found[0], found[-1]
    is_goal_last = last.tense == "future" and last.span > want.span and last.verb == stock.verb
    if is_goal_last or any(map(_is_limit_or_summary, found)) or len({m.aspect for m in found}) > 1:
        raise Refusal("unclear_match", last.span)
    is_left = last.is_state and last.has(Mark.LEFT, Mark.AFTER, Mark.NOW) and last.agents == stock.agents
    if want.is_fact and len(found) == 2 and is_left and not stock.is_loss:  # what was used up
        return board.derive(
            what, "rest", whole=board.converted(stock, what), parts=[board.converted(last, what)]
        )
    books = keep_books(board, what, found, carve=True)
    # After "5 of them are red", only a word such as "the rest" takes the red ones out of play.
    has_sort = any(m.has(Mark.SORT) and m.is_state for m in books.losses) and not any(
        m.has(Mark.REST) for m in board.pool
    )
    if books.changes and (
        has_sort or not stock.frame or stock.is_loss or stock.verb in WORDS.pricing_questions
    ):
        raise Refusal("unclear_match", books.changes[0][1].span)
    if (
        want.is_fact
        and books.losses
        and not ("left" in board.story.adverbs or board.mentions(WORDS.leftover_words))
    ):
        board.assume("uses_what_is_left", want.clause)
    return closing(books)


def _is_limit_or_summary(measure: Measure) -> bool:
    """Neither a stock nor a change: what something can hold, is meant for, or came to in all."""
    return (
        measure.mood == "can"
        or measure.has(Mark.CAPACITY, Mark.PURPOSE)
        or (measure.has(Mark.TOTAL) and not measure.is_state)
    )


def count_of(board: Board, per: Per, want: Measure, without: Collection[Measure]) -> Measure | None:
    """How many there are of what a denominator names."""
    if per.over and per.over != want:
        return board.latest(per.over)
    counted = (
        m for m in available(board) if not m.per and counts(board, per, m) and not m.leaves & {want, *without}
    )
    found = outermost(
        [m for m in counted if (m.unit or not m.has(Mark.SINGLE)) and not (m.is_mention or is_one_place(m))]
    )
    if found:
        return found[0] if len(found) == 1 else supply(board, count_for(per, want), want, without, want.kind)
    # The three of "Ana, Ben and Cy", where the text lists just one such group.
    parties = (things for m in board.pool for things in (m.agents, m.slot("among")))
    groups = {things for things in parties if len(things) > 1 and are_named(things)}
    holders = NOBODY.union(*(m.agents for m in board.amounts if m.is_told))
    is_pooled = want.has(Mark.AVERAGE) or any(m.frame.divides and m.agents == {EVERYONE} for m in board.pool)
    if is_pooled and len(holders) > 1 and holders == board.story.people:  # or each has an amount to pool
        groups.add(holders)
    if len(groups) != 1 or not (
        per.thing.head == "person" or (per.thing.head in WORDS.companions and board.is_new(per.thing.head))
    ):
        return None
    spans = sorted(
        next(word.span for word in board.story.all_words if word.text == one.head) for one in groups.pop()
    )
    return count_for(per, want).revised(number=Numeral(Fraction(len(spans)), tuple(spans), "listed"))
