"""An amount before a margin, the margin, and the amount after it. Any one of them may be asked for."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.measures.sides import Stage, sides
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense
from quod.solver.typed import unit_of

_PART_OF_A_COUNT = frozenset({Mark.AVERAGE})  # It need not be whole.


def settle(book: Book, asked: Lot) -> bool:
    """No other contract knows of margins, so a story that has one is settled here or not at all."""
    mentions = [lot for lot in book.frame.quantities if lot.marked(Mark.MARGIN, Mark.LEVEL)]
    unscaled = [lot for lot in mentions if lot.share and lot.name not in book.sources]
    if not (unscaled or asked in mentions or book.frame.says(Mark.MARGIN)):
        return False
    stages = _stages(mentions)
    first, last = sides(book, stages, mentions)
    model = next((lot for lot in (*first, *last) if lot is not asked), asked)
    before, end = (total(book, replace(model, settings=()), lots) for lots in (first, last))
    before = before or book.like(model, marks=_PART_OF_A_COUNT)
    for stage in stages:
        after = end if end and stage is stages[-1] else book.like(model, marks=_PART_OF_A_COUNT)
        _license(book, stage, before, after)
        before = after
    return True


def _stages(mentions: Sequence[Lot]) -> list[Stage]:
    """The mentions of each margin. A tax may follow a discount, but a tip may be on the tax or not."""
    told = sorted(mentions, key=lambda lot: (lot.is_vague, lot.order, lot.span))
    names = dict.fromkeys(lot.verb.name for lot in told if lot.verb.name)  # "The cost price" names none.
    stages: list[Stage] = [[lot for lot in told if lot.verb.name == name] for name in names]
    senses = [stage[0].verb.sense for stage in stages]
    is_repeated = any(len({lot.share for lot in stage} - {None}) > 1 for stage in stages)
    if is_repeated or (len(senses) != 1 and senses != [Sense.FALL, Sense.RISE]):
        raise Refusal("base_unclear", told[-1].span)
    return stages


def _license(book: Book, stage: Stage, before: Lot, after: Lot) -> None:
    accrues = book.lexicon.is_in(stage[0].verb.name, Class.ACCRUING)
    construction = "proportional_change.interest" if accrues else "proportional_change.margin"
    margin = book.like(before, marks=_PART_OF_A_COUNT | {Mark.POSITIVE}, span=stage[0].span)
    base, change = book.term(before), book.term(margin)
    value = book.combine("-" if stage[0].verb.sense is Sense.FALL else "+", base, change)
    book.license(construction, value, after, before=before, margin=margin)
    time, per = _periods(book, stage) if accrues else (None, "")
    base = book.combine("*", base, time) if time else base
    for lot in stage:
        if lot.share:
            share = book.given(lot.share, unit_of((per, -1)) if per else ())
            book.license(construction, book.combine("*", base, share), margin, before=before, margin=lot)
        if lot.marked(Mark.PERCENT):
            rate = book.as_asked(book.combine("/", change, base))
            book.license(construction, rate, lot, before=before, margin=margin)
        elif lot.number or lot.marked(Mark.ASKED):
            book.license(construction, change, lot, before=before, margin=margin)


def _periods(book: Book, stage: Stage) -> tuple[Term, str]:
    """How many periods interest runs for, and their unit if the term has one. Several need it simple."""
    times = [lot for lot in book.frame.quantities if lot.kind.dimension == Dimension.TIME]
    lengths = {(lot.number.value if lot.number else 0, lot.kind.unit) for lot in times}
    if len(lengths) < len(times) and times[-1].marked(Mark.DEFINITE) and (again := times.pop().number):
        book.set_aside(again, "repeated")
    [period, *others] = {per.unit for lot in stage for per in lot.pers} or {book.lexicon.year}
    is_simple = any(lot.marked(Mark.EQUALLY) for lot in stage) or lengths == {(1, period)}
    if (
        others
        or not period
        or len(times) != 1
        or not (is_simple and times[0].marked(Mark.EXTENT, Mark.ASKED))
    ):
        raise Refusal("margin_unclear", stage[0].span)
    if times[0].number and times[0].kind.unit == period:
        return book.given(times[0].number), ""
    return book.converted(book.term(times[0]), unit_of((period, 1))), period
