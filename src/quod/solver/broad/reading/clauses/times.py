"""A time named with no preposition: "last week", "Monday and Tuesday"."""

from quod.solver.broad.reading.clauses import cues
from quod.solver.broad.reading.phrases.nouns import read_one_word
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Cursor, Phrase
from quod.solver.broad.reading.words.entries import Word


def read_time(cursor: Cursor, clause: Clause, leading: bool = False) -> None:
    start = cursor.at
    phrase = Phrase(cursor.peek().span, "definite" if cursor.skip("definite") else "")
    phrase.words.append(cursor.take())
    while cursor.peek().tag("time_noun") == "part" or not _names_time(phrase.head):
        phrase.words.append(cursor.take())
    phrase.span = cursor.span_from(start)
    while _joins_time(cursor) and (leading or not cues.clause_after(cursor, 2)):
        cursor.take()
        phrase.conjuncts.append(read_one_word(cursor))
    clause.adjuncts.append(Adjunct("time", phrase, leading))


def _names_time(word: Word) -> bool:
    return bool(word.tag("time_noun") or word.entry.unit)


def _joins_time(cursor: Cursor) -> bool:
    """True of "and Tuesday", unless a number or a comma shows that it opens the next clause."""
    opens_clause = cursor.peek(2).is_number or cursor.peek(2).text == ","
    return cursor.sees("and") and bool(cursor.peek(1).tag("time_noun")) and not opens_clause
