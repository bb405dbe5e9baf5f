"""What follows a verb: objects, adjuncts, comparisons, and the clauses that hang on them."""

from itertools import pairwise

from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.clauses import cues
from quod.solver.broad.reading.clauses.factuality import dependent_mood
from quod.solver.broad.reading.clauses.overreach import give_back_count, give_back_parallel, give_back_subject
from quod.solver.broad.reading.phrases.amounts import read_direction
from quod.solver.broad.reading.phrases.nominals import is_finite, starts_time
from quod.solver.broad.reading.phrases.nouns import (
    read_coordinated,
    read_one_word,
    read_phrase,
    starts_clause,
)
from quod.solver.broad.reading.phrases.openings import starts_phrase
from quod.solver.broad.reading.phrases.syntax import Adjunct, Amount, Clause, Cursor, Phrase
from quod.solver.broad.reading.phrases.verbs import note_adverb, read_verb_group
from quod.solver.broad.reading.words.entries import Entry, Word, names_period
from quod.solver.text.tokens import Kind

_TAKES_ACTOR = WORDS.wishing | WORDS.perceiving | WORDS.helping
_EQUALITIES = [phrase.split() for phrase in WORDS.equalities]
_SHIFTS = {word: role for role, words in TABLES["shifts"].items() for word in words}


def read_predicate(cursor: Cursor, clause: Clause, auxiliary: str | None = None) -> None:
    read_verb_group(cursor, clause, auxiliary)
    read_complements(cursor, clause)


def read_complements(cursor: Cursor, clause: Clause, in_subject: bool = False) -> None:
    while not cursor.done:
        word = cursor.peek()
        asks = word.tag("question") and not word.entry.open and not _is_compared_what(word, clause)
        if asks or (in_subject and is_finite(word)) or cues.ends_clause(cursor, clause):
            return
        before = cursor.at
        _read_complement(cursor, clause)
        if cursor.at == before:
            clause.loose.append(cursor.take())


def _read_complement(cursor: Cursor, clause: Clause) -> None:
    if _read_than(cursor, clause):
        return
    word, following = cursor.peek(), cursor.peek(1)
    if starts_time(cursor):
        read_time(cursor, clause)
    elif cues.is_infinitive(cursor):
        cursor.take()
        _read_dependent(cursor, clause, "purpose")
    elif _read_equality(cursor, clause):
        return
    elif cues.is_particle(cursor):
        _read_particle(cursor, clause)
    elif _starts_adjunct(cursor):
        if not read_adjunct(cursor, clause):
            stranded = cursor.take().tag("preposition")
            clause.loose += [word] if stranded in ("until", "since") else []
            clause.adjuncts.append(Adjunct(stranded, Phrase(word.span, pronoun="gap")))
    elif cues.is_adverb(cursor):
        note_adverb(cursor.take(), clause)
    elif link := _dependent_link(cursor, clause):
        _read_dependent(cursor, clause, link)
    elif word.text in WORDS.who and _read_extraposed(cursor, clause):
        return
    elif word.tag("bound") and (following.is_number or following.means("as")):
        read_object(cursor, clause)
    elif cues.is_trait(cursor):
        clause.traits.append(cursor.take())
    elif not read_object(cursor, clause):
        clause.loose.append(cursor.take())


def _read_extraposed(cursor: Cursor, clause: Clause) -> bool:
    """As in "How many friends does he have who are girls"."""
    asked = clause.objects[-1] if clause.question and clause.objects else None
    return asked is not None and asked.relative is None and read_relative(cursor, asked, clause)


def _read_particle(cursor: Cursor, clause: Clause) -> None:
    word = cursor.take()
    phrasal = f"{clause.verb} {word.text}"
    if phrasal in cursor.lexicon.verbs:
        clause.verb = phrasal
    elif phrasal in WORDS.arrivals and not clause.objects:
        clause.verb = "arrive"
    elif word.text not in WORDS.idle_particles:
        clause.traits.append(word)


