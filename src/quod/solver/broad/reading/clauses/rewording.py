"""Clauses put into the plain form that the measures are read from: "is priced at $5" is "costs $5"."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.nominals import is_plain_noun
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Phrase
from quod.solver.broad.reading.words.entries import names_period


def restate(clause: Clause, earlier: list[Clause]) -> None:
    """`earlier` are the clauses of the text before this one."""
    _left_with(clause, earlier)
    _leaving_so_many(clause, earlier)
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


def _leaving_so_many(clause: Clause, earlier: list[Clause]) -> None:
    """Reads "6 were eaten, leaving 9" as "6 were eaten, so there are 9 left"."""
    is_bare = clause.verb in WORDS.leaving and [p.amount_kind for p in clause.objects] == ["number"]
    places = {("at", a.phrase.head.text) for other in earlier[:1] for a in other.adjuncts if a.role == "at"}
    is_placed = all((a.role, a.phrase.head.text) in places for a in clause.adjuncts)
    if is_bare and earlier and _is_outcome(clause) and is_placed:
        clause.subject, clause.verb, clause.tense = None, "be", earlier[-1].tense
        clause.link, clause.host, clause.shares_subject, clause.progressive = "so", None, False, False
        clause.adverbs |= {"there", "left"}


def _elided_verb(clause: Clause, earlier: list[Clause]) -> None:
    """In "15 passed and 6 did not", the 6 did not pass."""
    says_more = clause.objects or clause.adjuncts or clause.traits
    if clause.verb not in WORDS.pro_verbs or says_more or clause.shares_subject:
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


def _got_in(clause: Clause) -> None:
    """In "the shop got in 5 more hats", the "in" is the verb's."""
    if clause.verb in WORDS.getting and not clause.objects and clause.subject and not clause.subject.amount:
        for adjunct in clause.adjuncts[:1]:
            if adjunct.role == "at" and adjunct.phrase.amount and adjunct.phrase.amount.direction > 0:
                clause.objects.append(clause.adjuncts.pop(0).phrase)


def _joined_by(clause: Clause) -> None:
    """Reads "they were joined by 5 more" as "5 more joined"."""
    comers = [a for a in clause.adjuncts if a.role == "by" and a.phrase.amount]
    is_them = clause.subject is not None and clause.subject.pronoun == "they"
    if clause.verb in WORDS.joining_verbs and clause.passive and is_them and len(comers) == 1:
        clause.adjuncts.remove(comers[0])
        clause.subject, clause.passive, clause.shares_subject = comers[0].phrase, False, False


def reword(clause: Clause) -> None:
    _each_after_question(clause)
    _priced_at(clause)
    _weight_of_counted(clause)
    _by_the_dozen(clause)
    _got_in(clause)
    _cut_size(clause)
    _so_many_in_one(clause)
    _priced_for_a_time(clause)
    for phrase in clause.phrases:
        _some_sort_of(phrase)
        _of_each(phrase)
        _unhyphenated_size(phrase)
        _each_in_apposition(clause, phrase)
    for adjunct in clause.adjuncts:
        if adjunct.role in ("at", "for") and adjunct.phrase.aspect in ("speed", "price"):
            _as_indefinite(adjunct.phrase)
        _at_the_end_of(adjunct)
    for dependent in clause.dependents:
        _participle_of_object(clause, dependent)


def _each_after_question(clause: Clause) -> None:
    """In "How many pens are needed if each gets 3?", it is not each pen."""
    is_of_asked = clause.shares_subject and clause.subject and clause.subject.amount_kind == "hole"
    if is_of_asked and clause.link == "if" and "each" in clause.adverbs:
        clause.adverbs.remove("each")
        clause.subject, clause.shares_subject = Phrase(clause.span, "each"), False


def _priced_at(clause: Clause) -> None:
    """As in "is priced at $5" and "a pack of 8 sells for $5"."""
    is_on_sale = clause.verb in WORDS.selling and not clause.objects and not clause.passive
    is_on_sale &= clause.subject is not None and clause.subject.is_one_of_counted
    if not (is_on_sale or (clause.verb in WORDS.pricing_verbs and clause.passive)):
        return
    clause.verb, clause.passive = "cost", False
    for adjunct in [a for a in clause.adjuncts if a.role in ("at", "for") and a.phrase.is_money]:
        clause.adjuncts.remove(adjunct)
        clause.objects.append(adjunct.phrase)


def _weight_of_counted(clause: Clause) -> None:
    """Reads "the weight of 5 bolts is" as "5 bolts weigh"."""
    weight = clause.subject
    if weight and weight.aspect == "weight" and weight.has_counted_of and clause.verb in WORDS.being:
        clause.adverbs |= {"total"} if weight.words[0].text in WORDS.summed_modifiers else set()
        if len(weight.words) == 1 + ("total" in clause.adverbs) and not (weight.conjuncts or weight.adjuncts):
            clause.subject, clause.verb = weight.of, WORDS.weighing.first


def _by_the_dozen(clause: Clause) -> None:
    """ "Eggs are $3 a dozen" is $3 for every dozen eggs."""
    dozen = clause.objects[-1] if len(clause.objects) > 1 else None
    if dozen is None or dozen.amount_word not in WORDS.by_the_dozen or dozen.words or dozen.of:
        return
    price = next((p for p in clause.phrases if p.is_money and p.span[1] + 1 == dozen.span[0]), None)
    goods = clause.subject if price is clause.objects[0] else clause.objects[0]
    if price and goods and goods.head.entry.plural:
        dozen.words = [goods.head]
        price.per.append(clause.objects.pop())


