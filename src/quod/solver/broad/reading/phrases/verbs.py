"""Verb groups: auxiliaries, leading verbs such as "wants to", the main verb and its particle."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Mood, Tense
from quod.solver.broad.reading.phrases.nominals import starts_time
from quod.solver.broad.reading.phrases.openings import starts_phrase
from quod.solver.broad.reading.phrases.syntax import Clause, Cursor
from quod.solver.broad.reading.words.entries import Word

_TENSES: dict[str, Tense] = {"was": "past", "had": "past", "did": "past", "will": "future"}
_MOODS: dict[str, Mood] = {"can": "can", "may": "may", "must": "need", "need": "need", "wish": "wish"}
_LEMMAS = {"be": "be", "was": "be", "have": "have", "had": "have", "do": "do", "did": "do"}


def read_adverbs(cursor: Cursor, clause: Clause) -> None:
    while True:
        word = cursor.peek()
        if (
            word.text in WORDS.remaining_or_gone
            or word.tag("adverb") == "there"
            or (word.tag("adverb") and (starts_time(cursor) or _opens_inverted_subject(cursor, clause)))
        ):
            return
        if word.tag("adverb"):
            note_adverb(cursor.take(), clause)
        elif is_manner_adverb(word):
            clause.loose.append(cursor.take())
        else:
            return


def _opens_inverted_subject(cursor: Cursor, clause: Clause) -> bool:
    """The "each" of "does each child get"."""
    lacks_subject = not clause.subject and "there" not in clause.adverbs
    return lacks_subject and bool(cursor.peek().tag("determiner") and cursor.peek(-1).tag("auxiliary"))


def is_manner_adverb(word: Word) -> bool:
    """True of "quickly", not of "Sally"."""
    return word.entry.open and word.entry.adverb and word.text.endswith("ly") and not word.entry.name


def note_adverb(word: Word, clause: Clause) -> None:
    clause.adverbs.add(word.tag("recurrence") or word.tag("adverb"))


def note_auxiliary(word: Word, clause: Clause) -> str:
    """Record an auxiliary's tense or mood. Returns the verb that it is if no other follows."""
    meaning = word.tag("auxiliary")
    if clause.tense == "present":
        clause.tense = _TENSES.get(meaning, "present")
    clause.mood = _MOODS.get(meaning, clause.mood)
    return _LEMMAS.get(meaning, "")


def read_verb_group(cursor: Cursor, clause: Clause, auxiliary: str | None = None) -> bool:
    """`auxiliary` is the one that a question put before its subject. False if there is no verb."""
    while True:
        read_adverbs(cursor, clause)
        word = cursor.peek()
        if word.tag("auxiliary") and (
            auxiliary not in WORDS.irregular_verbs or word.text in WORDS.continuing
        ):
            auxiliary = note_auxiliary(cursor.take(), clause)
            lead = word.tag("lead_verb") if auxiliary == "have" else ""
        elif word.text in WORDS.able_words and auxiliary == "be":
            lead = cursor.take().tag("lead_verb")
        elif _is_main_verb(cursor, auxiliary):
            lead = _read_main_verb(cursor, clause, auxiliary)
            if _is_get_passive(cursor, clause):
                auxiliary = "be"
                continue
            if not _leads_on(cursor, lead):
                return True
        else:
            clause.verb = auxiliary or ""
            return auxiliary is not None
        if _leads_on(cursor, lead):
            _note_lead(cursor, clause, lead)
            auxiliary = "" if cursor.skip(WORDS.infinitive_markers) else "be"


def _is_get_passive(cursor: Cursor, clause: Clause) -> bool:
    """True of "gets paid", not of "gets used books"."""
    entry = cursor.peek().entry
    is_participle = entry.form == "past" and entry.verb in cursor.lexicon.verbs
    return clause.verb in WORDS.getting and is_participle and not cursor.peek(1).entry.plural


def _note_lead(cursor: Cursor, clause: Clause, lead: str) -> None:
    """A leading verb leaves only its tense and mood to the verb that follows."""
    if clause.verb in WORDS.going_to and clause.progressive:
        clause.tense = "future"
    # Whoever "was able to" did.
    was_able = clause.tense == "past" and cursor.peek(-1).text in WORDS.able_words
    if not was_able:
        clause.mood = _MOODS.get(lead, clause.mood)
    clause.passive = clause.progressive = False


