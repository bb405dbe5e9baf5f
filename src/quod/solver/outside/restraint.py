"""What a person may put in a reading and a model may not, since nobody has vouched for it."""

from collections.abc import Iterator

from quod.solver.outside.faults import Fault
from quod.solver.outside.sense import Scene
from quod.solver.outside.sense.omissions import bookkeeping
from quod.solver.outside.syntax import Line, Number
from quod.solver.outside.wording import Wording
from quod.solver.verify.numerals import number

_LARGEST_COUNT = 12  # of a bare count that everyone knows: two eyes, four sides


def check_line(wording: Wording, line: Line) -> None:
    if line.kind == "despite":
        raise Fault("SYNTAX", "only a person may overrule a check.")
    if line.kind == "assume" and not (isinstance(line.sides[0], str) and isinstance(line.sides[1], Number)):
        raise Fault("NOT_A_CONSTANT", "an assumption gives one name one number.")


def overreach(scene: Scene) -> Iterator[Fault]:
    givens = {given.name: given for given in scene.typed.givens}
    real = [span for span in scene.left_out if not bookkeeping(scene, span)]
    dropped = {number(scene.wording[span]) for span in real}
    for stated in (stated for stated in scene.stated if stated.line.kind == "assume"):
        given = givens[str(stated.equation.right)]
        dimensions = {scene.dimension(base) for base, _ in given.unit}
        is_rate = any(exponent < 0 for _, exponent in given.unit)
        is_coin = any(base in ("coin", "bill") for base, _ in given.unit)
        if "money" in dimensions and not is_coin:
            cause = "a sum of money"
        elif given.value in dropped:
            cause = "a number that the reading ignores"
        elif is_rate or dimensions in ({"time"}, {"temperature"}):
            continue
        elif dimensions - {None} or (given.unit and given.unit == scene.derivation.unit):
            cause = "an amount of the story"
        elif given.value > _LARGEST_COUNT and given.unit:
            cause = "a count of the story"
        else:
            continue
        yield Fault("NOT_A_CONSTANT", f"it assumes {cause}.", stated.line.number)
    used = {given.spans[0] for given in scene.numerals.values()}
    values = {given.value for given in scene.numerals.values()}
    only_copies = not used or (len(used) == 1 and scene.derivation.answer in values)
    if only_copies or len(used) < len(real) / 2:
        what = (
            "is only a copied or assumed number" if only_copies else "leaves out most of the story's numbers"
        )
        yield Fault("NOTHING_DERIVED", f"`{scene.typed.target}` {what}.", scene.find.number, scene.asked)
