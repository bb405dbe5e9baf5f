"""The catalog's unit sizes, checked against pint's independent definitions."""

import tomllib
from collections import Counter
from fractions import Fraction
from importlib.resources import files

import pint
import pytest

UNITS = tomllib.loads((files("quod.solver") / "catalog/data/units.toml").read_text("utf-8"))["unit"]
BASES = {
    "length": "meter",
    "area": "meter ** 2",
    "volume": "liter",
    "mass": "gram",
    "time": "second",
    "calendar": "month",
}
# pint's acre and furlong are built on the US survey foot; the catalog's are the international ones.
IN_PINT = {"acre": "43560 * foot ** 2", "furlong": "220 * yard", "fathom": "2 * yard", "decade": "10 * year"}


@pytest.fixture(scope="module")
def registry():
    return pint.UnitRegistry(non_int_type=Fraction)


def in_pint(name):
    shape, _, length = name.partition(" ")
    if power := {"square": 2, "cubic": 3}.get(shape):
        return f"{length} ** {power}"
    return IN_PINT.get(name, name.replace(" ", "_"))


@pytest.mark.parametrize("unit", [u for u in UNITS if u["dimension"] in BASES], ids=lambda u: u["name"])
def test_a_physical_size_is_exactly_pints(registry, unit):
    size = registry.parse_expression(in_pint(unit["name"])).to(BASES[unit["dimension"]]).magnitude
    assert Fraction(unit["size"]) == size


def test_coins_have_their_face_values():
    cents = {unit["name"]: Fraction(unit["size"]) * 100 for unit in UNITS if unit.get("coin")}
    assert cents == {"penny": 1, "nickel": 5, "dime": 10, "quarter": 25}


def test_only_money_converts_outside_the_physical_dimensions():
    sizes = Counter(unit["dimension"] for unit in UNITS if unit["dimension"] not in BASES)
    assert {dimension for dimension, count in sizes.items() if count > 1} == {
        "money",
        "sterling",
        "euro",
        "rupee",
    }


def test_a_spelling_names_one_unit():
    spellings = Counter(word for unit in UNITS for word in [unit["name"], *unit["aliases"]])
    assert [word for word, count in spellings.items() if count > 1 or word != word.casefold()] == []
    assert not spellings.keys() & {"in", "a", "s", "us", "at", "point"}
