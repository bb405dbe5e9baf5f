"""Each rate gives a total for each of its counts. A total may be the count of another rate."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.rates.counts import counts, refuse_if_side_by_side
from quod.solver.strict.contracts.rates.division import supply
from quod.solver.strict.contracts.rates.hazards import refuse_unless_it_scales
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import TENSES, Dimension, Kind, Lot, Mark, Sense, Slot, Verb

MAX_LOTS = 80  # Rates that feed each other in a ring would go on for ever.

_DONE_BY_EACH = (Sense.LOSE, Sense.MAKE, Sense.ACT, Sense.TRAVEL, Sense.BUY)
_OF_THE_RATE_ALONE = frozenset({Mark.ABLE, Mark.SAMPLE, Mark.THROUGHOUT, Mark.TOTAL})


def multiply(book: Book) -> None:
    waiting = [lot for lot in book.lots if lot.pers]
    while waiting:
        waiting.sort(key=lambda rate: -book.lexicon.period(rate.pers[-1].unit))
        rate = next((rate for rate in waiting if not _is_fed(book, rate, waiting)), waiting[0])
        waiting.remove(rate)
        if len(book.lots) > MAX_LOTS:
            raise Refusal("rate_axis_missing", rate.span)
        per, found = next(
            ((per, found) for per in rate.pers[::-1] if (found := counts(book, rate, per))), (Kind(), [])
        )
        products = [
            product for count in found if not _is_told(book, product := _product(book, rate, per, count))
        ]
        book.lots += products
        waiting += [
            lot for lot in products if len(rate.pers) > 1 or (lot.pers and lot.overs[0] in rate.overs)
        ]
        if found and len(rate.pers) > 1:
            book.lots.remove(rate)


def imply_counts(book: Book) -> None:
    """Eggs that are sold, at so many to a box and so much a box, tell how many boxes are sold."""
    asked = book.frame.asked
    idle = [lot for lot in book.lots if len(lot.pers) == 1 and lot.number and not book.is_used(lot)]
    if (
        len(idle) != 2
        or idle[0].pers != idle[1].pers
        or idle[0].pers[0].dimension
        or asked.pers
        or asked.overs
    ):
        return
    size, rate = sorted(idle, key=lambda lot: book.match.kinds(lot.kind, asked.kind) is Fit.WITHIN)
    fits = [book.match.kinds(kind, asked.kind) for kind in (rate.kind, size.kind, *size.pers)]
    total = supply(book, book.like(asked, settings=()), size.kind)
    if not total or not size.is_state or fits[0] is not Fit.WITHIN or min(fits[1:]) < Fit.OTHER:
        return
    quotient = book.combine(
        "/", book.converted(book.term(total), book.unit_of(replace(size, pers=()))), book.term(size)
    )
    is_needed = total.verb.sense is Sense.NEED or total.marked(Mark.GOAL)
    count = book.like(total, kind=size.pers[0], via=None, whole=None, overs=())
    book.license(
        "rate.division",
        book.combine("ceil", quotient) if is_needed else quotient,
        count,
        total=total,
        rate=size,
    )
    book.lots += [count, _product(book, rate, rate.pers[0], count)]


def _is_fed(book: Book, rate: Lot, waiting: Sequence[Lot]) -> bool:
    """Whether another rate is still to give counts for this one."""
    others = (other for other in waiting if other is not rate and other.name not in rate.overs)
    feeders = (other for other in others if not other.kind.dimension == rate.kind.dimension == Dimension.TIME)
    return any(book.match.kinds(other.kind, per) is Fit.WITHIN for other in feeders for per in rate.pers)


def _is_told(book: Book, product: Lot) -> bool:
    """ "Gave some sweets to 6 friends" is the very total that "each got 2" gives."""
    for lot in book.lots:
        is_same = product.overs[0] in lot.overs and book.match.kinds(product.kind, lot.kind) is Fit.WITHIN
        if is_same and lot.is_vague and not lot.via and not lot.pers:
            book.license("part_whole.identity", book.term(product), lot, same=product)
            return True
    return False


def _product(book: Book, rate: Lot, per: Kind, count: Lot) -> Lot:
    _refuse_hazards(book, rate, per, count)
    is_content = rate.is_state and per.dimension != Dimension.TIME
    lot = (
        _contents(book, rate, count)
        if is_content and not count.marked(Mark.EXTENT)
        else _repeated(book, rate, count)
    )
    if count.kind.head:
        has_doer = rate.things(Slot.WHO) or (count.things(Slot.WHO) and not count.is_state)
        # What his cousins have is not his.
        is_theirs = book.lexicon.is_under(per.head, Class.PERSON) and count.has_person(Slot.WHO)
        is_subject = book.lexicon.is_under(per.head, Class.PERSON) and rate.verb.sense in _DONE_BY_EACH
        has_doer = has_doer and not (is_subject and not rate.things(Slot.WHO))
        are_doers = (is_theirs and count.is_state) if rate.is_state else not has_doer
        lot = (
            lot.placed(Slot.WHO, count.kind.as_thing())
            if are_doers
            else lot.adding(Slot.FOR, count.kind.as_thing())
        )
    if rate.verb.sense is Sense.MEASURE and rate.kind.dimension not in ("", Dimension.MONEY, Dimension.TIME):
        lot = replace(
            lot, kind=replace(lot.kind, head=lot.kind.head or count.kind.content or count.kind.head)
        )
    is_a_portion = any(book.lexicon.is_in(rate.kind.head, c) for c in (Class.PORTION, Class.SUBDIVISION))
    if is_content and is_a_portion and not lot.kind.content:  # The pieces in a pack of gum are pieces of gum.
        lot = replace(lot, kind=replace(lot.kind, content=count.kind.content))
    if is_content and count.kind.content == rate.kind.head != "":
        lot = replace(lot, kind=_with_the_sort(book, lot.kind, count.kind))
    pers = (*(other for other in rate.pers if other is not per), *count.pers)
    lot = replace(lot, pers=pers, overs=(count.name, *count.overs, *rate.overs), via=rate.verb, whole=None)
    lot = lot.marking(*rate.marks & {Mark.SAMPLE}) if len(rate.pers) > 1 else lot
    value = book.combine(
        "*", book.term(rate), book.converted(book.term(count), book.unit_of(replace(count, kind=per)))
    )
    return book.license(_construction(rate, is_content), value, lot, rate=rate, count=count)


def _with_the_sort(book: Book, kind: Kind, packs: Kind) -> Kind:
    """The trees in rows of cherry trees are cherry trees."""
    lexicon = book.lexicon
    sorts = (
        word
        for word in packs.modifiers
        if lexicon.is_known(word) and not lexicon.is_in(word, Class.PRIVATIVE)
    )
    return replace(kind, modifiers=kind.modifiers.union(sorts))


def _construction(rate: Lot, is_content: bool) -> str:
    if rate.marked(Mark.SAMPLE):
        return "rate.scaling"
    if not is_content:
        return "rate.repetition"
    return "units_money.payment" if rate.kind.dimension == Dimension.MONEY else "rate.content"


def _refuse_hazards(book: Book, rate: Lot, per: Kind, count: Lot) -> None:
    lexicon = book.lexicon
    refuse_unless_it_scales(book, rate, per, count)
    if rate.marked(Mark.MORE) and rate.kind.dimension == Dimension.MONEY and not rate.via:
        raise Refusal("reference_missing", rate.span)  # "$1 more a gallon" is no price.
    if rate.kind.dimension == Dimension.TIME and per.dimension != Dimension.TIME:
        refuse_if_side_by_side(book, rate, per)
    if per.dimension == Dimension.TIME and rate.things(Slot.WHICH):  # "Every day that it rains"
        raise Refusal("rate_axis_missing", rate.span)
    if lexicon.any_in(count.kind.modifiers, Class.EMPTY):
        raise Refusal(
            "capacity_not_count" if book.frame.asked.verb.sense is Sense.HAVE else "unclear_match", count.span
        )
    if (
        lexicon.is_in(rate.kind.head, Class.MUTUAL)
        and rate.verb.sense is Sense.ACT
        and not (per.unit or rate.things(Slot.WHO))
    ):
        raise Refusal("parts_may_overlap", rate.span)


def _contents(book: Book, rate: Lot, count: Lot) -> Lot:
    """What happens to the boxes happens to the pens in them. What is bought is paid for."""
    plain = book.grammar.plain
    verb = _at_a_price(book, count) if rate.verb == plain[Sense.MEASURE] else count.verb
    is_said_full = book.lexicon.any_in((count.verb.name, *count.kind.modifiers), Class.FULL)
    is_full = is_said_full or count.kind.content == rate.kind.head or count.verb.sense is Sense.BUY
    if (rate.verb.sense is Sense.HOLD or rate.marked(Mark.ABLE)) and not is_full:
        verb = plain[Sense.HOLD]
    if count.verb.sense is Sense.NEED and verb.sense is Sense.PAY:
        count = count.marking(Mark.GOAL)
    marks = (
        count.marks - {Mark.TOTAL} | rate.marks & {Mark.ABLE}
        if verb.sense is Sense.HOLD
        else count.marks - {Mark.TOTAL}
    )
    return book.like(
        replace(count, marks=marks).filled_from(rate), kind=rate.kind, verb=verb, span=rate.span
    ).marking(*marks & {Mark.PART, Mark.ALL})


def _at_a_price(book: Book, count: Lot) -> Verb:
    """He pays for what he buys, and not for what he wins. He earns by what he sells, or by a job."""
    verb, plain, is_in = count.verb, book.grammar.plain, book.lexicon.is_in
    if verb.sense in (Sense.BUY, Sense.NEED) or is_in(verb.said, Class.PROCURING):
        return plain[Sense.PAY]
    is_a_job = is_in(verb.name, Class.JOB) and book.frame.asked.verb.sense is Sense.EARN
    return plain[Sense.EARN if verb.sense is Sense.SELL or is_a_job else Sense.MEASURE]


def _repeated(book: Book, rate: Lot, count: Lot) -> Lot:
    """What a recipe needs, or a car uses, is needed by whoever uses it."""
    asked = book.frame.asked
    if count.has_person(Slot.WHO) and not rate.has_person(Slot.WHO):
        rate = rate.without(Slot.WHO)
    marks = rate.marks - _OF_THE_RATE_ALONE | count.marks & (TENSES | {Mark.MORE, Mark.GOAL})
    order = max(rate.order, min(count.order, asked.order - 1))
    are_its_own = count.name in rate.overs and not book.lexicon.is_under(rate.kind.head, Class.DOER)
    is_held = rate.verb.sense is Sense.HOLD and not rate.marked(Mark.ABLE) and asked.verb.sense is Sense.HAVE
    verb = asked.verb if is_held and (are_its_own or count.name in asked.overs) else rate.verb
    if count.name not in asked.overs:
        return book.like(replace(rate.filled_from(count), marks=marks), order=order, verb=verb)
    return book.like(
        replace(rate, marks=marks if asked.marked(Mark.PAST) else marks - {Mark.GOAL}), order=order, verb=verb
    )
