"""Which lots are the counts of a rate: how many there are of what it is per."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import BUYING, Dimension, Kind, Lot, Mark, Sense, Setting, Slot

_DONE_AT_WORK = (Sense.MAKE, Sense.SELL, Sense.EARN, Sense.PUT, Sense.GIVE, Sense.GET)


def counts(book: Book, rate: Lot, per: Kind) -> list[Lot]:
    query = book.like(rate, kind=per, whole=None)
    fitting = [lot for lot in book.lots if _is_independent(book, lot, rate) and is_count_of(book, lot, query)]
    if any(lot.kind.head == per.head for lot in fitting):
        fitting = [
            lot
            for lot in fitting
            if book.match.of_kind(lot, query) is Fit.WITHIN or lot.kind.head == per.head
        ]
    fitting = _of_its_sort(book, rate, per, _without_sides(book, fitting))
    local = [lot for lot in fitting if lot.name in rate.overs] or _told_beside(book, rate, fitting)
    if local and not _holds_for_others(book, rate, per, [lot for lot in fitting if lot not in local]):
        return local
    measured = measured_counts(book, rate)
    fitting = [lot for lot in fitting if lot.name not in measured and _shares_circumstances(book, rate, lot)]
    if per.dimension == Dimension.TIME:
        return _durations(book, rate, per, fitting)
    asked = [lot for lot in fitting if lot.name in book.frame.asked.overs]
    if asked or rate.is_state or len({lot.verb for lot in fitting if not lot.pers}) <= 1:
        return asked or fitting
    return list(filter(None, [pool(book, replace(query, order=book.frame.asked.order, settings=()))]))


def _without_sides(book: Book, lots: list[Lot]) -> list[Lot]:
    """A fence is not as long as a field's length and width together."""
    sides = [lot for lot in lots if lot.is_state and book.lexicon.is_in(lot.verb.name, Class.SIDE)]
    is_a_figure = len({lot.verb for lot in sides}) > 1 or book.lexicon.any_in(book.frame.told, Class.SHAPE)
    return [lot for lot in lots if not (is_a_figure and lot in sides)]


def _of_its_sort(book: Book, rate: Lot, per: Kind, fitting: list[Lot]) -> list[Lot]:
    """If white pens come in packs of 6 and blue pens in packs of 4, a pack of blue pens has 4."""
    rivals = [
        lot
        for lot in book.frame.quantities
        if lot is not rate and lot.kind.head == rate.kind.head and any(p.head == per.head for p in lot.pers)
    ]
    theirs = set().union(*map(_words, rivals)) - _words(rate)
    return [lot for lot in fitting if _words(lot).isdisjoint(theirs) or lot.name in rate.overs]


def _words(lot: Lot) -> set[str]:
    kinds = (lot.kind, *lot.pers)
    purposes = (thing.head for thing in lot.things(Slot.FOR))
    return {*purposes, *(word for kind in kinds for word in (*kind.modifiers, kind.content) if word)}


def _told_beside(book: Book, rate: Lot, fitting: Sequence[Lot]) -> list[Lot]:
    """If each sentence tells of some boxes and of what is in them, each rate is of its own."""
    sentences = {lot.sentence for lot in book.lots if lot.pers == rate.pers and not lot.via}
    is_paired = len(sentences) > 1 and sentences <= {lot.sentence for lot in fitting}
    return [lot for lot in fitting if lot.sentence == rate.sentence] if is_paired else []


def is_count_of(book: Book, lot: Lot, query: Lot) -> bool:
    """ "Each child" may go back to "4 people". "Each red pen" does not go back to "4 pens"."""
    fit = book.match.of_kind(lot, query)
    if fit is Fit.UNCLEAR and lot.has_numeral:
        raise Refusal("unclear_match", lot.span)
    sorts = {per for rate in book.lots for per in rate.pers if per.head == query.kind.head} | {query.kind}
    goes_back = query.kind.modifiers <= lot.kind.modifiers and lot.order <= query.order
    dropped = query.kind.modifiers - lot.kind.modifiers
    is_later = lot.order > query.order and lot.kind.head == query.kind.head  # "Bars", after "chocolate bars"
    goes_back = goes_back or (is_later and not any(map(book.lexicon.is_quality, dropped)))
    is_plainer = (
        not lot.kind.either and len(sorts) == 1 and (goes_back or lot.marked(Mark.EXTENT, Mark.ASKED))
    )
    return fit is Fit.WITHIN or (fit is Fit.WIDER and is_plainer)


