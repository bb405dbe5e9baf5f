"""Verb groups: auxiliaries, leading verbs such as "wants to", the main verb and its particle."""

from quod.solver.reading.chunks import Word
from quod.solver.reading.phrases import starts_phrase
from quod.solver.reading.syntax import Clause, Cursor
from quod.solver.reading.tokens import Kind

_TENSES = {"was": "past", "had": "past", "did": "past", "will": "future"}
_LEMMAS = {"be": "be", "was": "be", "have": "have", "had": "have", "do": "do", "did": "do"}


def read_adverbs(cursor: Cursor, clause: Clause) -> None:
    while True:
        word = cursor.peek()
        if word.text == "left" or word.tag("adverb") == "there":
            return
        if (
            word.tag("determiner")
            and cursor.peek(-1).tag("auxiliary")
            and not clause.subject
            and not clause.adverbs & {"there"}
        ):
            return
        if word.tag("adverb"):
            note_adverb(cursor.take(), clause)
        elif word.entry.open and word.entry.adverb and word.text.endswith("ly") and not word.entry.name:
            clause.loose.append(cursor.take())
        else:
            return


def note_adverb(word: Word, clause: Clause) -> None:
    clause.adverbs.add(word.tag("recurrence") or word.tag("adverb"))


def note_auxiliary(word: Word, clause: Clause) -> str:
    """Record an auxiliary's tense or mood. Returns the verb that it is if no other follows."""
    meaning = word.tag("auxiliary")
    if clause.tense == "present":
        clause.tense = _TENSES.get(meaning, "present")
    if meaning in ("can", "must", "may"):
        clause.mood = "need" if meaning == "must" else meaning
    return _LEMMAS.get(meaning, "")


def read_verb_group(cursor: Cursor, clause: Clause, auxiliary: str | None = None) -> bool:
    """`auxiliary` is the one that a question put before its subject. False if there is no verb."""
    while True:
        read_adverbs(cursor, clause)
        word = cursor.peek()
        if word.tag("auxiliary") and (auxiliary not in ("have", "be") or word.text in _CONTINUING):
            auxiliary = note_auxiliary(cursor.take(), clause)
            lead = word.tag("lead_verb") if auxiliary == "have" else ""
        elif word.text == "able" and auxiliary == "be":
            lead = cursor.take().tag("lead_verb")
        elif _is_main_verb(cursor, auxiliary):
            lead = _main_verb(cursor, clause, auxiliary)
            if (
                clause.verb == "get"
                and cursor.peek().entry.form == "past"
                and cursor.peek().entry.verb in cursor.catalog.verbs
                and not cursor.peek(1).entry.plural
            ):
                auxiliary = "be"  # "gets paid"
                continue
            if not (lead and _leads_on(cursor, lead)):
                return True
        else:
            clause.verb = auxiliary or ""
            return bool(auxiliary) or auxiliary == ""
        if lead and _leads_on(cursor, lead):
            if clause.verb == "go" and clause.progressive:
                clause.tense = "future"
            is_done = lead == "plain" or (
                clause.tense == "past" and cursor.peek(-1).text == "able"
            )  # "was able to" did
            clause.mood = clause.mood if is_done else lead
            clause.passive = clause.progressive = False
            auxiliary = "" if cursor.skip("to") else "be"


_CONTINUING = ("been", "being", "had", "having")


def _is_main_verb(cursor: Cursor, auxiliary: str | None) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    form = word.entry.form
    if word.text == "left":
        return auxiliary not in ("be", "have") or (auxiliary == "have" and following.text == "the")
    if not word.entry.open or not form:
        return False
    modifies = following.entry.open and following.entry.plural and following.entry.nominal
    if auxiliary == "be":
        return (form == "ing" and not word.entry.name) or (word.is_past and not modifies)
    if auxiliary == "have":
        return word.is_past and not modifies
    return form != "ing" or auxiliary is None


def _main_verb(cursor: Cursor, clause: Clause, auxiliary: str | None) -> str:
    """Read the verb and its particle. Returns its meaning as a leading verb, if it has one."""
    word = cursor.take()
    clause.verb = (
        "saw" if word.entry.verb in ("see", "saw") and cursor.peek().text == "off" else word.entry.verb
    )
    clause.progressive = word.entry.form == "ing"
    clause.passive = auxiliary == "be" and not clause.progressive
    if (word.entry.form == "past" and auxiliary is None) or auxiliary == "have":
        clause.tense = "past" if clause.tense == "present" else clause.tense
    for length in (2, 1):
        particles = " ".join(cursor.peek(i).text for i in range(length))
        phrasal = f"{clause.verb} {particles}"
        if _is_phrasal(cursor, phrasal, length):
            clause.verb = phrasal
            cursor.at += length
            break
    else:
        is_particle = (
            cursor.peek().text in ("up", "in", "out", "off", "down") and cursor.peek(1).kind is Kind.NUMBER
        )
        if (clause.verb == "end" and cursor.peek().text == "up") or (
            is_particle and not cursor.peek(2).entry.unit and clause.verb not in cursor.catalog.verbs
        ):
            clause.verb += " " + cursor.take().text
    return cursor.catalog.tags.get(clause.verb, {}).get("lead_verb", "")


def _is_phrasal(cursor: Cursor, phrasal: str, length: int) -> bool:
    verb = cursor.catalog.verbs.get(phrasal)
    if verb is None:
        return False
    if cursor.peek(length).kind is Kind.NUMBER and length == 1 and not verb.frame.moves:
        return True
    if verb.frame.moves or verb.frame.state or not cursor.peek(length - 1).tag("preposition"):
        return not (verb.frame.moves and cursor.peek(length).is_number)
    following = cursor.peek(length)  # "put in 4 eggs", but "put in the box"
    return (
        following.is_number
        or bool(following.tag("vague"))
        or following.text in ("of", "another")
        or (not starts_phrase(cursor, length) or phrasal.endswith(" of"))
    )


def _leads_on(cursor: Cursor, lead: str) -> bool:
    word, following = cursor.peek(), cursor.peek(1)
    if word.text == "to":
        ahead = 2 if following.tag("adverb") else 1
        verb = cursor.peek(ahead)
        placed = (
            verb.entry.nominal
            and not starts_phrase(cursor, ahead + 1)
            and cursor.peek(-1).entry.verb in ("go", "get")
        )
        return verb.entry.form == "base" and not placed
    return lead == "plain" and word.entry.form == "ing" and word.entry.open
