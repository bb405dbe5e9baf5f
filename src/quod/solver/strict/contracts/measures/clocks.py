"""How long something lasts, from the clock times at which it starts and ends."""

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.rates.progress import is_interrupted
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot


def elapsed(book: Book, asked: Lot) -> bool:
    times = [lot for lot in book.lots if lot.kind.dimension == Dimension.CLOCK]
    if len(times) != 2 or asked.kind.dimension != Dimension.TIME or asked.pers or asked.overs:
        return False
    start, end = times
    is_one_spell = (
        start.marked(Mark.START) and end.marked(Mark.NOW) and start.things(Slot.WHEN) == end.things(Slot.WHEN)
    )
    subjects = [lot.things(Slot.WHO) for lot in times]
    words = {asked.verb.name, *(thing.head for thing in asked.things() if thing.head.isalpha())}
    is_told = all(word in book.frame.told or book.lexicon.is_in(word, Class.LASTING) for word in words)
    if not (is_one_spell and is_told and subjects[0] == subjects[1]) or asked.marked(
        Mark.MORE, Mark.LEFT, Mark.NOT
    ):
        return False
    doings = [s.lemmas for s in book.frame.scenery if not s.marks.isdisjoint((Mark.START, Mark.NOW))]
    is_other_doing = (
        len(doings) == 2
        and asked.verb.name in doings[0] - doings[1]
        and any(
            book.lexicon.is_in(word, Class.DATE) or book.lexicon.sense(word) is Sense.ACT
            for word in doings[1]
        )
    )
    is_round_the_clock = start.number and end.number and start.number.value == end.number.value
    if is_other_doing or is_round_the_clock or is_interrupted(book):
        return False
    value = book.combine("-", book.term(end), book.term(start))
    book.license("time.elapsed", value, asked, start=start, end=end)
    return True
