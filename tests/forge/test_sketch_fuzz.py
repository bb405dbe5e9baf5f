"""Any sketch passes or is refused by a check, never with an exception or a hang."""

from pathlib import Path
from random import Random

import pytest
from unruly import LEAN, damaged, must_stop

from quod.forge import GapTargetingError
from quod.forge.sketches.gate import check_sketch
from quod.forge.sketches.sketch import parse_sketch

CASES = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("cases/gate/*.txt"))]
LONG = {
    "bracketed words after open": "def a := 1\nopen" + " [a]" * 60 + " !",
    "spaces after open": "open" + " " * 200_000 + "!",
    "one name": "def " + "a" * 200_000 + " !",
    "unclosed names": "def a := " + "lemma «" * 100_000,
    "escaped quotes": 'def a := "' + '\\"' * 100_000,
    "quotes in a comment": '/- "' + '\\"' * 100_000,
    "lines in a bracket": "theorem t : (\n" + "a\n" * 100_000,
    "lines before a body": "theorem t :\n" + "a\n" * 100_000,
}


def outcome(text):
    with must_stop(text):
        sketch = parse_sketch(text)
        assert sketch.theorem is None or sketch.theorem[0] in text
        try:
            return check_sketch(sketch).submission_type
        except GapTargetingError as refusal:
            return refusal.check


def test_damaged_sketches_pass_or_are_refused():
    random = Random(0)
    outcomes = {outcome(damaged(random, random.choice(CASES), [*LEAN, "```", "**"])) for _ in range(400)}
    assert outcomes >= {"gap_targeting", "C4", "C5"}


@pytest.mark.parametrize("name", LONG)
def test_repetitive_text_is_refused(name):
    assert outcome(LONG[name]) in {"C3", "C6"}
