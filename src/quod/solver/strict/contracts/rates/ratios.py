"""Parts in a ratio are so many times one unit. So is their whole, and so is the difference of two."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import MOODS, Kind, Lot, Mark, Number, Sense, Slot, Thing

_GETS_A_SHARE = (Sense.HAVE, Sense.GET, Sense.EARN, Sense.DIVIDE)
_UNCLEAR = "ratio_unclear"


def apportion(book: Book, asked: Lot) -> bool:
    """One amount is told, and another is asked for."""
    ratios = [lot for lot in book.lots if lot.ratio]
    if not ratios:
        return False
    told = [lot for lot in book.frame.quantities if lot.number or (lot.comparison and lot.comparison.gap)]
    told = [lot for lot in told if lot.has_numeral]
    if (
        len(ratios) > 1
        or len(told) != 1
        or asked.pers
        or told[0].pers
        or told[0].marked(*MOODS - {Mark.GOAL})
    ):
        raise Refusal(_UNCLEAR, ratios[0].span)
    [ratio], [known] = ratios, told
    number = known.number or (known.comparison and known.comparison.gap)
    assert number
    unit = book.combine("/", book.given(number, book.unit_of(known)), _weight(book, ratio, known, known))
    value = book.combine("*", unit, _weight(book, ratio, asked, known))
    book.license("rate.ratio", value, asked, ratio=ratio, amount=known)
    return True


def _weight(book: Book, ratio: Lot, lot: Lot, known: Lot) -> Term:
    if not (compared := lot.comparison):
        return book.combine("+", *map(book.given, _terms(book, ratio, lot, known)))
    if compared.factor or compared.share or not compared.sign:
        raise Refusal(_UNCLEAR, lot.span)
    weights = [
        book.combine("+", *map(book.given, _terms(book, ratio, one, known)))
        for one in (lot, compared.reference)
    ]
    return book.combine("-", *weights[:: compared.sign])


def _terms(book: Book, ratio: Lot, lot: Lot, known: Lot) -> list[Number]:
    """Those of the part that the lot names, or all of them if it is the whole."""
    every, parts = [term for _, term in ratio.ratio], [part for part, _ in ratio.ratio]
    if lot is ratio:
        return every
    clauses = lot.things(Slot.WHICH)  # "There are 16 cats that were sold."
    is_said_so = any(thing.words == {ratio.verb.said} for thing in clauses)
    is_held = lot.verb.sense in (Sense.HAVE, Sense.NEED) or book.lexicon.is_in(lot.verb.name, Class.MIXING)
    is_same_doing = (
        lot.verb == ratio.verb
        or is_said_so
        or (is_held and ratio.is_state if parts[0].plural else lot.verb.sense in _GETS_A_SHARE)
    )
    others = lot.things() - {*(clauses if is_said_so else ()), *parts, *ratio.things()}
    if (
        not is_same_doing
        or lot.marked(Mark.NOT, Mark.LEFT, Mark.MORE, Mark.THEN)
        or any(_is_elsewhere(book, thing, ratio, known) for thing in others)
    ):
        raise Refusal(_UNCLEAR, lot.span)
    if lot.marked(Mark.ORDERED) and not any(part.head for part in parts):
        return [(min if lot.marked(Mark.LEAST) else max)(every, key=lambda term: term.value)]
    named = [
        _named(ratio, lot, kind)
        for kind in lot.kind.either or [lot.kind]
        if lot.kind.modifiers <= kind.modifiers
    ]
    terms = [term for found in named for term in found]
    if all(named) and len(set(terms)) == len(terms) and len(terms) in (1, len(every)):
        return terms
    if terms or not _is_whole(book, ratio, lot):
        raise Refusal(_UNCLEAR, lot.span)
    return every


def _is_elsewhere(book: Book, thing: Thing, ratio: Lot, known: Lot) -> bool:
    if thing.is_anonymous or book.lexicon.is_in(thing.head, Class.PACKING):
        return False
    if thing.person:
        return any(part.person and not part.plural for part, _ in ratio.ratio) or thing not in known.things()
    places = ratio.things(Slot.AT, Slot.WHEN) or known.things()
    return not any(book.match.things(thing, place) is Fit.WITHIN for place in places)


def _named(ratio: Lot, lot: Lot, kind: Kind) -> list[Number]:
    return [
        term
        for part, term in ratio.ratio
        if part in lot.things(Slot.WHO, Slot.TO)
        or (part.head in (kind.head, kind.content) and part.plural and part.modifiers == kind.modifiers)
    ]


def _is_whole(book: Book, ratio: Lot, lot: Lot) -> bool:
    """It is what is shared or made, or a kind that takes in every part."""
    parts = [part for part, _ in ratio.ratio]
    if not parts[0].plural:
        return lot.verb.sense is Sense.DIVIDE or lot.marked(Mark.TOTAL)
    is_made = any(lot.kind.head == thing.head for thing in ratio.things(Slot.WHO))
    is_wider = all(book.match.kinds(part.as_kind(), lot.kind) is Fit.WITHIN for part in parts)
    return is_made or (is_wider and not lot.kind.modifiers)
