"""A solved reading beside its problem, with what several checks ask of the two."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from quod.solver.outside.sense.words import BREAKS, EACH, EMPTY, LESS, MORE
from quod.solver.outside.syntax import Line
from quod.solver.outside.wording import Wording, overlaps
from quod.solver.records import record
from quod.solver.steps import Derivation
from quod.solver.text import Inflection, Kind, Part, Token, forms, sentences, singular
from quod.solver.typed import Equation, Expression, Given, Span, TypedInput, Unit, names_in


@record
class Stated:
    line: Line
    equation: Equation
    quote: Span | None  # an assumption has none

    @property
    def leaves(self) -> list[str]:
        return list(dict.fromkeys((*names_in(self.equation.left), *names_in(self.equation.right))))

    @property
    def terms(self) -> list[tuple[int, Expression]]:
        """What is added up when everything is moved to the left, each with its sign."""
        return [*terms(self.equation.left), *terms(self.equation.right, -1)]


def terms(expression: Expression, sign: int = 1) -> Iterator[tuple[int, Expression]]:
    if isinstance(expression, str) or expression.operator not in ("+", "-"):
        yield sign, expression
        return
    for at, operand in enumerate(expression.operands):
        yield from terms(operand, -sign if at and expression.operator == "-" else sign)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return next((form.lemma for form in forms(word)), singular(word))


def content(tokens: Iterable[Token]) -> set[str]:
    words = (token.text for token in tokens if token.kind in (Kind.WORD, Kind.ORDINAL))
    return {stem(word) for word in words if word not in EMPTY} - EMPTY


def name_words(name: str) -> set[str]:
    return {stem(word) for word in name.split("_") if word}


@dataclass(frozen=True)
class Scene:
    wording: Wording
    typed: TypedInput
    derivation: Derivation
    stated: list[Stated]
    find: Line
    asked: Span  # the quote of `find`
    left_out: list[Span]  # each number that no equation uses

    @cached_property
    def numerals(self) -> dict[str, Given]:
        return {given.name: given for given in self.typed.givens if given.source == "numeral"}

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unknown.name: unknown.unit for unknown in self.typed.unknowns}

    @cached_property
    def in_use(self) -> set[str]:
        return {base for given in self.typed.givens for base, _ in given.unit}

    @cached_property
    def question(self) -> list[Token]:
        """From the word that asks to the end of its sentence, or to a condition that follows."""
        wording = self.wording
        sentence = wording.sentence_of(self.asked)
        openings = [
            span for span in wording.phrases("question", sentence) if wording[span].lower() != "which"
        ]
        quoted = [span for span in openings if overlaps(span, self.asked)]
        tokens = self.within(((quoted or openings[-1:] or [sentence])[0][0], sentence[1]))
        conditions = (
            at for at, token in enumerate(tokens) if at and token.text in ("if", "given", "assuming")
        )
        return tokens[: next(conditions, None)]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for sentence in sentences(self.wording.text) for token in sentence.tokens]

    def within(self, span: Span) -> list[Token]:
        start = bisect_right(self.tokens, span[0], key=lambda token: token.span[1])
        return self.tokens[start : bisect_left(self.tokens, span[1], key=lambda token: token.span[0])]

    @cached_property
    def asks_for_a_gap(self) -> bool:
        """As in "how many more" or "what is the difference"."""
        words = [token.text for token in self.question]
        return "difference" in words or (words[0] == "how" and not (MORE | LESS).isdisjoint(words[1:4]))

    def before(self, span: Span) -> list[Token]:
        """The tokens of its sentence that come before a span."""
        return [t for t in self.sentence(span) if t.span[1] <= span[0]]

    def after(self, span: Span) -> list[Token]:
        return [t for t in self.sentence(span) if t.span[0] >= span[1]]

    def clause_before(self, span: Span) -> list[Token]:
        return up_to_a_break(self.before(span)[::-1])[::-1]

    def clause_after(self, span: Span) -> list[Token]:
        return up_to_a_break(self.after(span))

    @cached_property
    def counted(self) -> Callable[[Span], list[str]]:
        """The nouns that a numeral may count: its own sign or letters, or else the words next to it."""
        return cache(self._counted)

    @cached_property
    def sentence(self) -> Callable[[Span], list[Token]]:
        return cache(lambda span: self.within(self.wording.sentence_of(span)))

    def _counted(self, span: Span) -> list[str]:
        wording = self.wording
        attached = [token.unit for token in self.within(span) if token.unit]
        following = self.clause_after(span)
        skipped = next((t for t in following if t.text not in ("more", "fewer", "less", "other")), None)
        words = wording.noun_phrase(skipped.span[0]) if skipped else []
        written = attached or [token.text for token in words]
        nouns = [wording.noun(word) for word in written]
        return nouns[: next((at + 1 for at, noun in enumerate(nouns) if noun != written[at]), None)]

    def clause(self, span: Span) -> Span:
        tokens = [*self.clause_before(span), *self.within(span), *self.clause_after(span)]
        return (tokens[0].span[0], tokens[-1].span[1]) if tokens else span

    def is_scale(self, span: Span) -> bool:
        """Half, twice, 20% or "3 times as many"; but not half a cup, or 3 times a day."""
        after, kinds = [token.text for token in self.after(span)[:2]], {t.kind for t in self.within(span)}
        if after[:1] == ["times"]:
            return not {*after[1:]} <= EACH | BREAKS | {"in", "on", "without"}
        return bool(kinds & {Kind.FRACTION, Kind.PERCENT, Kind.MULTIPLE}) and not EACH.intersection(after[:1])

    def is_name(self, token: Token) -> bool:
        """By its capital, which says nothing of a listed word that opens a sentence."""
        if token.kind is not Kind.WORD or token.text in EMPTY or self.wording[token.span].islower():
            return False
        if not forms(token.text) or self.before(token.span):
            return True
        following = self.after(token.span)[:1]
        is_bare = all(form.inflection is Inflection.BASE for form in forms(token.text))
        return is_bare and any(self.is_verb(word) or word.text == "'s" for word in following)

    def is_verb(self, token: Token) -> bool:
        return any(
            form.part is Part.VERB and form.inflection is not Inflection.BASE for form in forms(token.text)
        )

    def is_modifier(self, word: str) -> bool:
        return word in ("first", "second", "third", "last", "next", "other") or any(
            form.part is Part.ADJECTIVE for form in forms(word)
        )

    def dimension(self, noun: str) -> str | None:
        unit = self.wording.catalog.units.get(noun)
        return None if unit is None else "time" if unit.dimension == "calendar" else unit.dimension

    @cached_property
    def idle(self) -> list[Stated]:
        needed = {index for step in self.derivation.steps for index in step.equations}
        return [stated for index, stated in enumerate(self.stated) if index not in needed]

    @cached_property
    def confirming(self) -> list[Span]:
        """The numerals of the idle lines, if those lines only say what the others imply."""
        uses = Counter(leaf for stated in self.idle for leaf in stated.leaves)
        needed = {name for step in self.derivation.steps for name, _ in step.found}
        own = [name for name in uses if name in self.units and name not in needed]
        spans = [self.numerals[leaf].spans[0] for leaf in uses if leaf in self.numerals]
        is_surplus = len(self.idle) > len(own) and all(uses[name] > 1 for name in own)
        return spans if is_surplus and needed & uses.keys() and len(set(spans)) == len(spans) else []

    def solved_by(self, stated: Stated) -> str | None:
        """The name that this line alone determines."""
        index = self.stated.index(stated)
        return next((step.found[0][0] for step in self.derivation.steps if step.equations == (index,)), None)


def up_to_a_break(tokens: list[Token]) -> list[Token]:
    return tokens[: next((at for at, token in enumerate(tokens) if token.text in BREAKS), None)]
