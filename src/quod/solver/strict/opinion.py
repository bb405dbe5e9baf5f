"""What the strict reader gives the pipeline. It holds equations, and no answer."""

from collections.abc import Mapping
from fractions import Fraction

from quod.solver.records import record
from quod.solver.strict.meanings import ProblemFrame
from quod.solver.typed import Span, TypedInput

ReadAs = tuple[tuple[Span, str], ...]  # a sentence, and its meaning in plain words


@record
class Neighbour:
    construction: str
    anchor: str
    score: Fraction  # 0 is the same point


@record
class Proposal:
    span: Span
    entry: str
    neighbours: tuple[Neighbour, ...]


@record
class Assessment:
    """One relation under one construction's contract. With no blocker, it is licensed."""

    construction: str
    family: str
    roles: Mapping[str, tuple[Span, ...]]
    closed: tuple[str, ...]  # the obligations that were met
    blockers: tuple[tuple[str, Span], ...] = ()


@record
class Reading:
    frame: ProblemFrame
    assessments: tuple[Assessment, ...]
    typed: TypedInput | None  # none if a contract stopped it
    assumptions: tuple[tuple[str, Span], ...]
    read_as: ReadAs


@record
class Stop:
    code: str
    span: Span
    objects: bool  # it read everything, and finds a fact missing or a hazard; otherwise it is silent


@record
class Opinion:
    """With no stop there is a reading for each rival parse, and each has its typed input."""

    proposals: tuple[Proposal, ...]
    readings: tuple[Reading, ...]
    stop: Stop | None
    read_as: ReadAs  # of the sentences that were read, even if it stopped