def read_object(cursor: Cursor, clause: Clause) -> bool:
    """A phrase with no preposition. It may still be a time or a rate: "3 years ago", "a day"."""
    phrase = read_coordinated(cursor, "object")
    if phrase is None:
        return False
    host = clause.host if clause.link in ("relative", "purpose") else None
    if host and any(one.amount or one.brings_in_one for one in host.objects):
        give_back_parallel(cursor, phrase, host)
    is_period = names_period(phrase.head)
    distributes = phrase.determiner == "each" and (clause.objects or is_period)
    is_one_period = phrase.determiner == "indefinite" and is_period and not phrase.of
    if cursor.peek().text in _SHIFTS and phrase.amount and (is_period or not cursor.sees("then")):
        clause.adjuncts.append(Adjunct(_SHIFTS[cursor.take().text], phrase))
    elif distributes and not cues.is_participle(cursor):
        clause.adjuncts.append(Adjunct("time" if is_period else "per", phrase))
    elif is_one_period and (clause.objects or clause.question):
        clause.adjuncts.append(Adjunct("per", phrase))
    else:
        clause.objects.append(phrase)
        clause.loose += _comma_before_part(cursor, phrase)
        read_relative(cursor, phrase.members[-1], clause)
    return True


def _comma_before_part(cursor: Cursor, phrase: Phrase) -> list[Word]:
    """In "30 pens, 10 to Bo", the 10 are among the 30 and no next item of a list."""
    last = phrase.members[-1]
    is_same_kind = [word.entry.noun for word in last.words] in ([], [phrase.head.entry.noun])
    if len(phrase.conjuncts) != 1 or not is_same_kind or last.amount is None or last.amount.kind != "number":
        return []
    before = [word for word in cursor.words if word.span[1] <= last.span[0]][-1:]
    is_plain = cursor.peek().tag("preposition") and not last.amount.direction
    return before if is_plain and before[0].text == "," else []


# Adjuncts


def _starts_adjunct(cursor: Cursor) -> bool:
    compares = cursor.sees("as") and cursor.peek(1).tag("marker")  # "as many"
    return bool(cursor.peek().tag("preposition")) and not cues.is_bound(cursor) and not compares


def read_adjunct(cursor: Cursor, clause: Clause, leading: bool = False) -> bool:
    start = cursor.at
    preposition = cursor.take()
    is_modifier = cursor.peek().entry.nominal and cursor.peek(1).entry.plural  # "for running shoes"
    if cues.is_participle(cursor) and not is_modifier:
        _read_dependent(cursor, clause, "purpose")
        return True
    phrase = _read_governed(cursor, preposition, leading)
    if phrase is None:
        cursor.at = start
        return False
    if leading:
        give_back_subject(cursor, phrase)
    elif clause.objects and clause.verb not in cursor.lexicon.verbs:  # "sawed 2 cm off the end"
        phrasal = f"{clause.verb} {preposition.text}"
        clause.verb = phrasal if phrasal in cursor.lexicon.verbs else clause.verb
    clause.adjuncts.append(Adjunct(preposition.tag("preposition"), phrase, leading))
    if not leading:
        read_relative(cursor, phrase.members[-1], clause)
    elif (phrase.determiner == "each" and not names_period(phrase.head)) or cursor.peek().text in WORDS.who:
        start = cursor.at
        read_relative(cursor, phrase, clause, in_subject=True)
        is_counted = (
            phrase.relative and phrase.relative.counts_an_object and not phrase.relative.shares_subject
        )
        # "For every haircut she makes $12"
        if is_counted and not cues.clause_after(cursor, cursor.sees(",")):
            cursor.at, phrase.relative = start, None
    return True


def _read_governed(cursor: Cursor, preposition: Word, leading: bool) -> Phrase | None:
    word, following = cursor.peek(), cursor.peek(1)
    ends_at_name = word.tag("time_noun") and following.entry.open and not following.tag("time_noun")
    if (leading and ends_at_name) or word.kind is Kind.CLOCK:  # "On Monday Ana"
        return read_one_word(cursor)
    if (
        word.text in WORDS.homeward
        and preposition.text in WORDS.before_home
        and not following.entry.is_open_noun
    ):
        noun = cursor.take().read_as(Entry(noun=word.text, nominal=True, open=True))
        return Phrase(noun.span, words=[noun])
    if starts_phrase(cursor) or cues.is_bound(cursor):
        return read_coordinated(cursor, "object", preposition.text)
    return None


# Dependent and relative clauses


def _dependent_link(cursor: Cursor, clause: Clause) -> str:
    """How a verb among the complements hangs on the clause, or "" if the next word is no such verb."""
    entry, following = cursor.peek().entry, cursor.peek(1)
    if cues.is_participle(cursor) and (clause.objects or clause.adjuncts or not following.entry.nominal):
        return "purpose"  # "spent 2 hours reading"
    if not clause.objects:
        return ""
    if entry.form == "past" and entry.open and (not starts_phrase(cursor, 1) or starts_time(cursor, 1)):
        return "participle"  # "has 5 books stacked on the shelf"
    if clause.verb in WORDS.perceiving and entry.form == "base" and following.is_number:
        return "purpose"  # "saw him eat 3"
    return ""


