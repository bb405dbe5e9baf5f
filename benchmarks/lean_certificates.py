"""Audits the certificates of verified problems, one file at a time.

Run: python benchmarks/lean_certificates.py COUNT PROBLEMS.jsonl...

The problems are taken in turn from each shape of derivation, so that rare operators are all covered.
"""

import itertools
import json
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from quod.lean import Challenge, audit
from quod.solver import catalog
from quod.solver.pipeline import examine
from quod.workflows.certificate import certificate


def operators(expression):
    if isinstance(expression, str):
        return set()
    return {expression.operator}.union(*map(operators, expression.operands))


def features(typed, derivation):
    equations = [typed.equations[index] for step in derivation.steps for index in step.equations]
    found = set().union(*(operators(one.left) | operators(one.right) for one in equations))
    return frozenset(found | {"simultaneous" for step in derivation.steps if len(step.equations) > 1})


def verified_by_shape(paths):
    shapes = {}
    for path in paths:
        for line in Path(path).read_text(encoding="utf-8").split("\n"):
            if not line.strip():
                continue
            row = json.loads(line)
            reading = examine(row["question"], catalog.load()).reading
            if reading.verified and not reading.typed.assumptions:
                shape = features(reading.typed, reading.derivation)
                source = certificate(row["question"], reading.typed, reading.derivation)
                shapes.setdefault(shape, []).append((row.get("id"), shape, source))
    return shapes


def fault(source, path):
    """Audits against the bare statement of `answer`. The other theorem must be complete too."""
    path.write_text(source, encoding="utf-8")
    statement = re.split(r" := by$", source, maxsplit=1, flags=re.MULTILINE)[0]
    outcome = audit(path, Challenge(f"{statement} := sorry"))
    if outcome.verdict != "proved" or [one.complete for one in outcome.theorems] != [True, True]:
        return outcome.reasons[0]
    return None


def main(count, *paths):
    turns = itertools.zip_longest(*verified_by_shape(paths).values())
    chosen = [problem for turn in turns for problem in turn if problem][: int(count)]
    start = time.perf_counter()
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name, _, source in chosen:
            if reason := fault(source, Path(scratch, "certificate.lean")):
                failed += 1
                print(f"{name}: {reason}")
    print(f"{len(chosen) - failed} of {len(chosen)} pass, in {time.perf_counter() - start:.0f} s")
    print(dict(Counter(feature for _, shape, _ in chosen for feature in shape)))
    sys.exit(failed > 0 or len(chosen) < int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
