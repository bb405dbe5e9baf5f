"""The lists of words that the rules consult. They stand in the catalog, so that the rules hold none."""

from collections.abc import Container, Iterator, Set
from typing import TYPE_CHECKING

import tomli

from quod.solver.catalog import files


class WordList(frozenset[str]):
    """A set that iterates as it was written, and so alike in every process."""

    def __init__(self, words: list[str]) -> None:
        self._written = words

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    @property
    def first(self) -> str:
        """The word that stands for them all."""
        return self._written[0]

    def meets(self, words: Container[str]) -> bool:
        return any(map(words.__contains__, self._written))

    def are_all(self, words: Set[str]) -> bool:
        """There are some words, and they are all of this list."""
        return bool(words) and words <= self


class _Lists:
    def __init__(self, lists: dict[str, list[str]]) -> None:
        vars(self).update({name: WordList(words) for name, words in lists.items()})

    if TYPE_CHECKING:  # at run time it would slow each look-up

        def __getattr__(self, name: str) -> WordList: ...


_FILE = tomli.loads((files.DATA / files.LISTS).read_text("utf-8"))
WORDS = _Lists(_FILE["lists"])
TABLES: dict[str, dict[str, WordList]] = {
    name: {key: WordList(words) for key, words in rows.items()} for name, rows in _FILE["tables"].items()
}
