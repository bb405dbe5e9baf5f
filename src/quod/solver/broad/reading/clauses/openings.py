"""What comes before a subject: the link to the sentence, adverbs, and phrases of time and place."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses import cues
from quod.solver.broad.reading.clauses.complements import read_adjunct, read_object, read_time
from quod.solver.broad.reading.phrases.nominals import is_finite, starts_time
from quod.solver.broad.reading.phrases.nouns import read_phrase, starts_clause
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Cursor, Phrase
from quod.solver.broad.reading.phrases.verbs import note_adverb
from quod.solver.broad.reading.words.entries import names_period


def read_link(cursor: Cursor) -> str:
    link = ""
    while True:
        word = cursor.peek()
        if word.is_punct and not cursor.done:
            cursor.take()
        elif cues.is_subordinator(cursor):
            link = cursor.take().tag("subordinator")
        elif word.tag("conjunction"):
            link = link if link == "or" else word.tag("conjunction")
            cursor.take()
        elif word.text in WORDS.idle_openers and (cues.clause_after(cursor, 1) or cursor.peek(1).text == ":"):
            cursor.take()
        else:
            return link


def read_leading(cursor: Cursor, clause: Clause) -> None:
    if cues.starts_absolute(cursor):
        return
    while _read_leading_word(cursor, clause) or _read_leading_phrase(cursor, clause):
        pass


def _read_leading_word(cursor: Cursor, clause: Clause) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    is_idle = word.text in WORDS.ordering_openers and not (following.entry.nominal or following.means("of"))
    if word.text == "," and clause.link == "and" and following.tag("conjunction"):
        return False  # "and again in April, and then" belongs to the clause before
    if word.text == "," and (clause.adjuncts or clause.adverbs or clause.loose):
        cursor.take()
        clause.link = read_link(cursor) or clause.link
    elif is_idle or (word.text in WORDS.homeward and clause.adjuncts):  # "On the way home"
        cursor.take()
    elif word.text not in WORDS.no_leading_adverbs and cues.is_adverb(cursor):
        note_adverb(cursor.take(), clause)
    else:
        return False
    return True


def _read_leading_phrase(cursor: Cursor, clause: Clause) -> bool:
    if starts_time(cursor) and not _time_is_subject(cursor):
        read_time(cursor, clause, leading=True)
        return True
    if cursor.peek().tag("preposition") and not cues.is_infinitive(cursor) and not cues.is_bound(cursor):
        if cursor.peek(1).tag("question"):  # "For how many days"
            cursor.take()
            return True
        return read_adjunct(cursor, clause, leading=True)
    if _is_recurrence(cursor) and (phrase := _read_recurrence(cursor)):
        clause.adjuncts.append(Adjunct("time", phrase, leading=True))
        return True
    before = cursor.at
    if _is_shift(cursor):
        read_object(cursor, clause)
    return cursor.at != before


def _time_is_subject(cursor: Cursor) -> bool:
    """As in "Monday was" and "The first day of the trip took"."""
    second, third = cursor.peek(1), cursor.peek(2)
    verb_follows = is_finite(second) or (is_finite(third) and not second.entry.name)
    return (verb_follows or third.means("of")) and starts_clause(cursor)


def _is_recurrence(cursor: Cursor) -> bool:
    """True of "every day" before a subject, not as one."""
    if cursor.peek().tag("determiner") != "each":
        return False
    ahead = 2 if cursor.peek(1).is_number else 1
    following = cursor.peek(ahead + 1)
    verb_follows = following.tag("auxiliary") or following.entry.form == "s"
    return names_period(cursor.peek(ahead)) and not verb_follows


def _read_recurrence(cursor: Cursor) -> Phrase | None:
    if cursor.peek(1).is_number:
        return read_phrase(cursor, "subject")
    cursor.take()
    period = cursor.take()
    return Phrase(period.span, "each", words=[period])


def _is_shift(cursor: Cursor) -> bool:
    """As in "a year ago" and "3 days later"."""
    marker = cursor.peek(2).text
    return marker in WORDS.shift_words or (marker == "later" and cursor.peek().is_number)
