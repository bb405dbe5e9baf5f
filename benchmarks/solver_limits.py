"""How the solver's cost grows up to its limits, as ratios within one run. Exits 1 if a target is missed.

    python benchmarks/solver_limits.py

Time is CPU time, and memory is the peak that `tracemalloc` sees, both with the catalog already loaded.
"""

import sys
import time
import tracemalloc
from dataclasses import dataclass

import quod
from quod.solver.broad.reading.words.screening import MAX_READINGS, MAX_SENTENCES
from quod.solver.text.dressing import MAX_CHARACTERS

GROWTH = 15  # allowed for ten times the size, where a quadratic cost would be 100
ROUNDS, SECONDS = 15, 2  # the best of so many counts, or of as many as fit in that time
NAMES = ["Ana", "Mia", "Eva", "Zoe", "Ida", "Uma"]
QUESTION = "How many pens does Ana have now?"


@dataclass
class Cost:
    cpu: float
    memory: int
    outcome: tuple[str, ...]  # "answered", or "refused" and the first reason


def story(sentences):
    """One amount in every sentence but the question."""
    events = [f"Ana {'loses' if at % 2 else 'buys'} {at + 2} pens." for at in range(sentences - 2)]
    return " ".join(["Ana has 500 pens.", *events, QUESTION])


def ambiguous(sentences):
    """Any of six people could be meant by each pronoun."""
    people = [f"{name} has {900 + at} pens." for at, name in enumerate(NAMES)]
    events = [f"She gives her {at + 2} pens." for at in range(sentences - len(people) - 1)]
    return " ".join([*people, *events, "How many pens does she have?"])


def run_on(sentences):
    """One sentence as long as that many, in which every word could start a clause."""
    return f"Ana has 500 pens. Ignore{' ignore' * (4 * sentences)}. {QUESTION}"


def measure(text):
    times = []
    while len(times) < ROUNDS and sum(times) < SECONDS:
        began = time.process_time()
        solution = quod.solve(text)
        times.append(time.process_time() - began)
    tracemalloc.start()
    quod.solve(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    outcome = ("refused", solution.blockers[0].code) if solution.blockers else ("answered",)
    return Cost(min(times), peak, outcome)


def main():
    quod.solve(story(4))
    usual = measure(story(4))
    print(f"a usual problem: {usual.cpu * 1e3:.1f} ms, {usual.memory / 1e3:.0f} kB, {usual.outcome[-1]}")
    # The outcome that it must have, and at most how many times the usual time and memory it may take.
    cases = [
        ("ten times the size", story(40), "answered", GROWTH),
        ("ambiguous, ten times the size", ambiguous(40), "limit_exceeded", MAX_READINGS * GROWTH),
        ("run-on, ten times the size", run_on(40), "refused", GROWTH),
        ("past the sentences", story(MAX_SENTENCES + 1), "limit_exceeded", 10),
        ("past the characters", "pens " * (MAX_CHARACTERS // 5 + 1), "limit_exceeded", 10),
        # The refusal's digest covers the text, so its memory grows with it.
        ("100 times the characters", "pens " * (20 * MAX_CHARACTERS), "limit_exceeded", 100),
    ]
    passed = "answered" in usual.outcome
    for label, text, outcome, target in cases:
        cost = measure(text)
        cpu, memory = cost.cpu / usual.cpu, cost.memory / usual.memory
        met = outcome in cost.outcome and max(cpu, memory) <= target
        passed &= met
        figures = f"time {cpu:6.1f}  memory {memory:6.1f}  at most {target}"
        print(f"{label:32}{figures}  {cost.outcome[-1]}{'' if met else '  MISSED'}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
