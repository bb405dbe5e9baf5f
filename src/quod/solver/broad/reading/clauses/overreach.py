"""A phrase that has read too far gives its last words back to the cursor."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses import cues
from quod.solver.broad.reading.phrases.nominals import is_finite
from quod.solver.broad.reading.phrases.syntax import Clause, Cursor, Phrase


def give_back_parallel(cursor: Cursor, phrase: Phrase, host: Clause) -> None:
    """In "2 boxes that hold 6 pens and 3 bags that hold 2", the bags are not in the boxes."""
    ahead = int(cursor.sees(","))
    word = cursor.peek(ahead)
    is_described = (
        word.tag("relative") or word.text in WORDS.describing_openers or cues.is_participle(cursor, ahead)
    )
    content = phrase.members[-1].of
    is_described = is_described or bool(content and content.amount)
    is_other_kind = phrase.members[-1].head.entry.noun != phrase.head.entry.noun
    goes_on_alike = any(adjunct.role == word.tag("preposition") for adjunct in host.adjuncts)
    if phrase.conjuncts and ((is_described and is_other_kind) or goes_on_alike):
        phrase.conjuncts.pop()
        end = phrase.members[-1].span[1]
        cursor.at = next(at for at, following in enumerate(cursor.words) if following.span[0] >= end)


def give_back_count(cursor: Cursor, clause: Clause) -> None:
    """In "32 tickets playing darts and 25 playing pool", the 25 is not joined to the darts."""
    phrase = clause.objects[-1]
    counted = next((other for other in phrase.conjuncts if other.amount), None)
    if counted and not phrase.amount:
        cursor.at = next(i for i, word in enumerate(cursor.words) if word.span[0] >= counted.span[0]) - 1
        del phrase.conjuncts[phrase.conjuncts.index(counted) :]
        clause.adjuncts, clause.dependents = [], []


def give_back_subject(cursor: Cursor, phrase: Phrase) -> None:
    """In "At the fair Adam bought", with no comma, the place has swallowed the subject."""
    while phrase.of:
        phrase = phrase.of
    following = cursor.peek()
    if following.text == "," or phrase.conjuncts:
        return
    needs_subject = is_finite(following) or following.tag("adverb") or following.text in WORDS.after_a_subject
    for index, word in enumerate(phrase.words[1:], 1):
        is_surely_name = word.entry.name and not word.tag("time_noun")
        may_be_name = word.entry.name or word.entry.unknown
        if is_surely_name or (needs_subject and may_be_name):
            cursor.at = cursor.words.index(word)
            del phrase.words[index:]
            return
