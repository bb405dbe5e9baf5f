"""Word forms: the lemmas that a word may have as a noun, a verb, an adjective or an adverb."""

import gzip
from bisect import bisect_left
from collections.abc import Container
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path


@cache
def _table() -> list[str]:
    # Importing lemminflect would load numpy and a guessing model; only its word table is wanted.
    package = find_spec("lemminflect")
    assert package and package.origin
    table = Path(package.origin).with_name("resources") / "lemma_lu.csv.gz"
    return sorted(gzip.decompress(table.read_bytes()).decode().splitlines())


@lru_cache(maxsize=65536)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """Part of speech -> lemmas. Empty for a word that the table lacks."""
    table, prefix = _table(), word + ","
    found = {}
    index = bisect_left(table, prefix)
    while index < len(table) and table[index].startswith(prefix):
        _, part_of_speech, spellings = table[index].split(",")
        found[part_of_speech] = tuple(spellings.split("/"))
        index += 1
    return found


def singular(word: str) -> str:
    """By spelling alone, for a noun that the table lacks."""
    if word.endswith(("ches", "shes", "xes", "sses", "oes")):
        return word[:-2]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3:
        return word[:-1]
    return word


def plural(noun: str, forms: list[str], units: Container[str]) -> str:
    """The plural among the problem's word `forms`, else a unit's. Any other noun may have none."""
    if noun in units:
        forms = [
            noun.replace("foot", "feet"),
            noun[:-1] + "ies",
            *([noun + "es"] if noun.endswith("ch") else []),
        ]
        forms.append(noun + "s")
    elif spelled := [form for form in forms if form != noun and singular(form) == noun]:
        return spelled[0]  # The word table knows some nouns, such as "tins", only as verbs.
    return next((form for form in forms if form != noun and noun in lemmas(form).get("noun", ())), noun)
