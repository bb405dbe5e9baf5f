"""Which constructions a word suggests. Only their signatures are tried, and only their contracts may license.

An entry is a point x with small integer coordinates, embedded as the conformal null vector (x, 1, |x|²/2).
The exact inner product of two such vectors is minus half their squared distance.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import mul

from quod.solver.strict.grammar.rows import Axis, Construction, Point
from quod.solver.strict.opinion import Neighbour

_NullVector = tuple[tuple[int, ...], int]  # x and |x|², since the weight of the origin is always 1

REACH = Fraction(-1)  # one step on each of two axes
_AXES = tuple(Axis)


def embed(point: Point) -> _NullVector:
    coordinates = tuple(point.get(axis, 0) for axis in _AXES)
    return coordinates, sum(x * x for x in coordinates)


def inner(one: _NullVector, other: _NullVector) -> Fraction:
    return Fraction(2 * sum(map(mul, one[0], other[0])) - one[1] - other[1], 2)


class Space:
    def __init__(self, points: Mapping[str, Sequence[Point]], constructions: Iterable[Construction]) -> None:
        self._anchors = [
            (row.id, anchor, embed(points[anchor][0])) for row in constructions for anchor in row.anchors
        ]
        self._scanned: dict[_NullVector, list[Neighbour]] = {}

    def neighbours(self, points: Iterable[Point]) -> tuple[Neighbour, ...]:
        """A full scan: the nearest first, and ties by construction id."""
        found = [neighbour for point in points for neighbour in self._scan(embed(point))]
        nearest: dict[str, Neighbour] = {}
        for neighbour in sorted(found, key=lambda near: (-near.score, near.construction, near.anchor)):
            nearest.setdefault(neighbour.construction, neighbour)
        return tuple(nearest.values())

    def _scan(self, vector: _NullVector) -> list[Neighbour]:
        if vector not in self._scanned:
            scored = [Neighbour(row, anchor, inner(vector, other)) for row, anchor, other in self._anchors]
            self._scanned[vector] = [neighbour for neighbour in scored if neighbour.score >= REACH]
        return self._scanned[vector]
