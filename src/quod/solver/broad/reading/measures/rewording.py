"""Clauses put into the plain form that the other steps read: "is priced at $5" is "costs $5"."""

from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.measures.shapes import (
    amount_kind,
    amount_word,
    aspect_of,
    has_amount,
    is_counted,
    is_money,
    phrases_of,
)
from quod.solver.broad.reading.phrases.nominals import is_plain_noun
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.words.entries import Word


def reword(clause: Clause, text: list[Word]) -> None:
    _each_after_question(clause)
    _priced_at(clause)
    _by_the_dozen(clause)
    _got_in(clause)
    for phrase in phrases_of(clause):
        _share_noun(phrase, text)
        _of_each(phrase)
        _unhyphenated_size(phrase)
        _each_in_apposition(clause, phrase)
    for adjunct in clause.adjuncts:
        _trailing_denominator(clause, adjunct.phrase)
        if adjunct.role in ("at", "for") and aspect_of(adjunct.phrase) in ("speed", "price"):
            _as_indefinite(adjunct.phrase)
    for dependent in clause.dependents:
        _participle_of_object(clause, dependent)


def _each_after_question(clause: Clause) -> None:
    """In "How many pens are needed if each gets 3?", it is not each pen."""
    is_of_asked = clause.shares_subject and clause.subject and amount_kind(clause.subject) == "hole"
    if is_of_asked and clause.link == "if" and "each" in clause.adverbs:
        clause.adverbs.remove("each")
        clause.subject, clause.shares_subject = Phrase(clause.span, "each"), False


def _priced_at(clause: Clause) -> None:
    if clause.verb not in WORDS.pricing_verbs or not clause.passive:
        return
    clause.verb, clause.passive = "cost", False
    for adjunct in [a for a in clause.adjuncts if a.role in ("at", "for") and is_money(a.phrase)]:
        clause.adjuncts.remove(adjunct)
        clause.objects.append(adjunct.phrase)


def _by_the_dozen(clause: Clause) -> None:
    """ "Eggs are $3 a dozen" is $3 for every dozen eggs."""
    dozen = clause.objects[-1] if len(clause.objects) > 1 else None
    if dozen is None or amount_word(dozen) not in WORDS.by_the_dozen or dozen.words or dozen.of:
        return
    price = next((p for p in phrases_of(clause) if is_money(p) and p.span[1] + 1 == dozen.span[0]), None)
    goods = clause.subject if price is clause.objects[0] else clause.objects[0]
    if price and goods and goods.head.entry.plural:
        dozen.words = [goods.head]
        price.per.append(clause.objects.pop())


def _got_in(clause: Clause) -> None:
    """In "the shop got in 5 more hats", the "in" is the verb's."""
    if clause.verb in WORDS.getting and not clause.objects and clause.subject and not clause.subject.amount:
        for adjunct in clause.adjuncts[:1]:
            if adjunct.role == "at" and adjunct.phrase.amount and adjunct.phrase.amount.direction > 0:
                clause.objects.append(clause.adjuncts.pop(0).phrase)


def _unhyphenated_size(phrase: Phrase) -> None:
    """ "A 200 page book" is a 200-page book."""
    if phrase.determiner != "indefinite" or amount_kind(phrase) != "number" or len(phrase.words) < 2:
        return
    counted = phrase.words[0]
    if is_plain_noun(counted) and not (counted.entry.plural or phrase.head.entry.plural or phrase.size):
        phrase.size = Phrase(phrase.span, amount=phrase.amount, words=[phrase.words.pop(0)])
        phrase.amount = None


def _of_each(phrase: Phrase) -> None:
    """ "2 slices of each pie" are 2 slices per pie."""
    inner = phrase.of
    if phrase.words and amount_kind(phrase) == "number" and inner and inner.determiner == "each":
        phrase.per, phrase.of = [inner, *phrase.per], None


def _each_in_apposition(clause: Clause, phrase: Phrase) -> None:
    """ "3 ropes, each 4 feet long" are 3 ropes that are each 4 feet long."""
    for things, size in pairwise(phrase.members):
        if size.determiner == "each" and size.amount and size.amount.aspect and not things.relative:
            phrase.conjuncts.remove(size)
            size.determiner = ""
            _say_size(clause, things, size, {"each"})


def _say_size(host: Clause, things: Phrase, size: Phrase, adverbs: set[str]) -> None:
    things.relative = Clause(size.span, "relative", host, things, shares_subject=True, verb="be")
    things.relative.objects, things.relative.adverbs = [size], adverbs


def _trailing_denominator(clause: Clause, price: Phrase) -> None:
    """In "at 10 tickets a ball", the ball is no object."""
    last = clause.objects[-1] if len(clause.objects) > 1 else None
    if last is None or amount_kind(price) != "number" or last.span[0] != price.span[1] + 1:
        return
    if last.determiner == "indefinite" and len(last.words) == 1 and not (last.of or last.conjuncts):
        price.per.append(clause.objects.pop())


def _as_indefinite(phrase: Phrase) -> None:
    """ "at the rate of 5 a day" is "at a rate of 5 a day"."""
    inner = phrase.of
    if phrase.determiner == "definite" and inner and inner.amount and (inner.per or inner.head.entry.unit):
        phrase.determiner = "indefinite"


def _participle_of_object(host: Clause, participle: Clause) -> None:
    """In "has 3 boxes holding 8 pens each", the boxes hold them."""
    is_about_things = participle.verb in WORDS.describing_verbs and participle.progressive
    is_about_things |= participle.link == "participle" and any(map(is_money, phrases_of(participle)))
    if not (is_about_things and participle.shares_subject and has_amount(participle) and host.objects):
        return
    things = host.objects[-1].members[-1]
    if host.adjuncts or not is_counted(things) or things.head.entry.unit:
        return
    if participle.link == "participle" and participle.verb in WORDS.selling | WORDS.pricing_verbs:
        participle.verb = "price"  # "bought 4 pens sold at $2 each"
    elif participle.link == "participle":
        return
    participle.subject, participle.link, participle.progressive = things, "relative", False
    if things.each:
        things.each = False
        participle.adverbs.add("each")


def _share_noun(phrase: Phrase, text: list[Word]) -> None:
    """After "raisin cookies", "raisin and oat cookies" are raisin cookies and oat cookies."""
    *others, last = phrase.members
    for member in others if last.words[1:] and not last.amount else ():
        told = ((a.text, b.entry.noun) for a, b in pairwise(text) if b.span < phrase.span)
        if (member.head.text, last.head.entry.noun) in told:
            member.words.append(last.head)
