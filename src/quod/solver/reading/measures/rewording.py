"""Clauses put into the plain form that the other steps read: "is priced at $5" is "costs $5"."""

from quod.solver.reading.measures.shapes import is_counted, is_money
from quod.solver.reading.syntax import Clause

_PRICING_VERBS = ("price", "value")
_DESCRIBING_VERBS = ("contain", "hold", "weigh", "cost", "measure", "last")


def reword(clause: Clause) -> None:
    _gapped_subject(clause)
    _priced_at(clause)
    for dependent in clause.dependents:
        _participle_of_object(clause, dependent)


def _gapped_subject(clause: Clause) -> None:
    """In "5 cars were sold on Monday and 8 on Tuesday", the 8 is a subject too."""
    model = clause.host
    if clause.link != "gapped" or model is None or model.objects or len(clause.objects) != 1:
        return
    if not (model.subject and model.subject.amount and clause.shares_subject and clause.objects[0].amount):
        return
    subject = clause.subject = clause.objects.pop()
    clause.shares_subject, clause.progressive = False, model.progressive
    if not subject.words and not subject.of and subject.amount and subject.amount.kind == "number":
        subject.words, subject.of = list(model.subject.words), model.subject.of
        subject.of = subject.of if subject.words else None


def _priced_at(clause: Clause) -> None:
    if clause.verb not in _PRICING_VERBS or not clause.passive:
        return
    clause.verb, clause.passive = "cost", False
    for adjunct in [a for a in clause.adjuncts if a.role == "at" and is_money(a.phrase)]:
        clause.adjuncts.remove(adjunct)
        clause.objects.append(adjunct.phrase)


def _participle_of_object(host: Clause, participle: Clause) -> None:
    """In "has 3 boxes holding 8 pens each", the boxes hold them."""
    is_about_things = participle.verb in _DESCRIBING_VERBS and participle.progressive
    if not (is_about_things and participle.shares_subject and participle.counts_an_object and host.objects):
        return
    things = host.objects[-1].members[-1]
    if host.adjuncts or not is_counted(things) or things.head.entry.unit:
        return
    participle.subject, participle.link, participle.progressive = things, "relative", False
    if things.each:
        things.each = False
        participle.adverbs.add("each")
