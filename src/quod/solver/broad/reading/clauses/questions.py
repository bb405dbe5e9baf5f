"""Clauses that ask: "How many...", "How tall...", "What is...", "Find..."."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses import cues
from quod.solver.broad.reading.clauses.complements import (
    read_complements,
    read_fragment,
    read_predicate,
    read_relative,
)
from quod.solver.broad.reading.clauses.statements import has_verb, read_statement
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.phrases.nominals import is_finite
from quod.solver.broad.reading.phrases.nouns import (
    is_subject_pronoun,
    read_attached,
    read_coordinated,
    read_phrase,
    starts_clause,
)
from quod.solver.broad.reading.phrases.openings import starts_phrase
from quod.solver.broad.reading.phrases.syntax import Adjunct, Amount, Clause, Cursor, Phrase
from quod.solver.broad.reading.phrases.verbs import note_auxiliary, read_adverbs, read_verb_group

_PARTICIPLES = ("past", "ing")
_ADVERBS_BEFORE_SUBJECT = ("not", "now", "left", "filler")


def read_question(cursor: Cursor, clause: Clause) -> None:
    clause.question = True
    word = cursor.peek()
    if word.tag("question") in ("command", "what"):
        _read_what(cursor, clause)
        return
    asked = _read_how(cursor) if word.tag("question") == "how" else read_phrase(cursor, "subject")
    if asked is None or asked.amount is None:
        clause.loose.append(word)
    else:
        _read_after_asked(cursor, clause, asked)


def _read_how(cursor: Cursor) -> Phrase:
    start = cursor.at
    how, adjective = cursor.take(), cursor.take()
    amount = Amount("hole", how, aspect=adjective.tag("aspect") or "manner")
    return Phrase(cursor.span_from(start), amount=amount)


def _read_after_asked(cursor: Cursor, clause: Clause, asked: Phrase) -> None:
    _read_rest_of_asked(cursor, clause, asked)
    if cursor.peek().tag("auxiliary") and _is_inverted(cursor, asked):
        _read_inverted(cursor, clause)
        clause.objects.append(asked)
        read_complements(cursor, clause)
    elif starts_clause(cursor):  # "find how many apples Tom has"
        read_statement(cursor, clause)
        clause.objects.insert(0, asked)
    else:
        clause.subject = asked
        read_predicate(cursor, clause)


def _read_rest_of_asked(cursor: Cursor, clause: Clause, asked: Phrase) -> None:
    """All that stands between "how many apples" and the verb."""
    assert asked.amount
    _read_conjuncts(cursor, asked)
    if cursor.peek().tag("aspect") and not (asked.amount.aspect or cursor.peek().tag("comparative")):
        asked.amount.aspect = cursor.take().tag("aspect")  # "how many feet tall"
    before = None
    while cursor.at != before:
        before = cursor.at
        read_adverbs(cursor, clause)
        read_attached(cursor, asked)
        cursor.skip(",")
        if cursor.peek().tag("marker") == "than":
            cursor.take()
            clause.than = _read_early_than(cursor)
    clause.adjuncts += asked.adjuncts
    asked.adjuncts = []
    start = cursor.at
    is_marked = bool(cursor.peek().tag("relative"))
    if (
        read_relative(cursor, asked, clause, in_subject=True)
        and not is_marked
        and (not is_finite(cursor.peek()) or cursor.sees(WORDS.remaining_or_gone))
    ):
        cursor.at, asked.relative = start, None  # "know how many pens they have"


def _read_conjuncts(cursor: Cursor, asked: Phrase) -> None:
    while cursor.sees("and") and starts_phrase(cursor, 1):
        cursor.take()
        if conjunct := read_phrase(cursor, "subject"):
            asked.conjuncts.append(conjunct)


def _read_early_than(cursor: Cursor) -> Clause:
    """In "how many more apples than pears are there", the verb is the question's."""
    if cues.starts_untimed_phrase(cursor):
        return Clause(cursor.peek().span, "than", subject=read_phrase(cursor, "subject"))
    return read_fragment(cursor)


