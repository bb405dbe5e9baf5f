"""Words that give no exact amount, and what a reading may do with them."""

import re
from collections.abc import Iterable, Iterator

from quod.solver.outside.faults import Fault
from quod.solver.outside.syntax import Line
from quod.solver.outside.wording import Wording, overlaps
from quod.solver.solution import Note
from quod.solver.text import Kind, Part, lemmas
from quod.solver.typed import Span

_OPEN_ENDED = re.compile(r"\s+or\s+(more|less|fewer|so)\b", re.IGNORECASE)
_ESTIMATE = re.compile(r"about|around|approximately|roughly", re.IGNORECASE)
_LIMIT = re.compile(
    r"\b(can|cannot|must|only|(has|have) to|needs?|wants?|try\w*"
    r"|decided|plans?|requires?|allow\w*|limit\w*|holds?|goal|any\w*)\b",
    re.IGNORECASE,
)
_THEN = re.compile(r"\b(after|beyond|discount|free|overtime)\b", re.IGNORECASE)
_EXTREME = re.compile(r"\b(least|minimum|fewest|smallest|most|maximum|greatest|largest)\b", re.IGNORECASE)
_SUMMING = re.compile(
    r"\b(numbers|integers|digits|angles|ages|scores|that|which) (add|sum)\s+$", re.IGNORECASE
)
_SPANS_OF_TIME = ("time", "calendar")


def bound_on(wording: Wording, numeral: Span) -> Span | None:
    """The words that make a numeral a bound, an estimate or one end of a range."""
    if found := _OPEN_ENDED.match(wording.text, numeral[1]):
        return numeral[0], found.end()
    if ranges := [token.span for token in wording.within(numeral) if token.kind is Kind.RANGE]:
        return ranges[0]
    sentence = wording.sentence_of(numeral)
    for start, end in wording.phrases("bound", sentence):
        if end > numeral[0] or wording.text[end : numeral[0]].strip(" \t\r\n$€£"):
            continue
        words = wording[start, end].lower()
        lead = wording.within((sentence[0], start))[-4:]
        if words.endswith(("than", " as")) and any(t.value is not None or t.text == "how" for t in lead):
            continue  # "3 more than 5" is exact
        if words == "up to" and _SUMMING.search(wording.text, sentence[0], start):
            continue  # and so is "the numbers add up to 58"
        units = (wording.catalog.units.get(wording.noun(t.text)) for t in wording.noun_phrase(numeral[1]))
        if words == "over" and any(unit and unit.dimension in _SPANS_OF_TIME for unit in units):
            continue  # "over 3 days" is how long it took
        return start, numeral[1]
    return None


def check_equality(wording: Wording, line: Line, quote: Span, numerals: Iterable[Span]) -> Iterator[Note]:
    """The conventions by which the line is exact. `numerals` are those that it uses."""
    vague = None
    for numeral in numerals:
        if (bound := bound_on(wording, numeral)) and _may_be_exact(wording, bound):
            yield Note("taken_as_exact", f"“{wording[bound]}” is taken as {wording[numeral]}.", bound)
        else:
            vague = vague or bound
    if vague is None and all(isinstance(side, str) for side in line.sides):
        vague = next((span for span in wording.vague if overlaps(span, quote)), None)
        if any(wording.phrases("comparative", quote)) and "than" in wording[quote].lower().split():
            vague = quote
    if vague:
        raise Fault("VAGUE", f"this equality rests on “{wording[vague]}”, which is not exact.", span=vague)


def _may_be_exact(wording: Wording, bound: Span) -> bool:
    """An estimate, a limit, a goal or a threshold may. A range may not, nor a bound on what happened."""
    if any(token.kind is Kind.RANGE for token in wording.within(bound)):
        return False
    if _ESTIMATE.match(wording[bound]):
        return True
    start, end = wording.sentence_of(bound)
    lead = re.split(r"[,;] ", wording.text[start : bound[0]])[-1]
    extreme = wording.question and not overlaps(wording.question, bound) and wording[wording.question]
    return bool(
        _LIMIT.search(lead) or _THEN.search(wording.text, bound[1], end) or _EXTREME.search(extreme or "")
    )


def unaccounted(wording: Wording, nouns: set[str], ignored: list[Span], used: list[Span]) -> Iterator[Fault]:
    """`nouns` are the units in use for which the reading neither assumes nor solves for an amount."""
    for vague in wording.vague:
        skipped = [token for token in wording.after(vague[1])[:2] if token.text in ("of", "the", "more")]
        for token in wording.noun_phrase(skipped[-1].span[1] if skipped else vague[1]):
            span = vague[0], token.span[1]
            if wording.noun(token.text) in nouns and not any(overlaps(span, other) for other in ignored):
                if not _is_quantified_later(wording, span, used):
                    message = f"“{wording[span]}” is an amount that the reading leaves out."
                    yield Fault("VAGUE_UNUSED", message, span=span)
                break


def _is_quantified_later(wording: Wording, vague: Span, used: list[Span]) -> bool:
    """An opening with no number that only says what is afoot, or whose verb then gets a number."""
    if any(span[0] < wording.sentence_of(vague)[1] for span in used):
        return False

    def lead(span: Span, length: int) -> list[str]:
        return [token.text for token in wording.within((wording.sentence_of(span)[0], span[0]))[-length:]]

    def verbs(span: Span) -> set[str]:
        return {lemma for word in lead(span, 1) for lemma in lemmas(word, Part.VERB)} - {"have", "be"}

    is_afoot = any(word == "to" or word.endswith("ing") for word in lead(vague, 3))
    is_added_to = any(token.text == "more" for span in used for token in wording.after(span[1])[:1])
    return not is_added_to and (is_afoot or any(verbs(vague) & verbs(span) for span in used))
