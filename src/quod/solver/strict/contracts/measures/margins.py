"""An amount before a margin, the margin, and the amount after it. Any one of them may be asked for."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot, Thing
from quod.solver.typed import unit_of

_UNCLEAR = "margin_unclear"


def settle(book: Book, asked: Lot) -> bool:
    """No other contract knows of margins, so a story that has one is settled here or not at all."""
    mentions = [lot for lot in book.frame.quantities if lot.marked(Mark.MARGIN, Mark.LEVEL)]
    if not any(
        lot.marked(Mark.MARGIN) or lot is asked or (lot.share and lot.name not in book.sources)
        for lot in mentions
    ):
        return False
    stages = _stages(mentions)
    amounts = [lot for lot in book.lots if _is_an_amount(book, lot)]
    if not amounts or any(lot.marked(Mark.NOT, Mark.LEFT) for lot in (*mentions, *amounts, asked)):
        raise Refusal(_UNCLEAR, asked.span)
    _refuse_other_things(book, amounts, [*mentions, asked])
    _refuse_other_counts(book, amounts, [lot for lot in (*mentions, asked) if not lot.share], stages[0][0])
    sides = {lot: _is_after(book, lot, stages, amounts) for lot in amounts}
    if asked not in mentions and not _asks_how_long(asked):
        sides[asked] = _asks_for_after(book, asked, stages, set(sides.values()))
    ends = [_together(book, [lot for lot in sides if sides[lot] is side], stages) for side in (False, True)]
    blank = replace(amounts[0], marks=frozenset({Mark.AVERAGE}))  # A share of a count need not be whole.
    before = ends[0] or book.like(blank)
    for stage in stages:
        after = ends[1] if ends[1] and stage is stages[-1] else book.like(blank)
        if ends[1] and book.lexicon.is_in(stage[0].verb.name, Class.SURCHARGE):
            _refuse_unless_priced(book, stage, amounts)
        _license(book, stage, before, after)
        before = after
    return True


def _stages(mentions: Sequence[Lot]) -> list[list[Lot]]:
    """The mentions of each margin. A tax may follow a discount, but a tip may be on the tax or not."""
    first = sorted(mentions, key=lambda lot: (lot.is_vague, lot.order, lot.span))
    verbs = list(dict.fromkeys(lot.verb.name for lot in first if lot.verb.name))  # "Cost price" names none.
    stages = [[lot for lot in first if lot.verb.name == verb] for verb in verbs]
    is_told_twice = any(sum(bool(lot.share) for lot in stage) > 1 or stage[0].factor for stage in stages)
    if is_told_twice or not stages or [stage[0].verb.sense for stage in stages][1:] not in ([], [Sense.RISE]):
        raise Refusal(_UNCLEAR, first[-1].span)
    if len(stages) > 1 and stages[0][0].verb.sense is Sense.RISE:
        raise Refusal("base_unclear", first[-1].span)
    return stages


def _is_an_amount(book: Book, lot: Lot) -> bool:
    """If the story tells of money, the margin is of money. A price is not counted beside what it comes to."""
    if lot.marked(Mark.LEVEL, Mark.EXTENT) or (lot.pers and book.is_used(lot)):
        return False
    has_money = any(other.kind.dimension == Dimension.MONEY for other in book.lots)
    return lot.kind.dimension == Dimension.MONEY if has_money else lot.has_numeral


def _refuse_other_things(book: Book, amounts: Sequence[Lot], others: Sequence[Lot]) -> None:
    """There is one person and one thing, or else a list of purchases of which nothing picks one out."""
    lexicon = book.lexicon

    def nouns(lot: Lot) -> set[str]:
        things = (t for t in lot.things() - lot.things(Slot.WHEN) if not (t.person or t.is_anonymous))
        return {
            w
            for thing in things
            for w in (*thing.words, thing.content)
            if w and not lexicon.is_in(w, Class.BILL)
        }

    def people(lots: Sequence[Lot]) -> set[Thing]:
        things = {thing for lot in lots for thing in lot.things() if thing.person and not thing.is_anonymous}
        return {thing for thing in things if not lexicon.is_in(thing.head, Class.BILL)}

    told = [nouns(lot) | {lot.kind.head, *lot.verb.name.split()} for lot in amounts]
    told[0] |= {
        *(lexicon.attributes[amounts[0].verb.name].nouns if amounts[0].verb.sense is Sense.MEASURE else ())
    }
    is_list = len({lot.marks & {Mark.START, Mark.NOW} for lot in amounts}) == 1 and all(
        lot.verb.sense is Sense.PAY for lot in amounts
    )
    known = set.intersection(*told) if is_list else set.union(*told)
    goods = [found for lot in amounts if (lot.via or lot.is_state) and (found := nouns(lot))]
    is_another = any(not nouns(lot) <= known for lot in others) and (goods or others[-1].marked(Mark.PERCENT))
    if (
        is_another
        or len(people([*amounts, *others])) > 1
        or not (is_list or not goods or set.intersection(*goods))
    ):
        raise Refusal(_UNCLEAR, others[-1].span)


def _refuse_other_counts(book: Book, amounts: Sequence[Lot], others: Sequence[Lot], margin: Lot) -> None:
    """All are for each of the same, or over the same count. Only interest runs over a time of its own."""
    pers, asked = {lot.pers for lot in amounts}, book.frame.asked
    is_listed_price = all(lot.is_state for lot in (*amounts, asked)) and not asked.marked(Mark.TOTAL)
    if _accrues(book, margin):
        is_even = not any(lot.pers for lot in book.lots)
    else:
        pers |= {
            lot.pers
            for lot in others
            if lot.pers
            or not (is_listed_price or lot.marked(Mark.PERCENT) or (lot.is_vague and lot is not asked))
        }
        is_even = len(pers) == 1 and all(set(lot.overs) <= set(amounts[0].overs) for lot in others)
    if not is_even:
        raise Refusal(_UNCLEAR, asked.span)


def _is_after(book: Book, lot: Lot, stages: Sequence[Sequence[Lot]], amounts: Sequence[Lot]) -> bool:
    margin, asked = stages[0][0], book.frame.asked
    is_trade = book.lexicon.is_in(margin.verb.name, Class.TRADE)
    if len(stages) > 1 and (lot.marked(Mark.NOW) or any(other.order == lot.order for other in stages[1][1:])):
        raise Refusal(_UNCLEAR, lot.span)  # It may be between the two.
    if lot.marked(Mark.START, Mark.NOW) or (margin.marked(Mark.RESTATING) and len(amounts) == 1):
        return not lot.marked(Mark.START)
    if is_trade and lot.verb.sense in (Sense.PAY, Sense.EARN):
        return lot.verb.sense is Sense.EARN
    if margin.is_vague and not is_trade:
        return _is_later(book, lot, amounts)
    if len(amounts) > 1 and (lot.is_state or lot.marked(Mark.TOTAL)) and not is_trade:
        raise Refusal(_UNCLEAR, lot.span)
    if lot.is_state and lot.order <= margin.order and not lot.marked(Mark.TOTAL):
        return False
    if asked.marked(Mark.START):
        return True
    is_paid = lot.verb.sense is Sense.PAY and (not lot.via or margin.verb.sense is Sense.FALL)
    if lot.marked(Mark.TOTAL) or (
        is_paid and not (asked.marked(Mark.TOTAL, Mark.NOW) and lot.order <= margin.order)
    ):
        raise Refusal(_UNCLEAR, lot.span)  # What was paid may or may not have the margin in it.
    return False


def _is_later(book: Book, lot: Lot, amounts: Sequence[Lot]) -> bool:
    """Of one amount at two times."""
    for other in (other for other in amounts if other is not lot and len(amounts) == 2):
        is_alike = (lot.verb, lot.kind.head, lot.kind.modifiers) == (
            other.verb,
            other.kind.head,
            other.kind.modifiers,
        )
        later = [_comes_after(book, lot, other), _comes_after(book, other, lot)]
        if is_alike and later[0] != later[1]:
            return later[0]
    raise Refusal("order_unclear", lot.span)


def _comes_after(book: Book, lot: Lot, other: Lot) -> bool:
    if lot.marked(Mark.NOW, Mark.THEN) or other.marked(Mark.START):
        return not lot.marked(Mark.START) and not other.marked(Mark.NOW)
    days = [(then, day) for then in other.things(Slot.WHEN) for day in lot.things(Slot.WHEN)]
    if days:
        return all(book.lexicon.comes_before(then.words, day.words) for then, day in days)
    return other.marked(Mark.PAST) and not lot.marked(Mark.PAST)


def _asks_how_long(asked: Lot) -> bool:
    return asked.kind.dimension == Dimension.TIME and not asked.is_state


def _asks_for_after(book: Book, asked: Lot, stages: Sequence[Sequence[Lot]], told: set[bool]) -> bool:
    last = stages[-1][0]
    is_trade = book.lexicon.is_in(last.verb.name, Class.TRADE) and not asked.is_state
    is_after = asked.verb.sense is Sense.EARN if is_trade else not asked.marked(Mark.START)
    is_final = (
        asked.marked(Mark.TOTAL)
        or asked.verb.sense is Sense.PAY
        or any(lot.order == asked.order for lot in stages[-1] if asked.marked(Mark.NOW))
    )
    is_told = any(lot.verb == asked.verb for lot in book.lots if lot.has_numeral)
    is_money = asked.kind.dimension == Dimension.MONEY and (
        asked.verb == book.grammar.plain[Sense.MEASURE] or asked.verb.sense is Sense.PAY
    )
    is_balance = book.lexicon.is_in(last.verb.name, Class.ACCRUING) and asked.verb.sense is Sense.HAVE
    if (
        is_after in told
        or not (is_told or is_money or is_trade or is_balance)
        or (len(stages) > 1 and not is_final)
    ):
        raise Refusal(_UNCLEAR, asked.span)
    if asked.comparison or asked.marked(Mark.MORE, Mark.FEWER):
        raise Refusal(_UNCLEAR, asked.span)
    return is_after


def _together(book: Book, lots: Sequence[Lot], stages: Sequence[Sequence[Lot]]) -> Lot | None:
    """A discount may be on only some of several purchases."""
    if len(lots) < 2:
        return lots[0] if lots else None
    name = stages[0][0].verb.name
    if any(lot.is_state for lot in lots) or not any(
        book.lexicon.is_in(name, c) for c in (Class.SURCHARGE, Class.TRADE)
    ):
        raise Refusal(_UNCLEAR, lots[-1].span)
    return total(book, replace(lots[0], settings=()), lots)


def _refuse_unless_priced(book: Book, stage: Sequence[Lot], amounts: Sequence[Lot]) -> None:
    """A tax is added to a price, but taken from a wage."""
    cost = book.grammar.plain[Sense.MEASURE]
    for lot in () if stage[0].marked(Mark.THEN) else amounts:
        if lot.verb != cost and lot.verb.sense is not Sense.PAY:
            raise Refusal(_UNCLEAR, lot.span)


def _accrues(book: Book, margin: Lot) -> bool:
    return book.lexicon.is_in(margin.verb.name, Class.ACCRUING)


def _license(book: Book, stage: Sequence[Lot], before: Lot, after: Lot) -> None:
    construction = (
        "proportional_change.interest" if _accrues(book, stage[0]) else "proportional_change.margin"
    )
    margin = book.like(before, marks=frozenset({Mark.AVERAGE}), span=stage[0].span)
    value = book.combine(
        "-" if stage[0].verb.sense is Sense.FALL else "+", book.term(before), book.term(margin)
    )
    book.license(construction, value, after, before=before, margin=margin)
    for lot in stage:
        if lot.share:
            value = book.combine("*", book.term(before), *_accrued(book, stage, book.given(lot.share)))
            book.license(construction, value, margin, before=before, margin=lot)
        if lot.marked(Mark.PERCENT):
            base = (
                book.combine("*", book.term(before), *times)
                if (times := _accrued(book, stage))
                else book.term(before)
            )
            book.license(
                construction,
                book.as_percentage(book.combine("/", book.term(margin), base)),
                lot,
                before=before,
                margin=margin,
            )
        elif lot.number or lot.marked(Mark.ASKED):
            book.license(construction, book.term(margin), lot, before=before, margin=margin)


def _accrued(book: Book, stage: Sequence[Lot], *share: Term) -> list[Term]:
    """Interest is for each period of the one time that is told. Over several it must be simple."""
    if not _accrues(book, stage[0]):
        return [*share]
    times = [lot for lot in book.frame.quantities if lot.kind.dimension == Dimension.TIME]
    lengths = {lot.number and (lot.number.value, lot.number.unit) for lot in times}
    if len(lengths) < len(times) and times[-1].marked(Mark.DEFINITE) and (again := times.pop().number):
        book.set_aside(again, "repeated")
    periods = {per.unit for lot in stage if lot.share or lot.marked(Mark.PERCENT) for per in lot.pers}
    periods = periods or {book.lexicon.year}
    if len(times) != 1 or len(periods) != 1:
        raise Refusal("rate_axis_missing", stage[0].span)
    [time], [period] = times, periods
    is_single = time.number and time.number.value == 1 and time.kind.unit == period
    if not is_single and not any(lot.marked(Mark.EQUALLY) for lot in stage):
        raise Refusal(_UNCLEAR, stage[0].span)
    if time.number and time.kind.unit == period:
        return [*share, book.given(time.number)]
    if not (number := next((lot.share for lot in stage if lot.share), None)) or not share:
        raise Refusal("unit_unclear", time.span)
    return [book.given(number, unit_of((period, -1))), book.converted(book.term(time), unit_of((period, 1)))]
