"""What each amount of a derivation is, in words.

A reader names an amount that it makes on the way after the one that it is heading for, so such a name is
false as a caption. The relation that gives the amount says what it is. A caption holds no number, so it stays
true when the tutor changes one.
"""

import re
from fractions import Fraction

from quod.solver.notation import label_text, unit_text
from quod.solver.phrasing import things_text, unit_words
from quod.solver.typed import Equation, Operation, TypedInput, names_in

# By construction. {things} is what the result counts, and {first} what its first operand counts.
_RESULTS = {
    ("rate.product", "units_money.price", "time.recurrence"): "{things} for these {first}",
    ("rate.ratio", "rate.share", "part_whole.average"): "{unit}",
    ("rate.quotient", "rate.enough", "rate.at_most"): "{things} that the {first} come to",
    ("part_whole.sum",): "{things} together",
    ("part_whole.rest",): "the rest of the {noun}",
    ("part_whole.fraction_that",): "the share of the whole",
    ("comparison.difference", "comparison.gap"): "the difference",
    ("comparison.same_step", "comparison.same_factor", "comparison.growing_step"): "the next term",
    ("units_money.to_smaller", "units_money.to_larger", "units_money.conversion"): "the same in {unit}",
    ("rate.content", "rate.repetition"): "{things} for all of these",
    ("units_money.payment",): "the cost of these",
    ("part_whole.share",): "that part",
    ("units_money.area",): "the area",
    ("units_money.perimeter",): "the perimeter",
    ("time.age_later",): "{label} by then",
    ("time.age_earlier",): "{label} back then",
    ("acquisition.gain", "transfer.receive", "proportional_change.increase"): "{things} so far",
    ("loss.decrease", "transfer.hand_over", "proportional_change.decrease"): "{things} left",
}
_SERIAL = re.compile(r"[a-z]\d+")  # a name that says nothing
_CAPTIONS = {construction: caption for group, caption in _RESULTS.items() for construction in group}
_CHANGES = {name for name, caption in _CAPTIONS.items() if caption in ("{things} so far", "{things} left")}
_SUMS = _CHANGES | {"part_whole.sum", "part_whole.rest"}
_AGES = ("time.age_later", "time.age_earlier")


class Captions:
    def __init__(self, text: str, typed: TypedInput) -> None:
        self.text, self.typed = text, typed
        self.units = {given.name: given.unit for given in typed.givens}
        self.units |= {unknown.name: unknown.unit for unknown in typed.unknowns}
        telling_last = sorted(typed.equations, key=lambda e: e.construction in _CAPTIONS)
        self.definitions = {e.left: e for e in telling_last if isinstance(e.right, Operation)}

    def of(self, name: str, solved: Equation | None = None) -> str:
        """`solved` is the equation that was turned around to find it."""
        if solved and solved.construction in _CHANGES and _is_a_sum(solved) and _operands(solved)[0] == name:
            return f"{self._things(name)} before that"
        definition = self._age_at_another_time(name) or self.definitions.get(name)
        if definition is None:
            return self.label(name)
        if self._is_halfway(name, definition):
            return f"the multiple of {self.label(_operands(definition)[-1])}"
        caption = _CAPTIONS.get(definition.construction, "{label}")
        if definition.construction in _SUMS and not _is_a_sum(definition):  # it only leads up to the sum
            caption = "the size of the change" if definition.construction in _CHANGES else "{label}"
        elif "{first}" in caption and not self.units[_operands(definition)[0]]:
            caption = "{things} for all of these" if "for these" in caption else "{label}"
        return caption.format(
            label=self.label(name),
            things=self._things(name),
            noun=self._noun(name),
            unit=unit_words(Fraction(2), unit_text(self.units[name]), self.text) or "the share of each",
            first=self._noun(_operands(definition)[0]),
        )

    @property
    def answer(self) -> str:
        target = self.typed.target
        is_converted = target in self.definitions and self.of(target).startswith("the same in")
        return "answer" if is_converted or _SERIAL.fullmatch(target) else label_text(target)

    def label(self, name: str) -> str:
        """The reader's own name for it, with the apostrophes that a name cannot hold."""
        if name == "answer" or _SERIAL.fullmatch(name):
            return "the amount asked for" if name == self.typed.target else "an amount on the way"
        label = re.sub(r"\bsterlings?\b", "pounds", label_text(name))
        for owner in re.findall(r"(\w+)['’]s\b", self.text):
            label = re.sub(rf"\b({owner.title()})s ", r"\1's ", label)
        return re.sub(r"\b[123]th\b", lambda nth: ("1st", "2nd", "3rd")[int(nth[0][0]) - 1], label)

    def _age_at_another_time(self, name: str) -> Equation | None:
        """The definition of such an age, if this amount is said to equal it."""
        twins = (e.right for e in self.typed.equations if e.left == name and isinstance(e.right, str))
        definitions = filter(None, map(self.definitions.get, twins))
        return next((one for one in definitions if one.construction in _AGES), None)

    def _is_halfway(self, name: str, definition: Equation) -> bool:
        """As "twice as many as Bo" is, in "3 more than twice as many as Bo"."""
        return definition.construction == "comparison.times" and any(
            other.construction in ("comparison.more", "comparison.less")
            and name in names_in(other.right)
            and not {*definition.spans}.isdisjoint(other.spans)
            and self._stands_for(str(other.left), name)
            for other in self.typed.equations
        )

    def _stands_for(self, result: str, name: str) -> bool:
        return label_text(result) == label_text(name) or result == self.typed.target

    def _noun(self, name: str) -> str:
        above = tuple(power for power in self.units[name] if power[1] > 0)
        return things_text(unit_text(above), self.text)

    def _things(self, name: str) -> str:
        """With the modifiers that open its name, as in "picture books", and what it is per."""
        noun, unit = self._noun(name), self.units[name]
        before, found, _ = f" {self.label(name)} ".partition(f" {noun} ")
        pers = [base for base, power in unit if power < 0]
        return " per ".join([f"{before} {noun}".strip() if found else noun, *pers])


def _is_a_sum(equation: Equation) -> bool:
    return isinstance(equation.right, Operation) and equation.right.operator in ("+", "-")


def _operands(equation: Equation) -> list[str]:
    return list(names_in(equation.right))
