"""What a thing has room for, how much of that is taken up, and what is free."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import MOODS, Lot, Mark, Sense, Slot

_HAZARDS = (*MOODS, Mark.MORE, Mark.FEWER, Mark.THEN, Mark.START, Mark.LEFT, Mark.PART, Mark.EXTENT)


def vacant(book: Book, asked: Lot) -> bool:
    """The seats that are free are all that there are, less one for each person who is seated."""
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


def filled(book: Book, asked: Lot) -> bool:
    """The story tells how full one thing is, and either its room or what is in it."""
    level = next((lot for lot in book.lots if lot.marked(Mark.FILLED)), None)
    if not (level and level.share):
        return False
    [told, *others] = [lot for lot in book.lots if lot is not level] or [level]
    is_seating = book.lexicon.is_in(told.kind.head, Class.SEATING)
    is_room = told.verb.sense is Sense.HOLD or told.marked(Mark.ABLE) or is_seating
    asks_for_room = asked.verb.sense is Sense.HOLD and asked.marked(Mark.ABLE)
    asks_for_rest = book.lexicon.any_in(asked.kind.modifiers, Class.VACANT) or (
        asked.marked(Mark.MORE) and (asks_for_room or _is_to_fill(book, asked))
    )
    is_taken = is_seating and book.lexicon.any_in(asked.kind.modifiers, Class.TAKEN)
    asks_for_contents = asked.verb.sense is Sense.HAVE and (
        is_taken or not (is_seating or asked.kind.modifiers)
    )
    if others or not _are_of_one_vessel(book, level, told, asked):
        raise Refusal("base_unclear", level.span)
    share, amount = book.given(level.share), book.term(told)
    room = amount if is_room else book.combine("/", amount, share)
    inside = book.combine("*", share, amount) if is_room else amount
    if asks_for_rest:
        value = book.combine("-", room, inside)
    elif not asked.marked(Mark.MORE) and (asks_for_contents if is_room else asks_for_room):
        value = inside if is_room else room
    else:
        raise Refusal("target_unlinked", asked.span)
    book.license("part_whole.filled", value, asked, amount=told, level=level)
    return True


def _is_to_fill(book: Book, asked: Lot) -> bool:
    is_needed = asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED
    return is_needed and book.lexicon.any_in((asked.verb.name, *asked.heads(Slot.DOING)), Class.FULL)


def _are_of_one_vessel(book: Book, level: Lot, told: Lot, asked: Lot) -> bool:
    lots = (level, told, asked)
    things = {t for lot in lots for t in lot.things() - lot.things(Slot.DOING) if not t.is_anonymous}
    is_a_stuff = book.lexicon.is_in(asked.kind.head, Class.MASS)
    obligations = (
        told.is_state and told.number and level.share and level.share.value <= 1,
        len({(t.head, t.modifiers, t.owner) for t in things}) == 1 and not any(t.plural for t in things),
        told.kind.dimension == asked.kind.dimension and not told.kind.modifiers,
        asked.kind.head in ("", told.kind.head) or (not told.kind.head and is_a_stuff),
        len(asked.kind.modifiers) < 2 and not asked.things(Slot.FROM, Slot.WHEN),
        asked.marked(Mark.MORE) or not asked.things(Slot.DOING),
        asked.verb.sense is not Sense.HAVE or not asked.marked(Mark.ABLE),
        not any(
            lot.pers or lot.overs or lot.marked(Mark.NOT, Mark.THEN, Mark.LEFT, Mark.FEWER) for lot in lots
        ),
        not any(scene.order > book.lots[0].order for scene in book.frame.scenery),
        asked.marked(Mark.PAST) or not level.marked(Mark.PAST),
    )
    return all(obligations)
