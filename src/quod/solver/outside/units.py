"""A reading's units: the names that it may use, and the unit of each unknown, which it never declares."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.notation import unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.syntax import Powers
from quod.solver.outside.wording import Wording
from quod.solver.text import Part, lemmas
from quod.solver.typed import Expression, Given, Unit, Unknown, unit_of

_POWERS_OF_LENGTH = {"square": 2, "cubic": 3}
_ALWAYS_KNOWN = ("percent", "dozen", "person", "item", "thing", "unit", "time")

# A unit as exponents: of base units, and of the units of names that are not yet known.
_Form = dict[tuple[str, str], Fraction]


def known_unit(wording: Wording, powers: Powers) -> Unit:
    catalog, bases = wording.catalog, []
    for written, exponent in powers:
        base = wording.noun(" ".join(written.replace("_", " ").split()))
        if (
            base == "pound"
            and ("£" in wording.text or "pence" in wording.nouns)
            and base not in wording.nouns
        ):
            base = "sterling"
        prefix, _, side = base.partition(" ")
        if prefix in _POWERS_OF_LENGTH and side in catalog.sizes:
            base, exponent = side, exponent * _POWERS_OF_LENGTH[prefix]
        in_catalog = base in catalog.sizes or base in _ALWAYS_KNOWN or lexicon_of(catalog).is_kind(base)
        words = map(wording.noun, base.split() or [""])
        if not (in_catalog or all(word in wording.nouns or lemmas(word, Part.NOUN) for word in words)):
            raise Fault("UNIT_UNKNOWN", f"the unit [{written}] is neither in the problem nor a known noun.")
        bases.append((base, exponent))
    return unit_of(*bases)


def unknown(name: str, unit: Unit, wording: Wording, givens: Iterable[Given]) -> Unknown:
    """A count is whole, unless the catalog or the problem itself has such things come in parts."""
    catalog = wording.catalog
    base = unit[0][0] if len(unit) == 1 and unit[0][1] == 1 else None
    if base in catalog.units:
        return Unknown(name, unit, whole=catalog.units[base].coin, signed=base.startswith("degree"))
    divisible = (
        base in (None, "percent", "dozen")
        or base in lexicon_of(catalog).divisible
        or base in lexicon_of(catalog).mass
    )
    signed = any(name.startswith("degree") and exponent == 1 for name, exponent in unit)
    in_parts = any(given.value.denominator != 1 and (base, 1) in given.unit for given in givens)
    return Unknown(name, unit, whole=not (divisible or in_parts), signed=signed)


class Inference:
    """Units multiply, so their exponents obey linear equations, solved here as each one arrives."""

    def __init__(self, givens: Mapping[str, Given]) -> None:
        self._givens = givens
        self._solved: dict[tuple[str, str], _Form] = {}

    def equate(self, left: Expression, right: Expression) -> None:
        self._unify(self._form(left), self._form(right), "the two sides")

    def require(self, name: str, unit: Unit) -> None:
        self._unify(self._form(name), _constant(unit), f"`{name}` and what is asked for")

    def unit(self, name: str) -> Unit:
        """A name that nothing ties to a unit is a pure number."""
        form = self._resolved(self._form(name))
        if any(exponent.denominator != 1 for exponent in form.values()):
            raise Fault("UNIT_MISMATCH", f"No unit fits `{name}`.")
        return _bases(form)

    def _form(self, expression: Expression) -> _Form:
        if isinstance(expression, str):
            given = self._givens.get(expression)
            return _constant(given.unit) if given else {("name", expression): Fraction(1)}
        first, *rest = map(self._form, expression.operands)
        for other in rest:
            if expression.operator in ("*", "/"):
                first = _plus(first, Fraction(1 if expression.operator == "*" else -1), other)
            else:
                self._unify(first, other, f"the operands of `{expression.operator}`")
        return first

    def _resolved(self, form: _Form) -> _Form:
        for key in [key for key in form if key in self._solved]:
            form = _plus(form, form[key], self._solved[key])
        return form

    def _unify(self, one: _Form, other: _Form, what: str) -> None:
        one, other = self._resolved(one), self._resolved(other)
        difference = _plus(one, Fraction(-1), other)
        pivot = next((key for key in difference if key[0] == "name"), None)
        if pivot is None:
            if difference:
                raise Fault("UNIT_MISMATCH", f"{what} are {_shown(one)} and {_shown(other)}.")
            return
        row = _plus({}, -1 / difference[pivot], difference)  # adding it replaces the pivot by its value
        for key, earlier in self._solved.items():
            if pivot in earlier:
                self._solved[key] = _plus(earlier, earlier[pivot], row)
        self._solved[pivot] = row


def _constant(unit: Unit) -> _Form:
    return {("base", base): Fraction(exponent) for base, exponent in unit}


def _bases(form: _Form) -> Unit:
    return unit_of(*[(base, int(exponent)) for (kind, base), exponent in form.items() if kind == "base"])


def _shown(form: _Form) -> str:
    names = [f"the unit of `{name}`" for kind, name in form if kind == "name"]
    bases = [f"[{unit_text(_bases(form))}]"] if _bases(form) else []
    return " with ".join(bases + names) or "a pure number"


def _plus(base: _Form, factor: Fraction, other: _Form) -> _Form:
    total = {key: base.get(key, 0) + factor * other.get(key, 0) for key in base | other}
    return {key: exponent for key, exponent in total.items() if exponent}
