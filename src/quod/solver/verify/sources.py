"""Every given has a source."""

from fractions import Fraction
from itertools import pairwise

from quod.solver.typed import Given, Span, TypedInput
from quod.solver.verify.constants import is_assumed, is_catalogs
from quod.solver.verify.failure import failure
from quod.solver.verify.numerals import clock, number
from quod.solver.verify.units import Sizes
from quod.solver.verify.words import Words


def check_sources(words: Words, typed: TypedInput, sizes: Sizes) -> None:
    spans = [span for given in typed.givens for span in given.spans]
    spans += [span for equation in typed.equations for span in equation.spans]
    for start, end in spans + [aside.span for aside in typed.set_aside]:
        if not 0 <= start <= end <= len(words.text):
            raise failure(None, "a span inside the text", f"{start}..{end}")
    for given in typed.givens:
        if given.value not in (allowed := _allowed(given, words, typed, sizes)):
            expected = " or ".join(map(str, allowed)) or "no value"
            span = given.spans[0] if given.spans else None
            raise failure(span, f"{expected} from the {given.source} source of {given.name}", given.value)


def _allowed(given: Given, words: Words, typed: TypedInput, sizes: Sizes) -> tuple[Fraction | int, ...]:
    """The values that the given's source can stand for."""
    spans = sorted(set(given.spans))
    if not all(words.text[start:end].strip() for start, end in spans):
        return ()
    match given.source, spans:
        case "numeral", [span]:
            return _denoted(given, span, words)
        case "single", [(start, end)]:
            return () if any(start < after and before < end for before, after in words.numbers) else (1,)
        case "listed", [_, *_]:
            return (len(spans),) if all(one[1] <= other[0] for one, other in pairwise(spans)) else ()
        case "catalog", [] if is_catalogs(given, words.text, typed, sizes):
            return (given.value,)
        case "assumed", _ if is_assumed(given, typed):
            return (given.value,)
    return ()


def _denoted(given: Given, span: Span, words: Words) -> tuple[Fraction, ...]:
    own = words.text[span[0] : span[1]]
    value = clock(own) if given.unit == (("minute", 1),) else None
    if value is None and (value := number(own)) is None:
        raise failure(span, "a numeral", repr(own))
    if longer := words.longer_numeral(span, counts_things=bool(given.unit) or own.isdigit()):
        raise failure(span, "a whole numeral", f"{own!r} cut from {words.text[longer[0] : longer[1]]!r}")
    return (value,)
