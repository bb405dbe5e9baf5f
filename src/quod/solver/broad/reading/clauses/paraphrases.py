"""Clauses that leave out their verb, or turn it around, put into the form of a plain statement."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase


def restate(clause: Clause, earlier: list[Clause]) -> None:
    """`earlier` are the clauses of the text before this one."""
    _left_with(clause, earlier)
    _joined_by(clause)
    _elided_verb(clause, earlier)
    _each_that_did(clause, earlier)


def _is_outcome(clause: Clause) -> bool:
    """Its subject is what has just happened: "leaving", "which left", "that makes"."""
    subject = clause.subject
    if subject is None or clause.passive or "not" in clause.adverbs:
        return False
    if clause.shares_subject:
        return clause.link == "relative" or (clause.link == "purpose" and clause.progressive)
    return subject.determiner in WORDS.outcome_subjects and not subject.words and not subject.amount


def _as_state(clause: Clause, holder: Phrase, amount: Phrase, phase: str) -> None:
    clause.subject, clause.objects, clause.verb = holder, [amount], "have"
    clause.link, clause.host, clause.shares_subject, clause.progressive = "so", None, False, False
    clause.adverbs.add(phase)


def _left_with(clause: Clause, earlier: list[Clause]) -> None:
    """As in "leaving her with 10" and "does that leave her with"."""
    if (
        clause.verb not in WORDS.leaving
        or not _is_outcome(clause)
        or [a.role for a in clause.adjuncts] != ["with"]
    ):
        return
    holders = [p for p in clause.objects if p.pronoun in ("he", "she", "i", "we") or p.head.entry.name]
    amounts = [p for p in (*clause.objects, clause.adjuncts[0].phrase) if p.amount]
    if earlier and len(holders) == len(amounts) == 1:
        clause.adjuncts = []
        _as_state(clause, holders[0], amounts[0], "left")


def _elided_verb(clause: Clause, earlier: list[Clause]) -> None:
    """In "15 passed and 6 did not", the 6 did not pass."""
    if (
        clause.verb not in WORDS.pro_verbs
        or clause.objects
        or clause.adjuncts
        or clause.traits
        or clause.shares_subject
    ):
        return
    model = next((other for other in reversed(earlier) if other.verb), None)
    if model is None or model.subject is None or model.passive or clause.subject is None:
        return
    if model.verb in WORDS.auxiliary_verbs or model.dependents or model.than:
        return
    if model.subject.amount and clause.subject.amount and not model.counts_an_object:
        clause.verb, clause.traits = model.verb, list(model.traits)
        clause.objects = [replace(phrase) for phrase in model.objects]
        clause.adjuncts = [adjunct for adjunct in model.adjuncts if not adjunct.phrase.amount]


def _each_that_did(clause: Clause, earlier: list[Clause]) -> None:
    """After "7 did not come", "each member that did come" is each of those that are counted as there."""
    subject = clause.subject
    relative = subject.relative if subject and subject.determiner == "each" else None
    if subject is None or relative is None or relative.objects or relative.adjuncts or relative.adverbs:
        return
    denied = [other for other in earlier if "not" in other.adverbs and other.subject and other.subject.amount]
    if [other.verb for other in denied] == [relative.verb]:
        subject.relative = None


def _joined_by(clause: Clause) -> None:
    """Reads "they were joined by 5 more" as "5 more joined"."""
    comers = [a for a in clause.adjuncts if a.role == "by" and a.phrase.amount]
    is_them = clause.subject is not None and clause.subject.pronoun == "they"
    if clause.verb in WORDS.joining_verbs and clause.passive and is_them and len(comers) == 1:
        clause.adjuncts.remove(comers[0])
        clause.subject, clause.passive, clause.shares_subject = comers[0].phrase, False, False
