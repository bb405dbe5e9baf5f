"""Tests on the words ahead that tell which part of a clause comes next. None of them moves the cursor."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.nominals import is_finite, starts_time
from quod.solver.broad.reading.phrases.nouns import is_subject_pronoun, starts_clause
from quod.solver.broad.reading.phrases.openings import starts_phrase
from quod.solver.broad.reading.phrases.syntax import Clause, Cursor, Phrase
from quod.solver.broad.reading.words.entries import Word

_CIRCUMSTANCES = ("if", "when", "after")
_LONGEST_GAPPED_RELATIVE = 6  # words


def clause_after(cursor: Cursor, ahead: int) -> bool:
    cursor.at += ahead
    found = starts_clause(cursor)
    cursor.at -= ahead
    return found


def is_subordinator(cursor: Cursor) -> bool:
    """True of "after she ate" and "after eating", not of "after lunch"."""
    word = cursor.peek()
    if not word.tag("subordinator"):
        return False
    return (
        not (word.tag("preposition") or word.tag("marker"))
        or clause_after(cursor, 1)
        or is_participle(cursor, 1)
    )


def is_participle(cursor: Cursor, ahead: int = 0) -> bool:
    word, following = cursor.peek(ahead), cursor.peek(ahead + 1)
    if word.entry.form != "ing" or word.tag("time_noun") or word.tag("adverb"):
        return False
    is_noun = word.entry.nominal and (following.is_punct or following.means("of"))
    return not (ahead and is_noun)


def is_infinitive(cursor: Cursor) -> bool:
    verb, following = cursor.peek(1), cursor.peek(2)
    if not cursor.sees(WORDS.infinitive_markers) or verb.entry.form != "base" or following.means("owner"):
        return False
    if verb.entry.name or not (verb.entry.open or verb.tag("auxiliary")):
        return False
    if not verb.entry.nominal or verb.text in cursor.lexicon.verbs:
        return True
    leads_on = bool(verb.tag("lead_verb")) and following.entry.form == "base"  # "to help sell"
    return starts_phrase(cursor, 2) or following.text in WORDS.verb_particles or leads_on


def is_division(cursor: Cursor, ahead: int = 0) -> bool:
    """As in "cut into"."""
    return cursor.peek(ahead).is_past and cursor.peek(ahead + 1).text in WORDS.division_prepositions


def is_bound(cursor: Cursor) -> bool:
    """As in "about 5"."""
    return bool(cursor.peek().tag("bound")) and cursor.peek(1).is_number and not cursor.sees(WORDS.spanning)


def is_adverb(cursor: Cursor) -> bool:
    """An adverb that does not open a phrase, as "each" does in "each box"."""
    return bool(cursor.peek().tag("adverb")) and not _is_determiner(cursor)


def _is_determiner(cursor: Cursor) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    before_participle = following.entry.form == "ing" and not cursor.peek(2).entry.open  # "each holding 4"
    before_participle = before_participle and not cursor.peek(2).tag("auxiliary")  # "each serving is"
    if word.means("each") and (before_participle or is_division(cursor, 1)):
        return False
    if word.tag("determiner") and (starts_phrase(cursor, 1) or following.hyphenated):
        return True
    return starts_time(cursor)


def is_particle(cursor: Cursor) -> bool:
    word = cursor.peek()
    if not word.tag("particle"):
        return False
    if not word.tag("preposition") or not starts_phrase(cursor, 1):
        return True
    return starts_time(cursor, 1) and word.text in WORDS.particles_before_time


def is_trait(cursor: Cursor) -> bool:
    """An adjective or adverb that modifies no noun after it."""
    entry, following = cursor.peek().entry, cursor.peek(1).entry
    if not entry.open or not (entry.adjective or entry.adverb):
        return False
    before_noun = following.open and (following.nominal or following.unknown)
    return not before_noun or starts_time(cursor, 1)


def starts_predicate(cursor: Cursor) -> bool:
    word = cursor.peek()
    return is_finite(word) and not (word.entry.nominal and word.entry.open and starts_clause(cursor))


def starts_untimed_phrase(cursor: Cursor) -> bool:
    return starts_phrase(cursor) and not starts_time(cursor)


def ends_clause(cursor: Cursor, clause: Clause) -> bool:
    word = cursor.peek()
    if word.is_punct or word.tag("conjunction"):
        return True
    return is_subordinator(cursor) or _starts_new_clause(cursor, clause)


def _starts_new_clause(cursor: Cursor, clause: Clause) -> bool:
    word = cursor.peek()
    if word.means("that"):
        return clause_after(cursor, 1)
    if word.text in WORDS.sequence_words:
        counts_on = clause.counts_an_object and cursor.peek(1).is_number
        return is_finite(cursor.peek(1)) or clause_after(cursor, 1) or counts_on
    if clause.verb and starts_absolute(cursor):
        return True
    if _is_only_subject(word) or (word.means("there") and cursor.peek(1).tag("auxiliary")):
        return True
    if word.is_number:
        return False
    if cursor.peek(-1).tag("report_verb") and not clause.objects and starts_clause(cursor):
        return True  # "noticed the jar was empty"
    may_be_subject = word.entry.name or clause.counts_an_object
    return may_be_subject and starts_untimed_phrase(cursor) and starts_clause(cursor)


def starts_absolute(cursor: Cursor) -> int:
    """In "with each pack having 5" and "each containing 5", how far ahead the participle stands."""
    each = int(cursor.sees("with"))
    if cursor.peek(each).text not in WORDS.absolute_subjects:
        return 0
    for ahead in range(2, each + 4):
        word = cursor.peek(ahead)
        if word.entry.verb in WORDS.holding and word.entry.form == "ing":
            return ahead if cursor.peek(ahead + 1).is_number or cursor.peek(ahead + 1).tag("prefix") else 0
        if ahead > each and not (word.entry.open or word.text in WORDS.bare_one):
            break
    return 0


def _is_only_subject(word: Word) -> bool:
    return is_subject_pronoun(word) and word.text not in WORDS.also_objects


def is_contact_relative(cursor: Cursor, phrase: Phrase, host: Clause) -> bool:
    """A relative clause with no "that": "the apples she bought", "the apples Ana bought"."""
    word = cursor.peek()
    before_pronoun = _is_only_subject(word) and host.link not in _CIRCUMSTANCES
    if before_pronoun and (phrase.determiner in ("definite", "each", "all") or _has_gap(cursor)):
        return True
    is_scaled = phrase.amount is not None and phrase.amount.scale is not None and phrase.of is not None
    if not is_scaled and phrase.determiner not in ("definite", "each"):
        return False
    is_name = word.entry.name or word.entry.unknown
    before_noun = is_name or word.text in WORDS.before_a_relative or word.tag("possessive")
    return bool(before_noun) and starts_clause(cursor) and not starts_time(cursor)


def _has_gap(cursor: Cursor) -> bool:
    """In "9 tables he was waiting on", the verb after the pronoun has no object of its own."""
    ahead = 1
    while cursor.peek(ahead).is_word:
        ahead += 1
    return not cursor.peek(ahead).is_number and ahead <= _LONGEST_GAPPED_RELATIVE


def is_reduced_relative(cursor: Cursor) -> bool:
    """As in "the distance travelled by Ben is": a participle, with the finite verb still to come."""
    word = cursor.peek()
    is_passive = word.is_past and cursor.peek(1).tag("preposition")
    if not word.entry.open or not (word.entry.form == "ing" or is_passive):
        return False
    for following in cursor.words[cursor.at + 1 :]:
        if following.is_punct or is_subject_pronoun(following):
            return False
        if any(map(following.tag, ("conjunction", "subordinator", "relative"))):
            return False
        if following.tag("auxiliary") in ("be", "was"):
            return True
    return False