def measured_counts(book: Book, rate: Lot) -> set[str]:
    """The counts whose own clause already says how much of the rate's kind they come to."""
    stated = (
        lot
        for lot in book.frame.quantities
        if lot is not rate and not (lot.is_vague or lot.marked(Mark.ASKED))
    )
    return {
        over for lot in stated if book.match.kinds(lot.kind, rate.kind) is Fit.WITHIN for over in lot.overs
    }


def _is_independent(book: Book, lot: Lot, rate: Lot) -> bool:
    """A rate does not apply to what was worked out from it, nor to its own inverse."""
    is_inverse = rate.kind.dimension != Dimension.TIME and any(
        book.match.kinds(p, rate.kind) is Fit.WITHIN for p in lot.pers
    )
    shared = book.basis(rate) & book.basis(lot) - {lot.name}.intersection(rate.overs)
    is_spent = lot in book.sources.get(rate.name, ())
    return not (shared or is_spent or is_inverse or lot.marked(Mark.SAMPLE))


def _holds_for_others(book: Book, rate: Lot, per: Kind, others: Sequence[Lot]) -> bool:
    """What is in each of "3 boxes of 5" is in those that are given away, but not in those bought later."""
    alike = (lot for lot in book.lots if lot is not rate and not lot.via and lot.kind.head == rate.kind.head)
    has_rival = any(per.head == other.head for lot in alike for other in lot.pers)
    return (
        rate.is_state and not has_rival and not any(lot.verb.sense in (*BUYING, Sense.HAVE) for lot in others)
    )


def _shares_circumstances(book: Book, rate: Lot, count: Lot) -> bool:
    """A price at one shop is not the price at another, and one person's pace is not another's."""
    if book.frame.asked.comparison and count.name in book.frame.asked.overs:
        return True
    return all(_shares(book, rate, count, setting) for setting in rate.settings if count.things(setting.slot))


def _shares(book: Book, rate: Lot, count: Lot, setting: Setting) -> bool:
    own, things = count.things(setting.slot), book.match.things
    fit = min(min(things(one, other), things(other, one)) for one in own for other in setting.things)
    if setting.slot is Slot.WHO:
        is_impersonal = all(thing.person for thing in own) and not any(
            thing.person for thing in setting.things
        )
        is_seller = rate.kind.dimension == Dimension.MONEY and count.verb.sense is Sense.BUY
        is_for_anyone = (
            book.lexicon.is_in(rate.verb.said, Class.CHARGING) and count.verb.sense is not Sense.EARN
        )
        if (
            is_impersonal
            or book.lexicon.is_in(count.kind.head, Class.SORT)
            or (is_for_anyone and _is_only(book, rate))
            or (is_seller and fit is Fit.OTHER)
        ):
            return True
    is_doubtful = setting.slot in (Slot.AT, Slot.WHEN, Slot.WHO) and (rate.is_state or not count.is_state)
    return fit < Fit.OTHER or (fit is Fit.OTHER and not is_doubtful)


def _is_only(book: Book, rate: Lot) -> bool:
    return all(lot.things(Slot.WHO) == rate.things(Slot.WHO) for lot in book.lots if lot.verb == rate.verb)


