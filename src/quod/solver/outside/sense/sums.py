"""A remainder or a total, against the signs of the line that gives it."""

from collections.abc import Iterator
from itertools import pairwise

from quod.solver.outside.faults import Fault
from quod.solver.outside.sense.scene import Scene, Stated, stem, terms
from quod.solver.outside.sense.words import BREAKS, LESS, MORE, REMAINDER, TAKING, TOTAL
from quod.solver.typed import Expression, Span, names_in


def misfits(scene: Scene, stated: Stated) -> Iterator[Fault]:
    if cause := _against_its_name(scene, stated) or _against_its_list(scene, stated):
        yield Fault("DIRECTION", cause, stated.line.number, stated.quote)


def _against_its_name(scene: Scene, stated: Stated) -> str | None:
    name = scene.solved_by(stated)
    own = [sign for sign, term in stated.terms if term == name]
    if not name or len(own) != 1 or len(stated.terms) < 3:
        return None
    taken = [term for sign, term in stated.terms if sign == own[0] and term != name]
    words = set(name.split("_"))
    asked = [token.text for token in scene.question] if name == scene.typed.target else []
    if words & REMAINDER or "left" in asked or (asked and scene.asks_for_a_gap):
        if not taken and not any(_is_a_remainder(scene, term) for _, term in stated.terms if term != name):
            return f"`{name}` is what is left over, or a difference, but this line only adds."
    elif words & TOTAL or TOTAL.intersection(asked) or "in all" in " ".join(asked):
        for term in taken:
            spans = [stated.quote, *(one.quote for one in _sources(scene, list(names_in(term))))]
            if not any(_speaks_of_taking(scene, span) for span in spans if span):
                return f"`{name}` is a total, and its words give no reason to subtract."
    return None


def _against_its_list(scene: Scene, stated: Stated) -> str | None:
    """In "5 pens, 3 books and 2 bags", one is not taken from another unless the text compares them."""
    units = {given.spans[0]: given.unit for given in scene.numerals.values()}
    for addends in (part for side in (stated.equation.left, stated.equation.right) for part in _sums(side)):
        placed = sorted({(span, sign) for sign, term in addends for span in _numerals(scene, term)})
        if len(dict(placed)) < len(placed):  # added, and taken away again
            continue
        for (one, sign), (other, other_sign) in pairwise(placed):
            is_list = units[one] == units[other] and _are_listed(scene, one, other)
            if sign != other_sign and is_list and not _is_contrasted(scene, other):
                listed = f"“{scene.wording[one]}” and “{scene.wording[other]}”"
                return f"the text lists {listed} together, and this line adds one and subtracts the other."
    return None


def _are_listed(scene: Scene, one: Span, other: Span) -> bool:
    between = scene.within((one[1], other[0]))
    is_plain = all(token.text not in BREAKS - {",", "and"} and token.value is None for token in between)
    joints = [token.text for token in between[-1:]]
    goes_on = any(word.text == "and" and then.value for word, then in pairwise(scene.after(other)))
    is_joined = joints == ["and"] or (joints == [","] and goes_on)
    return is_plain and is_joined and bool(scene.counted(one) and scene.counted(other))


def _sums(expression: Expression) -> Iterator[list[tuple[int, Expression]]]:
    if isinstance(expression, str):
        return
    addends = list(terms(expression))
    if len(addends) > 1:
        yield addends
    for inner in [term for _, term in addends] if len(addends) > 1 else expression.operands:
        yield from _sums(inner)


def _numerals(scene: Scene, term: Expression) -> list[Span]:
    """Where a term's own numbers stand, and those of names that are given outright."""
    names = set(names_in(term))
    outright = (one for one in scene.stated if [leaf for leaf in one.leaves if leaf in scene.units] == [term])
    names.update(leaf for one in outright for leaf in one.leaves)
    return [given.spans[0] for given in map(scene.numerals.get, names) if given]


def _is_contrasted(scene: Scene, span: Span) -> bool:
    asked = {token.text for token in scene.question}
    following = [token for token in scene.clause_after(span)[1:] if token.text not in ("in", "of")]
    has_own_verb = any(scene.is_verb(token) or stem(token.text) in ("be", "have") for token in following)
    return has_own_verb or bool(asked & (MORE | LESS | {"difference", "than", "increase", "profit"}))


def _sources(scene: Scene, names: list[str]) -> list[Stated]:
    """The lines from which these names are derived."""
    wanted, found = set(names), []
    for step in reversed(scene.derivation.steps):
        if wanted.intersection(name for name, _ in step.found):
            found += [scene.stated[index] for index in step.equations]
            wanted.update(leaf for index in step.equations for leaf in scene.stated[index].leaves)
    return found


def _is_a_remainder(scene: Scene, term: Expression) -> bool:
    """Remainders may be added up, and one may be added to."""
    names = list(names_in(term))
    sides = [side for one in _sources(scene, names) for side in (one.equation.left, one.equation.right)]
    is_named = any(REMAINDER.intersection(name.split("_")) for name in names)
    return is_named or any(map(_has_minus, [term, *sides]))


def _speaks_of_taking(scene: Scene, span: Span) -> bool:
    tokens = scene.within(scene.wording.sentence_of(span))
    return any(token.text in TAKING or stem(token.text) in TAKING for token in tokens)


def _has_minus(expression: Expression) -> bool:
    return not isinstance(expression, str) and (
        expression.operator == "-" or any(map(_has_minus, expression.operands))
    )
