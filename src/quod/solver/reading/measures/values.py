"""The values of a clause."""

from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    Comparison,
    Measure,
    Portion,
)
from quod.solver.reading.measures.comparisons import read_comparison
from quod.solver.reading.measures.shapes import (
    PHASES,
    as_fragment,
    is_counted,
    is_definite,
    numeral,
)
from quod.solver.reading.syntax import Amount, Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_value(reader: "ClauseReader", phrase: Phrase, amount: Amount, measure: Measure) -> None:
    than = reader.clause.than
    number, scale = numeral(amount.number), numeral(amount.scale)
    is_bare = not phrase.words or bool(phrase.of and phrase.of.pronoun)
    if phrase.of and phrase.of.determiner == "each" and not phrase.words:
        raise Refusal("each_unattached", phrase.span)
    partitive = bool(phrase.of and is_bare and (is_definite(phrase.of) or phrase.of.pronoun))
    if (
        amount.number
        and amount.number.value is not None
        and 0 < amount.number.value < 1
        and not phrase.words
        and phrase.of
        and is_definite(phrase.of)
        and not amount.direction
    ):
        amount.kind, amount.scale, amount.number = "scale", amount.number, None  # "0.6 of the budget"
        scale, number = number, None
    if amount.kind == "same" and "most" in reader.clause.adverbs and not than:
        measure.marks = measure.marks - {"same"} | {"vague", "most"}
        return
    if amount.kind == "ratio":
        raise Refusal("unread_phrase", phrase.span)
    if amount.kind == "scale" and measure.marks & {"discount", "surcharge"}:
        measure.portion = Portion(scale)
        return
    if amount.kind == "scale" and measure.frame and measure.frame.changes and measure.role in ("by", "to"):
        measure.portion = Portion(scale)
        measure.hazards |= {"nested"} if amount.direction or (phrase.of and is_counted(phrase.of)) else set()
        return
    compared = phrase.of if phrase.of and is_reference(reader, phrase, amount) else None
    if (
        amount.kind == "scale"
        and than
        and than.subject
        and than.subject.pronoun == "it"
        and not amount.compares
    ):
        than = None
    if amount.kind == "hole" and "extra" in measure.marks:
        is_needed = "need" in (measure.mood, measure.verb)
        measure.marks = measure.marks - {"extra"} | {"more" if is_needed else "left"}
        if not is_needed and not measure.is_state:
            reader.set_verb(measure, "have")
    if amount.kind == "hole":
        measure.marks |= {"more"} if amount.direction > 0 else {"less"} if amount.direction else set()
        measure.comparison = read_comparison(reader, None, None, amount.direction, than) if than else None
    elif amount.kind == "rest":
        measure.portion = Portion()
    elif amount.kind == "vague" and (compared or amount.scale):
        raise Refusal("vague_quantity", phrase.span)
    elif compared:
        measure.comparison = read_comparison(
            reader, number, scale, amount.direction, as_fragment(compared, phrase, than)
        )
        measure.aspect = measure.aspect or ("speed" if compared.head.tag("aspect_noun") == "speed" else "")
    elif amount.compares or (than and (amount.direction or amount.kind in ("same", "scale"))):
        if amount.kind == "vague":
            raise Refusal("vague_quantity", phrase.span)
        measure.comparison = read_comparison(
            reader, number, scale, amount.direction, None if amount.anaphoric else than
        )
        if than and than.subject and not than.verb and not phrase.words and than.subject.amount:
            phrase.words = than.subject.words
    elif amount.kind == "scale":
        measure.marks |= (
            {"unbased"} if not phrase.of and measure.role != "subject" and not amount.anaphoric else set()
        )
        measure.portion = Portion(scale)
    elif amount.kind == "number":
        measure.number = number
        if "but" in amount.marks:
            measure.number, measure.portion = None, Portion(but=number)
        elif amount.direction < 0 or (
            amount.direction and (amount.aspect or is_rival_of_last(reader, measure))
        ):
            measure.number, measure.comparison = None, Comparison(number, None, amount.direction)
        measure.marks |= {"extra", "more"} if amount.direction > 0 and measure.number else set()
        measure.marks |= {"dozens"} if "dozen" in amount.word.text else set()
    elif amount.direction > 0:
        measure.marks |= {"extra"}
    if partitive and phrase.of and not measure.comparison:
        measure.portion = measure.portion or Portion()
        read_whole(reader, phrase.of, measure)


def is_rival_of_last(reader: "ClauseReader", measure: Measure) -> bool:
    """ "Ana scored 5. Bo scored 3 more" compares; "Ana scored 5, then 3 more" adds."""
    last = next(
        (m for m in reversed(reader.story.measures) if m.verb == measure.verb and "single" not in m.marks),
        None,
    )
    if (
        last is None
        or measure.role != "object"
        or "from" in measure.slots
        or (measure.frame and (measure.frame.adds or (measure.frame.agent < 0 and "to" in measure.slots)))
    ):
        return False
    return (
        measure.verb == "cost"
        or bool(last.agents and measure.agents and last.agents != measure.agents)
        or bool(last.per and measure.frame and measure.frame.pays)
    )


def is_reference(reader: "ClauseReader", phrase: Phrase, amount: Amount) -> bool:
    """ "twice Ana's age" compares; "half of the pens" takes a part."""
    assert phrase.of
    if not amount.scale or (phrase.words and not amount.direction):
        return False
    if phrase.of.head.tag("aspect_noun") == "number" and not phrase.of.of and not amount.compares:
        return False  # "a third of the original amount"
    if phrase.of.head.tag("aspect_noun"):
        owner = phrase.of.owner
        return not (owner and owner.pronoun) or amount.compares
    relative = phrase.of.relative = phrase.of.relative or phrase.relative
    has_clause = (
        relative is not None
        and not relative.shares_subject
        and relative.subject is not None
        and not relative.subject.pronoun
    )
    phrase.relative = None if has_clause else phrase.relative
    determined = is_definite(phrase.of) and (amount.compares or has_clause)
    return determined and not phrase.of.amount


def read_whole(reader: "ClauseReader", phrase: Phrase, measure: Measure) -> None:
    assert measure.portion
    portion = measure.portion
    measure.marks |= (
        {"start"} if any(word.text in ("original", "initial") for word in phrase.words) else set()
    )
    measure.marks |= {"restricted"} if phrase.relative else set()
    portion.of_rest = bool(phrase.amount and phrase.amount.kind == "rest") or any(
        word.text in ("remaining", "leftover") for word in phrase.words
    )
    if phrase.amount and phrase.amount.kind == "number":
        portion.whole = whole = reader.measure(phrase, "whole")
        reader.set_verb(whole, "have")
        whole.slots, whole.order, whole.mood = {}, measure.order - 0.25, ""
        whole.marks -= PHASES
        whole.hazards -= {"negated"}
        whole.agents = frozenset({reader.referents.thing(phrase.owner)}) if phrase.owner else frozenset()
    elif phrase.owner and (owner := reader.referents.thing(phrase.owner)) not in measure.agents:
        measure.slots["from"] = frozenset({owner})
