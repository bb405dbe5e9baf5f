"""Reviewed, checksummed data: the lexicon, the constructions and the wording of refusals."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from quod.errors import InputError
from quod.solver.catalog import files
from quod.solver.catalog.schema import CatalogFile, Point, VerbFrame


@dataclass(frozen=True, slots=True)
class Verb:
    name: str  # the first of its paraphrases
    frame: VerbFrame


@dataclass(frozen=True, slots=True)
class Measurement:
    """A unit with an exact size."""

    name: str
    dimension: str
    size: Fraction
    coin: bool


class Catalog:
    """The files' rows, indexed for look-up."""

    def __init__(self, shipped: Mapping[str, str], overlay: Mapping[str, str]) -> None:
        """Each maps a file's name to its text."""
        self.shipped, self.overlay = shipped, dict(sorted(overlay.items()))
        layers = [layer for layer in (self.shipped, self.overlay) if layer]
        parts = [part for layer in layers for part in files.parse_shared(layer)]
        checksums = [files.checksums(layer) for layer in layers]
        self.digest = hashlib.sha256(json.dumps(checksums, sort_keys=True).encode()).hexdigest()
        self.constructions = {row.id: row for part in parts for row in part.construction}
        self.blockers = {code: row for part in parts for code, row in part.blockers.items()}
        self.assumptions = {code: text for part in parts for code, text in part.assumptions.items()}
        self.reasons = {code: text for part in parts for code, text in part.reasons.items()}
        self.points: dict[str, Point] = {key: point for part in parts for key, point in part.points.items()}
        self._index_words(parts)
        self._index_verbs(parts)
        self._index_units(parts)
        self._index_nouns(parts)

    def _index_words(self, parts: Sequence[CatalogFile]) -> None:
        self.tags: dict[str, dict[str, str]] = {}
        for part in parts:
            for word_class, meanings in part.words.items():
                for meaning, forms in meanings.items():
                    for form in forms:
                        self.tags.setdefault(form, {}).setdefault(word_class, meaning)

    def _index_verbs(self, parts: Sequence[CatalogFile]) -> None:
        self.frames = {frame.id: frame for part in parts for frame in part.frame}
        self.verbs: dict[str, Verb] = {}
        for part in parts:
            for frame in part.frame:
                for meaning in frame.verbs:
                    paraphrases = meaning.split("|")
                    self.verbs |= dict.fromkeys(paraphrases, Verb(paraphrases[0], frame))
        for part in parts:
            for known, verbs in part.acts_like.items():
                self.verbs |= {verb: Verb(verb, self._known_verb(known).frame) for verb in verbs}
        for part in parts:
            for known, verbs in part.paraphrases.items():
                self.verbs |= dict.fromkeys(verbs, self._known_verb(known))

    def _known_verb(self, verb: str) -> Verb:
        if verb not in self.verbs:
            raise InputError(f"a catalog row refers to the verb {verb!r}, which no frame lists")
        return self.verbs[verb]

    def _index_units(self, parts: Sequence[CatalogFile]) -> None:
        self.units: dict[str, Measurement] = {}
        for part in parts:
            for row in part.unit:
                unit = Measurement(row.name, row.dimension, Fraction(row.size), row.coin)
                self.units |= dict.fromkeys([row.name, *row.aliases], unit)
        self.sizes = {unit.name: (unit.dimension, unit.size) for unit in self.units.values()}

    def _index_nouns(self, parts: Sequence[CatalogFile]) -> None:
        self.synonyms = {word: row[0] for part in parts for row in part.synonyms for word in row}
        self.covers = [frozenset(row) for part in parts for row in part.covers]
        self.divisible = {word for part in parts for word in part.divisible}
        self.mass = {word for part in parts for word in part.mass}
        self.names = {name for part in parts for name in (*part.male, *part.female, *part.either)}
        self.genders = {word: "he" for part in parts for word in (*part.male, *part.male_nouns)}
        self.genders |= {word: "she" for part in parts for word in (*part.female, *part.female_nouns)}
        self._parents: dict[str, set[str]] = {}
        self.hypernyms: set[str] = set()
        for part in parts:
            for kind, members in part.kinds.items():
                self.hypernyms.add(kind)
                for member in members:
                    self._parents.setdefault(member, set()).add(kind)
        self._rivals: dict[str, set[str]] = {}
        for row in (*self.covers, *(row for part in parts for row in part.contrasts)):
            for word in row:
                self._rivals.setdefault(word, set()).update(other for other in row if other != word)

    def ancestors(self, noun: str) -> frozenset[str]:
        """Every kind above a noun."""
        found: set[str] = set()
        waiting = [noun]
        while waiting:
            fresh = self._parents.get(waiting.pop(), set()) - found
            found |= fresh
            waiting.extend(fresh)
        return frozenset(found)

    def is_kind(self, noun: str) -> bool:
        return noun in self._parents or noun in self.hypernyms

    def has_rivals(self, word: str) -> bool:
        return word in self._rivals

    def exclusive(self, one: str, other: str) -> bool:
        """Whether nothing can be both: red and blue, boy and girl."""
        return other in self._rivals.get(one, ())


@cache
def load(overlay: Path | None = None) -> Catalog:
    """The shipped catalog, with the rows of a reviewed overlay after it."""
    return Catalog(files.read(files.DATA), files.read(overlay) if overlay else {})
