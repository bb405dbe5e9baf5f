"""What a clause takes from the one before it, and the fragments that belong to that one."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.words.entries import NOTHING, Word
from quod.solver.text.tokens import Kind


def share_leading_time(previous: Clause, clause: Clause) -> None:
    """In "On Monday Kim sold 4 and Lee sold 6", both sold on Monday."""
    is_parallel = clause.link == "and" and clause.verb == previous.verb and not clause.question
    if is_parallel and not clause.adjuncts and not clause.than and not clause.adverbs - {"filler", "also"}:
        clause.adjuncts += [a for a in previous.adjuncts if a.leading and _frames_both(a.phrase)]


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
