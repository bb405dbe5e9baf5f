"""The value of a measure: a number, a comparison or a part of something."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Comparison, Measure, Portion
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.comparisons import read_than
from quod.solver.broad.reading.measures.shapes import (
    amount_kind,
    aspect_of,
    has_counted_of,
    is_definite,
    is_money,
    is_of_pronoun,
    numeral,
    relative_of,
)
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import (
    ADJUSTMENTS,
    PHASES,
    is_change,
    is_payment,
    last_stated,
    only,
)
from quod.solver.broad.reading.moments import Beside
from quod.solver.broad.reading.phrases.syntax import Amount, Clause, Phrase
from quod.solver.refusal import Refusal


def read_value(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> None:
    if phrase.of and phrase.of.determiner == "each" and not phrase.words:
        raise Refusal("each_unattached", phrase.span)
    whole = _whole_of(phrase)
    if _is_decimal_share(phrase, amount):
        amount.kind, amount.scale, amount.number = "scale", amount.number, None
    if amount.kind == "ratio":
        raise Refusal("unread_phrase", phrase.span)
    if amount.kind == "same" and "most" in reader.clause.adverbs and not reader.clause.than:
        measure.marks = (measure.marks - {Mark.SAME}) | {Mark.VAGUE, Mark.MOST}
    elif amount.kind == "scale" and measure.marks & ADJUSTMENTS:
        measure.portion = Portion(numeral(amount.scale))
    elif amount.kind == "scale" and is_change(measure) and measure.role in ("by", "to"):
        measure.portion = Portion(numeral(amount.scale))  # "increased by 20%"
        if amount.direction or has_counted_of(phrase):
            measure.hazards |= {Hazard.NESTED}
    else:
        _read_amount(reader, phrase, amount, measure)
        if whole and not measure.comparison:
            measure.portion = measure.portion or Portion()
            read_whole(reader, whole, measure)


def _whole_of(phrase: Phrase) -> Phrase | None:
    """What "3 of the pens" or "half of them" is a part of."""
    is_of_definite = not phrase.words and phrase.of is not None and is_definite(phrase.of)
    return phrase.of if is_of_definite or is_of_pronoun(phrase) else None


def _is_decimal_share(phrase: Phrase, amount: Amount) -> bool:
    """As in "0.6 of the budget"."""
    value = amount.number.value if amount.number else None
    if value is None or not 0 < value < 1 or amount.direction:
        return False
    return not phrase.words and phrase.of is not None and is_definite(phrase.of)


def _read_amount(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> None:
    reference = _reference_of(phrase, amount)
    than = _than(reader.clause, amount)
    compares = amount.compares or (than and (amount.direction or amount.kind in ("same", "scale")))
    if amount.kind == "hole":
        _read_hole(reader, amount, measure, than)
    elif amount.kind == "rest":
        measure.portion = Portion()
    elif amount.kind == "vague" and (amount.scale or compares):
        raise Refusal("vague_quantity", phrase.span)
    elif reference:
        measure.comparison = _compare(reader, amount, than or _as_than(reference, phrase))
        if aspect_of(reference) == "speed":
            measure.aspect = measure.aspect or "speed"
    elif compares:
        measure.comparison = _compare(reader, amount, None if amount.anaphoric else than)
        if than and than.subject and than.subject.amount and not than.verb:
            phrase.words = phrase.words or than.subject.words  # "3 more than 5 pens"
    elif amount.kind == "scale":
        if not phrase.of and measure.role != "subject" and not amount.anaphoric:
            measure.marks |= {Mark.UNBASED}
        measure.portion = Portion(numeral(amount.scale))
    elif amount.kind == "number":
        _read_number(reader, phrase, amount, measure)
    elif amount.direction > 0:
        measure.marks |= {Mark.EXTRA}


def _than(clause: Clause, amount: Amount) -> Clause | None:
    """What follows "than" or "as", unless a plain fraction stands before "as it"."""
    than = clause.than
    is_it = than is not None and than.subject is not None and than.subject.pronoun == "it"
    return None if is_it and amount.kind == "scale" and not amount.compares else than


def _compare(reader: ClauseReader, amount: Amount, than: Clause | None) -> Comparison:
    comparison = Comparison(numeral(amount.number), numeral(amount.scale), amount.direction)
    if than:
        read_than(reader, comparison, than)
    return comparison


def _read_hole(reader: ClauseReader, amount: Amount, measure: Measure, than: Clause | None) -> None:
    if Mark.EXTRA in measure.marks:  # "how many extra" are still needed, or else left over
        is_needed = "need" in (measure.mood, measure.verb)
        measure.marks = (measure.marks - {Mark.EXTRA}) | {Mark.MORE if is_needed else Mark.LEFT}
        if not is_needed and not measure.is_state:
            reader.set_verb(measure, "have")
    if amount.direction:
        measure.marks |= {Mark.MORE if amount.direction > 0 else Mark.LESS}
    if than:
        measure.comparison = Comparison(None, None, amount.direction)
        read_than(reader, measure.comparison, than)


def _read_number(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> None:
    number, direction = numeral(amount.number), amount.direction
    is_price = measure.role in ("for", "at") and is_money(phrase)  # "a plate for $1 more"
    if Mark.BUT in amount.marks:
        measure.portion = Portion(but=number)
    elif direction < 0 or (direction and (amount.aspect or is_price or _is_rival_of_last(reader, measure))):
        measure.comparison = Comparison(number, None, direction)
    else:
        measure.number = number
    if direction > 0 and measure.number:
        measure.marks |= {Mark.EXTRA, Mark.MORE}
    if "dozen" in amount.word.text:
        measure.marks |= {Mark.DOZENS}


def _is_rival_of_last(reader: ClauseReader, measure: Measure) -> bool:
    """The text "Ana scored 5. Bo scored 3 more" compares; "Ana scored 5, then 3 more" adds."""
    last = last_stated([earlier for earlier in reader.story.measures if earlier.verb == measure.verb])
    if last is None or measure.role != "object":
        return False
    if _is_transfer(measure) and (measure.slots or not _is_asked_about(reader, measure)):
        return False
    if measure.verb == "cost" or (last.per and is_payment(measure)):
        return True
    if not (last.agents and measure.agents) or last.agents == measure.agents:
        return False
    if measure.is_state or _is_asked_about(reader, measure):
        return True
    if measure.marks & {Mark.THEN, Mark.ALSO}:
        return False
    reader.story.assumptions.setdefault("nearest_reference", measure.span)
    return True


def _is_asked_about(reader: ClauseReader, measure: Measure) -> bool:
    """The question names this one's agent and no total, so the bare number would answer nothing."""
    question = reader.story.words[-1]
    lemmas = {lemma for word in question for lemma in (word.text, word.entry.noun, word.entry.verb)}
    is_named = any(agent.head in lemmas for agent in measure.agents) and reader.clause.verb in lemmas
    return is_named and not any(word.tag("adverb") == "total" or word.text == "and" for word in question)


