"""A part that is told both as a share and as an amount gives its whole. A score gives its percentage."""

from dataclasses import replace

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Lot, Mark, Sense, Slot


def restore(book: Book) -> None:
    """It adds the whole as an unknown, which the contract of shares then ties to the part."""
    told = sorted((lot for lot in book.lots if lot.has_numeral), key=lambda lot: bool(lot.share))
    if len(told) != 2 or not (told[0].number and told[1].share and told[1].whole):
        return
    amount, part = told
    assert part.whole
    is_measured = (
        not part.whole.marked(Mark.PLURAL)
        and part.whole.kind.head != amount.kind.head
        and (part.whole.kind == part.kind or part.marked(Mark.RESTATING))
    )
    kind = (
        replace(amount.kind, modifiers=frozenset()) if is_measured else part.whole.kind
    )  # A share of a book is a share of its pages.
    same = replace(part, kind=amount.kind) if is_measured or part.marked(Mark.RESTATING) else part
    if (
        amount.pers
        or amount.whole
        or part.whole.marked(Mark.LEFT)
        or not _is_the_part(book, amount, same, part.whole)
    ):
        return
    if is_measured and not (
        amount.kind.dimension
        or part.marked(Mark.RESTATING)
        or book.lexicon.is_in(amount.kind.head, Class.SUBDIVISION)
    ):
        return
    owners = part.whole.things(Slot.WHO)
    places = (
        [part.whole.kind.as_thing()]
        if kind != part.whole.kind
        else part.things(Slot.AT)
        if part.marked(Mark.SELF)
        else []
    )
    whole = book.like(part.whole, kind=kind, order=min(amount.order, part.order) - 1, marks=frozenset())
    whole = whole.placed(Slot.WHO, *owners).placed(
        Slot.AT, *(replace(place, plural=False) for place in places)
    )
    same = replace(same, whole=replace(part.whole, kind=kind)).marking(*amount.marks & {Mark.SELF})
    book.lots = [whole, *(same if lot is part else lot for lot in book.lots if lot is not amount)]
    book.license("part_whole.restored", book.term(amount), same, amount=amount)


def _is_the_part(book: Book, amount: Lot, part: Lot, whole: Lot) -> bool:
    if part.marked(Mark.RESTATING):
        return True
    is_sorted = not part.is_state or part.kind != whole.kind or amount.settings == part.settings != ()
    is_further = amount.marked(
        Mark.MORE, Mark.THEN, Mark.LEFT, Mark.NOW, Mark.NOT, Mark.TOTAL
    ) or part.marked(Mark.THEN, Mark.NOT)
    is_alike = (
        amount.verb == part.verb
        and amount.things() <= part.things()
        and part.things(Slot.OBJECT, Slot.TO, Slot.WHEN) <= amount.things()
    )
    is_new = amount.sentence == part.sentence or (bool(part.verb.change) and amount.things() != part.things())
    return is_sorted and is_alike and not (is_further or is_new) and part.kind == amount.kind


def score(book: Book, asked: Lot) -> bool:
    """So many out of so many, asked as a percentage of no whole in particular."""
    if asked.whole or len(book.lots) != 2 or not all(lot.number for lot in book.lots):
        return False
    whole, part = book.lots
    is_own = asked.things() <= part.things() and not part.marked(Mark.NOT)
    is_scoring = book.lexicon.is_in(part.verb.name, Class.SCORING) and part.verb.sense is not Sense.HAVE
    if not (part.whole and part.sentence == whole.sentence and is_own and is_scoring):
        return False
    value = book.as_percentage(book.combine("/", book.term(part), book.term(whole)))
    book.license("part_whole.score", value, asked, part=part, whole=whole)
    return True
