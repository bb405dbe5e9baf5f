"""The lists of words that the rules consult. They stand in the catalog, so that the rules hold none."""

from collections.abc import Iterator

import tomli

from quod.solver.catalog import files


class WordList(frozenset[str]):
    """A set that iterates as it was written, and so alike in every process."""

    def __init__(self, words: list[str]) -> None:
        self._written = words

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)


class _Lists:
    def __init__(self, lists: dict[str, list[str]]) -> None:
        vars(self).update({name: WordList(words) for name, words in lists.items()})

    def __getattr__(self, name: str) -> WordList:
        raise AttributeError(f"{files.LISTS} has no list named {name}")


_FILE = tomli.loads((files.DATA / files.LISTS).read_text("utf-8"))
WORDS = _Lists(_FILE["lists"])
TABLES: dict[str, dict[str, WordList]] = {
    name: {key: WordList(words) for key, words in rows.items()} for name, rows in _FILE["tables"].items()
}
