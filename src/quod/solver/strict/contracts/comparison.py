"""One amount as so much more than another, or so many times it."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import close_totals
from quod.solver.strict.contracts.amounts import amount
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import MOODS, Comparison, Lot, Mark, Number, Sense, Slot
from quod.solver.typed import Operator


def compare(book: Book) -> None:
    for lot in book.frame.quantities:
        if _may_compare_kinds(book, lot) or (lot.comparison and lot.overs and not lot.marked(Mark.ASKED)):
            raise Refusal("reference_missing", lot.span)
        if lot.comparison and not lot.marked(Mark.ASKED):
            _license(book, lot, lot.comparison)


def _may_compare_kinds(book: Book, lot: Lot) -> bool:
    """After 10 pens, "5 more pencils" may be 15."""
    earlier = [
        other for other in book.frame.quantities if other.order < lot.order and not other.marked(Mark.EXTENT)
    ]
    is_new = all(book.match.kinds(other.kind, lot.kind) >= Fit.OTHER for other in earlier)
    is_listed = any(other.verb == lot.verb and other.has_numeral for other in earlier)
    return (
        lot.marked(Mark.MORE)
        and lot.number is not None
        and is_new
        and is_listed
        and not lot.marked(Mark.SELF)
    )


def _license(book: Book, lot: Lot, compared: Comparison) -> None:
    if book.lexicon.is_age(lot.verb) and _defies_kinship(book, lot, compared):
        raise Refusal("reference_missing", lot.span)
    reference = _reference(book, compared.reference)
    sign: Operator = "+" if compared.sign > 0 else "-"
    value, construction = book.term(reference), "comparison.additive"
    if compared.factor:
        value, construction = (
            book.combine("*", book.given(compared.factor), value),
            "comparison.multiplicative",
        )
    if compared.share:
        change = book.combine("*", book.given(compared.share), value)
        value, construction = book.combine(sign, value, change), "proportional_change.relative"
    if compared.gap:
        value = book.combine(sign, value, book.given(compared.gap, book.unit_of(lot, compared.gap.unit)))
    if lot.marked(Mark.LOOSE):
        book.assumptions.append(("times_more", lot.span))
    book.license(construction, value, lot, reference=reference)


def _defies_kinship(book: Book, lot: Lot, compared: Comparison) -> bool:
    """Nobody is younger than his son."""
    wrong_way = Class.JUNIOR if compared.sign > 0 else Class.ELDER
    relatives = (t for t in lot.things(Slot.WHO) if t.owner in compared.reference.things(Slot.WHO))
    return not compared.factor and any(
        book.lexicon.is_in(word, wrong_way) for t in relatives for word in t.words
    )


def _reference(book: Book, described: Lot) -> Lot:
    """One that the story tells nowhere else becomes a lot, for another relation to fix."""
    found = amount(book, described)
    if not found:
        book.lots.append(found := book.like(described))
    parts = book.sources.get(found.name, ()) if found not in book.lots and not described.is_state else ()
    is_beside = any(part.sentence == described.sentence or part.order > described.order for part in parts)
    if is_beside and len(described.things(Slot.WHO)) < 2 and not described.marked(Mark.TOTAL):
        raise Refusal("reference_missing", described.span)  # It may compare with only one of the parts.
    return found


def difference(book: Book, asked: Lot) -> bool:
    assert asked.comparison
    rates = {lot.pers for lot in book.lots if lot.has_numeral}
    pers = asked.pers or (rates.pop() if len(rates) == 1 and asked.verb.sense is Sense.MEASURE else ())
    sides = (book.like(asked, pers=pers), replace(asked.comparison.reference, pers=pers))
    subject, reference = (
        amount(book, side) or (side if close_totals(book, side) else None) for side in sides
    )
    if not subject or not reference or subject is reference:
        return False
    ones, others = (
        {one} if one in book.lots else {*book.sources.get(one.name, ())} for one in (subject, reference)
    )
    if ones & others and not asked.is_state:
        return False  # One deed is counted on both sides.
    _license_difference(book, asked, subject, reference, asked.comparison.sign)
    if subject.whole and reference.whole:  # Two parts are compared without their whole.
        for lot in book.plain(subject.whole):
            if lot.number and lot.is_state and not lot.whole and not book.is_used(lot):
                book.set_aside(lot.number, "other_part")
    return True


def with_the_other(book: Book, asked: Lot) -> bool:
    """ "How many more did Ana pick?" compares with the only other amount, if there are just two."""
    if not asked.marked(Mark.MORE, Mark.FEWER) or asked.marked(Mark.GOAL, Mark.ABLE, Mark.NOW):
        return False
    lots = [lot for lot in book.lots if lot.has_numeral]
    if (
        len(lots) != 2
        or any(lot.verb != asked.verb for lot in lots)
        or book.plain(asked) not in (lots, lots[:1], lots[1:])
        or any(not (lot.number or (lot.comparison and lot.comparison.factor)) for lot in book.lots)
        or any(lot.pers or lot.marked(Mark.MORE, Mark.NOW) for lot in lots)
    ):
        return False
    subject, reference = sorted(lots, key=lambda lot: book.match.fit(lot, asked))
    if book.match.fit(subject, asked) is not Fit.WITHIN or book.match.fit(reference, asked) < Fit.OTHER:
        return False
    _license_difference(book, asked, subject, reference, -1 if asked.marked(Mark.FEWER) else 1)
    return True


def with_the_only_other(book: Book, asked: Lot, lot: Lot) -> bool:
    """After "9 on Monday, and 3 more on Tuesday", a question of Tuesday alone is not answered by the 3."""
    [other, *further] = [other for other in book.lots if other is not lot] or [lot]
    is_alike = (other.verb, other.kind, other.pers) == (
        lot.verb,
        lot.kind,
        lot.pers,
    ) and other.order < lot.order
    is_apart = any(
        setting.slot in (Slot.WHO, Slot.WHEN)
        and other.things(setting.slot)
        and book.match.settings.fit(other, setting) is Fit.APART
        for setting in asked.settings
    )
    if (
        further
        or lot.marked(Mark.THEN)
        or not (other.number and is_alike and is_apart)
        or asked.marked(Mark.MORE, Mark.TOTAL, Mark.NOW)
    ):
        return False
    book.license(
        "comparison.additive", book.combine("+", book.term(other), book.term(lot)), asked, reference=other
    )
    return True


def with_the_past(book: Book, asked: Lot) -> bool:
    """ "How many more are there now?" compares with what there was."""
    lots = book.plain(asked)
    if not (
        asked.marked(Mark.MORE, Mark.FEWER) and asked.marked(Mark.NOW) and asked.is_state and len(lots) == 2
    ):
        return False
    before, now = lots
    is_dated = before.marked(Mark.PAST, Mark.START) and now.marked(Mark.NOW) and not now.marked(Mark.MORE)
    are_its = all(book.match.fit(lot, asked) is Fit.WITHIN for lot in lots)
    if not (is_dated and are_its) or asked.marked(*MOODS) or asked.things(Slot.DOING):
        return False
    _license_difference(book, asked, now, before, -1 if asked.marked(Mark.FEWER) else 1)
    return True


def _license_difference(book: Book, asked: Lot, subject: Lot, reference: Lot, sign: int) -> None:
    if asked.marked(Mark.FOLD):
        value = book.combine(
            "/", book.converted(book.term(subject), book.unit_of(reference)), book.term(reference)
        )
        book.license("comparison.multiplicative", value, asked, subject=subject, reference=reference)
        return
    value = book.combine("-", *map(book.term, (subject, reference)[:: sign or 1]))
    value = value if sign else book.combine("abs", value)
    book.license("comparison.difference", value, asked, subject=subject, reference=reference)


def even_out(book: Book, asked: Lot) -> bool:
    """What one must give the other, for the two to have the same, is half of the gap between them."""
    if not (asked.marked(Mark.ALIKE) and asked.verb.sense is Sense.GIVE):
        return False
    holders = [asked.things(Slot.WHO), asked.things(Slot.TO)]
    lots = [lot for holder in holders for lot in book.plain(asked) if lot.things() == holder]
    are_held = all(
        lot.verb.sense is Sense.HAVE and lot.number and lot.kind.head == asked.kind.head for lot in lots
    )
    if not (are_held and len(set(lots)) == len(book.lots) == 2) or book.frame.scenery:
        raise Refusal("target_unlinked", asked.span)
    pair = book.given(Number(Fraction(len(lots)), "listed", tuple(sorted(lot.span for lot in lots))))
    value = book.combine("/", book.combine("-", *map(book.term, lots)), pair)
    book.license("comparison.evening_out", value, asked, giver=lots[0], taker=lots[1])
    return True
