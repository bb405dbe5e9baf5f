"""Statements: a subject with its predicate, and a clause that leaves its verb out."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses.complements import (
    read_complements,
    read_relative,
    read_time,
)
from quod.solver.broad.reading.phrases.nominals import is_finite, starts_time
from quod.solver.broad.reading.phrases.nouns import read_coordinated, read_phrase, starts_clause
from quod.solver.broad.reading.phrases.openings import starts_phrase
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Cursor, Phrase
from quod.solver.broad.reading.phrases.verbs import read_adverbs, read_verb_group
from quod.solver.broad.reading.words.entries import Word

_INHERITED_ADVERBS = frozenset({"there", "not", "start", "now"})


def read_statement(cursor: Cursor, clause: Clause, previous: Clause | None = None) -> None:
    start = cursor.at
    model = previous if previous and previous.verb else None
    if model and (_repeats_trait(cursor, model) or not (starts_clause(cursor) or has_verb(cursor))):
        _read_gapped(cursor, clause, model)
        return
    word = cursor.peek()
    has_subject = starts_phrase(cursor) or word.tag("bound") or word.tag("comparative")
    if has_subject and (subject := read_coordinated(cursor, "subject")):
        clause.subject = subject
        _read_after_subject(cursor, subject, clause)
        if model and (not read_verb_group(cursor, clause)):
            cursor.at, clause.subject = start, None
            _read_gapped(cursor, clause, model)
            return
        if not model:
            read_verb_group(cursor, clause)
    read_complements(cursor, clause)


def has_verb(cursor: Cursor) -> bool:
    """Whether a longer subject, with conjuncts or a relative clause, meets a verb."""
    start, trial = cursor.at, Clause(cursor.peek().span)
    subject = read_coordinated(cursor, "subject") if starts_phrase(cursor) else None
    if subject:
        _read_after_subject(cursor, subject, trial)
        read_adverbs(cursor, trial)
    found = subject is not None and is_finite(cursor.peek())
    cursor.at = start
    return found


def outside_relatives(clause: Clause) -> Clause:
    """The clause itself or, for a relative clause, the one that it hangs on."""
    while clause.link == "relative" and clause.host:
        clause = clause.host
    return clause


def _read_after_subject(cursor: Cursor, subject: Phrase, clause: Clause) -> None:
    """An apposition, a relative clause or a time between the subject and its verb."""
    last = subject.members[-1]
    if cursor.skip(",") and not cursor.peek().tag("relative"):
        _read_apposition(cursor, last)
    if read_relative(cursor, last, clause, in_subject=True):
        cursor.skip(",")
    if last.adjuncts and last.adjuncts[-1].phrase.amount and cursor.skip("each"):
        last.adjuncts[-1].phrase.each = True
    while starts_time(cursor):
        read_time(cursor, clause)


def _read_apposition(cursor: Cursor, subject: Phrase) -> None:
    """After the comma of "Her brother, Bo, has". The comma is given back unless an alias or verb follows."""
    start, first = cursor.at, cursor.peek()
    other = read_phrase(cursor, "object") if starts_phrase(cursor) else None
    if other and not other.amount and (cursor.skip(",") or is_finite(cursor.peek())):
        subject.adjuncts.append(Adjunct("alias", other))
    else:
        cursor.at = start if is_finite(first) and not other else start - 1


def _read_gapped(cursor: Cursor, clause: Clause, previous: Clause) -> None:
    """In "and 10 hours on Saturday", the verb, and perhaps the subject, is the last clause's."""
    model = _gap_model(previous)
    clause.verb, clause.tense = model.verb, model.tense
    clause.mood, clause.passive = model.mood, model.passive
    start = cursor.at
    read_complements(cursor, clause)
    _turn_particle(cursor, clause, cursor.words[start : cursor.at])
    if not clause.objects:
        clause.verb = ""
        return
    clause.link, clause.host = "or" if clause.link == "or" else "gapped", model
    clause.subject, clause.shares_subject = model.subject, True
    clause.adverbs |= model.adverbs & _INHERITED_ADVERBS
    first = clause.objects[0]
    is_company = first.amount and not clause.adjuncts and _ends_with_company(model)
    if is_company or (cursor.words[start - 1].text in (",", ":") and _breaks_down(clause, model)):
        clause.loose.append(cursor.words[start - 1])
    if first.amount and _counts_only_subject(model):  # "5 were sold on Monday, 3 on Tuesday"
        clause.subject, clause.shares_subject = clause.objects.pop(0), False
        clause.link = "or" if clause.link == "or" else "and"
    elif first.determiner == "each" and clause.dependents:
        clause.objects.remove(first)
    elif len(clause.objects) == 2 > len(model.objects) and not first.amount:  # "and Bo 5 pears"
        clause.subject, clause.shares_subject = clause.objects.pop(0), False
    elif len(clause.objects) == 1 < len(model.objects) and not model.objects[0].amount:  # "gave Bo 3, then 2"
        clause.objects.insert(0, model.objects[0])
    roles = {a.role for a in clause.adjuncts} - {a.role for a in model.adjuncts if not a.leading}
    clause.adjuncts += [
        a for a in model.adjuncts if a.leading and a.role not in roles and not a.phrase.amount
    ]


