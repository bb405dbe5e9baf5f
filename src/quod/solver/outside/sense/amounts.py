"""A number's unit against the words next to it."""

from collections.abc import Iterator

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
    clause = [*scene.clause_before(span), *scene.clause_after(span)]
    phrases = (
        scene.wording.noun_phrase(token.span[1]) for token in clause if token.text in EACH - {"a", "an"}
    )
    each = {scene.wording.noun(word.text) for phrase in phrases for word in phrase[:1]}
    if below and above & each and not below & each:
        return f"the text gives it for each [{min(above & each)}]"
    return None
