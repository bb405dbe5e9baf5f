"""A frame in plain words, sentence by sentence, so that a person can check how it was read."""

from collections.abc import Iterator, Mapping, Sequence

from quod.solver.strict.meanings import Kind, Lot, Mark, Number, ProblemFrame, Sense, Slot, Thing
from quod.solver.strict.opinion import ReadAs
from quod.solver.text import plural
from quod.solver.typed import Span


def retold(frame: ProblemFrame, text: str, sentences: Sequence[Span], wording: Mapping[str, str]) -> ReadAs:
    teller = _Teller(text, wording)
    told = (
        (span, [teller.lot(lot) for lot in frame.quantities if lot.sentence == span]) for span in sentences
    )
    return tuple((span, "; ".join(lots) or wording["scenery"]) for span, lots in told)


class _Teller:
    def __init__(self, text: str, wording: Mapping[str, str]) -> None:
        self._text, self._wording = text, wording

    def lot(self, lot: Lot) -> str:
        return " ".join(filter(None, self._words(lot)))

    def _words(self, lot: Lot) -> Iterator[str]:
        wording = self._wording
        if not lot.marked(Mark.EXTENT):
            yield self._things(lot.things(Slot.WHO))
            yield (
                lot.verb.name
                if lot.things(Slot.WHO) or lot.verb.sense is not Sense.HAVE
                else wording["exist"]
            )
        yield self._amount(lot)
        yield self._kind(lot.kind, lot.number is None or lot.number.value != 1)
        yield from (wording["per"].format(self._kind(per, False)) for per in lot.pers)
        yield from (
            wording[s.slot].format(self._things(s.things)) for s in lot.settings if s.slot is not Slot.WHO
        )
        yield from (
            wording.get(mark, "") for mark in sorted(lot.marks - {Mark.ASKED, Mark.ALL, Mark.REST, Mark.BUT})
        )
        if lot.comparison:
            yield wording["reference"].format(self.lot(lot.comparison.reference))

    def _amount(self, lot: Lot) -> str:
        wording, compared = self._wording, lot.comparison
        if compared:
            gap = wording["gap_more" if compared.sign > 0 else "gap_fewer"]
            asked = (
                wording[Mark.ASKED]
                if lot.marked(Mark.ASKED)
                else self._number(compared.gap or compared.share)
            )
            return " ".join(
                filter(
                    None,
                    [
                        asked and gap.format(asked),
                        compared.factor and wording["factor"].format(self._number(compared.factor)),
                    ],
                )
            )
        for mark in (Mark.ASKED, Mark.ALL, Mark.REST, Mark.BUT):
            if lot.marked(mark):
                return wording[mark].format(self._number(lot.number))
        if lot.share:
            return wording["share"].format(self._number(lot.share))
        return self._number(lot.number) or wording["unknown"]

    def _number(self, number: Number | None) -> str:
        if number is None:
            return ""
        return self._text[slice(*number.spans[0])] if number.source == "numeral" else str(number.value)

    def _kind(self, kind: Kind, is_plural: bool) -> str:
        if kind.either:
            return self._wording["conjunction"].join(self._kind(member, is_plural) for member in kind.either)
        noun, stuff = (kind.unit, kind.head) if kind.unit else (kind.head or kind.dimension, kind.content)
        words = " ".join([*sorted(kind.modifiers), plural(noun) if is_plural and noun else noun])
        return self._wording["content"].format(words, stuff) if stuff else words

    def _things(self, things: frozenset[Thing]) -> str:
        return self._wording["conjunction"].join(sorted(map(self._thing, things)))

    def _thing(self, thing: Thing) -> str:
        head = self._wording.get(f"pronoun_{thing.head.lstrip('_')}") or (
            plural(thing.head) if thing.plural else thing.head
        )
        words = " ".join([*sorted(thing.modifiers), head])
        return self._wording["owner"].format(self._thing(thing.owner), words) if thing.owner else words
