"""What is found, against what is asked."""

from collections.abc import Iterator
from itertools import pairwise

from quod.solver.notation import unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.sense.scene import Scene, Stated, content, name_words
from quod.solver.outside.sense.words import EACH, LESS, MORE, PAYING, TOTAL
from quod.solver.outside.syntax import Call, parts

_DIMENSIONS = {
    "old": ("time",),
    "long": ("time", "length"),
    "time": ("time",),
    "far": ("length",),
    "tall": ("length",),
    "wide": ("length",),
    "deep": ("length",),
}


def misfits(scene: Scene) -> Iterator[Fault]:
    target, unit = scene.typed.target, scene.derivation.unit
    if wanted := _other_unit(scene):
        found = f"[{unit_text(unit)}]" if unit else "a pure number"
        yield _fault(scene, f"the question asks for {wanted}, and `{target}` is {found}.")
    elif rival := _better_name(scene):
        yield _fault(scene, f"the question speaks of `{rival}`, and not of `{target}`.")
    elif scene.asks_for_a_gap and scene.left_out and not any(map(_has_a_sum, scene.stated)):
        yield _fault(scene, f"the question asks for a difference, and `{target}` comes from none.")
    asked = scene.question[0].span[0], scene.question[-1].span[1]
    for stated in scene.stated:
        left, quote = stated.equation.left, stated.quote
        is_asked = (
            quote and asked[0] <= quote[0] and quote[1] <= asked[1] and scene.solved_by(stated) == target
        )
        if is_asked and left != target and left in scene.units and _fit(scene, left) <= _fit(scene, target):
            message = f"it quotes the question, but gives `{left}` in terms of `{target}`."
            yield Fault("WRONG_TARGET", message, stated.line.number, quote)


def _has_a_sum(stated: Stated) -> bool:
    calls = (part for part in parts(*stated.line.sides) if isinstance(part, Call))
    return any(call.operator in ("+", "-", "mod") for call in calls)


def _fault(scene: Scene, message: str) -> Fault:
    return Fault("WRONG_TARGET", message, scene.find.number, scene.asked)


def _other_unit(scene: Scene) -> str | None:
    """What the question asks for, if the target's unit cannot be that."""
    wording, unit = scene.wording, scene.derivation.unit
    words = [token.text for token in scene.question]
    above = {base for base, exponent in unit if exponent > 0}
    dimensions = set(map(scene.dimension, above))
    amounts = (numeral.span for numeral in wording.numerals if not scene.is_scale(numeral.span))
    told = {noun for span in amounts for noun in scene.counted(span)[-1:]} | scene.in_use
    if {"percent", "percentage"}.intersection(words[:4]):
        return None if above == {"percent"} else "[percent]"
    if "fraction" in words[:4]:
        return "a fraction" if unit else None
    counted = _counted(scene)
    for before, word in pairwise(words):
        noun = wording.noun(word)
        if before == "in" and word != noun and noun not in above and scene.dimension(noun) and not counted:
            return None if wording.catalog.units[noun].coin else f"[{noun}]"
    if counted and not above.intersection(counted) and not _is_known_as(scene, counted[-1], above):
        measure = wording.catalog.units.get(counted[-1])
        if (
            (measure and not measure.coin)
            or counted[-1] in told
            or (above and None not in dimensions and not measure)
        ):
            return None if counted[-1] in ("time", "quarter") else f"[{counted[-1]}]"
    if words[:1] == ["how"] and (quality := next((w for w in words[1:3] if w in _DIMENSIONS), None)):
        possible = set(map(scene.dimension, told)).intersection(_DIMENSIONS[quality])
        if possible and not dimensions & possible:
            return f"a {min(map(str, possible))}"
    elif not counted and "dollar" in told and "money" not in dimensions and words[:2] != ["how", "many"]:
        is_bare = words[:2] != ["how", "much"] or content(scene.question[2:3]) <= {"money"}
        if is_bare and PAYING & content(scene.question) and unit and "number" not in words:
            return "money"
    is_rate = any(exponent < 0 for _, exponent in unit)
    return "a total" if is_rate and TOTAL.intersection(words) and not EACH.intersection(words) else None


def _is_known_as(scene: Scene, noun: str, units: set[str]) -> bool:
    """The reading counts such things under another name, as it may count boys as children."""
    alike = (given for given in scene.numerals.values() if noun in scene.counted(given.spans[0]))
    renamed = any(base in units and power > 0 for given in alike for base, power in given.unit)
    return renamed and not any(map(scene.dimension, units))


def _counted(scene: Scene) -> list[str]:
    """The nouns of "how many red pens" or "the number of pens", as far as the first plural."""
    tokens, wording = scene.question, scene.wording
    for first, second in pairwise(tokens[:7]):
        if (first.text, second.text) in (("how", "many"), ("number", "of")):
            start = next(
                (t for t in tokens if t.span > second.span and t.text not in MORE | LESS | TOTAL), None
            )
            phrase = wording.noun_phrase(start.span[0]) if start else []
            nouns = [wording.noun(token.text) for token in phrase]
            plural = next((at for at, token in enumerate(phrase) if token.text != nouns[at]), None)
            return [] if plural is None or nouns[0] in ("square", "cubic") else nouns[: plural + 1]
    return []


def _fit(scene: Scene, name: str) -> int:
    """The words of the name that the question has, less those that only the story has."""
    asked = content(scene.question)
    words = name_words(name) - scene.in_use
    return len(words & asked) - len(words & content(scene.wording.tokens) - asked)


def _better_name(scene: Scene) -> str | None:
    target = scene.typed.target
    if _fit(scene, target) >= 0:
        return None
    alike = (name for name, unit in scene.units.items() if unit == scene.derivation.unit)
    stated = {s.equation.left for s in scene.stated if sum(leaf in scene.units for leaf in s.leaves) == 1}
    rivals = [name for name in alike if name not in stated and _fit(scene, name) > 0]
    sources = {leaf for one in scene.stated if scene.solved_by(one) == target for leaf in one.leaves}
    return next((name for name in rivals if name not in sources), None)
