"""Sentences about numbers themselves, as statements between formulas. They tell no story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import cast

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.features import Features
from quod.solver.strict.binding.nouns import kind_of, number_of
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Role
from quod.solver.strict.meanings import Formula, Kind, Lot, Mark, Number, Sense, Statement, Value
from quod.solver.typed import Operator, SetAside, Span

MAX_NUMBERS = 12  # in one group


class Puzzle:
    """It knows the unknown numbers, the parts of a sole one, and the result of what was last done."""

    def __init__(self, story: Story, parses: Sequence[Phrase]) -> None:
        self._story, self._lexicon = story, story.lexicon
        self.statements: list[Statement] = []
        self.asked: list[Lot] = []
        self.sizes: list[SetAside] = []
        self._numbers: list[Lot] = []
        self._digits: list[Lot] = []
        self._sorts: set[str] = set()
        self._size: Number | None = None
        self._order: Mark | None = None  # whether the numbers are ranked by size or by mention, once known
        self._told = 0  # how many of the numbers were given in a list
        self._result: Value | None = None
        self._made: list[Value] = []
        self._kinds: set[Kind] = set()  # of the numerals that have a unit or a noun
        self._span = (0, 0)  # of the sentence in hand
        for parse in parses:
            self._span = parse.span
            for phrase in _introductions(parse):
                self._introduce(phrase)
            with Features(parse) as sentence:
                for phrase in sentence.phrases(Role.STATEMENT):
                    with Features(phrase) as features:
                        self._bind(features)
        self.values = {value for statement in self.statements for value in statement.values()}
        if not self.values.issuperset(self._made):  # Something was done, and its result never told.
            raise Refusal("reference_missing")

    def _bind(self, features: Features) -> None:
        """Two sides are equal. One side is asked for, or else is the result so far."""
        features.phrases(Role.WHAT)
        if Mark.SAME in features.marks and self.asked and features.phrases(Role.SIDE):
            return  # "Multiply 3 by 4. What is the result?" asks once.
        sides = [self._value(phrase, self._result) for phrase in features.phrases(Role.SIDE)]
        if size := self._numeral(features, Role.SIZE):  # "Three of the numbers are 9, 15 and 10."
            if self._order or not size.value == len(sides) < len(self._numbers):
                raise Refusal("reference_missing", features.span)
            self._excuse(size)
            self._order, self._told, self._result = Mark.PRIOR, len(sides), None
            self._state("number.equation", *zip(self._numbers, sides, strict=False))
        elif len(sides) == 2:
            self._state("number.equation", (sides[0], sides[1]))
            sides, self._result = [], None
        elif sides and Mark.ASKED not in features.marks:
            self._result = sides[0]
        if Mark.ASKED in features.marks:
            is_share = not features.marks.isdisjoint((Mark.PERCENT, Mark.FRACTION))
            if not is_share and (len(self._kinds) > 1 or any(isinstance(side, Number) for side in sides)):
                raise Refusal("target_illegal", features.span)  # It names no unit, or asks for nothing.
            [kind] = self._kinds if self._kinds and not is_share else [Kind()]
            asked = self._lot(kind, features.span, features.marks)
            self.asked.append(asked)
            self._state("number.equation", (asked, sides[0] if sides else self._only(features.span)))

    def _state(self, construction: str, *pairs: tuple[Value, Value]) -> None:
        self.statements += [Statement(construction, left, right, self._span) for left, right in pairs]

    def _lot(self, kind: Kind, span: Span, marks: set[Mark]) -> Lot:
        have = self._story.grammar.plain[Sense.HAVE]
        return self._story.named(Lot("", kind, have, (), frozenset(marks), 0, span, self._span))

    def _numeral(self, features: Features, role: Role) -> Number | None:
        """One that is written, or one that a word stands for, as "halved" does."""
        if meant := features.constant(role):
            return _constant(int(meant))
        return number_of(self._lexicon, features.word(role))

    # Formulas.

    def _value(self, phrase: Phrase, result: Value | None) -> Value:
        [value, *others] = self._values(phrase, result)
        if others:
            raise Refusal("ambiguous_noun", phrase.span)
        return value

    def _values(self, phrase: Phrase, result: Value | None) -> Sequence[Value]:
        """A plural has several. Each step works on the result of what comes before it."""
        with Features(phrase) as features:
            features.phrases(Role.WHAT)
            values = self._operation(features, result) or self._leaves(features, result)
            for step in features.phrases(Role.STEP):
                values = [self._value(step, value) for value in values] or [self._value(step, result)]
        if not values:
            raise Refusal("reference_missing", phrase.span)
        return values

    def _operation(self, features: Features, result: Value | None) -> Sequence[Value]:
        if Role.PRONOUN in features and Role.OPERATOR in features:
            features.word(Role.PRONOUN)  # "The sum" is the result so far, or else the sum of the numbers.
            if result and features.constant(Role.OPERATOR):
                return [result]
        parts = (*features.phrases(Role.LEAD), *features.phrases(Role.TERM))
        operands = [value for part in parts for value in self._values(part, result)]
        if not features.marks.isdisjoint((Mark.THEN, Mark.PRIOR)):
            operands.insert(
                0 if Mark.THEN in features.marks else len(operands), result or self._only(features.span)
            )
        if Role.OPERATOR not in features:
            return operands
        operator = cast(Operator, features.constant(Role.OPERATOR))
        if not parts:  # "Their sum"
            operands = [*self._numbers]
        if Mark.DIFFERENCE in features.marks:  # of two unknown numbers: the larger less the smaller
            if operands != self._numbers:
                raise Refusal("order_unclear", features.span)
            operands = [self._by_size(rank, features.span) for rank in range(len(operands))][::-1]
        if (len(operands) < 2 and operator != "abs") or (len(operands) > 2 and operator in ("-", "/")):
            raise Refusal("reference_missing", features.span)
        self._made.append(formula := Formula(operator, tuple(operands)))
        if Mark.AVERAGE not in features.marks:
            return [formula]
        spans = tuple(part.span for part in parts)
        count = Number(Fraction(len(spans)), "listed", spans) if len(spans) == len(operands) else self._size
        if not count or count.value != len(operands):
            raise Refusal("reference_missing", features.span)
        return [Formula("/", (formula, count))]

    def _leaves(self, features: Features, result: Value | None) -> Sequence[Value]:
        if not {word.noun for word in features.words(Role.WORD)} <= self._sorts:
            raise Refusal("ambiguous_noun", features.span)
        if number := self._numeral(features, Role.NUMBER):
            kind = kind_of(self._lexicon, features, number.unit)
            self._kinds |= {kind} - {Kind()}
            return [replace(number, unit=kind.unit)]
        if features.word(Role.PRONOUN):
            return [result] if result else [] if Mark.NOW in features.marks else [self._only(features.span)]
        if Mark.REVERSED in features.marks and self._digits:
            self._made.append(_by_places(self._digits[::-1]))
            return self._made[-1:]
        lots = self._digits if Mark.PART in features.marks else self._numbers
        if size := self._numeral(features, Role.SIZE):
            if size.value != len(lots):
                raise Refusal("number_unused", size.spans[0])
            self._excuse(size)
        if rank := self._numeral(features, Role.RANK):
            return [self._ranked(features, lots, int(rank.value))]
        if Mark.PLURAL in features.marks:
            return lots
        return [self._only(features.span)] if Mark.DEFINITE in features.marks else []

    # Unknown numbers.

    def _only(self, span: Span) -> Lot:
        self._numbers = self._numbers or self._several(None, span, set())
        if len(self._numbers) != 1:
            raise Refusal("ambiguous_noun", span)
        return self._numbers[0]

    def _ranked(self, features: Features, lots: Sequence[Lot], rank: int) -> Value:
        """Ranks count from 1, or back from -1. The middle one is 0."""
        if Mark.REST in features.marks and self._told == len(lots) - 1:
            rank = -1
        elif Mark.REST in features.marks and len(lots) != 2:
            raise Refusal("ambiguous_noun", features.span)
        if abs(rank) > len(lots) or len(lots) < 2 or not (rank or len(lots) % 2):
            raise Refusal("reference_missing", features.span)
        at = (rank - 1 if rank > 0 else rank if rank else len(lots) // 2) % len(lots)
        if Mark.ORDERED in features.marks:
            return self._by_size(at, features.span)
        if lots is self._numbers:
            if self._order is Mark.SIZED:
                raise Refusal("order_unclear", features.span)  # The first need not be the smaller.
            self._order = self._order or Mark.PRIOR
        return lots[at]

    def _by_size(self, at: int, span: Span) -> Value:
        """Numbers that nothing has told apart yet may be taken in order of size."""
        if not self._order:
            self._order = Mark.SIZED
            self._state("number.order", *((a, Formula("min", (a, b))) for a, b in pairwise(self._numbers)))
        if self._order is not Mark.PRIOR:
            return self._numbers[at]
        if 0 < at < len(self._numbers) - 1:
            raise Refusal("order_unclear", span)
        return Formula("max" if at else "min", tuple(self._numbers))

    def _introduce(self, phrase: Phrase) -> None:
        """A second "a number" or "two numbers" means the same again."""
        with Features(phrase) as features:
            sorts = {word.noun for word in features.words(Role.WORD)}
            size, places = self._numeral(features, Role.SIZE), self._numeral(features, Role.INSIDE)
            step, offset = self._numeral(features, Role.FACTOR), self._numeral(features, Role.SHIFT)
        new = self._several(size, phrase.span, features.marks)
        if self._numbers:
            if Mark.START in features.marks:
                raise Refusal("ambiguous_noun", phrase.span)
            if (
                (places and places.value != len(self._digits))
                or len(new) != len(self._numbers)
                or not sorts <= self._sorts
            ):
                raise Refusal("ambiguous_noun", phrase.span)
            self._excuse(places)
            return
        self._numbers, self._size, self._sorts = new, size, sorts
        if places:
            self._digits = self._several(places, phrase.span, features.marks)
            self._state("number.digits", (self._only(phrase.span), _by_places(self._digits)))
            self._state("number.digits", *((d, Formula("mod", (d, _constant(10)))) for d in self._digits))
        if Mark.FRACTION in features.marks:
            self._digits = self._several(_constant(2), phrase.span, {Mark.INTEGER})
            self._state("number.fraction", (new[0], Formula("/", tuple(self._digits))))
        if Mark.ORDERED in features.marks:
            self._order, gap = Mark.ORDERED, step or _constant(1)
            self._state("number.consecutive", *((b, Formula("+", (a, gap))) for a, b in pairwise(new)))
        if step:
            for lot in new[:1] if self._order else new:
                times = Formula("*", (step, self._lot(Kind(), lot.span, {Mark.INTEGER})))
                self._state("number.multiple", (lot, Formula("+", (times, offset)) if offset else times))

    def _several(self, size: Number | None, span: Span, marks: set[Mark]) -> list[Lot]:
        count = size.value if size else 1
        if count not in range(1, MAX_NUMBERS + 1):
            raise Refusal("reference_missing", span)
        self._excuse(size)
        return [self._lot(Kind(), span, marks) for _ in range(int(count))]

    def _excuse(self, size: Number | None) -> None:
        self.sizes += [SetAside(span, "counts_the_parts") for span in (size.spans if size else ())]


def _introductions(phrase: Phrase) -> Iterator[Phrase]:
    """Numbers may be spoken of before they are brought in: "the first and third of three integers"."""
    for role, part in phrase.features:
        if isinstance(part, Phrase):
            yield from [part] if role is Role.WHAT else _introductions(part)


def _constant(value: int) -> Number:
    return Number(Fraction(value), "catalog", ())


def _by_places(digits: Sequence[Lot]) -> Value:
    *higher, last = digits
    return Formula("+", (Formula("*", (_constant(10), _by_places(higher))), last)) if higher else last
