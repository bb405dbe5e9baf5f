"""What can be known of a problem without reading it: its numbers, its units and its choices."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from quod.marking.symbols import unit_named
from quod.solver.catalog import Catalog
from quod.solver.text.tokens import Kind, Token, tokenize

_SCALE_WORDS = frozenset({"map", "scale", "model", "represents", "represent", "blueprint", "drawing"})
_CHOICE = re.compile(r"(?<!\S)\(?([A-Ea-e])[).:]\s*(?=\S)")


@dataclass(frozen=True)
class Numbers:
    text: str
    catalog: Catalog

    @cached_property
    def tokens(self) -> list[Token]:
        """Those of the choices are left out."""
        return tokenize(self.text[: self._marks[0].start()] if self._marks else self.text)

    @cached_property
    def values(self) -> frozenset[Fraction]:
        return frozenset(
            token.value for token in self.tokens if token.value is not None and token.kind is not Kind.ORDINAL
        )

    @cached_property
    def fractions(self) -> frozenset[Fraction]:
        return frozenset(token.value for token in self.tokens if token.value and token.kind is Kind.FRACTION)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.text for token in self.tokens if token.kind is Kind.WORD)

    @cached_property
    def units(self) -> frozenset[str]:
        return self._units(self.tokens)

    @cached_property
    def asked_units(self) -> frozenset[str]:
        """Those that stand in the last sentence with no number before them: "how many minutes"."""
        ends = [at for at, token in enumerate(self.tokens[:-1]) if token.text in (".", "?", "!")]
        last = self.tokens[ends[-1] + 1 if ends else 0 :]
        return self._units(
            [now for before, now in pairwise(last) if before.value is None and now.value is None]
        )

    @cached_property
    def has_percentage(self) -> bool:
        return any(token.kind is Kind.PERCENT or token.text.startswith("percent") for token in self.tokens)

    def units_of(self, value: Fraction) -> set[str | None]:
        """The unit of measure at each place where the number stands."""
        pairs = pairwise(self.tokens)
        return {
            min(self._units([now]) or self._units([then]), default=None)
            for now, then in pairs
            if now.value == value
        }

    @property
    def has_scale(self) -> bool:
        return not _SCALE_WORDS.isdisjoint(self.words)

    @cached_property
    def _marks(self) -> list[re.Match[str]]:
        marks = list(_CHOICE.finditer(self.text))
        firsts = [at for at, mark in enumerate(marks) if mark[1] in "Aa"]
        marks = marks[firsts[-1] :] if firsts else []
        is_listed = len(marks) > 1 and "abcde".startswith("".join(mark[1].lower() for mark in marks))
        return marks if is_listed and not self.text.rstrip().endswith("?") else []

    @cached_property
    def choices(self) -> dict[str, str]:
        """The text of each lettered choice."""
        if not (marks := self._marks):
            return {}
        ends = [*(mark.start() for mark in marks[1:]), len(self.text)]
        texts = (self.text[mark.end() : end] for mark, end in zip(marks, ends, strict=True))
        return {
            letter: text.split("\n")[0].strip(" ,;") for letter, text in zip("abcde", texts, strict=False)
        }

    def _units(self, tokens: list[Token]) -> frozenset[str]:
        named = (unit_named(token.text, self.catalog) for token in tokens)
        return frozenset(filter(None, named))
