"""Parts in a ratio are so many times one unit. So is their whole, and so is the difference of two."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import Kind, Lot, Mark, Number, Sense, Slot

_GETS_A_SHARE = (Sense.HAVE, Sense.GET, Sense.EARN, Sense.DIVIDE)
_HAZARDS = (Mark.NOT, Mark.LEFT, Mark.MORE, Mark.THEN, Mark.NOW, Mark.START)


def apportion(book: Book, asked: Lot) -> bool:
    """Besides the ratio the story tells one amount, and nothing else."""
    ratio = next((lot for lot in book.lots if lot.ratio), None)
    if not ratio:
        return False
    sharers = [lot for lot in book.lots if lot.name in ratio.overs and _counts_the_terms(book, lot, ratio)]
    told = [lot for lot in book.frame.quantities if lot not in (ratio, asked, *sharers)]
    [known, *others] = told or [ratio]
    number = known.number or (known.comparison and known.comparison.gap)
    is_changed = ratio.marked(Mark.EACH) or any(scene.order > ratio.order for scene in book.frame.scenery)
    if others or is_changed or not number or asked.pers or known.pers or ratio.whole:
        raise Refusal("ratio_unclear", ratio.span)
    unit = book.combine("/", book.given(number, book.unit_of(known)), _weight(book, ratio, known, known))
    value = book.combine("*", unit, _weight(book, ratio, asked, known))
    book.license("rate.ratio", value, asked, ratio=ratio, amount=known)
    return True


def as_a_share(book: Book, asked: Lot) -> bool:
    """The ratio alone says what share of the whole a part is."""
    [ratio, *others] = book.lots or [asked]
    if others or not ratio.ratio or ratio.number or not asked.whole or asked.marked(Mark.NOT):
        return False
    if len(_terms(book, ratio, asked.whole)) != len(ratio.ratio) or book.frame.scenery:
        raise Refusal("ratio_unclear", asked.span)
    value = book.combine("/", _weight(book, ratio, asked, ratio), _weight(book, ratio, ratio, ratio))
    book.license("rate.ratio", book.as_asked(value), asked, ratio=ratio, amount=ratio)
    return True


def _counts_the_terms(book: Book, count: Lot, ratio: Lot) -> bool:
    """The three of "three friends share it in the ratio 3:4:5"."""
    if not (count.number and count.number.value == len(ratio.ratio)) or count.kind.dimension:
        return False
    book.set_aside(count.number, "counts_the_parts")
    return True


def _weight(book: Book, ratio: Lot, lot: Lot, known: Lot) -> Term:
    compared, weights = lot.comparison, []
    for one in (lot, compared.reference) if compared else (lot,):
        terms = _terms(book, ratio, one) if one is ratio or _is_in_it(book, ratio, one, known) else []
        if not terms or (compared and (compared.factor or compared.share or not compared.sign)):
            raise Refusal("ratio_unclear", lot.span)
        weights.append(book.combine("+", *map(book.given, terms)))
    return book.combine("-", *weights[:: compared.sign]) if compared else weights[0]


def _is_in_it(book: Book, ratio: Lot, lot: Lot, known: Lot) -> bool:
    """It is of the same sharing, mixing or place, at the same time."""
    parts, is_in = [part for part, _ in ratio.ratio], book.lexicon.is_in
    is_mixed = ratio.is_state and (lot.verb.sense is Sense.NEED or is_in(lot.verb.name, Class.MIXING))
    if parts[0].plural:
        is_same = (lot.verb == ratio.verb and (known.verb == lot.verb or lot is known)) or is_mixed
    else:
        is_shared = ratio.verb.sense in _GETS_A_SHARE or bool(ratio.things(Slot.TO))
        is_same = is_shared and lot.verb.sense in _GETS_A_SHARE and lot.kind == ratio.kind
        is_same = is_same and not is_in(lot.verb.said, Class.UNEARNED)
    places = ratio.things() or [thing for thing in known.things() if not thing.person]
    others = [t for t in lot.things() if not (t in parts or t.is_anonymous or is_in(t.head, Class.PACKING))]
    is_there = all(
        (thing.person and is_mixed) or any(book.match.things(thing, place) is Fit.WITHIN for place in places)
        for thing in others
    )
    return is_same and is_there and not lot.marked(*_HAZARDS)


def _terms(book: Book, ratio: Lot, lot: Lot) -> list[Number]:
    """Those of the part that the lot names, or all of them if it is the whole."""
    every = [term for _, term in ratio.ratio]
    if lot.marked(Mark.ORDERED):
        return [(min if lot.marked(Mark.LEAST) else max)(every, key=lambda term: term.value)]
    kinds = [kind for kind in lot.kind.either or [lot.kind] if lot.kind.modifiers <= kind.modifiers]
    named = [_named(ratio, lot, kind) for kind in kinds]
    terms = [term for found in named for term in found]
    if all(named) and len(set(terms)) == len(terms) and len(terms) in (1, len(every)):
        return terms
    return every if lot is ratio or (not terms and _is_whole(book, ratio, lot)) else []


def _named(ratio: Lot, lot: Lot, kind: Kind) -> list[Number]:
    holders = lot.things(Slot.WHO, Slot.TO)
    return [
        term
        for part, term in ratio.ratio
        if ((part.head, part.modifiers) == (kind.head, kind.modifiers) if part.plural else part in holders)
    ]


def _is_whole(book: Book, ratio: Lot, lot: Lot) -> bool:
    """It is what is shared or made, or the one kind of which the parts are the only sorts that are told."""
    heads, whole = {part.head for part, _ in ratio.ratio}, lot.kind.head
    if not ratio.ratio[0][0].plural:
        return lot.verb.sense is Sense.DIVIDE or lot.marked(Mark.TOTAL)
    is_the_mixture = lot.marks >= {Mark.TOTAL, Mark.EXTENT} and not whole
    if is_the_mixture or any(whole == thing.head for thing in ratio.things(Slot.WHO)):
        return True
    are_sorts = heads == {whole} and not any(whole in scene.lemmas for scene in book.frame.scenery)
    are_opposites = heads in book.lexicon.covers and all(book.lexicon.is_a(head, whole) for head in heads)
    return (are_sorts or are_opposites) and not lot.kind.modifiers
