"""A part that is told both as a share and as an amount gives its whole. A score gives its percentage."""

from dataclasses import replace

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Lot, Mark, Sense, Slot

_FURTHER = (Mark.MORE, Mark.THEN, Mark.LEFT, Mark.NOW, Mark.NOT, Mark.TOTAL)


def restore(book: Book) -> None:
    """It adds the whole as an unknown, which the contract of shares then ties to the part."""
    told = sorted((lot for lot in book.lots if lot.has_numeral), key=lambda lot: bool(lot.share))
    if len(told) != 2 or not (told[0].number and told[1].share and (described := told[1].whole)):
        return
    amount, part = told
    if part.marked(Mark.FILLED):
        return
    if _is_the_rest(book, amount, part, described):
        _restore_from_the_rest(book, amount, part, described)
        return
    places = part.things(Slot.AT) if part.marked(Mark.SELF) else frozenset()
    if _consists_of(book, part, described, amount):
        places = frozenset([replace(described.kind.as_thing(), plural=False)])
        described = replace(described, kind=replace(amount.kind, modifiers=frozenset()))
        part = replace(part, kind=amount.kind)
    if (
        amount.pers
        or amount.whole
        or described.marked(Mark.LEFT)
        or not _is_the_part(amount, part, described)
    ):
        return
    whole = book.like(described, order=min(amount.order, part.order) - 1, marks=frozenset())
    part = replace(part, kind=amount.kind, whole=described).marking(*amount.marks & {Mark.SELF})
    whole, asked = whole.placed(Slot.AT, *places), book.frame.asked
    is_sized = asked.verb.name == book.lexicon.default_attributes.get(amount.kind.dimension)
    owners = {thing.owner for thing in asked.things() if thing.owner} | described.things(Slot.WHO)
    is_sized = is_sized and owners <= part.things(Slot.WHO)
    if is_sized and places and asked.heads(Slot.WHO) == whole.heads(Slot.AT):  # "How long is the route?"
        whole = replace(whole, verb=asked.verb, settings=asked.settings)
    book.lots = [whole, *(lot for lot in book.lots if lot not in told), part]
    book.license("part_whole.restored", book.term(amount), part, amount=amount)


def _is_the_rest(book: Book, amount: Lot, part: Lot, whole: Lot) -> bool:
    """They are said to be the others, or are of the other of two sorts."""
    is_of_it = amount.whole is not None and amount.whole.kind == whole.kind and amount.span > part.span
    are_sorts = amount.is_state and part.is_state and not (amount.marked(Mark.NOT) or part.marked(Mark.NOT))
    are_opposites = amount.kind.modifiers ^ part.kind.modifiers in book.lexicon.covers
    is_elsewhere = not amount.things() <= part.things()
    is_said = amount.marked(Mark.EXHAUSTIVE) and whole.kind != part.kind != amount.kind
    asked = book.frame.asked  # Those who were at school that day are not all its pupils.
    is_elsewhere = is_elsewhere or bool(asked.settings and asked.marked(Mark.PAST))
    return is_of_it and are_sorts and not is_elsewhere and (are_opposites or is_said) and len(book.lots) == 2


def _restore_from_the_rest(book: Book, amount: Lot, part: Lot, described: Lot) -> None:
    whole = book.like(described, order=part.order - 1, marks=frozenset()).filled_from(part)
    book.lots = [whole, part]
    book.admit("part_whole.restored", result=whole, amount=amount)
    parts = book.combine("+", book.term(part), book.term(amount))
    book.equate("part_whole.restored", book.term(whole), parts, (part.span, amount.span))


def _consists_of(book: Book, part: Lot, whole: Lot, amount: Lot) -> bool:
    """A share of a book is a share of its pages."""
    is_divided = bool(amount.kind.dimension) or book.lexicon.is_in(amount.kind.head, Class.SUBDIVISION)
    is_one_thing = not whole.marked(Mark.PLURAL) and whole.kind.head != amount.kind.head
    return is_one_thing and (part.marked(Mark.RESTATING) or (is_divided and whole.kind == part.kind))


def _is_the_part(amount: Lot, part: Lot, whole: Lot) -> bool:
    """It is said to be, or the two clauses differ only in that one gives the share."""
    if part.marked(Mark.RESTATING):
        return True
    omitted = part.things() - amount.things()
    is_alike = (amount.verb, amount.kind) == (part.verb, part.kind) and amount.things() <= part.things()
    is_as_narrow = not omitted or not (
        part.verb.change or omitted & part.things(Slot.OBJECT, Slot.TO, Slot.WHEN)
    )
    may_be_the_whole = part.is_state and part.kind == whole.kind and (omitted or not amount.settings)
    is_further = (
        amount.sentence == part.sentence or amount.marked(*_FURTHER) or part.marked(Mark.THEN, Mark.NOT)
    )
    return is_alike and is_as_narrow and not (may_be_the_whole or is_further)


def score(book: Book, asked: Lot) -> bool:
    """So many out of so many, asked as a share of no whole in particular."""
    if asked.whole or len(book.lots) != 2 or not all(lot.number for lot in book.lots):
        return False
    whole, part = book.lots
    if (
        not asked.things() <= part.things()
        or part.marked(Mark.NOT)
        or not _is_out_of(book, asked, part, whole)
    ):
        return False
    value = (
        book.combine("-", book.term(whole), book.term(part)) if asked.marked(Mark.NOT) else book.term(part)
    )
    value = book.combine("/", value, book.term(whole))
    book.license("part_whole.score", book.as_asked(value), asked, part=part, whole=whole)
    return True


def _is_out_of(book: Book, asked: Lot, part: Lot, whole: Lot) -> bool:
    """ "This" may be any part of a whole. A score is of those that are right."""
    is_in, is_said = book.lexicon.is_in, bool(part.whole) and part.sentence == whole.sentence
    if asked.marked(Mark.POINTED) and is_said:
        return not part.marked(*_FURTHER)
    is_scored = is_in(part.verb.name, Class.SCORING) and part.verb.sense is not Sense.HAVE
    are_right = all(is_in(word, Class.CORRECT) for word in part.kind.modifiers - whole.kind.modifiers)
    return is_scored and are_right and (is_said or _is_marked_out_of(book, part, whole))


def _is_marked_out_of(book: Book, part: Lot, whole: Lot) -> bool:
    """A test has so many marks, and he gets some. Of its questions, he must be said to get them right."""
    lexicon, how = book.lexicon, part.kind.modifiers | part.words(Slot.DOING)
    is_a_test = whole.verb.sense is Sense.HAVE and lexicon.any_in(whole.heads(Slot.WHO, Slot.AT), Class.TEST)
    is_right = all(lexicon.is_in(word, Class.CORRECT) for word in how) and (
        bool(how) or lexicon.is_in(whole.kind.head, Class.CREDIT)
    )
    is_within = bool(part.number and whole.number and part.number.value <= whole.number.value)
    is_alike = whole.kind == replace(part.kind, modifiers=frozenset()) and not (part.pers or whole.pers)
    is_a_test = is_a_test and not any(thing.modifiers for thing in part.things(Slot.AT))
    return is_a_test and is_right and is_within and is_alike and not part.marked(*_FURTHER)
