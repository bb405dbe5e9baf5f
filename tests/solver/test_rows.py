"""The catalog's rows are checked against their annotations."""

import subprocess
import sys
from enum import StrEnum
from typing import Annotated, Literal

import pytest

from quod.solver.catalog.rows import Misfit, Row


class Colour(StrEnum):
    RED = "red"


class Inner(Row):
    name: Annotated[str, "[a-z]+"]
    sign: Literal[-1, 1] = 1


class Outer(Row):
    inner: tuple[Inner, ...] = ()
    words: dict[Colour, tuple[str, ...]] | None = None


def test_a_row_is_read_with_its_defaults_and_stays_as_it_is():
    row = Outer.of({"inner": [{"name": "a"}], "words": {"red": "b c"}})
    assert row.to_json() == {"inner": [{"name": "a", "sign": 1}], "words": {"red": ["b", "c"]}}
    assert next(iter(row.words)) is Colour.RED
    with pytest.raises(AttributeError):
        row.words = {}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"other": 1}, "at other: no such field"),
        ({"inner": [{}]}, "at inner.0.name: this field is required"),
        ({"inner": [{"name": "a\n"}]}, "at inner.0.name: expected [a-z]+, not 'a\\n'"),
        ({"inner": [{"name": "a", "sign": True}]}, "at inner.0.sign: expected -1 or 1, not True"),
        ({"inner": {"name": "a"}}, "at inner: expected a list, not {'name': 'a'}"),
        ({"words": {"blue": "b"}}, "at words.blue: expected red, not 'blue'"),
        ({"words": {"red": [1]}}, "at words.red.0: expected a str, not 1"),
    ],
)
def test_a_misfit_says_where_and_why(data, message):
    with pytest.raises(Misfit) as raised:
        Outer.of(data)
    assert str(raised.value) == message


def test_solving_imports_no_slow_library():
    code = "import sys, quod, quod.cli.solve; quod.solve('Ana has 2 pens. How many?'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"pydantic", "numpy", "rich", "openpyxl", "openai"}.isdisjoint(loaded.split())
