"""The strict reader's part of the catalog, ready to parse with."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import lru_cache

import tomli

from quod.errors import InputError
from quod.solver.catalog import Catalog
from quod.solver.catalog.files import STRICT
from quod.solver.catalog.rows import Misfit
from quod.solver.strict.grammar.chart import Chart
from quod.solver.strict.grammar.index import Index
from quod.solver.strict.grammar.lexicon import Lexicon, Word
from quod.solver.strict.grammar.proposal import Space
from quod.solver.strict.grammar.rows import AcceptedRows, StrictFile, Use
from quod.solver.strict.grammar.signatures import Rule, compiled
from quod.solver.strict.meanings import Sense, Verb
from quod.solver.strict.opinion import Neighbour, Proposal
from quod.solver.text import Kind

SENTENCE, PUZZLE = "Sentence", "Puzzle"  # one of these categories must span each sentence
_KINDS = {kind: f"_{kind.name.lower()}" for kind in Kind}


class Grammar:
    def __init__(self, catalog: Catalog) -> None:
        files = [_parsed(text, name) for name, text in catalog.shipped.items() if name.startswith(STRICT)]
        accepted = [_accepted(tomli.loads(text)) for text in catalog.overlay.values()]
        self.lexicon = Lexicon(files, accepted, catalog.units)
        self.constructions = {row.id: row for file in files for row in file.construction}
        self.objections = frozenset(code for file in files for code in file.objections)
        self.retelling = {key: words for file in files for key, words in file.retelling.items()}
        plain = {sense: verb for file in files for sense, verb in file.stock_verbs.items()}
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        tables = [("", file.signatures) for file in files]
        for construction, table in tables + [(row.id, row.signatures) for row in self.constructions.values()]:
            for category, rows in table.items():
                self.rules[category] += [compiled(category, row, construction) for row in rows]
        self._index = Index(self.rules)
        self._space = Space(self.lexicon.points, self.constructions.values())
        # For the lots that no clause tells: what a purchase pays, or what a whole is.
        self.plain = {sense: self.verb(verb, Use.MONEY, Use.OBJECT) for sense, verb in plain.items()}
        self.near = lru_cache(maxsize=2048)(self._near)
        self._always = frozenset(row.id for row in self.constructions.values() if not row.anchors)

    def _near(self, entry: str) -> tuple[Neighbour, ...]:
        """The constructions that a lexicon entry proposes. A form of numeral is the entry `_percent`."""
        return self._space.neighbours(self.lexicon.points.get(entry, ()))

    def proposals(self, word: Word) -> list[Proposal]:
        token, points = word.token, self.lexicon.points
        return [
            Proposal(token.span, entry, near)
            for entry in dict.fromkeys((token.text, word.noun, word.verb, _KINDS[token.kind]))
            if entry in points and (near := self.near(entry))
        ]

    def proposed(self, proposals: Sequence[Proposal]) -> set[str]:
        return {near.construction for proposal in proposals for near in proposal.neighbours} | self._always

    def verb(self, entry: str, *uses: Use) -> Verb:
        """Whose amounts a verb changes is said by the nearest construction that it proposes."""
        for use in uses:
            if known := self.lexicon.verbs.get((use, entry)):
                name, row = known
                near = (neighbour.construction for neighbour in self._space.neighbours([row.point]))
                change = next(
                    (construction for construction in near if self.constructions[construction].changes), ""
                )
                return Verb(name, row.sense, change, entry)
        return Verb(entry, Sense.MEASURE if entry in self.lexicon.attributes else Sense.UNKNOWN)

    def chart(self, words: Sequence[Word], proposed: Container[str]) -> Chart:
        return Chart(words, self._index, proposed)


def _parsed(text: str, name: str) -> StrictFile:
    try:
        return StrictFile.of(tomli.loads(text))
    except (tomli.TOMLDecodeError, Misfit) as error:
        raise InputError(f"catalog file {name}: {error}") from error


def _accepted(tables: dict[str, object]) -> AcceptedRows:
    return AcceptedRows.of({name: rows for name, rows in tables.items() if hasattr(AcceptedRows, name)})


load = lru_cache(maxsize=8)(Grammar)
