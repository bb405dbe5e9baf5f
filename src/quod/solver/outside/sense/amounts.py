"""A number's unit against the words next to it."""

from collections.abc import Iterator
from itertools import takewhile

from quod.solver.notation import unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.sense.scene import Scene, Stated
from quod.solver.outside.sense.words import EACH
from quod.solver.typed import Given


def misfits(scene: Scene, stated: Stated) -> Iterator[Fault]:
    for given in filter(None, map(scene.numerals.get, stated.leaves)):
        if cause := _misfit(scene, given):
            span = given.spans[0]
            message = f"“{scene.wording[span]}” is used as [{unit_text(given.unit)}], but {cause}."
            yield Fault("UNIT_MISREAD", message, stated.line.number, span)


def _misfit(scene: Scene, given: Given) -> str | None:
    span = given.spans[0]
    above = {base for base, exponent in given.unit if exponent > 0}
    below = {base for base, exponent in given.unit if exponent < 0}
    counted = scene.counted(span)
    if not above or above.intersection(counted):
        return None
    if upside_down := below.intersection(counted):
        return f"it counts [{min(upside_down)}]"
    if counted and (dimension := scene.dimension(counted[0])) and counted[0] != "quarter":
        rivals = {base for base in above if scene.dimension(base) == dimension}
        if rivals and not scene.wording.catalog.units[counted[0]].coin and counted[0] != "degree":
            return f"the text has [{counted[0]}]"
    is_of_each = [token.text for token in scene.after(span)[:1]] == ["of"]
    near = takewhile(lambda token: token.value is None, scene.clause_after(span))
    each = [scene.wording.noun_phrase(token.span[1]) for token in near if token.text in EACH - {"a", "an"}]
    base = scene.wording.noun(each[0][0].text) if each and each[0] else None
    return f"the text gives it for each [{base}]" if below and base in above and not is_of_each else None
