"""The gate, context and search with 1,000 and with 100,000 submissions and findings.

    python benchmarks/forge_scale.py

Each problem has ten results at both sizes. Times are medians of CPU time, and include opening the store.
Exits 1 if a target is missed.
"""

import random
import statistics
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from quod.forge import check_gap_targeting, gather_context, home, safe_submit
from quod.forge.memory import findings, knowledge
from quod.forge.runs import ledger
from quod.store import transaction

SMALL, LARGE = 1_000, 100_000
PER_PROBLEM = 10
VOCABULARY = [f"word{n}" for n in range(5000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
SEARCHES = {
    "a rare word": "word4000",
    "a word in every finding": "prime",
    "three common words": "prime word0 word1",
    "a name with underscores": "lemma_77_bound",
    "common words, joined as no finding has them": "prime_word0",
    "a symbol that no finding has": "%",
}
CONDITIONS = "".join(f"    ∃ x{n} : ℕ, 0 < x{n} ∧ x{n} < n ∧\n" for n in range(22))
SKETCH = f"""OPEN GAP: Erdős Problem 7
Source: a benchmark
Domain: nt

{"Every large number has the property, for all of the conditions that are given below. " * 3}

def Good (n : ℕ) : Prop := n.Prime
theorem gap (n : ℕ) :
{CONDITIONS}    Good n := by sorry

Status: OPEN. Nothing is known.
"""


def fill(folder, size):
    workspace, _ = home.init(folder)
    rng = random.Random(0)
    with workspace.connect() as db, transaction(db):
        for slot in range(1, size + 1):
            problem = f"erdos{slot % (size // PER_PROBLEM)}"
            result = f"results/slot{slot}_result.lean"
            ledger.insert(
                db,
                slot=slot,
                problem_id=problem,
                state="done",
                prover="local",
                status="near_miss",
                result_path=result,
                sketch_text=SKETCH,
            )
            body = "prime " + " ".join(rng.choices(VOCABULARY, cum_weights=ZIPF, k=20))
            findings.add(
                db, [findings.Finding("theorem", f"lemma_{slot}_bound", body, problem_id=problem, slot=slot)]
            )
            if problem == "erdos7":
                (workspace.root / result).write_text("theorem t : True := trivial\n")
    return workspace


def milliseconds(action):
    times = []
    for _ in range(15):
        start = time.process_time()
        action()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def measure(size):
    with tempfile.TemporaryDirectory() as folder:
        workspace = fill(Path(folder), size)
        sketch = workspace.root / "erdos7.txt"
        sketch.write_text(SKETCH, encoding="utf-8")
        assert check_gap_targeting(sketch).line_count == 30
        assert len(gather_context("erdos7", workspace=folder)) == PER_PROBLEM
        assert len(knowledge.search(workspace, "prime")) == 20
        return {
            "gate": milliseconds(lambda: check_gap_targeting(sketch)),
            "gather_context": milliseconds(lambda: gather_context("erdos7", workspace=folder)),
            "submit --dry-run": milliseconds(lambda: safe_submit(sketch, dry_run=True, workspace=folder)),
        } | {
            f"search: {label}": milliseconds(lambda words=words: knowledge.search(workspace, words))
            for label, words in SEARCHES.items()
        }


def main():
    small, large = measure(SMALL), measure(LARGE)
    print(f"{'ms':<54}{SMALL:>9,}{LARGE:>9,}{'ratio':>7}")
    missed = []
    for name, taken in large.items():
        ratio = taken / small[name]
        print(f"{name:<54}{small[name]:>9.1f}{taken:>9.1f}{ratio:>7.1f}")
        if taken >= (50 if name == "gate" else 100) or (name == "gather_context" and ratio > 2):
            missed.append(name)
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
