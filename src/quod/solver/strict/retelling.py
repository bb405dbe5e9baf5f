"""Lots in plain words, sentence by sentence, so that a person can check how each was read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import (
    Dimension,
    Formula,
    Kind,
    Lot,
    Mark,
    Number,
    Sense,
    Slot,
    Statement,
    Thing,
    Value,
)
from quod.solver.strict.opinion import ReadAs
from quod.solver.text import plural, singular
from quod.solver.typed import Span

_AMOUNTS = (Mark.ASKED, Mark.ALL, Mark.REST, Mark.BUT)
_QUALIFIERS = (
    Mark.RECURRING,
    Mark.LEAST,
    Mark.GREATEST,
    Mark.PERCENT,
    Mark.AVERAGE,
    Mark.NOT,
    Mark.GOAL,
    Mark.ABLE,
    Mark.START,
    Mark.NOW,
    Mark.LEFT,
    Mark.TOTAL,
)


def retold(
    grammar: Grammar,
    text: str,
    sentences: Sequence[Sequence[Word]],
    lots: Sequence[Lot],
    statements: Sequence[Statement] = (),
) -> ReadAs:
    teller = _Teller(grammar, text, [word for words in sentences for word in words], lots)
    spans = [(words[0].token.span[0], words[-1].token.span[1]) for words in sentences]
    if statements:
        return tuple((span, teller.statements(statements, span)) for span in spans)
    return tuple((span, teller.sentence([lot for lot in lots if lot.sentence == span])) for span in spans)


class _Teller:
    def __init__(self, grammar: Grammar, text: str, words: Sequence[Word], lots: Sequence[Lot]) -> None:
        self._wording, self._lexicon, self._text = grammar.retelling, grammar.lexicon, text
        self._lots = {lot.name: lot for lot in lots}
        self._spelled = {
            word.noun: text[slice(*word.token.span)]
            for word in reversed(words)
            if Class.NUMBER not in word.symbols
        }
        self._names = {word.noun for word in words if Class.CAPITAL in word.symbols}
        self._names |= {
            word.noun for word in words if self._lexicon.has_rivals(word.noun) and Class.DATE in word.symbols
        }

    def sentence(self, lots: Sequence[Lot]) -> str:
        told = sorted(
            (lot for lot in lots if lot.verb.name and not lot.marked(Mark.EXTENT)), key=lambda lot: lot.span
        )
        said = "; ".join(map(self._lot, told or lots)) or self._wording["scenery"]
        return said[0].upper() + said[1:]

    def statements(self, statements: Sequence[Statement], sentence: Span) -> str:
        """As equations, with a letter for each unknown number."""
        unknown = dict.fromkeys(lot for one in statements for lot in one.lots() if not lot.marked(Mark.ASKED))
        letters = dict(zip(unknown, cycle(self._wording["unknown_letters"])))

        def written(value: Value, is_inner: bool = False) -> str:
            if not isinstance(value, Formula):
                return self._figures(value) if isinstance(value, Number) else letters.get(value, "?")
            if sign := self._wording.get(f"infix_{value.operator}"):
                joined = sign.join(written(operand, True) for operand in value.operands)
                return f"({joined})" if is_inner else joined
            return f"{value.operator}({', '.join(map(written, value.operands))})"

        own = (
            f"{written(one.left)} = {written(one.right)}" for one in statements if one.sentence == sentence
        )
        new = [
            letters[lot]
            for lot in unknown
            if next(one for one in statements if lot in one.lots()).sentence == sentence
        ]
        said = "; ".join(own) or self._wording["no_equation"]
        return self._say("unknowns", self._wording["conjunction"].join(new), said) if new else said

    def _figures(self, number: Number) -> str:
        written = self._number(number)
        return written if any(map(str.isdigit, written)) else str(number.value)

    def _say(self, key: str, *parts: str) -> str:
        return self._wording[key].format(*parts)

    def _lot(self, lot: Lot) -> str:
        if lot.kind.dimension == Dimension.CLOCK and lot.number:
            return self._say("clock_end" if lot.marked(Mark.NOW) else "clock_start", self._number(lot.number))
        is_subject = len(lot.pers) == 1 and not lot.pers[0].dimension and not lot.things(Slot.WHO)
        if is_subject and lot.verb.sense in (Sense.HOLD, Sense.GET, Sense.NEED, Sense.LOSE):
            each = Thing(self._say("each", self._kind(lot.pers[0], False)))
            lot = replace(lot, pers=()).placed(Slot.WHO, each)
        return " ".join(filter(None, self._words(lot)))

    def _words(self, lot: Lot) -> Iterator[str]:
        yield from self._predication(lot)
        yield from (self._say("per", self._kind(per, False)) for per in lot.pers)
        extents = (self._lots[name] for name in lot.overs if name in self._lots)
        for extent in (extent for extent in extents if extent.marked(Mark.EXTENT)):
            is_within = extent.kind.dimension == Dimension.TIME and not lot.marked(Mark.THROUGHOUT)
            yield self._say("within" if is_within else "over", self._quantity(extent))
        for setting in (setting for setting in lot.settings if setting.slot is not Slot.WHO):
            is_outlay = setting.slot is Slot.AT and lot.verb.sense is Sense.PAY
            things = self._things(setting.things, setting.slot in (Slot.DOING, Slot.WHICH))
            yield things and self._say("outlay" if is_outlay else setting.slot, things)
        if lot.ratio:
            parts, terms = zip(*lot.ratio, strict=True)
            names, numbers = " : ".join(filter(None, map(self._thing, parts))), map(self._number, terms)
            yield self._say("ratio" if names else "bare_ratio", " : ".join(numbers), names)
        if lot.shift:
            yield self._say(
                "ago" if lot.marked(Mark.PAST) else "hence", self._number(lot.shift), plural(lot.shift.unit)
            )
        unsaid = lot.marks - {Mark.PERCENT} if lot.whole else lot.marks
        yield from (self._say(mark) for mark in _QUALIFIERS if mark in unsaid)
        if lot.comparison:
            yield self._say("reference", self._lot(lot.comparison.reference))

    def _predication(self, lot: Lot) -> tuple[str, ...]:
        whole = lot.whole.kind if lot.whole else lot.kind
        if lot.verb.sense is Sense.HAVE and whole != lot.kind and (whole.head or whole.either):
            amount = self._amount(lot)
            is_bare = (lot.number or lot.is_vague) and not lot.marked(Mark.PERCENT, Mark.FRACTION)
            amount = self._say("share", amount) if is_bare else amount
            return (self._say("sort", amount, self._kind(whole, True), self._kind(lot.kind, True)),)
        return self._subject_and_verb(lot), self._quantity(lot)

    def _subject_and_verb(self, lot: Lot) -> str:
        who, verb = lot.things(Slot.WHO), lot.verb
        if lot.marked(Mark.MARGIN):
            return self._say(f"margin_{verb.sense}", verb.name)
        if verb.sense is Sense.MEASURE:
            noun = self._lexicon.attributes[verb.name].nouns[0]
            return self._say("attribute_of", noun, self._things(who)) if who else self._say("attribute", noun)
        if not who and verb.sense is Sense.HAVE and lot.number and lot.number.value == 1:
            return self._say("exist_one")
        if not who:
            return (
                self._say("exist") if verb.sense is Sense.HAVE else self._say("event", verb.said or verb.name)
            )
        first, *particles = (verb.said or verb.name).split()
        if len(who) == 1 and not any(thing.plural or f"plain{thing.head}" in self._wording for thing in who):
            first = self._wording.get(f"third_{first}") or plural(first)
        return " ".join([self._things(who), first, *particles])

    def _quantity(self, lot: Lot) -> str:
        is_one = lot.number is not None and lot.number.value == 1
        rest = lot.number and lot.number.rest
        if rest and not rest.unit:
            return f"{self._say('hosted', self._amount(lot))} {self._kind(lot.kind, True)}"
        smaller = f"{self._number(rest)} {plural(rest.unit)}" if rest else ""
        kind = "" if lot.marked(Mark.MARGIN) and not lot.number else self._kind(lot.kind, not is_one)
        return f"{self._amount(lot)} {kind} {smaller}".strip()

    def _amount(self, lot: Lot) -> str:
        if lot.marked(Mark.FOLD):
            return self._say("factor", self._say(Mark.ASKED))
        if compared := lot.comparison:
            gap = (
                self._say(Mark.ASKED)
                if lot.marked(Mark.ASKED)
                else self._number(compared.gap or compared.share)
            )
            gap = gap and self._say("gap_fewer" if compared.sign < 0 else "gap_more", gap)
            times = self._say("factor", str(compared.factor.value)) if compared.factor else ""
            return self._wording["conjunction"].join(filter(None, [times, gap]))
        if lot.marked(Mark.ASKED) and lot.whole and lot.marked(Mark.PERCENT, Mark.FRACTION):
            return self._say("asked_percent" if lot.marked(Mark.PERCENT) else "asked_fraction")
        if lot.marked(Mark.ASKED) and lot.marked(Mark.MORE, Mark.FEWER):
            return self._say("gap_fewer" if lot.marked(Mark.FEWER) else "gap_more", self._say(Mark.ASKED))
        if mark := next((mark for mark in _AMOUNTS if lot.marked(mark)), None):
            return self._say(mark, self._number(lot.number))
        if share := lot.share or lot.factor:
            return self._number(share) if lot.marked(Mark.MARGIN) else self._say("share", self._number(share))
        return self._number(lot.number) or self._say("unknown")

    def _number(self, number: Number | None) -> str:
        if number is None:
            return ""
        written = self._text[slice(*number.spans[0])] if number.spans else ""
        return (
            written.lower() if number.source == "numeral" and len(written.split()) < 3 else str(number.value)
        )

    def _kind(self, kind: Kind, is_plural: bool) -> str:
        if kind.either:
            return self._wording["conjunction"].join(self._kind(member, is_plural) for member in kind.either)
        noun, stuff = (kind.unit, kind.head) if kind.unit else (kind.head or kind.dimension, kind.content)
        noun = self._wording.get(f"unit_{noun}", noun) if kind.unit else self._as_called(noun)
        is_counted = noun != kind.dimension and not self._lexicon.is_in(noun, Class.MASS)
        noun = plural(noun) if is_plural and noun and is_counted and singular(noun) == noun else noun
        if not stuff:
            return self._modified(kind.modifiers, noun)
        place = self._text.find(self._spelled.get(kind.head, kind.head)) if not kind.unit else -1
        outer = frozenset(word for word in kind.modifiers if 0 <= self._text.find(word) < place)
        inside = self._modified(kind.modifiers - outer, self._spelled.get(stuff, stuff))
        return self._say("content", self._modified(outer, noun), inside)

    def _as_called(self, noun: str) -> str:
        """The text's own word for it, and not the synonym that stands for it."""
        spelled = singular(self._spelled.get(noun, noun).lower())
        return spelled if self._lexicon.synonyms.get(spelled) == noun and plural(noun) != spelled else noun

    def _modified(self, modifiers: frozenset[str], noun: str) -> str:
        spelled = [word if f"{word} " in self._text else self._spelled.get(word, word) for word in modifiers]
        return " ".join([*sorted(spelled, key=lambda word: (self._text.find(word), word)), noun])

    def _things(self, things: frozenset[Thing], are_deeds: bool = False) -> str:
        told = (
            f"{t.head} {self._modified(t.modifiers, '')}".strip() if are_deeds else self._thing(t)
            for t in things
        )
        return self._wording["conjunction"].join(sorted(told))

    def _thing(self, thing: Thing) -> str:
        if thing.is_anonymous:
            return self._wording.get(f"plain{thing.head}") or self._say(f"pronoun{thing.head}")
        spelled = self._spelled.get(thing.head, thing.head)
        is_name = thing.head in self._names or not (thing.generic or self._lexicon.is_known(thing.head))
        noun = self._as_called(thing.head)
        noun = (
            spelled if is_name and spelled[:1].isupper() else plural(noun) if thing.plural and noun else noun
        )
        words = self._modified(thing.modifiers, noun)
        return (
            self._say("owner", self._thing(thing.owner), words)
            if thing.owner and not thing.owner.is_anonymous
            else words
        )