def _durations(book: Book, rate: Lot, per: Kind, lots: Sequence[Lot]) -> list[Lot]:
    """Of 4 weeks, their 20 working days and their 160 hours, a daily rate takes the days."""
    period, asked = book.lexicon.period, set(book.frame.asked.overs)
    own = period(per.unit)
    lots = [lot for lot in lots if asked & {lot.name, *lot.overs} or is_spent_on(book, rate, lot)]
    lots = [lot for lot in lots if not lot.via or _is_its_schedule(book, rate, lot)]
    lots = [lot for lot in lots if not book.lexicon.are_across_the_day(lot.kind.unit, per.unit)]
    lots = [lot for lot in lots if not lot.via or own < 0 or period(lot.kind.unit) >= own]
    refined = {over for lot in lots if lot.via and period(lot.kind.unit) >= own for over in lot.overs}
    lots = [lot for lot in lots if lot.name not in refined]
    lots = [lot for lot in lots if not lot.pers or lot.name in rate.overs] or lots
    words = [rate.verb.name, *(thing.head for thing in rate.things())]
    scenes = (word for scene in book.frame.scenery for word in scene.lemmas)
    is_not_daily = (
        rate.things(Slot.WHEN)
        or book.lexicon.any_in(words, Class.LABOUR)
        or any(book.lexicon.is_in(word, Class.DATE) and word not in book.lexicon.units for word in scenes)
    )
    if (
        own >= 0
        and is_not_daily
        and (other := next((lot for lot in lots if lot.kind.unit != per.unit), None))
    ):
        raise Refusal("unit_unclear", other.span)
    return lots


def _is_its_schedule(book: Book, rate: Lot, time: Lot) -> bool:
    """He eats on the days that he does not work, but he makes and sells only on those that he does."""
    is_work = book.lexicon.is_in(time.verb.name, Class.LABOUR) and rate.verb.sense in _DONE_AT_WORK
    return is_work or is_spent_on(book, rate, replace(time, via=None))


def is_spent_on(book: Book, rate: Lot, duration: Lot) -> bool:
    verb = duration.verb
    if (
        duration.name in rate.overs
        or verb.sense in (Sense.HAVE, Sense.TAKE, Sense.PAY)
        or rate.verb.sense is Sense.MEASURE
    ):
        return True
    is_paid_work = rate.verb.sense is Sense.EARN and book.lexicon.is_in(verb.name, Class.LABOUR)
    is_a_stint = book.lexicon.period(duration.kind.unit) >= 0 and duration.kind.unit == rate.pers[-1].unit
    if is_a_stint and book.lexicon.is_in(verb.name, Class.LABOUR) and rate.marked(Mark.PAST):
        return True
    if rate.verb.sense is Sense.TRAVEL and book.lexicon.is_in(verb.name, Class.FINISHING):
        return True
    doers = rate.things(Slot.WHO)
    is_machine = bool(doers) and not any(
        t.person or book.lexicon.is_under(t.head, Class.LIVING) for t in doers
    )
    is_at_work = rate.verb.sense in _DONE_AT_WORK and book.lexicon.is_in(verb.name, Class.LABOUR)
    is_idle = duration.things(Slot.WHO) != doers or duration.things(Slot.DOING, Slot.AT)
    if not is_idle and (is_at_work or (is_machine and book.lexicon.is_in(verb.name, Class.OPERATING))):
        return True
    is_named = any(verb.name == thing.head for thing in rate.things(Slot.DOING))
    is_journey = (
        verb.sense is rate.verb.sense is Sense.TRAVEL
        and not book.lexicon.general_verbs.keys().isdisjoint((verb.name, rate.verb.name))
    )
    return is_paid_work or is_named or is_journey or book.match.is_same_verb(duration, rate)


def refuse_if_side_by_side(book: Book, rate: Lot, each: Kind) -> None:
    """Four towels dry in the time of one, and six hikers climb a hill in the time of one."""
    lexicon, asked = book.lexicon, book.frame.asked
    is_doer = lexicon.is_under(each.head, Class.DOER) and rate.verb.sense in (Sense.TAKE, Sense.NEED)
    if asked.marked(Mark.JOINT) or is_doer:
        raise Refusal("time_does_not_scale", rate.span)
    agents = rate.things(Slot.WHO)
    is_served = lexicon.is_under(each.head, Class.DOER) and agents and not any(t.person for t in agents)
    if is_served or (rate.marked(Mark.SELF) and asked.verb.sense is Sense.TAKE):
        raise Refusal("rate_axis_missing", rate.span)  # A sack feeds more horses for fewer days.
    doings = (
        word
        for lot in (rate, asked)
        for word in (lot.verb.name, *(t.head for t in lot.things(Slot.DOING, Slot.AT)))
    )
    if lexicon.any_in(doings, Class.UNATTENDED):
        raise Refusal("rate_axis_missing", rate.span)
