"""A clause that gives no amount must be shown to change none."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Scenery, Sense, Slot, Verb

_MOVES_MONEY = (Sense.BUY, Sense.SELL, Sense.PAY, Sense.EARN)
_SETS_A_CONDITION = (Mark.ALIKE, Mark.EXHAUSTIVE, Mark.JOINT, Mark.RECURRING)
_ARRANGES = (Sense.DIVIDE, Sense.PUT)
_MAY_CHANGE = (Sense.UNKNOWN, Sense.RISE, Sense.FALL)


def clear(book: Book) -> None:
    lots = [lot for lot in book.frame.quantities if lot.has_numeral]
    for scene in book.frame.scenery:
        if Mark.NOT in scene.marks:
            raise Refusal("negated_event", scene.span)
        if not _is_harmless(book, scene, lots):
            raise Refusal("scene_may_change", scene.span)


def _is_harmless(book: Book, scene: Scenery, lots: Sequence[Lot]) -> bool:
    """Before the first number almost anything may happen. After it, nothing may happen to what is counted."""
    asked, lexicon = book.frame.asked, book.lexicon
    if asked.marked(Mark.GREATEST, Mark.LEAST) and not scene.marks.isdisjoint(_SETS_A_CONDITION):
        return not any(
            verb.sense is Sense.LOSE and not lexicon.is_in(verb.name, Class.PACKING) for verb in scene.verbs
        )
    if Mark.EXHAUSTING in scene.marks:  # It must be what leaves the remainder that is asked for.
        groups = [per.head for lot in lots for per in lot.pers]
        return asked.marked(Mark.LEFT) and len(lots) == 2 and len(groups) == 1 and groups[0] in scene.lemmas
    if Mark.EQUALLY in scene.marks:  # It must be what the question divides by.
        if (
            Mark.ALL in scene.marks
            and asked.kind.dimension == Dimension.MONEY
            and not _names_money(book, scene)
        ):
            return False
        return bool(asked.pers or asked.overs or asked.marked(Mark.LEFT)) and not any(
            lot.pers and (lot.pers == asked.pers or lot.verb.sense is not Sense.MEASURE) for lot in lots
        )
    is_named = _names_what_is_counted(book, scene, lots)
    if all(lot.order > scene.order or _is_told_in_passing(lot, scene) for lot in lots):
        return not (is_named and _hints_at_an_amount(book, scene, lots))
    if (
        lexicon.any_in(scene.lemmas, Class.VAGUE)
        or _tells_a_level(book, scene)
        or _relates_the_holders(book, scene)
    ):
        return False
    if is_named and any(verb.sense is Sense.TRAVEL for verb in scene.verbs) and _sets_some_apart(scene, lots):
        return False
    is_touching = is_named or lexicon.any_in(scene.lemmas, Class.POINTER)
    return (
        Mark.GOAL in scene.marks
        or _recalls(book, scene)
        or not any(_may_change(book, verb, is_touching) for verb in scene.verbs)
    )


def _names_money(book: Book, scene: Scenery) -> bool:
    """As "the bill" and "their winnings" do, and "the driving" does not."""
    sums = (Class.BILL, Class.OWED, Class.FUND, Class.WINNINGS)
    return any(book.lexicon.any_in(scene.lemmas, word_class) for word_class in sums) or not scene.lemmas


def _sets_some_apart(scene: Scenery, lots: Sequence[Lot]) -> bool:
    """After pupils and teachers, "the teachers go by car" leaves only the pupils."""
    listed = {one.kind.head for one, other in permutations(lots, 2) if one.is_listed_with(other)}
    return 0 < len(listed & scene.lemmas) < len(listed)


def _names_what_is_counted(book: Book, scene: Scenery, lots: Sequence[Lot]) -> bool:
    is_a = book.lexicon.is_a
    nouns = {noun for lot in lots for noun in (lot.kind.head, lot.kind.content)}
    attributes = {lot.verb.name for lot in lots if lot.verb.sense is Sense.MEASURE}
    return any(
        book.lexicon.attribute_of.get(word) in attributes
        or any(is_a(word, noun) or is_a(noun, word) for noun in nouns)
        for word in scene.lemmas
    )


def _hints_at_an_amount(book: Book, scene: Scenery, lots: Sequence[Lot]) -> bool:
    """ "She found several" is one, though it comes before any number."""
    is_in = book.lexicon.is_in
    is_vague = any(is_in(word, Class.VAGUE) and not is_in(word, Class.UNIVERSAL) for word in scene.lemmas)
    is_counted = any(verb.change or verb in (lot.verb for lot in lots) for verb in scene.verbs)
    return is_vague and is_counted and scene.marks.isdisjoint((Mark.ONGOING, Mark.GOAL))


def _tells_a_level(book: Book, scene: Scenery) -> bool:
    return (
        any(
            book.lexicon.is_in(word, Class.EMPTY) or book.lexicon.is_in(word, Class.FULL)
            for word in scene.lemmas
        )
        and not scene.verbs
    )


def _relates_the_holders(book: Book, scene: Scenery) -> bool:
    """If Tom is Ann's brother, their sisters are the same."""
    counted = (lot.kind.head for lot in book.frame.quantities)
    is_related = partial(book.lexicon.is_in, word_class=Class.RELATION)
    return any(map(is_related, counted)) and any(map(is_related, scene.lemmas))


def _is_told_in_passing(lot: Lot, scene: Scenery) -> bool:
    return lot.order == scene.order and (lot.marked(Mark.EXTENT) or bool(lot.pers))


def _may_change(book: Book, verb: Verb, is_touching: bool) -> bool:
    lots = book.frame.quantities
    has_rates = any(lot.pers for lot in lots)
    if book.frame.asked.kind.dimension == Dimension.MONEY and verb.sense in _MOVES_MONEY and not has_rates:
        return True
    if (
        book.frame.asked.kind.dimension == Dimension.MONEY
        and verb.sense is Sense.DIVIDE
        and not book.frame.asked.pers
    ):
        return True
    if any(lot.verb.name == verb.name and lot.has_numeral and not lot.is_state for lot in lots):
        return True
    is_changing = bool(verb.change) or verb.sense in _MAY_CHANGE
    is_touching = is_touching or verb.sense in (Sense.ARRIVE, Sense.DEPART, Sense.RISE, Sense.FALL)
    return is_changing and is_touching and not (has_rates and verb.sense in _ARRANGES)


def _recalls(book: Book, scene: Scenery) -> bool:
    """A question's "after buying the snacks" names the last purchase that was told, or none in particular."""
    asked = book.frame.asked
    if Mark.CONTROLLED not in scene.marks or not asked.span < scene.span < (asked.sentence[1],):
        return False
    events = [
        lot for lot in book.frame.quantities if not lot.is_state and not lot.marked(Mark.ASKED, Mark.EXTENT)
    ]
    is_buying = all(verb.sense in _MOVES_MONEY for verb in scene.verbs)
    if is_buying and not events and asked.marked(Mark.TENDER):
        return True  # The prices that were told are paid.
    if not (events and is_buying and all(lot.verb.sense in _MOVES_MONEY for lot in events)):
        return False
    recalled = {word for other in book.frame.scenery if other.span > asked.span for word in other.lemmas}
    named = [
        lot for lot in events if not recalled.isdisjoint([lot.kind.head, *(t.head for t in lot.things())])
    ]
    purposes = {
        thing.head for lot in book.frame.quantities if lot.is_state for thing in lot.things(Slot.FOR, Slot.AT)
    }
    return events[-1] in named if named else not recalled.isdisjoint(purposes)
