"""The seats that are free: all that there are, less one for each person who is seated."""

from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import MOODS, Lot, Mark, Slot

_HAZARDS = (*MOODS, Mark.MORE, Mark.FEWER, Mark.THEN, Mark.START, Mark.LEFT, Mark.PART, Mark.EXTENT)


def vacant(book: Book, asked: Lot) -> bool:
    lexicon = book.lexicon
    is_of_seats = lexicon.is_in(asked.kind.head, Class.SEATING) and asked.is_state and not asked.pers
    is_vacant = len(asked.kind.modifiers) == 1 and lexicon.any_in(asked.kind.modifiers, Class.VACANT)
    if not (is_of_seats and is_vacant) or asked.marked(Mark.NOT, Mark.MORE, Mark.START):
        return False
    lots = [lot for lot in book.lots if not (lot.pers or book.is_used(lot))]
    [seats, *others] = [lot for lot in lots if lot.kind.head == asked.kind.head] or [asked]
    sitters = [lot for lot in lots if lot is not seats]
    places = seats.heads(Slot.WHO, Slot.AT)
    is_one_room = seats is not asked and not others and seats.is_state and not seats.kind.modifiers
    is_plain = not seats.marked(*_HAZARDS) and asked.heads() <= places
    if not (is_one_room and is_plain and sitters and all(_is_seated(book, lot, places) for lot in sitters)):
        return False
    first = min(lot.order for lot in book.frame.quantities)
    has_more_to_it = any(scene.order >= first for scene in book.frame.scenery)
    if has_more_to_it or lexicon.any_in(book.frame.told, Class.UNSEATED):
        return False
    seated = total(book, sitters[0], sitters)
    assert seated
    value = book.combine("-", book.term(seats), book.term(seated))
    book.license("part_whole.rest", value, asked, whole=seats, parts=seated)
    return True


def _is_seated(book: Book, lot: Lot, places: set[str]) -> bool:
    """They are people, said to sit or to be in that place, and in no other."""
    lexicon = book.lexicon
    named = {thing.head for thing in lot.things() if not thing.is_anonymous}
    is_said = lexicon.any_in(book.frame.told, Class.SEATED) and len({one.sentence for one in book.lots}) < 3
    is_there = named <= places and (bool(lot.things()) or is_said)
    is_present = lot.is_state or lexicon.is_in(lot.verb.name, Class.SEATED)
    are_people = lexicon.is_in(lot.kind.head, Class.SITTER) and not lot.kind.modifiers
    return bool(lot.number) and are_people and is_there and is_present and not lot.marked(*_HAZARDS)