def _read_inverted(cursor: Cursor, clause: Clause) -> None:
    """The auxiliary, the subject and the verb: "did Ana buy"."""
    auxiliary = note_auxiliary(cursor.take(), clause)
    read_adverbs(cursor, clause)
    if cursor.skip("there"):
        clause.adverbs.add("there")
    else:
        clause.subject = read_coordinated(
            cursor, "subject" if auxiliary in WORDS.irregular_verbs else "inverted"
        )
        if clause.subject:
            _lift_units(clause, clause.subject)
            if auxiliary != "be":
                read_relative(cursor, clause.subject, clause, in_subject=True)
    read_verb_group(cursor, clause, auxiliary)


def _is_inverted(cursor: Cursor, asked: Phrase) -> bool:
    """Whether a subject follows the auxiliary."""
    second = cursor.peek(1)
    ahead = (
        2
        if second.tag("adverb") in _ADVERBS_BEFORE_SUBJECT and second.text not in WORDS.remaining_or_gone
        else 1
    )
    following = cursor.peek(ahead)
    if following.means("there") or (
        is_subject_pronoun(following) and following.text not in WORDS.also_objects
    ):
        return True
    if not starts_phrase(cursor, ahead):
        return False
    if cursor.peek().tag("auxiliary") in ("be", "was", "have", "had"):
        if _asks_for_size(cursor, asked, ahead):
            return not following.is_past
        return _has_subject_and_participle(cursor, asked, ahead)
    entry, after = following.entry, cursor.peek(ahead + 1)
    if entry.form == "base" and entry.open:  # "did not come", but "did Mark eat"
        subject_goes_on = after.entry.form == "base" or after.means("owner") or after.entry.name
        return entry.name or (entry.nominal and subject_goes_on)
    return True


def _asks_for_size(cursor: Cursor, asked: Phrase, ahead: int) -> bool:
    """As in "how tall is", "how many feet is" and "how much is", which need no further verb."""
    assert asked.amount
    is_copula = (
        cursor.peek().tag("auxiliary") in ("be", "was") and cursor.peek(ahead).entry.form not in _PARTICIPLES
    )
    is_bare = not asked.words and not asked.of and asked.amount.word.tag("question") == "much"
    return bool(asked.amount.aspect or (asked.head.entry.unit and is_copula) or is_bare)


def _has_subject_and_participle(cursor: Cursor, asked: Phrase, ahead: int) -> bool:
    """As in "has Ana bought" and "is Ana buying"."""
    start, first = cursor.at, cursor.peek(ahead)
    if first.entry.form in _PARTICIPLES and not first.entry.name:
        return False
    cursor.at += ahead
    subject = read_coordinated(cursor, "subject")
    read_adverbs(cursor, Clause(first.span))
    verb = cursor.peek()
    cursor.at = start
    ends = verb.is_punct or verb.means("than")
    cannot_agree = asked.head.entry.plural and cursor.peek().text.endswith("s")  # "how many pages has"
    is_owner = cursor.peek().tag("auxiliary") == "have" and ends and (first.entry.name or cannot_agree)
    return subject is not None and (
        is_owner or verb.entry.form in _PARTICIPLES or verb.is_past or verb.text in WORDS.able_words
    )


def _read_what(cursor: Cursor, clause: Clause) -> None:
    word = cursor.take()
    hole = Phrase(word.span, amount=Amount("hole", word))
    if cursor.peek().tag("question"):  # "Find how many"
        read_question(cursor, clause)
    elif word.tag("question") == "what" and not cursor.peek().tag("auxiliary"):  # "What fraction of"
        asks_number = cursor.peek().tag("aspect_noun") == "number" and cursor.peek(1).means("of")
        if asks_number:
            cursor.at += 2
        if named := read_phrase(cursor, "subject"):
            hole.words, hole.of, hole.span = named.words, named.of, (word.span[0], named.span[1])
        if (
            hole.head.tag("general_noun") == "fraction"
            and (one := hole.of)
            and one.determiner == "indefinite"
        ):
            hole.words, hole.of = one.words, one.of  # "what fraction of a mile" is "how many miles"
        elif hole.head.entry.plural and not hole.head.entry.unit and not asks_number:  # "which pens"
            clause.loose.append(word)
        _read_after_asked(cursor, clause, hole)
    else:
        _read_what_is(cursor, clause, hole)