def _read_dependent(cursor: Cursor, host: Clause, link: str) -> None:
    start = cursor.at
    clause = Clause(cursor.peek().span, link, host, host.subject, shares_subject=True, tense=host.tense)
    if "there" in host.adverbs and host.objects and link == "purpose" and cursor.peek().entry.form == "ing":
        clause.subject = host.objects[-1]  # "There are 9 pupils making"
    if _object_is_actor(host):
        clause.subject, clause.shares_subject = host.objects.pop(), False
        clause.mood = "wish" if host.verb in WORDS.wishing else ""
    elif link == "purpose":
        clause.mood = dependent_mood(cursor.lexicon, host, cursor.peek(-1), cursor.peek())
    read_verb_group(cursor, clause, "be" if link == "participle" else None)
    if cursor.at == start:
        host.loose.append(cursor.take())
        return
    clause.mood, clause.tense = clause.mood or host.mood, host.tense
    read_complements(cursor, clause)
    if clause.objects and host.counts_an_object:
        give_back_count(cursor, clause)
    clause.span = cursor.span_from(start)
    host.dependents.append(clause)
    is_bare_aim = (
        cursor.words[start - 1].text in WORDS.infinitive_markers
        and cursor.at == start + 1
        and not clause.objects
    )
    if (
        is_bare_aim
        and cursor.sees("and")
        and cursor.peek(1).entry.form == "base"
        and not cursor.peek(2).is_number
    ):
        cursor.take()  # "to pack and ship"
        _read_dependent(cursor, host, link)


def _object_is_actor(host: Clause) -> bool:
    """As in "wants each of them to have"."""
    if host.verb not in _TAKES_ACTOR or not host.objects or host.adjuncts or host.question:
        return False
    return not host.objects[-1].amount or host.verb in WORDS.perceiving


def read_relative(cursor: Cursor, phrase: Phrase, host: Clause, in_subject: bool = False) -> bool:
    word, start = cursor.peek(), cursor.at
    stands_for_noun = phrase.amount is not None and word.text in WORDS.who and is_finite(cursor.peek(1))
    if phrase.pronoun or not (phrase.words or phrase.of or stands_for_noun):
        return False
    marked = bool(word.tag("relative")) and not starts_time(cursor)
    reduced = in_subject and cues.is_reduced_relative(cursor)
    if not (marked or reduced or cues.is_contact_relative(cursor, phrase, host)):
        return False
    cursor.at += marked
    clause = Clause(word.span, "relative", host)
    if not reduced and starts_clause(cursor) and not (marked and cues.starts_predicate(cursor)):
        clause.subject = read_coordinated(cursor, "subject")
    else:
        clause.subject, clause.shares_subject = phrase, True
    if not read_verb_group(cursor, clause, "be" if reduced else None):
        cursor.at = start
        return False
    read_complements(cursor, clause, in_subject)
    clause.span = cursor.span_from(start)
    phrase.relative = clause
    return True


# Comparisons


def _read_than(cursor: Cursor, clause: Clause) -> bool:
    word = cursor.peek()
    if not (word.tag("comparative") or word.tag("marker") or word.tag("question")):
        return False
    has_direction = any(phrase.amount and phrase.amount.direction for phrase in clause.objects)
    asked = next((p.amount for p in clause.objects if p.amount and p.amount.kind == "hole"), None)
    if word.tag("comparative") and cursor.peek(1).means("than") and (has_direction or asked):
        if not (asked and read_direction(cursor, asked)):
            cursor.take()  # "how many more does she have more than Bo"
    elif _is_than_by(cursor, clause):
        _read_than_by(cursor, clause)
    elif word.tag("marker") == "than" or (word.means("as") and _awaits_as(clause)):
        cursor.take()
        than = clause.than = read_fragment(cursor)
        if clause.question:
            clause.adjuncts += filter(_is_window, than.adjuncts)
            than.adjuncts = [adjunct for adjunct in than.adjuncts if not _is_window(adjunct)]
    elif _is_compared_what(word, clause):
        clause.than = read_fragment(cursor)
    else:
        return False
    return True


def _is_than_by(cursor: Cursor, clause: Clause) -> bool:
    """As in "is taller than Bo by 3 inches"."""
    if clause.objects or not cursor.peek().tag("comparative") or not cursor.peek(1).means("than"):
        return False
    rest = cursor.words[cursor.at :]
    return any(word.means("by") and following.is_number for word, following in pairwise(rest))


