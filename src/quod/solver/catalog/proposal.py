"""Which constructions a word suggests. A proposal is evidence only: it makes nothing runnable.

A lexicon entry is a point x with small integer coordinates, embedded as the conformal null vector
(x, 1, |x|²/2). The exact inner product of two such vectors is minus half their squared distance.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import get_args

from quod.solver.catalog import Catalog
from quod.solver.catalog.schema import Axis, Point

NullVector = tuple[tuple[int, ...], Fraction]  # the origin's weight is always 1

# Entries are neighbours when they differ by one step on at most two axes.
_REACH = Fraction(-1)


@dataclass(frozen=True, slots=True)
class Neighbour:
    construction: str
    anchor: str
    score: Fraction  # 0 is the same point


def embed(point: Point) -> NullVector:
    coordinates = tuple(point.get(axis, 0) for axis in get_args(Axis))
    return coordinates, Fraction(sum(x * x for x in coordinates), 2)


def inner(one: NullVector, other: NullVector) -> Fraction:
    return sum(x * y for x, y in zip(one[0], other[0], strict=True)) - one[1] - other[1]


def _points(catalog: Catalog, entry: str) -> Iterator[Point]:
    if entry in catalog.verbs:
        yield catalog.verbs[entry].frame.point
    if entry in catalog.units:
        yield catalog.points["unit"]
    if entry.startswith("_"):  # a form of numeral: _fraction, _percent, _multiple, _clock
        yield from filter(None, [catalog.points.get(f"number.{entry[1:]}")])
    for word_class, meaning in catalog.tags.get(entry, {}).items():
        if point := catalog.points.get(f"{word_class}.{meaning}") or catalog.points.get(word_class):
            yield point


@lru_cache(maxsize=8)
def _anchors(catalog: Catalog) -> dict[NullVector, list[tuple[str, str]]]:
    anchors: dict[NullVector, list[tuple[str, str]]] = {}
    for construction in catalog.constructions.values():
        for anchor in construction.anchors:
            for point in _points(catalog, anchor):
                anchors.setdefault(embed(point), []).append((construction.id, anchor))
    return anchors


@lru_cache(maxsize=8192)
def neighbours(catalog: Catalog, entry: str) -> tuple[Neighbour, ...]:
    """A full scan: the nearest first, ties by construction id."""
    found = [
        Neighbour(construction, anchor, score)
        for vector in map(embed, _points(catalog, entry))
        for other, anchored in _anchors(catalog).items()
        if (score := inner(vector, other)) >= _REACH
        for construction, anchor in anchored
    ]
    nearest: dict[str, Neighbour] = {}
    for neighbour in sorted(found, key=lambda n: (-n.score, n.construction, n.anchor)):
        nearest.setdefault(neighbour.construction, neighbour)
    return tuple(nearest.values())
