"""What must hold before a total is divided by a rate: both are of the very doing that is asked about."""

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import LOSSES, Dimension, Lot, Mark, Sense, Slot

_NO_PURCHASE = (Sense.SELL, Sense.MAKE, Sense.LOSE)


def is_towards(book: Book, asked: Lot, rate: Lot, total: Lot) -> bool:
    any_in, ways = book.lexicon.any_in, (Class.UPWARD, Class.DOWNWARD)
    if any(
        any_in(book.frame.told, one) and any_in(book.frame.asking - book.frame.told, other)
        for one, other in (ways, ways[::-1])
    ):
        return False  # Its speed up is not its speed down.
    if asked.kind.dimension == Dimension.TIME:
        return _is_one_way_of_going(book, asked, rate, total) and _is_one_flow(book, asked, rate, total)
    untold = book.frame.asking - book.frame.told
    if book.lexicon.any_in(untold, Class.ROUND):
        return False  # A radius does not reach across the diameter.
    return _is_paid_for(book, asked, rate, total) and not _splits_things(book, asked, rate, total)


def is_interrupted(book: Book) -> bool:
    """A stop or a break whose length is not told leaves the time unknown."""
    frame = book.frame
    words = [lot.kind.head for lot in frame.quantities if not (lot.has_numeral or lot.marked(Mark.ASKED))]
    first = min(lot.order for lot in frame.quantities)
    words += [verb.name for scene in frame.scenery if scene.order > first for verb in scene.verbs]
    return book.lexicon.any_in(words, Class.PAUSE)


def _is_one_way_of_going(book: Book, asked: Lot, rate: Lot, total: Lot) -> bool:
    """A runner's pace is not a swimmer's, and a car's is not a walker's."""
    if rate.verb.sense is not Sense.TRAVEL:
        return True
    ways = {lot.verb.name for lot in (asked, rate, total) if lot.verb.sense is Sense.TRAVEL}
    ways -= book.lexicon.general_verbs.keys()
    is_vehicle = any(book.lexicon.is_under(t.head, Class.VEHICLE) for t in rate.things(Slot.WHO))
    is_on_foot = book.lexicon.any_in(ways - {rate.verb.name}, Class.UNAIDED)
    movers = [
        {t.head for t in lot.things(Slot.WHO) if book.lexicon.is_under(t.head, Class.VEHICLE)}
        for lot in (rate, asked)
    ]
    is_another = all(movers) and movers[0].isdisjoint(movers[1])
    return len(ways) < 2 and not is_another and not (is_vehicle and is_on_foot)


def _is_one_flow(book: Book, asked: Lot, rate: Lot, total: Lot) -> bool:
    """A tank is filled by what flows into it, from empty up to what it holds. It is drained likewise."""
    is_in = book.lexicon.is_in
    aims = {asked.verb.name, *(aim.head for aim in asked.things(Slot.DOING))}
    fills, drains = (any(is_in(aim, way) for aim in aims) for way in (Class.FILLING, Class.DRAINING))
    if not (fills or drains) or not total.is_state:
        return True
    vessels = total.heads(Slot.WHO, Slot.AT)
    named = [*asked.things(Slot.FOR, Slot.OBJECT), *rate.things(Slot.OBJECT, Slot.TO)]
    heads = {thing.head for thing in named if not thing.is_anonymous}
    heads |= {lot.kind.head for lot in book.lots if lot is not rate and lot.is_listed_with(rate)}
    is_outward = rate.verb.sense in LOSSES or is_in(rate.verb.name, Class.DRAINING)
    is_inward = rate.verb.sense is Sense.PUT or is_in(rate.verb.name, Class.FILLING)
    is_put_in = is_outward and not vessels & rate.heads(Slot.WHO, Slot.OBJECT, Slot.FROM)
    states = (word for scene in book.frame.scenery if not scene.verbs for word in scene.lemmas)
    is_done = any(is_in(word, Class.FULL if fills else Class.EMPTY) for word in states)
    if is_done or (vessels and not heads <= vessels):
        return False
    if drains:
        return not is_inward
    is_room = total.verb.sense is not Sense.HAVE or total.marked(Mark.ABLE)
    return is_room and not is_in(rate.verb.name, Class.DRAINING) and (is_put_in or not is_outward)


def _is_paid_for(book: Book, asked: Lot, rate: Lot, total: Lot) -> bool:
    """A price tells how many can be bought, and only with money: pounds of apples buy nothing."""
    if rate.verb != book.grammar.plain[Sense.MEASURE]:
        return True
    is_weight = total.kind.dimension not in ("", Dimension.MONEY) and (
        bool(total.kind.head) or (total.verb.sense is Sense.MEASURE and total.verb != rate.verb)
    )
    is_told = asked.verb.said in book.frame.told or total.verb.sense is not Sense.HAVE
    return not is_weight and (is_told or asked.verb.sense not in _NO_PURCHASE)


def _splits_things(book: Book, asked: Lot, rate: Lot, total: Lot) -> bool:
    """Five crates of 6 tons do not go into three trucks of 10, for no crate is cut in two."""
    if not (total.via and total.via.sense is Sense.MEASURE and rate.verb.sense is not Sense.MEASURE):
        return False
    if asked.kind.dimension or total.kind.dimension == Dimension.MONEY:
        return False
    sizes = [lot for lot in book.sources.get(total.name, ()) if lot.pers and not lot.pers[0].dimension]
    return not all(
        rate.number
        and size.number
        and size.kind.unit == rate.kind.unit
        and size.number.value
        and rate.number.value % size.number.value == 0
        for size in sizes
    )
