"""Any text is scanned and cut, never with an exception or a hang."""

from pathlib import Path
from random import Random

import pytest
from unruly import LEAN, damaged, must_stop

from quod.lean import scan
from quod.lean.statement import cut

CASES = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("audit_cases/*/*.lean"))]
THEOREM = "theorem t : p := sorry\n"
LONG = {
    "sections": "section\n" * 200_000 + THEOREM * 20_000,
    "namespaces": "namespace A\n" * 100_000 + THEOREM * 20_000,
    "attribute lines": "@[a]\n" * 300_000 + THEOREM,
    "one attribute": "@[" + "a" * 100_000 + "] " + THEOREM,
    "open without in": "@[" + "open " * 100_000 + "] " + THEOREM,
    "unclosed names": THEOREM + "«" * 200_000,
    "arrows": "theorem t : " + "𝔸 → " * 150_000 + "p := sorry",
    "quantifiers without commas": "theorem t : " + "forall → " * 150_000 + "p := sorry",
}


def last_statement(text):
    with must_stop(text):
        theorems = scan(text).theorems
        statement = cut(text, theorems[-1].name) if theorems else None
        if statement:
            assert text.startswith(statement.head + statement.before + statement.lead + statement.opening)
            assert text.endswith(statement.after)
            assert len(statement.scope) <= len(statement.lead + statement.opening)
            assert all(statement.binder_names() + statement.quantified_names(("∀", "forall")))
        return statement


def test_damaged_files_are_cut_into_their_own_text():
    random = Random(0)
    statements = [last_statement(damaged(random, random.choice(CASES), LEAN)) for _ in range(1000)]
    assert any(statements) and not all(statements)


@pytest.mark.parametrize("name", LONG)
def test_repetitive_text_is_read(name):
    assert last_statement(LONG[name]).name == "t"
