"""Counts that sort some things into all their sorts give each sort's share."""

from collections.abc import Sequence

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Kind, Lot, Mark, Slot

_HAZARDS = (Mark.MORE, Mark.TOTAL, Mark.LEFT, Mark.START, Mark.NOW, Mark.GOAL, Mark.ABLE, Mark.EXTENT)


def share_of_all(book: Book, asked: Lot) -> bool:
    lots, whole = book.lots, asked.whole
    is_plain = all(lot.number and not (lot.pers or lot.overs or lot.marked(*_HAZARDS)) for lot in lots)
    is_one_tally = len(lots) > 1 and len({(lot.verb, lot.kind.head, lot.kind.unit) for lot in lots}) == 1
    if not (whole and is_plain and is_one_tally) or asked.marked(*_HAZARDS) or whole.marked(Mark.LEFT):
        return False
    is_all = all(scene.order < lots[0].order for scene in book.frame.scenery)
    is_there = asked.things() | whole.things() <= lots[0].things()
    is_there = is_there and (lots[0].is_state or not whole.settings)  # His pens are more than those he sold.
    are_these = whole.kind.head == lots[0].kind.head and _only_recalls_the_verb(book, whole.kind, lots[0])
    parts = _done_or_not(asked, lots) or _of_the_sort(book, asked, whole.kind, lots)
    if not (is_all and is_there and are_these and len(parts) == 1):
        return False
    value = book.combine("/", book.term(parts[0]), book.combine("+", *map(book.term, lots)))
    book.license("part_whole.share", book.as_asked(value), asked, whole=lots, part=parts)
    return True


def _only_recalls_the_verb(book: Book, whole: Kind, lot: Lot) -> bool:
    """ "The tickets sold" are those that it sold. Unlike an adjective, a participle is not its own lemma."""
    asking = book.frame.asking
    return not whole.modifiers or (
        len(whole.modifiers - asking) == len(whole.modifiers) == 1 and lot.verb.said in asking
    )


def _done_or_not(asked: Lot, lots: Sequence[Lot]) -> list[Lot]:
    """ "63 voted and 7 did not vote" counts them all."""
    first, second, *others = lots
    is_either = not others and first.marked(Mark.NOT) != second.marked(Mark.NOT) and first.kind == second.kind
    is_alike = first.things() - first.things(Slot.AT) <= second.things() <= first.things()
    is_alike = is_alike and (asked.verb, asked.kind) == (first.verb, first.kind)
    are_doers = all(lot.marked(Mark.SELF) for lot in (asked, *lots)) and not second.whole
    if not (is_either and is_alike and are_doers):
        return []
    return [lot for lot in lots if lot.marked(Mark.NOT) == asked.marked(Mark.NOT)]


def _of_the_sort(book: Book, asked: Lot, whole: Kind, lots: Sequence[Lot]) -> list[Lot]:
    """They are listed side by side, each with a word of its own."""
    words = [word for lot in lots for word in lot.kind.modifiers]
    are_sorts = all(lot.kind.modifiers and lot.is_listed_with(lots[0]) for lot in lots) and len(
        {*words}
    ) == len(words)
    is_denied = any(lot.marked(Mark.NOT) for lot in (asked, *lots))
    if not (are_sorts and asked.is_state) or is_denied or book.lexicon.any_in(words, Class.PRIVATIVE):
        return []
    sort = {asked.kind.head, *asked.kind.modifiers} - {whole.head, *whole.modifiers}
    return [lot for lot in lots if lot.kind.modifiers == sort]