def _is_main_verb(cursor: Cursor, auxiliary: str | None) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    form = word.entry.form
    if word.text in WORDS.remaining_or_gone:
        return auxiliary not in WORDS.irregular_verbs or (auxiliary == "have" and following.means("definite"))
    if not word.entry.open or not form:
        return False
    modifies = following.entry.open and following.entry.plural and following.entry.nominal
    if auxiliary == "be":
        return (form == "ing" and not word.entry.name) or (word.is_past and not modifies)
    if auxiliary == "have":
        return word.is_past and not modifies
    return form != "ing" or auxiliary is None


def _read_main_verb(cursor: Cursor, clause: Clause, auxiliary: str | None) -> str:
    """Read the verb and its particle. Returns its meaning as a leading verb, if it has one."""
    word = cursor.take()
    entry = word.entry
    phrasal = f"{word.text} {cursor.peek().text}"  # "saw off" is no past of "see"
    lemma = word.text if entry.form == "past" and phrasal in cursor.lexicon.verbs else entry.verb
    has_object = clause.question and clause.subject is not None and not clause.subject.amount
    clause.verb = _read_particles(cursor, lemma, has_object)
    if auxiliary == "have" and word.text in WORDS.having_got and clause.verb in WORDS.getting:  # "has got"
        clause.verb = "have"
        return ""
    clause.progressive = entry.form == "ing"
    clause.passive = auxiliary == "be" and not clause.progressive
    has_past_form = entry.form == "past" or (word.is_past and _is_third_singular(clause))  # "the cage cost"
    is_past = (has_past_form and auxiliary is None) or auxiliary == "have"
    if is_past and clause.tense == "present":
        clause.tense = "past"
    return cursor.lexicon.tags.get(clause.verb, {}).get("lead_verb", "")


def _read_particles(cursor: Cursor, lemma: str, has_object: bool) -> str:
    """The lemma with its particles. In "how much does she get in a week", nobody gets in."""
    for length in (2, 1):
        phrasal = " ".join([lemma, *(cursor.peek(i).text for i in range(length))])
        if _is_phrasal(cursor, phrasal, length, has_object):
            cursor.at += length
            return phrasal
    if f"{lemma} {cursor.peek().text}" in WORDS.turning_out:
        return f"{lemma} {cursor.take().text}"
    return lemma


def _is_phrasal(cursor: Cursor, phrasal: str, length: int, has_object: bool) -> bool:
    verb = cursor.lexicon.verbs.get(phrasal)
    if verb is None:
        return False
    following = cursor.peek(length)
    if verb.frame.moves:
        base = cursor.lexicon.verbs.get(phrasal.split(" ")[0])
        is_on_the_way = (
            base is not None and base.frame.id == "travel" and cursor.peek(length - 1).text in WORDS.paths
        )
        names_place = starts_phrase(cursor, length) and not starts_time(cursor, length)  # "walk in the park"
        is_transitive = has_object and base is not None and base.frame.agent != 0
        return not (following.is_number or is_transitive or (is_on_the_way and names_place))
    if verb.frame.state and has_object and following.is_number:
        return False  # "how many can she finish with 9 buttons"
    if verb.frame.state or not cursor.peek(length - 1).tag("preposition") or phrasal.endswith(" of"):
        return True
    # "put in 4 eggs", but "put in the box"
    is_amount = (
        following.is_number or bool(following.tag("vague")) or following.text in WORDS.before_an_amount
    )
    return is_amount or not starts_phrase(cursor, length)


def _leads_on(cursor: Cursor, lead: str) -> bool:
    """Whether another verb follows a leading one: "wants to buy", "started reading"."""
    if not lead:
        return False
    word = cursor.peek()
    if word.text not in WORDS.infinitive_markers:
        return lead == "plain" and word.entry.form == "ing" and word.entry.open
    ahead = 2 if cursor.peek(1).tag("adverb") else 1
    verb = cursor.peek(ahead)
    travels = cursor.peek(-1).entry.verb in WORDS.going_verbs
    is_place = travels and verb.entry.nominal and not starts_phrase(cursor, ahead + 1)  # "goes to work"
    return verb.entry.form == "base" and not is_place


def _is_third_singular(clause: Clause) -> bool:
    subject = clause.subject
    if (
        not subject
        or clause.shares_subject
        or subject.conjuncts
        or subject.amount
        or subject.determiner == "each"
    ):
        return False
    return (
        subject.pronoun in ("he", "she")
        or subject.head.entry.name
        or (subject.determiner == "indefinite" and not subject.of)
    )
