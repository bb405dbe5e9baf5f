"""Reviewed, checksummed data: the readers' rows, the units and the wording of refusals."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from quod.solver.catalog import files
from quod.solver.catalog.schema import CatalogFile
from quod.solver.records import record


@record
class Measurement:
    """A unit with an exact size."""

    name: str
    dimension: str
    size: Fraction
    coin: bool


class Catalog:
    """The files, and what both readers share of them. Each reader indexes its own rows."""

    def __init__(self, shipped: Mapping[str, str], overlay: Mapping[str, str]) -> None:
        """Each maps a file's name to its text."""
        self.shipped, self.overlay = shipped, dict(sorted(overlay.items()))
        layers = [layer for layer in (self.shipped, self.overlay) if layer]
        self.parts = parts = [part for layer in layers for part in files.parse_shared(layer)]
        checksums = [files.checksums(layer) for layer in layers]
        self.digest = hashlib.sha256(json.dumps(checksums, sort_keys=True).encode()).hexdigest()
        self.blockers = {code: row for part in parts for code, row in part.blockers.items()}
        self.assumptions = {code: text for part in parts for code, text in part.assumptions.items()}
        self.reasons = {code: text for part in parts for code, text in part.reasons.items()}
        self._index_units(parts)

    def _index_units(self, parts: Sequence[CatalogFile]) -> None:
        self.units: dict[str, Measurement] = {}
        for part in parts:
            for row in part.unit:
                unit = Measurement(row.name, row.dimension, Fraction(row.size), row.coin)
                self.units |= dict.fromkeys([row.name, *row.aliases], unit)
        self.sizes = {unit.name: (unit.dimension, unit.size) for unit in self.units.values()}


@cache
def load(overlay: Path | None = None) -> Catalog:
    """The shipped catalog, with the rows of a reviewed overlay after it."""
    return Catalog(files.read(files.DATA), files.read(overlay) if overlay else {})
