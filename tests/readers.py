"""One reader by itself, for the tests of its rules. With both, a fault in one can hide behind the other."""

import json
from dataclasses import replace
from pathlib import Path

from quod.solver import catalog, pipeline
from quod.solver.solution import solution_of

# Model-labelled: each has its construction, whether it is an example or a confuser, and its answer if any.
# One that is `unread` must be refused for now.
EXAMPLES = [
    json.loads(line)
    for line in (Path(__file__).parent / "solver/examples.jsonl").read_text("utf-8").splitlines()
]


def alone(reader, text):
    """Its solution, called verified if it would be once the other reader agreed."""
    solution = solution_of(pipeline.examine(text, catalog.load(), alone=reader))
    own = tuple(note for note in solution.assumptions if note.code != pipeline.ONE_READING)
    is_plain = solution.answer is not None and not own
    return replace(solution, assumptions=own, status="verified" if is_plain else solution.status)


def broad_alone(text):
    return alone("broad", text)


def unread(_answer):
    """A problem that must be refused for now. Once the reader learns it, put its answer in place of this."""
    return