def _breaks_down(clause: Clause, model: Clause) -> bool:
    """As in "sold 30 pens, 10 to Bo": nothing in the first clause contrasts with the second."""
    first = clause.objects[0]
    if not first.amount or first.amount.direction or first.amount.compares or not model.counts_an_object:
        return False
    is_same_kind = not first.words or first.head.entry.noun == model.objects[-1].head.entry.noun
    has_contrast = {a.role for a in clause.adjuncts} & {a.role for a in model.adjuncts}
    return (
        is_same_kind
        and bool(clause.adjuncts)
        and (not (model.adjuncts or model.dependents) or bool(first.of and not has_contrast))
    )


def _ends_with_company(model: Clause) -> bool:
    """After "shares them with his wife and", a number goes on with the company and is no new object."""
    last = model.adjuncts[-1] if model.adjuncts else None
    if last is None or model.counts_an_object or last.phrase.amount or last.leading:
        return False
    return last.role in ("with", "among", "for", "to") and last.phrase.span[1] == model.span[1]


def _turn_particle(cursor: Cursor, clause: Clause, words: list[Word]) -> None:
    """In "5 got off and 3 on", the 3 got on."""
    verb, _, particle = clause.verb.partition(" ")
    ends = [
        word
        for word in (words[:1] + words[-1:])
        if word.text in WORDS.statements_directions and word.text != particle
    ]
    if not particle or not ends or any(adjunct.phrase.words for adjunct in clause.adjuncts):
        return
    if f"{verb} {ends[0].text}" in cursor.lexicon.verbs:
        clause.verb, clause.traits, clause.adjuncts = f"{verb} {ends[0].text}", [], []
    else:
        clause.loose.append(ends[0])


def _counts_only_subject(model: Clause) -> bool:
    is_counted = model.subject is not None and model.subject.amount is not None and not model.question
    return is_counted and not model.objects and not any(adjunct.phrase.amount for adjunct in model.adjuncts)


def _gap_model(previous: Clause) -> Clause:
    """The nearest clause that counts something lends its verb."""
    model = outside_relatives(previous)
    while model.link == "purpose" and model.host and not model.counts_an_object:
        model = model.host
    if model.counts_an_object:
        return model
    return next((d for d in model.dependents if d.link == "purpose" and d.counts_an_object), model)


def _repeats_trait(cursor: Cursor, model: Clause) -> bool:
    """After "got 5 sums correct", the "correct" of "and 3 sums correct" is no verb."""
    return cursor.peek().is_number and any(trait.text == cursor.peek(2).text for trait in model.traits)
