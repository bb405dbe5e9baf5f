"""Words that give no exact amount, and what a reading may do with them."""

import re
from collections.abc import Iterable, Iterator

from quod.solver.outside.faults import Fault
from quod.solver.outside.syntax import Line
from quod.solver.outside.wording import Wording, overlaps
from quod.solver.text.tokens import Kind
from quod.solver.typed import Span

_OPEN_ENDED = re.compile(r"\s+or\s+(more|less|fewer|so)\b", re.IGNORECASE)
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
        units = (wording.catalog.units.get(wording.noun(t.text)) for t in wording.noun_phrase(numeral[1]))
        if words == "over" and any(unit and unit.dimension in _SPANS_OF_TIME for unit in units):
            continue  # "over 3 days" is how long it took
        return start, numeral[1]
    return None


def check_equality(wording: Wording, line: Line, quote: Span, numerals: Iterable[Span]) -> None:
    """`numerals` are those that the line uses."""
    vague = next(filter(None, (bound_on(wording, numeral) for numeral in numerals)), None)
    if vague is None and all(isinstance(side, str) for side in line.sides):
        vague = next((span for span in wording.vague if overlaps(span, quote)), None)
        if any(wording.phrases("comparative", quote)) and "than" in wording[quote].lower().split():
            vague = quote
    if vague:
        raise Fault("VAGUE", f"this equality rests on “{wording[vague]}”, which is not exact.", span=vague)


def unaccounted(wording: Wording, nouns: set[str], ignored: list[Span]) -> Iterator[Fault]:
    """`nouns` are the units in use for which the reading neither assumes nor solves for an amount."""
    for vague in wording.vague:
        skipped = [token for token in wording.after(vague[1])[:2] if token.text in ("of", "the", "more")]
        for token in wording.noun_phrase(skipped[-1].span[1] if skipped else vague[1]):
            span = vague[0], token.span[1]
            if wording.noun(token.text) in nouns and not any(overlaps(span, other) for other in ignored):
                message = f"“{wording[span]}” is an amount that the reading leaves out."
                yield Fault("VAGUE_UNUSED", message, span=span)
                break
