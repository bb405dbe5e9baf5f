"""A sentence as a list of clauses: which kind of clause comes next."""

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses import cues
from quod.solver.broad.reading.clauses.complements import read_predicate
from quod.solver.broad.reading.clauses.factuality import doubt_sentence
from quod.solver.broad.reading.clauses.openings import read_leading, read_link
from quod.solver.broad.reading.clauses.questions import read_question
from quod.solver.broad.reading.clauses.repairs import best_parse, is_implied_comma, without_asides
from quod.solver.broad.reading.clauses.statements import outside_relatives, read_statement
from quod.solver.broad.reading.phrases.nominals import is_finite
from quod.solver.broad.reading.phrases.nouns import read_phrase, starts_clause
from quod.solver.broad.reading.phrases.syntax import Clause, Cursor, Phrase
from quod.solver.broad.reading.words.entries import NOTHING, Word
from quod.solver.text.tokens import Kind
from quod.solver.typed import Span


class Parser:
    """Parses the sentences of one text. Each rival reading gets fresh clauses, without a fresh search."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._settled: dict[Span, list[Word]] = {}

    def parse(self, words: list[Word]) -> list[Clause]:
        key = words[0].span
        if key in self._settled:
            return self._parse_as_given(self._settled[key])
        self._settled[key], clauses = best_parse(self._parse_as_given, without_asides(self.lexicon, words))
        return clauses

    def _parse_as_given(self, words: list[Word]) -> list[Clause]:
        return _read_sentence(Cursor(self.lexicon, words))


def _read_sentence(cursor: Cursor) -> list[Clause]:
    clauses: list[Clause] = []
    waiting: list[Clause] = []  # "After eating 6," waits for the subject that follows
    joined: set[Clause] = set()
    while not cursor.done:
        is_joined = not cursor.peek().is_punct or is_implied_comma(cursor.peek())
        link = read_link(cursor)
        if cursor.done:
            break
        previous = clauses[-1] if clauses else None
        clause = _read_clause(cursor, link, previous)
        if previous and asks_in_place(previous, clause):
            take_asked(previous, clause)
            continue
        if previous and not (clause.verb or clause.subject or clause.question or clause.objects):
            merge(previous, clause)
            continue
        if clause.subject and not clause.shares_subject and not _is_hole(clause.subject):
            for earlier in waiting:
                earlier.subject, earlier.shares_subject, earlier.tense = clause.subject, True, clause.tense
            waiting = []
        elif clause.verb and not (clause.subject or clause.question or "there" in clause.adverbs):
            waiting.append(clause)
        if previous:
            share_leading_time(previous, clause)
        clauses.append(clause)
        if is_joined and not clause.link:
            joined.add(clause)
    doubt_sentence(cursor.lexicon, clauses, joined, cursor.words)
    return clauses


def _read_clause(cursor: Cursor, link: str, previous: Clause | None) -> Clause:
    start = cursor.at
    clause = Clause(cursor.peek().span, link)
    read_leading(cursor, clause)
    _read_body(cursor, clause, previous)
    if cursor.at == start:
        clause.loose.append(cursor.take())
    clause.span = cursor.span_from(start)
    _place_whole(clause)
    return clause


def _read_body(cursor: Cursor, clause: Clause, previous: Clause | None) -> None:
    word = cursor.peek()
    asks = _asks(word, clause, previous)
    if previous and (word.text in WORDS.thing_relatives if asks else _starts_relative(cursor)):
        clause.adverbs |= {cursor.take().tag("relative")} & {"each"}
        _read_about_last_phrase(cursor, clause, previous)
    elif asks:
        read_question(cursor, clause)
    elif previous and cues.starts_absolute(cursor):
        _read_absolute(cursor, clause, previous)
    elif _starts_inverted_place(cursor, clause):
        clause.adverbs.add("there")
        read_predicate(cursor, clause)
    elif _starts_there_is(cursor):
        clause.adverbs.add(cursor.take().text)
        read_predicate(cursor, clause)
    elif previous and _starts_each_participle(cursor, clause):
        cursor.at += 2 if word.means("each") else 0
        clause.adverbs.add("each")
        _read_about_last_phrase(cursor, clause, previous)
    elif cues.is_infinitive(cursor) or (cues.is_participle(cursor) and not starts_clause(cursor)):
        cursor.skip(WORDS.infinitive_markers)
        clause.link = clause.link or "purpose"
        _read_shared_predicate(cursor, clause, previous)
    elif not previous and _starts_imperative(cursor):
        read_predicate(cursor, clause)
    elif (
        not previous
        and _each_was_subject(cursor, clause)
        and (word.tag("auxiliary") or word.entry.form == "s")
    ):
        clause.adverbs.remove("each")
        clause.subject = Phrase(cursor.peek(-1).span, "each")
        read_predicate(cursor, clause)
    elif previous and _each_was_subject(cursor, clause) and _each_means_objects(previous):
        _read_about_last_phrase(cursor, clause, previous)
    elif previous and previous.verb and cues.starts_predicate(cursor):
        clause.tense = previous.tense
        clause.mood = previous.mood if word.entry.form == "base" and not word.is_past else ""
        _read_shared_predicate(cursor, clause, previous)
    else:
        cursor.skip("there")
        read_statement(cursor, clause, previous)


def _asks(word: Word, clause: Clause, previous: Clause | None) -> bool:
    """A bare "find" asks, but "and find 3 more" goes on with the story."""
    if word.tag("question") == "command":
        return previous is None or clause.link != "and"
    return bool(word.tag("question"))


def _starts_relative(cursor: Cursor) -> bool:
    return bool(cursor.peek().tag("relative")) and (not cursor.sees("that") or is_finite(cursor.peek(1)))


def _starts_there_is(cursor: Cursor) -> bool:
    following = cursor.peek(1)
    is_verb = is_finite(following) and not following.entry.nominal
    return cursor.sees("there") and bool(is_verb or following.tag("auxiliary") or following.tag("adverb"))


def _starts_each_participle(cursor: Cursor, clause: Clause) -> bool:
    """As in "each holding 4", "each cut into 8" and "each one holding 4"."""
    if "each" in clause.adverbs and (cues.is_participle(cursor) or cues.is_division(cursor)):
        return True
    return cursor.sees("each") and cursor.peek(1).text in WORDS.bare_one and cues.is_participle(cursor, 2)


def _starts_imperative(cursor: Cursor) -> bool:
    """As in "Add 5"."""
    word = cursor.peek()
    return word.entry.form == "base" and word.text in cursor.lexicon.verbs and cursor.peek(1).is_number


def _each_was_subject(cursor: Cursor, clause: Clause) -> bool:
    """In "Each costs $4", the "each" has just been taken for an adverb."""
    after_each = "each" in clause.adverbs and cursor.peek(-1).means("each")
    return after_each and cues.starts_predicate(cursor) and not starts_clause(cursor)


def _each_means_objects(previous: Clause) -> bool:
    """In "Bo has 2 cats, and each eats 3", one subject cannot be what "each" ranges over."""
    subject = previous.subject
    if subject is None or subject.amount or subject.conjuncts or subject.pronoun in ("they", "we"):
        return False
    return not subject.head.entry.plural and any(p.amount and p.head.entry.plural for p in previous.objects)


def _starts_inverted_place(cursor: Cursor, clause: Clause) -> bool:
    """As in "In the box are 5 pens"."""
    has_place = any(adjunct.role in ("at", "near") for adjunct in clause.adjuncts)
    is_counted = cursor.peek(1).is_number or cursor.peek(1).tag("determiner") == "indefinite"
    return has_place and cursor.peek().text in WORDS.finite_be and is_counted


def _read_absolute(cursor: Cursor, clause: Clause, previous: Clause) -> None:
    """Reads "with each pack having 5" as "and each pack has 5"."""
    verb_at = cursor.at + cues.starts_absolute(cursor)
    cursor.skip("with")
    subject = Cursor(cursor.lexicon, cursor.words[cursor.at : verb_at])
    cursor.at = verb_at
    if any(word.entry.open for word in subject.words):
        clause.link, clause.subject = "and", read_phrase(subject, "object")
        clause.loose += subject.words[subject.at :]
        read_predicate(cursor, clause)
        if any(phrase.conjuncts for phrase in clause.objects) and not cursor.peek().is_punct:
            clause.mood = "may"  # the list may go on with the clause before
    else:
        clause.adverbs.add("each")
        _read_about_last_phrase(cursor, clause, previous)
    clause.progressive, clause.tense = False, previous.tense


def _read_shared_predicate(cursor: Cursor, clause: Clause, previous: Clause | None) -> None:
    if previous:
        host = previous if _goes_on_about_person(cursor, previous) else outside_relatives(previous)
        clause.subject, clause.shares_subject, clause.host = host.subject, True, host
    read_predicate(cursor, clause)


def _opens_with_who(cursor: Cursor, relative: Clause) -> bool:
    return any(
        word.text in WORDS.personal_relatives and word.span[0] == relative.span[0] for word in cursor.words
    )


def _goes_on_about_person(cursor: Cursor, previous: Clause) -> bool:
    """As in "to Bo, who keeps 1 and sells 2", where no comma closes the relative clause."""
    before = cursor.words[: cursor.at]
    is_closed = any(word.text == "," and word.span[0] >= previous.span[1] for word in before)
    return previous.link == "relative" and _opens_with_who(cursor, previous) and not is_closed


def _read_about_last_phrase(cursor: Cursor, clause: Clause, previous: Clause) -> None:
    clause.link, clause.host = "relative", previous
    clause.subject, clause.shares_subject = _antecedent(clause, previous), True
    read_predicate(cursor, clause, "be" if cues.is_division(cursor) else None)


def _antecedent(clause: Clause, previous: Clause) -> Phrase | None:
    """The last phrase of the previous clause. An "each" prefers one that counts things."""
    phrases = [*previous.objects, *(adjunct.phrase for adjunct in previous.adjuncts)]
    if previous.than and previous.than.subject:
        phrases.append(previous.than.subject)
    if "each" in clause.adverbs:
        counts = [p for p in phrases if p.members[-1].amount and not p.head.entry.unit]
        phrases = counts or ([] if previous.passive and previous.subject else phrases)
    last = max(phrases, key=lambda phrase: phrase.span, default=previous.subject)
    return last.members[-1] if last else None


def _place_whole(clause: Clause) -> None:
    """Reads "Of the 42 apples, 17 are green" as "17 of the 42 apples are green"."""
    if not clause.adjuncts or not clause.adjuncts[0].leading:
        return
    role, whole = clause.adjuncts[0].role, clause.adjuncts[0].phrase
    is_holder = role in ("at", "from") and whole.determiner == "indefinite" and whole.of and whole.of.amount
    # "In a bag of 9 beans, 4"
    if is_holder and whole.of and (role == "from" or (clause.subject and not clause.subject.words)):
        whole = whole.of
    elif not (role == "of" or (role == "from" and whole.amount)):
        return
    part = next((p for p in (clause.subject, *clause.objects) if p and _may_be_part(p)), None)
    if part and (not part.words or part.head.entry.noun == whole.head.entry.noun):
        del clause.adjuncts[0]
        whole.determiner = whole.determiner or "definite"
        part.of, part.words = whole, []


def _may_be_part(phrase: Phrase) -> bool:
    return phrase.amount is not None and not (phrase.of or _is_hole(phrase) or phrase.amount.compares)


def _is_hole(phrase: Phrase) -> bool:
    return phrase.amount is not None and phrase.amount.kind == "hole"


def share_leading_time(previous: Clause, clause: Clause) -> None:
    """In "On Monday Kim sold 4 and Lee sold 6", both sold on Monday."""
    leading = [adjunct for adjunct in previous.adjuncts if adjunct.leading]
    if not leading or clause.link != "and" or clause.question or clause.adjuncts or clause.than:
        return
    if clause.verb == previous.verb and not clause.adverbs - {"filler", "also"}:
        clause.adjuncts += [a for a in leading if _frames_both(a.phrase)]
    is_counted = clause.subject is not None and clause.subject.is_counted and not clause.shares_subject
    unshared = (a for a in leading if a.is_distributive and a not in clause.adjuncts)
    if any(a.phrase.amount or is_counted for a in unshared):  # "At each of 3 stops 2 get off and 4 get on"
        clause.mood = "may"


def _frames_both(phrase: Phrase) -> bool:
    if phrase.determiner == "each":  # "In each box there are 3 pens and there are 5 clips"
        return not phrase.amount
    return bool(phrase.head.tag("time_noun")) and not phrase.amount


def asks_in_place(host: Clause, clause: Clause) -> bool:
    """As in "Dan picked how many more apples than Bo?"."""
    is_open = bool(host.verb) and not host.objects and not host.question and host.link in ("", "so", "and")
    lacks_verb = not clause.verb or (clause.verb in WORDS.leaving and not clause.objects)
    return is_open and clause.question and lacks_verb and not clause.link and bool(clause.subject)


def take_asked(host: Clause, clause: Clause) -> None:
    assert clause.subject
    host.question = True
    host.adverbs |= {"left"} if clause.verb else set()
    host.objects.append(clause.subject)
    merge(host, clause)


def _tells_more(clause: Clause, more: Clause) -> bool:
    """As "and again in April" does. A question may list its times and places."""
    roles = {adjunct.role for adjunct in more.adjuncts}
    if any(adjunct.phrase.amount for adjunct in more.adjuncts) or not (roles or "also" in more.adverbs):
        return False
    return not clause.question or len(roles) > 1


def merge(clause: Clause, more: Clause) -> None:
    """Words after a comma that make no clause of their own belong to the one before."""
    if more.link in ("and", "but") and _tells_more(clause, more):
        clause.loose.append(Word(Kind.WORD, more.link, more.span, NOTHING.entry))
    for adjunct in more.adjuncts:
        adjunct.leading = False
    clause.adjuncts += more.adjuncts
    clause.adverbs |= more.adverbs | ({"or"} if more.link == "or" else set())
    clause.traits += more.traits
    clause.loose += more.loose
    clause.than = clause.than or more.than
    for dependent in more.dependents:
        dependent.host, dependent.subject = clause, clause.subject
    clause.dependents += more.dependents
    clause.span = (clause.span[0], more.span[1])