def _is_transfer(measure: Measure) -> bool:
    frame = measure.frame
    if "from" in measure.slots:
        return True
    return bool(frame.adds or (frame.agent < 0 and "to" in measure.slots))


def _reference_of(phrase: Phrase, amount: Amount) -> Phrase | None:
    """What "twice Ana's age" compares with. There is none in "half of the pens", which takes a part."""
    inner = phrase.of
    if not inner or not amount.scale or (phrase.words and not amount.direction):
        return None
    is_count = aspect_of(inner) == "number" or (aspect_of(inner) == "population" and not inner.owner)
    if is_count and not inner.of and not amount.compares:
        return None  # "a third of the original amount"
    if aspect_of(inner):
        is_own = inner.owner and inner.owner.pronoun
        return inner if amount.compares or not is_own else None
    inner.relative = inner.relative or phrase.relative
    names_other = _has_named_subject(inner.relative)
    if names_other:  # "half of the pens that Bo has"
        phrase.relative = None
    return inner if is_definite(inner) and not inner.amount and (amount.compares or names_other) else None


def _has_named_subject(clause: Clause | None) -> bool:
    if clause is None or clause.shares_subject:
        return False
    return clause.subject is not None and not clause.subject.pronoun


def _as_than(reference: Phrase, outer: Phrase) -> Clause:
    """The reference in "twice Ana's age", as if it followed "than"."""
    reference.relative = reference.relative or outer.relative
    outer.relative = None
    relative = relative_of(reference)
    if relative and not relative.shares_subject and not aspect_of(reference):
        return relative
    return Clause(reference.span, "than", subject=reference)


def read_whole(reader: ClauseReader, phrase: Phrase, part: Measure) -> None:
    """Read "her 30 pens" in "half of her 30 pens"."""
    assert part.portion
    if any(word.text in WORDS.start_words for word in phrase.words):
        part.marks |= {Mark.START}
    if phrase.relative:
        part.marks |= {Mark.RESTRICTED}
    part.portion.of_rest = amount_kind(phrase) == "rest" or any(
        w.text in WORDS.values_rest_words for w in phrase.words
    )
    if amount_kind(phrase) == "number":
        part.portion.whole = whole = reader.measure(phrase, "whole")
        reader.set_verb(whole, "have")
        whole.slots, whole.order, whole.mood = {}, part.order.shifted(Beside.WHOLE), ""
        whole.marks -= PHASES
        whole.hazards -= {Hazard.NEGATED}
        whole.agents = only(reader.referents.thing(phrase.owner) if phrase.owner else None)
    elif phrase.owner and (owner := reader.referents.thing(phrase.owner)) not in part.agents:
        if part.role == "subject" and part.is_state:  # "20% of her stamps are from Peru"
            part.within |= {owner}
        else:
            part.slots["from"] = part.slot("from") | {owner}
