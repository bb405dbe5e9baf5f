"""Each number of a reading, bound to the words or the catalog row that license it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.notation import number_text, unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.implied import implying
from quod.solver.outside.syntax import Call, Line, Number, Term
from quod.solver.outside.units import known_unit
from quod.solver.outside.wording import Numeral, Wording, occurrences, overlaps
from quod.solver.solution import Note
from quod.solver.typed import Expression, Given, Operation, Source, Span, Unit, unit_of
from quod.solver.verify.numerals import SCALES
from quod.solver.verify.units import conversion

_PERCENT: Unit = (("percent", 1),)
_SINGLE = ("a", "an", "each", "every", "per", "another", "any", "next", "last", "the", "this")
_PARTS_OF_A_DAY = ("night", "morning", "afternoon", "evening")
_WORDS_TO_A_CURRENCY = 3  # "5 or 6 dollars", "5 more dollars"
_MONEY = ("dollar", "sterling", "euro", "yen", "rupee", "peso", "yuan", "franc")


class Binder:
    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.givens: dict[str, Given] = {}
        self._inverses: dict[Expression, str] = {}
        self.used: set[Span] = set()
        self.conventions: list[Note] = []

    def expression(self, term: Term, line: Line, quote: Span | None) -> Expression:
        """Without a quote, the line is an assumption."""
        if isinstance(term, str):
            return term
        if isinstance(term, Number):
            return self._number(term, quote)
        operands = self._scales_joined(term, quote) if quote and term.operator == "*" else term.operands
        bound = tuple(self.expression(operand, line, quote) for operand in operands)
        for given in (self.givens.get(operand) for operand in bound if isinstance(operand, str)):
            if given and given.source == "catalog" and given.unit and term.operator not in ("*", "/"):
                self.givens[given.name] = replace(given, source="assumed")  # the 7 of `7 [day/week] - 4`
        if term.operator == "/" and len(bound) == 2 and (part := self._inverses.get(bound[-1])):
            return Operation("*", (bound[0], part))  # `/ 3` for "a third" is shown as `× 1/3`
        return bound[0] if len(bound) == 1 < len(term.operands) else Operation(term.operator, bound)

    def _given(self, value: Fraction | int, unit: Unit, source: Source, *spans: Span) -> str:
        name = f"given {len(self.givens) + 1}"  # the space keeps it apart from the reading's names
        self.givens[name] = Given(name, Fraction(value), unit, source, spans)
        self.used.update(spans)
        return name

    def _scales_joined(self, product: Call, quote: Span) -> tuple[Term, ...]:
        """`2 * 12` for "2 dozen" becomes the one numeral that the verifier reads there."""
        operands = list(product.operands)
        for numeral in self.wording.numerals_in(quote):
            *count, last = re.split(r"[ -]", self.wording[numeral.span].lower())
            if not count or last not in SCALES or numeral.span in self.used:
                continue
            numbers, wanted = [t for t in operands if isinstance(t, Number)], numeral.value / SCALES[last]
            times = next((one for one in numbers if one.value == wanted), None)
            scale = next((one for one in numbers if one.value == SCALES[last] and one is not times), None)
            if times and scale:
                joined = Number(number_text(numeral.value), numeral.value, times.unit + scale.unit)
                operands = [joined if term is times else term for term in operands if term is not scale]
        return tuple(operands)

    def _number(self, number: Number, quote: Span | None) -> Expression:
        unit, value = known_unit(self.wording, number.unit), number.value
        if quote is None:
            return self._given(value, unit, "assumed")
        if number.counted:
            return self._given(value, unit, "listed", *self._listed(number.counted, quote))
        exact = self._in_catalog(value, unit)
        numeral = self._numeral(value, unit, quote)
        is_spare = exact or (value == 1 and (self._single(unit, quote) or self._one_of(unit, quote)))
        if numeral and not (is_spare and numeral.span in self.used):
            if not exact:
                self._check_currency(numeral, unit)
            return self._given(value, unit, "numeral", numeral.span)
        if exact:
            return self._given(value, unit, "catalog")
        if value == 1 and (article := self._single(unit, quote)):
            return self._given(1, unit, "single", article)
        if restated := self._restated(number, unit, quote):
            return restated
        if words := implying(self.wording, value, quote) or (value == 1 and self._one_of(unit, quote)):
            amount = number.written + (f" {unit_text(unit)}" if unit else "")
            self.conventions.append(Note("implied", f"“{self.wording[words]}” stands for {amount}.", words))
            return self._given(value, unit, "assumed")
        sentence = self.wording.sentence_of(quote)
        nearby = [one for one in self.wording.numerals_in(sentence) if one.value == value]
        if quote != sentence and len(nearby) == 1:  # the quote stops short of its number
            return self._number(number, sentence)
        earlier = {
            g.spans for g in self.givens.values() if (g.value, g.unit, g.source) == (value, unit, "numeral")
        }
        if len(earlier) == 1:  # an earlier line has quoted it
            return self._given(value, unit, "numeral", *earlier.pop())
        raise self._unquoted(number, unit, quote)

    def _in_catalog(self, value: Fraction, unit: Unit) -> bool:
        if len(unit) == 2 and ("dozen", -1) in unit:
            return value == 12 and sum(exponent for _, exponent in unit) == 0
        return value == (100 if unit == _PERCENT else conversion(unit, self.wording.catalog.sizes))

    def _numeral(self, value: Fraction, unit: Unit, quote: Span) -> Numeral | None:
        """Where a quote has the value twice, an occurrence that is not yet used comes first."""
        fitting = [
            numeral
            for numeral in self.wording.numerals_in(quote)
            if numeral.value == value
            and (unit or not numeral.needs_unit)
            and (unit == (("minute", 1),) or not numeral.is_clock)
        ]
        is_money = any(self._is_currency(base) for base, exponent in unit if exponent > 0)
        return min(
            fitting,
            key=lambda one: (bool(self._currency_of(one)) != is_money, one.span in self.used),
            default=None,
        )

    def _restated(self, number: Number, unit: Unit, quote: Span) -> Expression | None:
        """The same amount in another form, spelled out so that the verifier can follow it."""
        value = number.value
        if unit == _PERCENT and (numeral := self._numeral(value / 100, (), quote)):
            scale = self._given(numeral.value, (), "numeral", numeral.span)
            return Operation("*", (scale, self._given(100, unit, "catalog")))
        if ("dozen", 1) in unit and (numeral := self._numeral(value * 12, unit, quote)):
            per_dozen = unit_of(("item", 1), ("dozen", -1))
            items = self._given(numeral.value, unit_of(*unit, *per_dozen), "numeral", numeral.span)
            return Operation("/", (items, self._given(12, per_dozen, "catalog")))
        if (
            not unit
            and value > 1
            and value.denominator == 1
            and (numeral := self._numeral(1 / value, (), quote))
        ):
            part = self._given(numeral.value, (), "numeral", numeral.span)  # `/ 2` for "half"
            inverse = Operation("/", (self._given(1, (), "catalog"), part))
            self._inverses[inverse] = part
            return inverse
        if terms := re.fullmatch(r"(\d+)/(\d+)", number.written):  # "3 out of 5"
            top, bottom = Fraction(terms[1]), Fraction(terms[2])
            if self._numeral(top, unit, quote) and self._numeral(bottom, (), quote):
                halves = replace(number, written=terms[1], value=top), Number(terms[2], bottom, ())
                return Operation("/", tuple(self._number(half, quote) for half in halves))
        return None

    def _single(self, unit: Unit, quote: Span) -> Span | None:
        counted = {base for base, exponent in unit if exponent > 0}
        for token in self.wording.within(quote):
            if token.text in _SINGLE:
                nouns = [self.wording.noun(word.text) for word in self.wording.noun_phrase(token.span[1])]
                kinds = {
                    kind
                    for noun in nouns
                    for kind in (noun, *lexicon_of(self.wording.catalog).ancestors(noun))
                }
                if token.text in ("the", "this") and not any(map(self.wording.catalog.sizes.get, nouns)):
                    continue
                if len(counted) == 1 and (counted <= kinds or counted == {" ".join(nouns)}):
                    return token.span
        return None

    def _one_of(self, unit: Unit, quote: Span) -> Span | None:
        """One thing under another name: "a cauldron" as a decoration, "every night" as a day."""
        wording, counted = self.wording, {base for base, exponent in unit if exponent > 0}
        for token in wording.within(quote):
            phrase = wording.noun_phrase(token.span[1]) if token.text in _SINGLE[:6] else []
            if phrase and counted == {"day"} and phrase[-1].text in _PARTS_OF_A_DAY:
                return token.span[0], phrase[-1].span[1]
            told_apart = counted.intersection(wording.noun(word.text) for word in wording.within(quote))
            if phrase and len(counted) == 1 and not told_apart and counted.isdisjoint(wording.catalog.sizes):
                return token.span[0], phrase[-1].span[1]
        return None

    def _listed(self, names: tuple[str, ...], quote: Span) -> Iterator[Span]:
        taken: list[Span] = []
        for name in names:
            places = sorted(occurrences(self.wording.text, name), key=lambda span: not overlaps(span, quote))
            span = next((place for place in places if not any(overlaps(place, t) for t in taken)), None)
            if span is None or len({name.casefold() for name in names}) < len(names):
                raise Fault(
                    "NUMBER_UNQUOTED", f"`count` needs distinct names from the problem, unlike {name}."
                )
            taken.append(span)
            yield span

    def _is_currency(self, name: str) -> bool:
        units = self.wording.catalog.units
        money = {units[currency].dimension for currency in _MONEY if currency in units}
        return name in units and units[name].dimension in money and not units[name].coin

    def _currency_of(self, numeral: Numeral) -> str | None:
        wording = self.wording
        at = next((at for at, token in enumerate(wording.tokens) if overlaps(token.span, numeral.span)), 0)
        for token in wording.tokens[at + 1 : at + 1 + _WORDS_TO_A_CURRENCY]:
            name = wording.noun(token.text)
            if name == "." or (token.value is not None and wording.text[token.span[0] - 1] in "$€£¥₹"):
                break
            if name == "pound" or self._is_currency(name):
                return name
        return None

    def _check_currency(self, numeral: Numeral, unit: Unit) -> None:
        """A bare number, as in "costs 5", may be money, unless the text has another currency."""
        wording, beside = self.wording, self._currency_of(numeral)
        plurals = [t for t in wording.noun_phrase(numeral.span[1]) if wording.noun(t.text) != t.text]
        is_bare = not beside and not plurals
        currencies = set(filter(self._is_currency, wording.nouns))
        for base in (base for base, exponent in unit if exponent > 0 and self._is_currency(base)):
            is_pound = (beside, base) == ("pound", "sterling")
            is_attached = base == "pence" and wording.text.startswith("p", numeral.span[1])
            if not (beside == base or is_pound or is_attached or (is_bare and currencies <= {base})):
                message = (
                    f"“{wording[numeral.span]}” is used as [{base}], which the text does not say beside it."
                )
                raise Fault("UNIT_UNQUOTED", message, span=numeral.span)

    def _unquoted(self, number: Number, unit: Unit, quote: Span) -> Fault:
        wording = self.wording
        written = number.written + (f" [{unit_text(unit)}]" if unit else "")
        numerals = wording.numerals_in(quote)
        if not numerals and (vague := next((span for span in wording.vague if overlaps(span, quote)), None)):
            return Fault("VAGUE", f"{written} rests on “{wording[vague]}”, which is no number.", span=vague)
        held = ", ".join(dict.fromkeys(_as_written(wording, numeral) for numeral in numerals)) or "no number"
        message = f"{written} is not in its quote, which gives {held}."
        if unit and (exact := conversion(unit, wording.catalog.sizes)):
            message += f" The catalog's conversion is {number_text(exact)}."
        return Fault("NUMBER_UNQUOTED", message)


def _as_written(wording: Wording, numeral: Numeral) -> str:
    """The numeral, with the form that a reading gives it where that differs."""
    words, minutes = wording[numeral.span], int(numeral.value)
    if numeral.is_clock:
        return f"“{words}” (write {minutes // 60}:{minutes % 60:02})"
    return words if re.fullmatch(r"[\d.,/]+%?", words) else f"“{words}” ({numeral.value})"