def _some_sort_of(phrase: Phrase) -> None:
    """ "A type of beetle" is a beetle."""
    inner = phrase.of
    if (
        inner
        and phrase.determiner == "indefinite"
        and phrase.head.text in WORDS.sort_words
        and not inner.amount
    ):
        phrase.words, phrase.of = inner.words, inner.of


def _so_many_in_one(clause: Clause) -> None:
    """ "5 packs with 6 in a pack" have 6 in each."""
    counted = {phrase.head.entry.noun for phrase in clause.objects if phrase.is_counted}
    for size, holder in pairwise(clause.adjuncts):
        is_size = size.role == "with" and size.phrase.is_counted and holder.role in ("at", "to")
        is_any = holder.phrase.determiner == "indefinite" and len(holder.phrase.words) == 1
        if is_size and is_any and holder.phrase.head.entry.noun in counted:
            holder.role, holder.phrase.determiner = "at", "each"


def _priced_for_a_time(clause: Clause) -> None:
    """In "the cost of the plan for 6 months", the months are no sort of plan."""
    price = clause.subject
    if clause.question and price and price.aspect == "price" and price.of:
        for phrase in (price, price.of):
            times = [a for a in phrase.adjuncts if a.role == "for" and names_period(a.phrase.head)]
            clause.adjuncts += times
            phrase.adjuncts = [adjunct for adjunct in phrase.adjuncts if adjunct not in times]


def _cut_size(clause: Clause) -> None:
    """Reads "a 12-yard rope is cut into" as "12 yards of rope are cut into"."""
    subject = clause.subject
    is_divided = clause.passive and any(a.role in ("to", "among") for a in clause.adjuncts)
    if subject and subject.size and subject.size.head.entry.unit and is_divided and not subject.amount:
        whole = subject.of or Phrase(subject.span, words=subject.words)
        clause.subject = Phrase(subject.span, amount=subject.size.amount, words=subject.size.words, of=whole)


def _unhyphenated_size(phrase: Phrase) -> None:
    """ "A 200 page book" is a 200-page book."""
    if phrase.determiner != "indefinite" or phrase.amount_kind != "number" or len(phrase.words) < 2:
        return
    counted = phrase.words[0]
    if is_plain_noun(counted) and not (counted.entry.plural or phrase.head.entry.plural or phrase.size):
        phrase.size = Phrase(phrase.span, amount=phrase.amount, words=[phrase.words.pop(0)])
        phrase.amount = None


def _of_each(phrase: Phrase) -> None:
    """ "2 slices of each pie" are 2 slices per pie."""
    inner = phrase.of
    if phrase.amount_kind != "number" or inner is None or inner.determiner != "each":
        return
    if inner.head.entry.noun in WORDS.sort_nouns and inner.of:  # "5 of each kind of pie"
        phrase.words, inner.of = phrase.words or inner.of.words, None
    if phrase.words or inner.head.entry.noun in WORDS.sort_nouns:
        phrase.per, phrase.of = [inner, *phrase.per], None


def _each_in_apposition(clause: Clause, phrase: Phrase) -> None:
    """ "3 ropes, each 4 feet long" are 3 ropes that are each 4 feet long."""
    for things, size in pairwise(phrase.members):
        if size.determiner == "each" and size.amount and size.amount.aspect and not things.relative:
            phrase.conjuncts.remove(size)
            size.determiner = ""
            things.relative = Clause(size.span, "relative", clause, things, shares_subject=True, verb="be")
            things.relative.objects, things.relative.adverbs = [size], {"each"}


def _as_indefinite(phrase: Phrase) -> None:
    """ "at the rate of 5 a day" is "at a rate of 5 a day"."""
    inner = phrase.of
    if phrase.determiner == "definite" and inner and inner.amount and (inner.per or inner.head.entry.unit):
        phrase.determiner = "indefinite"


def _at_the_end_of(adjunct: Adjunct) -> None:
    """Reads "at the end of 3 hours" as "after 3 hours"."""
    stretch = adjunct.phrase.of
    is_end = adjunct.phrase.head.tag("time_noun") == "end"
    if is_end and stretch and stretch.amount and stretch.head.entry.unit:
        adjunct.role, adjunct.phrase = "after", stretch


def _participle_of_object(host: Clause, participle: Clause) -> None:
    """In "has 3 boxes holding 8 pens each", the boxes hold them."""
    is_about_things = participle.verb in WORDS.describing_verbs and participle.progressive
    is_about_things |= participle.link == "participle" and any(one.is_money for one in participle.phrases)
    if not (is_about_things and participle.shares_subject and participle.has_amount and host.objects):
        return
    things = host.objects[-1].members[-1]
    if host.adjuncts or not things.is_counted or things.head.entry.unit:
        return
    if participle.link == "participle" and participle.verb in WORDS.selling | WORDS.pricing_verbs:
        participle.verb = "price"  # "bought 4 pens sold at $2 each"
    elif participle.link == "participle":
        return
    participle.subject, participle.link, participle.progressive = things, "relative", False
    if things.each:
        things.each = False
        participle.adverbs.add("each")
