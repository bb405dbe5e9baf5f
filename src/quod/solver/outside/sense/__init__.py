"""Whether a reading that adds up also fits the words. Each check looks for one kind of misreading."""

from collections.abc import Iterator

from quod.solver.outside.faults import Fault
from quod.solver.outside.sense import amounts, comparisons, omissions, question, sums
from quod.solver.outside.sense.scene import Scene, Stated

__all__ = ["Scene", "Stated", "misfits"]


def misfits(scene: Scene) -> Iterator[Fault]:
    yield from question.misfits(scene)
    yield from omissions.misfits(scene)
    for stated in scene.stated:
        if stated.quote:
            yield from amounts.misfits(scene, stated)
            yield from comparisons.misfits(scene, stated)
            yield from sums.misfits(scene, stated)
