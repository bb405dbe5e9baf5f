"""So much for each, times how many there are. Every rate meets its counts here."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.nouns import as_thing
from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import MOODS, Dimension, Kind, Lot, Mark, Sense, Setting, Slot

MAX_LOTS = 80  # Rates that feed each other in a ring would go on for ever.
_OF_THE_COUNT = frozenset({Mark.MORE, Mark.THEN, Mark.PRIOR, Mark.PERFECT, Mark.PAST, Mark.FUTURE})
_OF_THE_RATE = frozenset({Mark.ABLE, Mark.SAMPLE, Mark.THROUGHOUT, Mark.TOTAL})
_BUYING = (Sense.BUY, Sense.GET, Sense.NEED)


def find_proportions(book: Book) -> None:
    """An amount over a count is a rate, if the story goes on to another count of that kind."""
    asked = book.frame.asked
    for lot in [lot for lot in book.lots if len(lot.overs) == 1 and not lot.pers and not lot.is_vague]:
        count = next((other for other in book.lots if other.name in lot.overs and other.number), None)
        if (
            lot not in book.lots
            or not count
            or count.pers
            or not (lot.marked(Mark.SAMPLE) or _has_another_count(book, lot, count))
        ):
            continue
        if (
            lot.marked(Mark.SELF, Mark.THROUGHOUT)
            and Dimension.TIME in (lot.kind.dimension, count.kind.dimension)
            and lot.marked(Mark.SELF)
        ):
            raise Refusal(
                "time_does_not_scale" if asked.marked(Mark.JOINT) else "rate_axis_missing", lot.span
            )
        if count.kind.dimension == Dimension.TIME:
            refuse_if_side_by_side(book, lot, lot.kind)
        if any(
            other.pers
            and other.marked(Mark.SAMPLE)
            and (other.kind, other.settings) == (lot.kind, lot.settings)
            and other.pers[0] == count.kind
            for other in book.lots
        ):
            raise Refusal("rate_axis_missing", lot.span)
        is_price = lot.via is not None
        verb = lot.via if lot.via else lot.verb
        marks = lot.marks & MOODS | {Mark.SAMPLE}
        rate = book.like(
            lot,
            pers=(count.kind,),
            overs=(),
            verb=verb,
            via=None,
            marks=marks,
            settings=() if is_price else lot.settings,
        )
        book.license(
            "rate.proportion",
            book.combine("/", book.term(lot), book.term(count)),
            rate,
            total=lot,
            count=count,
        )
        is_one_off = lot.marked(Mark.PAST) and not lot.is_state and not lot.marked(Mark.SAMPLE)
        if (
            is_one_off
            and not is_price
            and not any(x.marked(Mark.EQUALLY) for x in (*book.frame.quantities, *book.frame.scenery))
        ):
            book.assumptions.append(("steady_rate", lot.span))
        if is_one_off and not asked.overs and asked.kind.dimension == lot.kind.dimension:
            raise Refusal("rate_axis_missing", lot.span)  # It may ask for the new amount alone, or for both.
        book.lots = [other for other in book.lots if other is not lot and other is not count] + [rate]


def _has_another_count(book: Book, lot: Lot, count: Lot) -> bool:
    asked = book.frame.asked
    measured = {
        over
        for other in book.lots
        if book.match.kinds(other.kind, lot.kind) is Fit.WITHIN and not other.is_vague
        for over in other.overs
    }
    others = [
        other
        for other in book.lots
        if other is not count and other.name not in measured and other.has_numeral
    ]
    if any(book.match.kinds(other.kind, count.kind) <= Fit.WIDER and not other.pers for other in others):
        return book.match.kinds(asked.kind, lot.kind) <= Fit.WIDER
    totals = [
        other
        for other in book.lots
        if other is not lot and not other.overs and book.match.kinds(other.kind, lot.kind) <= Fit.WIDER
    ]
    return bool(totals) and book.match.kinds(asked.kind, count.kind) <= Fit.WIDER and not asked.pers


def multiply(book: Book) -> None:
    """Each rate gives a total for each count of what it is per. A total may be the count of another rate."""
    waiting = [lot for lot in book.lots if lot.pers]
    while waiting:
        rate = next(
            (
                r
                for r in sorted(waiting, key=lambda r: -_size(book, r.pers[-1]))
                if not _is_fed(book, r, waiting)
            ),
            waiting[0],
        )
        waiting.remove(rate)
        if len(book.lots) > MAX_LOTS:
            raise Refusal("rate_axis_missing", rate.span)
        for per in reversed(rate.pers):
            products = [_product(book, rate, per, count) for count in _counts(book, rate, per)]
            if products:
                products = [product for product in products if not _is_told(book, product)]
                book.lots += products
                waiting += [
                    product
                    for product in products
                    if len(rate.pers) > 1 or (product.pers and _is_local(rate, product))
                ]
                if len(rate.pers) > 1:
                    book.lots.remove(rate)
                break


def _is_told(book: Book, product: Lot) -> bool:
    """ "Gave some sweets to 6 friends" is the very total that "each got 2" gives."""
    for lot in book.lots:
        is_same = product.overs[0] in lot.overs and book.match.kinds(product.kind, lot.kind) is Fit.WITHIN
        if is_same and lot.is_vague and not lot.via and not lot.pers:
            book.license("part_whole.identity", book.term(product), lot, same=product)
            return True
    return False


def _is_local(rate: Lot, product: Lot) -> bool:
    return bool(set(rate.overs) & set(product.overs[:1]))


def _size(book: Book, kind: Kind) -> int:
    return book.lexicon.period(kind.unit)


def _is_fed(book: Book, rate: Lot, waiting: Sequence[Lot]) -> bool:
    feeders = (
        other
        for other in waiting
        if (other is not rate and other.kind.dimension != Dimension.TIME)
        or (other is not rate and rate.kind.dimension != Dimension.TIME)
    )
    return any(
        book.match.kinds(other.kind, per) is Fit.WITHIN and other.name not in rate.overs
        for other in feeders
        for per in rate.pers
    )


def _counts(book: Book, rate: Lot, per: Kind) -> list[Lot]:
    query = book.like(rate, kind=per, whole=None)
    fitting = [
        lot
        for lot in book.lots
        if lot is not rate and not lot.marked(Mark.SAMPLE) and is_count_of(book, lot, query)
    ]
    fitting = [
        lot
        for lot in fitting
        if book.basis(rate).isdisjoint(book.basis(lot) - {lot.name} | {lot.name} - set(rate.overs))
        and not (
            lot.pers
            and book.match.kinds(lot.pers[0], rate.kind) is Fit.WITHIN
            and rate.kind.dimension != Dimension.TIME
        )
    ]
    rivals = [
        lot
        for lot in book.lots
        if lot.pers
        and lot is not rate
        and not lot.via
        and lot.kind == rate.kind
        and per.head in (p.head for p in lot.pers)
    ]
    local = [lot for lot in fitting if lot.name in rate.overs]
    if local and (
        rivals
        or not rate.is_state
        or (
            len(fitting) > 1
            and any(lot.verb.sense in (*_BUYING, Sense.HAVE) for lot in fitting if lot not in local)
        )
    ):
        return local
    spoken_for = {
        over
        for lot in book.lots
        if lot is not rate
        and not lot.via
        and lot.kind.dimension == rate.kind.dimension
        and book.match.kinds(lot.kind, rate.kind) is Fit.WITHIN
        and not lot.is_vague
        for over in lot.overs
    }
    spoken_for |= {
        over
        for lot in book.frame.quantities
        if lot.via and lot.number and rate.kind.dimension == Dimension.MONEY
        for over in lot.overs
    }
    fitting = [
        lot for lot in fitting if lot.name not in spoken_for and _shares_circumstances(book, rate, lot)
    ]
    if per.dimension == Dimension.TIME:
        return _durations(book, rate, per, fitting)
    asked = [lot for lot in fitting if lot.name in book.frame.asked.overs]
    if rate.is_state or asked or len({lot.verb for lot in fitting if not lot.pers}) <= 1:
        return asked or fitting
    found = pool(book, replace(query, order=book.frame.asked.order, settings=()))
    return [found] if found else []


def is_count_of(book: Book, lot: Lot, query: Lot) -> bool:
    fit = book.match.of_kind(lot, query)
    if fit is Fit.UNCLEAR and lot.has_numeral:
        raise Refusal("unclear_match", lot.span)
    is_only_sort = not any(
        query.kind.head in (p.head for p in other.pers) and query.kind not in other.pers
        for other in book.lots
    )
    return fit is Fit.WITHIN or (
        fit is Fit.WIDER and is_only_sort and not lot.kind.either and _is_plainer(lot, query)
    )


def _is_plainer(lot: Lot, query: Lot) -> bool:
    """ "Each child" may go back to "4 students". "Each red pen" does not go back to "4 pens"."""
    return (query.kind.modifiers <= lot.kind.modifiers and lot.order <= query.order) or lot.marked(
        Mark.EXTENT, Mark.ASKED
    )


def _shares_circumstances(book: Book, rate: Lot, count: Lot) -> bool:
    """A price at one shop is not the price at another, and one person's pace is not another's."""
    for setting in rate.settings:
        is_impersonal = setting.slot is Slot.WHO and not any(thing.person for thing in setting.things)
        if (own := count.things(setting.slot)) and not (is_impersonal and all(thing.person for thing in own)):
            fit = min(
                min(book.match.things(a, b), book.match.things(b, a)) for a in own for b in setting.things
            )
            is_seller = (
                setting.slot is Slot.WHO
                and rate.kind.dimension == Dimension.MONEY
                and count.verb.sense is Sense.BUY
            )
            if fit is Fit.APART or (
                fit is Fit.OTHER
                and setting.slot in (Slot.AT, Slot.WHEN, Slot.WHO)
                and not is_seller
                and not (count.is_state and not rate.is_state)
            ):
                return False
    return True


def _durations(book: Book, rate: Lot, per: Kind, lots: Sequence[Lot]) -> list[Lot]:
    """Of 4 weeks, their 20 working days and their 160 hours, a daily rate takes the days."""
    lexicon, day = book.lexicon, 0
    asked = book.frame.asked
    lots = [
        lot
        for lot in lots
        if lot.name in asked.overs or set(lot.overs) & set(asked.overs) or _goes_with(book, rate, lot)
    ]
    is_within_a_day = _size(book, per) < day
    lots = [lot for lot in lots if (_size(book, lot.kind) < day) == is_within_a_day]
    refined = {
        over for lot in lots if lot.via and _size(book, lot.kind) >= _size(book, per) for over in lot.overs
    }
    lots = [
        lot
        for lot in lots
        if lot.name not in refined
        and not (lot.via and _size(book, lot.kind) < _size(book, per) and not is_within_a_day)
    ]
    lots = [
        lot
        for lot in lots
        if not lot.pers or lot.name in rate.overs or not any(not other.pers for other in lots)
    ]
    for lot in lots:
        is_laborious = any(
            lexicon.is_in(word, Class.LABOUR) for word in (rate.verb.name, *(t.head for t in rate.things()))
        )
        if lot.kind.unit != per.unit and not is_within_a_day and (is_laborious or rate.things(Slot.WHEN)):
            raise Refusal("unit_unclear", lot.span)
    return lots


def _goes_with(book: Book, rate: Lot, duration: Lot) -> bool:
    """The time must be spent on what the rate is of."""
    verb, lexicon = duration.verb, book.lexicon
    if (
        duration.name in rate.overs
        or book.match.is_same_verb(duration, rate)
        or verb.sense in (Sense.HAVE, Sense.TAKE, Sense.PAY)
    ):
        return True
    is_paid_work = rate.verb.sense is Sense.EARN and lexicon.is_in(verb.name, Class.LABOUR)
    is_named = verb.name in {thing.head for thing in rate.things(Slot.DOING)}
    return (
        is_paid_work
        or is_named
        or verb.sense is rate.verb.sense is Sense.TRAVEL
        or rate.verb.sense is Sense.MEASURE
    )


def refuse_if_side_by_side(book: Book, rate: Lot, each: Kind) -> None:
    """Four towels dry in the time of one, and six hikers climb a hill in the time of one."""
    lexicon, asked = book.lexicon, book.frame.asked
    words = [
        rate.verb.name,
        asked.verb.name,
        *(thing.head for lot in (rate, asked) for thing in lot.things(Slot.DOING)),
    ]
    is_doer = lexicon.is_under(each.head, Class.DOER) and rate.verb.sense in (Sense.TAKE, Sense.NEED)
    if asked.marked(Mark.JOINT) or is_doer:
        raise Refusal("time_does_not_scale", rate.span)
    if any(lexicon.is_in(word, Class.UNATTENDED) for word in words):
        raise Refusal("rate_axis_missing", rate.span)


def _product(book: Book, rate: Lot, per: Kind, count: Lot) -> Lot:
    if rate.kind.dimension == Dimension.TIME and per.dimension != Dimension.TIME:
        refuse_if_side_by_side(book, rate, per)
    if any(book.lexicon.is_in(word, Class.EMPTY) for word in count.kind.modifiers):
        raise Refusal(
            "capacity_not_count" if book.frame.asked.verb.sense is Sense.HAVE else "unclear_match", count.span
        )
    if (
        book.lexicon.is_in(rate.kind.head, Class.MUTUAL)
        and rate.verb.sense is Sense.ACT
        and not (per.unit or rate.things(Slot.WHO))
    ):
        raise Refusal("parts_may_overlap", rate.span)
    is_content = rate.is_state and per.dimension != Dimension.TIME
    lot = (
        _contents(book, rate, count)
        if is_content and not count.marked(Mark.EXTENT)
        else _repeated(book, rate, count)
    )
    if count.kind.head:
        slot = (
            Slot.WHO
            if not (rate.things(Slot.WHO) or rate.is_state or (count.things(Slot.WHO) and not count.is_state))
            else Slot.FOR
        )
        lot = replace(
            lot.without(slot) if slot is Slot.WHO else lot,
            settings=(
                *(lot.without(slot) if slot is Slot.WHO else lot).settings,
                Setting(slot, frozenset([as_thing(count.kind)])),
            ),
        )
    pers = (*(other for other in rate.pers if other is not per), *count.pers)
    lot = replace(lot, pers=pers, overs=(count.name, *count.overs, *rate.overs), via=rate.verb, whole=None)
    construction = (
        "rate.scaling"
        if rate.marked(Mark.SAMPLE)
        else "rate.repetition"
        if not is_content
        else "units_money.payment"
        if rate.kind.dimension == Dimension.MONEY
        else "rate.content"
    )
    unit = book.unit_of(replace(count, kind=per))
    value = book.combine("*", book.term(rate), book.converted(book.term(count), unit))
    return book.license(construction, value, lot, rate=rate, count=count)


def _contents(book: Book, rate: Lot, count: Lot) -> Lot:
    """What happens to the boxes happens to the pens in them. What is bought is paid for."""
    verb, plain = count.verb, book.grammar.plain
    if rate.kind.dimension == Dimension.MONEY and rate.verb.sense is Sense.MEASURE:
        verb = (
            plain[Sense.PAY]
            if verb.sense in _BUYING
            else plain[Sense.EARN]
            if verb.sense is Sense.SELL
            else rate.verb
        )
    is_filled = (
        count.kind.content == rate.kind.head
        or verb.sense is Sense.BUY
        or any(book.lexicon.is_in(w, Class.FULL) for w in (count.verb.name, *count.kind.modifiers))
    )
    if (rate.verb.sense is Sense.HOLD or rate.marked(Mark.ABLE)) and not is_filled:
        verb = book.grammar.plain[Sense.HOLD]
    own = {setting.slot for setting in count.settings}
    settings = (*count.settings, *(setting for setting in rate.settings if setting.slot not in own))
    marks = count.marks - {
        Mark.ASKED,
        Mark.EACH,
        Mark.ALL,
        Mark.REST,
        Mark.BUT,
        Mark.SOME,
        Mark.TOTAL,
        Mark.UNCOUNTED,
    }
    return book.like(count, kind=rate.kind, verb=verb, settings=settings, span=rate.span, marks=marks)


def _repeated(book: Book, rate: Lot, count: Lot) -> Lot:
    """What a recipe needs, or a car uses, is needed by whoever uses it."""
    if any(t.person for t in count.things(Slot.WHO)) and not any(t.person for t in rate.things(Slot.WHO)):
        rate = rate.without(Slot.WHO)
    own = {setting.slot for setting in rate.settings}
    is_asked = count.name in book.frame.asked.overs
    further = [setting for setting in count.settings if setting.slot not in own and not is_asked]
    marks = rate.marks - _OF_THE_RATE | count.marks & (
        _OF_THE_COUNT if is_asked else _OF_THE_COUNT | {Mark.GOAL}
    )
    order = max(rate.order, min(count.order, book.frame.asked.order - 1))
    return book.like(
        rate,
        settings=(*rate.settings, *further),
        marks=marks - {Mark.GOAL} if is_asked else marks,
        order=order,
    )


def price_every_purchase(book: Book) -> None:
    """A purchase with no price still costs something."""
    money = [lot for lot in book.lots if lot.kind.dimension == Dimension.MONEY]
    if book.frame.asked.kind.dimension != Dimension.MONEY and not any(lot.pers for lot in money):
        return
    for lot in [
        lot for lot in book.lots if lot.verb.sense is Sense.BUY and not lot.pers and not lot.via and money
    ]:
        paid = [
            other
            for other in money
            if other.verb.sense is Sense.PAY and not other.pers and not other.marked(Mark.TOTAL)
        ]
        is_paid = any(
            lot.kind.head in (t.head for t in other.things())
            or (other.things() <= other.things(Slot.WHO) and not other.via)
            for other in paid
        )
        if not is_paid and not any(lot.name in other.overs for other in money):
            settings = (*lot.settings, Setting(Slot.FOR, frozenset([as_thing(lot.kind)])))
            plain = book.grammar.plain
            book.lots.append(
                book.like(
                    lot,
                    kind=replace(money[0].kind, head=""),
                    verb=plain[Sense.PAY],
                    via=plain[Sense.MEASURE],
                    settings=settings,
                    overs=(lot.name,),
                )
            )
