"""The value of a measure: a number, a part of something, or a comparison with its other side."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_VERB, Comparison, Measure, Portion, Thing
from quod.solver.broad.reading.marks import ADJUSTMENTS, Hazard, Mark
from quod.solver.broad.reading.measures.prices import read_price_list
from quod.solver.broad.reading.measures.restrictors import read_agent, read_attribute
from quod.solver.broad.reading.measures.state import PHASES, ClauseReader, last_stated, numeral, only
from quod.solver.broad.reading.moments import Beside
from quod.solver.broad.reading.phrases.syntax import Amount, Clause, Phrase
from quod.solver.refusal import Refusal


def read_value(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> Measure:
    if phrase.of and phrase.of.determiner == "each" and not phrase.words:
        raise Refusal("each_unattached", phrase.span)
    _open_sized_whole(phrase, amount)
    whole = _whole_of(phrase)
    if _is_decimal_share(phrase, amount):
        amount.kind, amount.scale, amount.number = "scale", amount.number, None
    elif _is_like_last_fraction(reader, phrase, amount, measure):
        amount.kind, amount.scale, amount.number = "number", None, amount.scale
    if amount.kind == "same" and "most" in reader.clause.adverbs and not reader.clause.than:
        return measure.unmarked(Mark.SAME).marked(Mark.VAGUE, Mark.MOST)
    if amount.kind == "scale" and measure.marks & ADJUSTMENTS:
        return measure.revised(portion=Portion(numeral(amount.scale)))
    if amount.kind == "scale" and measure.frame.changes and measure.role in ("by", "to"):  # "rose by 20%"
        hazards = {Hazard.NESTED} if amount.direction or phrase.has_counted_of else set()
        return measure.revised(portion=Portion(numeral(amount.scale)), hazards=measure.hazards | hazards)
    measure = _read_amount(reader, phrase, amount, measure)
    if whole and not measure.comparison:
        return with_whole(reader, whole, measure, measure.portion or Portion())
    return measure


def _open_sized_whole(phrase: Phrase, amount: Amount) -> None:
    """ "45 pages of a 120-page book" are 45 of the 120 pages."""
    size = phrase.of.size if phrase.of and not phrase.of.head.entry.plural else None
    if (
        size
        and size.words
        and phrase.words
        and amount.kind == "number"
        and size.head.entry.noun == phrase.head.entry.noun
    ):
        size.determiner = "definite"
        phrase.of, phrase.words = size, []


def _is_decimal_share(phrase: Phrase, amount: Amount) -> bool:
    """As in "0.6 of the budget"."""
    value = amount.number.value if amount.number else None
    if value is None or not 0 < value < 1 or amount.direction:
        return False
    return not phrase.words and phrase.of is not None and phrase.of.is_definite


def _is_like_last_fraction(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> bool:
    """After "Jo ate 1/4 of a pie", the 3/8 that Al ate are 3/8 of a pie too."""
    relates = phrase.of or amount.compares or amount.direction or amount.anaphoric or reader.clause.than
    last = last_stated(reader.story.measures) if amount.kind == "scale" and not relates else None
    if not (last and last.number) or last.portion or last.per or last.dimension == "money" or phrase.words:
        return False
    return (last.verb, last.role) == (measure.verb, measure.role) and last.number.value < 1


def _whole_of(phrase: Phrase) -> Phrase | None:
    """What "3 of the pens" or "half of them" is a part of."""
    is_of_definite = not phrase.words and phrase.of is not None and phrase.of.is_definite
    return phrase.of if is_of_definite or phrase.is_of_pronoun else None


def _read_amount(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> Measure:
    reference = _reference_of(phrase, amount, reader.is_copular())
    than = _than(reader.clause, amount)
    compares = amount.compares or (than and (amount.direction or amount.kind in ("same", "scale")))
    if amount.kind == "hole":
        return _read_hole(reader, amount, measure, than)
    if amount.kind == "rest":
        return measure.revised(portion=Portion())
    if amount.kind == "vague" and (amount.scale or compares):
        raise Refusal("vague_quantity", phrase.span)
    if reference:
        is_own = reader.is_copular() and reference.aspect in ("height", "length", "width", "weight")
        aspect = measure.aspect or (reference.aspect if is_own or reference.aspect == "speed" else "")
        return measure.revised(
            comparison=_compare(reader, amount, than or _as_than(reference, phrase)), aspect=aspect
        )
    if compares:
        comparison = _compare(reader, amount, None if amount.anaphoric else than)
        return measure.revised(comparison=comparison)
    if (
        amount.kind == "scale" and measure.has(Mark.EXTRA) and not (phrase.of or measure.frame.changes)
    ):  # "12% extra"
        raise Refusal("reference_missing", phrase.span)
    if amount.kind == "scale":
        if not phrase.of and measure.role != "subject" and not amount.anaphoric:
            measure = measure.marked(Mark.UNBASED)
        return measure.revised(portion=Portion(numeral(amount.scale)))
    if amount.kind == "number":
        return _read_number(reader, phrase, amount, measure)
    return measure.marked(Mark.EXTRA) if amount.direction > 0 else measure


def _than(clause: Clause, amount: Amount) -> Clause | None:
    """What follows "than" or "as", unless a plain fraction stands before "as it"."""
    than = clause.than
    is_it = than is not None and than.subject is not None and than.subject.pronoun == "it"
    return None if is_it and amount.kind == "scale" and not amount.compares else than


def _compare(reader: ClauseReader, amount: Amount, than: Clause | None) -> Comparison:
    comparison = Comparison(numeral(amount.number), numeral(amount.scale), amount.direction)
    return read_than(reader, comparison, than) if than else comparison


def _read_hole(reader: ClauseReader, amount: Amount, measure: Measure, than: Clause | None) -> Measure:
    if measure.has(Mark.EXTRA):  # "how many extra" are still needed, or else left over
        is_needed = "need" in (measure.mood, measure.verb)
        measure = measure.unmarked(Mark.EXTRA).marked(Mark.MORE if is_needed else Mark.LEFT)
        if not is_needed and not measure.is_state:
            measure = measure.revised(sense=reader.sense("have"))
    if amount.direction:
        measure = measure.marked(Mark.MORE if amount.direction > 0 else Mark.LESS)
    return measure.revised(comparison=_compare(reader, amount, than)) if than else measure


def _read_number(reader: ClauseReader, phrase: Phrase, amount: Amount, measure: Measure) -> Measure:
    number, direction = numeral(amount.number), amount.direction
    is_price = measure.role in ("for", "at") and phrase.is_money  # "a plate for $1 more"
    if WORDS.dozen_words.meets(amount.word.text):
        measure = measure.marked(Mark.DOZENS)
    if Mark.BUT in amount.marks:
        return measure.revised(portion=Portion(but=number))
    if direction < 0 or (direction and (amount.aspect or is_price or _is_rival_of_last(reader, measure))):
        return measure.revised(comparison=Comparison(number, None, direction))
    measure = measure.revised(number=number)
    return measure.marked(Mark.EXTRA, Mark.MORE) if direction and number else measure


def with_whole(reader: ClauseReader, phrase: Phrase, part: Measure, portion: Portion) -> Measure:
    """Read "her 30 pens" in "half of her 30 pens"."""
    words = {word.text for word in phrase.words}
    if words & WORDS.start_words:
        part = part.marked(Mark.START)
    if phrase.relative:
        part = part.marked(Mark.RESTRICTED)
    portion = replace(portion, of_rest=phrase.amount_kind == "rest" or bool(words & WORDS.leftover_words))
    if phrase.amount_kind == "number":
        whole = reader.measure(phrase, "whole").unmarked(*PHASES)
        agents = only(reader.referents.thing(phrase.owner) if phrase.owner else None)
        after = reader.story.words_in((phrase.span[1], reader.clause.span[1]))[:1]
        is_placed = (
            not agents and part.role == "object" and any(word.tag("preposition") == "at" for word in after)
        )
        slots = (
            {"at": part.slots["at"]} if is_placed and "at" in part.slots else {}
        )  # "the 62 buns in the tin"
        whole = whole.revised(sense=reader.sense("have"), agents=agents, slots=slots, mood="")
        whole = whole.revised(
            order=part.order.shifted(Beside.WHOLE), hazards=whole.hazards - {Hazard.NEGATED}
        )
        portion = replace(portion, whole=reader.put(whole))
    elif phrase.owner and (owner := reader.referents.thing(phrase.owner)) not in part.agents:
        is_sorted = part.role == "subject" and part.is_state  # "20% of her stamps are from Peru"
        part = part.revised(within=part.within | {owner}) if is_sorted else part.filled("from", {owner})
    return part.revised(portion=portion)


def _is_rival_of_last(reader: ClauseReader, measure: Measure) -> bool:
    """The text "Ana scored 5. Bo scored 3 more" compares; "Ana scored 5, then 3 more" adds."""
    last = last_stated([earlier for earlier in reader.story.measures if earlier.verb == measure.verb])
    if last is None or measure.role != "object":
        return False
    if _is_transfer(measure) and (measure.slots or not _is_asked_about(reader, measure.agents)):
        return False
    if measure.verb == "cost" or (last.per and measure.frame.pays):
        return True
    if last.agents == measure.agents and last.slot("time") and not measure.is_state:
        return _is_asked_about(reader, measure.slot("time") - last.slot("time"))
    if not (last.agents and measure.agents) or last.agents == measure.agents:
        return False
    if measure.is_state or _is_asked_about(reader, measure.agents):
        return True
    if measure.marks & {Mark.THEN, Mark.ALSO}:
        return False
    reader.story.assumptions.setdefault("nearest_reference", measure.span)
    return True


def _is_asked_about(reader: ClauseReader, things: frozenset[Thing]) -> bool:
    """The question names this agent or time and no total, so the bare number would answer nothing."""
    question = reader.story.words[-1]
    lemmas = {form for word in question for form in word.forms}
    is_named = reader.clause.verb in lemmas and any(
        thing.head in lemmas and (thing.named or thing.mods <= lemmas) for thing in things
    )
    return is_named and not any(word.tag("adverb") == "total" or word.means("and") for word in question)


def _is_transfer(measure: Measure) -> bool:
    frame = measure.frame
    if "from" in measure.slots:
        return True
    return bool(frame.adds or (frame.agent < 0 and "to" in measure.slots))


def _reference_of(phrase: Phrase, amount: Amount, is_predicate: bool) -> Phrase | None:
    """What "twice Ana's age" compares with. There is none in "half of the pens", which takes a part."""
    inner = phrase.of
    if not inner or not amount.scale or (phrase.words and not amount.direction):
        return None
    is_count = inner.aspect == "number" or (inner.aspect == "population" and not inner.owner)
    if is_count and not (
        inner.of or amount.compares or _has_named_subject(inner.relative or phrase.relative)
    ):
        return None  # "a third of the original amount"
    if inner.aspect:
        is_own = inner.owner and inner.owner.pronoun and not is_predicate
        return inner if amount.compares or not is_own else None
    inner.relative = inner.relative or phrase.relative
    names_other = _has_named_subject(inner.relative)
    if names_other:  # "half of the pens that Bo has"
        phrase.relative = None
    return inner if inner.is_definite and not inner.amount and (amount.compares or names_other) else None


def _has_named_subject(clause: Clause | None) -> bool:
    if clause is None or clause.shares_subject:
        return False
    return clause.subject is not None and not clause.subject.pronoun


def _as_than(reference: Phrase, outer: Phrase) -> Clause:
    """The reference in "twice Ana's age", as if it followed "than"."""
    reference.relative = reference.relative or outer.relative
    outer.relative = None
    relative = reference.any_relative
    if relative and not relative.shares_subject and not reference.aspect:
        return relative
    return Clause(reference.span, "than", subject=reference)


def read_than(reader: ClauseReader, comparison: Comparison, than: Clause) -> Comparison:
    subject, is_price = than.subject, reader.base.verb == "cost"
    if subject and is_price and (subject.amount or subject.determiner == "indefinite" or subject.aspect):
        subject.adjuncts += than.adjuncts  # "than a pen at the mall" describes the pen
        than = replace(than, adjuncts=[])
    other = reader.read_inner(replace(than, subject=None), -1)
    other.describe(tense=than.tense if than.verb else "")
    if _echoes_verb(reader, than):
        other.describe(sense=NO_VERB)
    if reader.base.verb == "spend":  # "than she paid for a hat"
        other.base = other.base.moved("for", "at")
    if subject and not is_price:
        if any(conjunct.amount for conjunct in subject.conjuncts):
            raise Refusal("unread_phrase", subject.span)
        if subject.amount_kind == "number" and not than.verb and not subject.is_definite:
            return replace(comparison, than=other.measure(subject, "object"))  # "than 5 pens"
    _read_shift(other)
    reference, bare = _read_rival(reader, other, than, subject) if subject else (other.base, None)
    return replace(comparison, than=reference, bare=bare)


def _echoes_verb(reader: ClauseReader, than: Clause) -> bool:
    is_auxiliary = than.verb == "have" and not reader.base.is_state and not than.objects
    return than.verb in WORDS.echo_verbs or is_auxiliary


def _read_shift(other: ClauseReader) -> None:
    """The only number that the other side may hold is a time: "than she was 3 years ago"."""
    for counted in other.measures:
        if counted.role in ("ago", "at", "later") and counted.dimension == "calendar":
            other.describe(shift=(-1 if counted.role == "ago" else 1, counted))
        elif not counted.has(Mark.SINGLE):
            raise Refusal("unread_phrase", counted.span)


def _read_rival(
    reader: ClauseReader, other: ClauseReader, than: Clause, subject: Phrase
) -> tuple[Measure | None, Thing | None]:
    """The other side, and the thing that it names if no verb tells that thing's part."""
    thing = reader.referents.group(subject, reader.clause, as_subject=bool(than.verb))
    other.clause = than
    if reader.base.verb == "cost" and than.verb in ("", "cost"):
        read_price_list(other, subject, thing)
    elif subject.has_counted_member or subject.head.tag("general_noun") == "difference":
        raise Refusal("unread_phrase", subject.span)
    elif _points_to_last(subject, than):
        return None, None
    elif subject.aspect:
        read_attribute(other, subject, thing)
    elif than.verb:
        read_agent(other, thing)
    elif reader.referents.is_person(thing.individuals[0]) and not reader.referents.is_person(thing):
        raise Refusal("reference_missing", subject.span)  # a person joined with a thing
    else:
        return other.base, thing
    return other.base, None


def _points_to_last(subject: Phrase, than: Clause) -> bool:
    """As in "than it was", "than that" or "than that amount"."""
    names_nothing = not subject.words or bool(subject.aspect)
    return subject.determiner in ("that", "this") and names_nothing and not than.adjuncts