def _read_what_is(cursor: Cursor, clause: Clause, hole: Phrase) -> None:
    """As in "What is the price", "Find the price" and "What did she pay"."""
    auxiliary = note_auxiliary(cursor.take(), clause) if cursor.peek().tag("auxiliary") else None
    is_copula = auxiliary is None or cursor.skip("be") or auxiliary == "be"
    if _read_number_of(cursor, clause, hole):
        _read_counting_clause(cursor, clause, hole)
        return
    clause.subject = read_coordinated(cursor, "subject" if is_copula else "inverted")
    if clause.subject:
        read_relative(cursor, clause.subject.members[-1], clause)
        _lift_units(clause, clause.subject)
    if is_copula:
        clause.verb = "be"
    else:
        read_verb_group(cursor, clause, auxiliary)
    clause.objects.append(hole)
    read_complements(cursor, clause)


def _read_number_of(cursor: Cursor, clause: Clause, hole: Phrase) -> bool:
    """Reads "the total number of apples" as "how many apples"."""
    assert hole.amount
    ahead = int(cursor.sees("definite"))
    adverbs = set()
    while (word := cursor.peek(ahead)).text in WORDS.number_modifiers or word.tag("extreme"):
        hole.amount.marks |= {Mark(word.tag("extreme"))} if word.tag("extreme") else set()
        adverbs.add("average" if word.text in WORDS.mean_words else "total")
        ahead += 1
    if cursor.peek(ahead - 1).tag("extreme") and cursor.peek(ahead).entry.plural:  # "the fewest boxes"
        cursor.at += ahead
        counted = read_phrase(cursor, "subject")
    else:
        counted = _read_counted(cursor, ahead)
    if counted is None:
        return False
    hole.words, hole.of, hole.owner = counted.words, counted.of, counted.owner
    hole.span = (hole.span[0], counted.span[1])
    clause.adverbs |= adverbs
    _read_conjuncts(cursor, hole)
    read_attached(cursor, hole)
    clause.adjuncts += hole.adjuncts
    hole.adjuncts = []
    return True


def _read_counted(cursor: Cursor, ahead: int) -> Phrase | None:
    """The apples of "number of apples", where "number" is the word that far ahead."""
    start, noun = cursor.at, cursor.peek(ahead)
    if noun.tag("aspect_noun") != "number" or noun.text in WORDS.sum_nouns:
        return None
    if noun.text in WORDS.money_words and cues.clause_after(cursor, ahead + 1):  # "the amount she paid"
        cursor.at += ahead + 1
        return Phrase(noun.span)
    if not cursor.peek(ahead + 1).means("of"):
        return None
    cursor.at += ahead + 2
    counted = read_phrase(cursor, "subject")
    if counted is None or counted.amount:
        cursor.at = start
        return None
    if counted.words[1:] and counted.head.entry.name:  # "of apples Tom has"
        cursor.at = cursor.words.index(counted.words.pop())
    return counted


def _read_counting_clause(cursor: Cursor, clause: Clause, hole: Phrase) -> None:
    """What follows "the number of apples": "that Tom has", "that fell", "sold"."""
    marked = cursor.skip(WORDS.who)
    if not (starts_clause(cursor) or has_verb(cursor)):
        clause.subject = hole
        read_predicate(cursor, clause, None if marked or cursor.peek().tag("auxiliary") else "be")
        return
    read_statement(cursor, clause)
    clause.objects.insert(0, hole)


def _lift_units(clause: Clause, subject: Phrase) -> None:
    """In "how tall is the tree in feet", the unit belongs to the question and not to the tree."""
    last = subject.members[-1]
    clause.adjuncts += filter(_is_bare_unit, last.adjuncts)
    last.adjuncts = [adjunct for adjunct in last.adjuncts if adjunct not in clause.adjuncts]


def _is_bare_unit(adjunct: Adjunct) -> bool:
    phrase = adjunct.phrase
    return adjunct.role == "at" and bool(phrase.head.entry.unit) and not (phrase.amount or phrase.determiner)