def _read_than_by(cursor: Cursor, clause: Clause) -> None:
    comparative = cursor.take()
    cursor.take()
    than = clause.than = read_fragment(cursor)
    gap = than.adjuncts[-1] if than.adjuncts else None
    if gap is None or gap.role != "by" or gap.phrase.amount is None or gap.phrase.amount.direction:
        clause.loose.append(comparative)
        return
    gap.phrase.amount.direction = 1 if comparative.tag("comparative") == "more" else -1
    gap.phrase.amount.aspect = comparative.tag("aspect")
    clause.objects.append(than.adjuncts.pop().phrase)


def _is_compared_what(word: Word, clause: Clause) -> bool:
    """As in "earns twice what Bo earns"."""
    return word.means("what") and bool(clause.objects)


def _awaits_as(clause: Clause) -> bool:
    phrases = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts), clause.subject]
    amounts = [member.amount for phrase in phrases if phrase for member in phrase.members if member.amount]
    return any(amount.compares or amount.kind in ("same", "scale") for amount in amounts)


def _is_window(adjunct: Adjunct) -> bool:
    """In a question, the time in "than Bo in 6 days" holds for both sides."""
    phrase = adjunct.phrase
    is_stretch = phrase.amount or phrase.determiner in ("indefinite", "each") or adjunct.role == "per"
    return names_period(phrase.head) and bool(is_stretch)


def _read_equality(cursor: Cursor, clause: Clause) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    for texts in _EQUALITIES:
        if word.text == texts[0] and texts == [cursor.peek(at).text for at in range(len(texts))]:
            cursor.at += len(texts)
            if not cursor.peek().is_number:
                clause.objects.append(Phrase(following.span, amount=Amount("same", word, compares=True)))
                clause.than = read_fragment(cursor)
            return True
    return False


def read_fragment(cursor: Cursor) -> Clause:
    """What follows "than" or "as": any part of a clause."""
    start = cursor.at
    clause = Clause(cursor.peek().span, "than")
    cursor.skip("what")
    if cursor.sees("that") and cursor.peek(1).means("of"):
        cursor.at += 2
    word, following = cursor.peek(), cursor.peek(1)
    if word.means("there"):
        clause.adverbs.add(cursor.take().text)
        read_verb_group(cursor, clause)
    elif word.text in WORDS.pointing_words and not following.entry.open and not following.means("of"):
        clause.subject = read_phrase(cursor, "object")
        return clause
    elif cues.starts_untimed_phrase(cursor):
        _read_compared_subject(cursor, clause)
    elif is_finite(word) and not starts_time(cursor):
        read_verb_group(cursor, clause)
    while not _ends_fragment(cursor, clause):
        before = cursor.at
        _read_complement(cursor, clause)
        if cursor.at == before:
            break
    clause.span = cursor.span_from(start)
    return clause


def _ends_fragment(cursor: Cursor, clause: Clause) -> bool:
    word = cursor.peek()
    if cursor.done or word.tag("question") or (is_finite(word) and word.tag("auxiliary")):
        return True
    return cues.ends_clause(cursor, clause)


def _read_compared_subject(cursor: Cursor, clause: Clause) -> None:
    if starts_clause(cursor) and not _and_comes_first(cursor):
        clause.subject = read_coordinated(cursor, "subject")
        read_verb_group(cursor, clause)
        return
    clause.subject = _read_compared_phrase(cursor)
    if clause.subject:
        read_relative(cursor, clause.subject, clause)


def _read_compared_phrase(cursor: Cursor) -> Phrase | None:
    start = cursor.at
    phrase = read_coordinated(cursor, "object")
    if phrase is None:
        return None
    if phrase.words[1:] and phrase.words[0].entry.name and phrase.head.entry.form == "base":
        phrase.words.pop()  # "than Bo walk"
    joins_count = any(member.amount for member in phrase.conjuncts)
    joins_subject = phrase.conjuncts and is_finite(cursor.peek()) and starts_phrase(cursor, 1)
    if joins_count or joins_subject:
        cursor.at = start
        return read_phrase(cursor, "object")
    return phrase


def _and_comes_first(cursor: Cursor) -> bool:
    """In "than Ana and Bo has 3", the verb is the next clause's, unless nothing follows it."""
    start = cursor.at
    read_phrase(cursor, "subject")
    is_joined = cursor.sees("and")
    while is_joined and not cursor.done and (cursor.peek(-1).means("and") or not is_finite(cursor.peek())):
        cursor.take()
    is_next = is_joined and (starts_phrase(cursor, 1) or cursor.peek(1).tag("adverb") == "also")
    cursor.at = start
    return is_next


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
