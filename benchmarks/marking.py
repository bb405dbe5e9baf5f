"""Final answers judged beside math-verify, and the cost of checking a working beside that of solving.

    python benchmarks/marking.py [FILE.jsonl]

FILE has `question`, `answer` and `solution`, as GSM8K does. Times are CPU time, compared within one run.
"""

import csv
import json
import logging
import sys
import time
from collections import Counter
from fractions import Fraction
from pathlib import Path

import math_verify

import quod
from quod.marking.answers import Unreadable, fit, read_answer
from quod.marking.problem import Numbers
from quod.solver import catalog

CASES = Path(__file__).parents[1] / "tests/marking"
FORMS = (
    "{}",
    "${}",
    "**{}**",
    r"$\boxed{{{}}}$",
    "The answer is {}.",
    "{} apples",
    "{:,}",
    r"$\frac{{{}}}{{1}}$",
)


def timed(function, items):
    function(*items[0])  # imports and caches
    start = time.process_time()
    results = [function(*item) for item in items]
    return results, time.process_time() - start


def ours(cell, question, value, unit):
    numbers = Numbers(question, catalog.load())
    try:
        return fit(read_answer(cell, numbers), value, unit, numbers).agrees
    except Unreadable:
        return False


def theirs(cell, question, value, unit):
    gold = (
        value.numerator if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
    )
    return math_verify.verify(math_verify.parse(f"${gold}$"), math_verify.parse(cell))


def compare(title, cases):
    """Each case is a cell, its question, the true value and unit, and whether the cell is right."""
    items, truth = [case[:4] for case in cases], [case[4] for case in cases]
    (mine, my_time), (other, other_time) = timed(ours, items), timed(theirs, items)
    counts = Counter()
    for right, one, two in zip(truth, mine, other, strict=True):
        counts.update(same=one == two, quod=one == right, math_verify=two == right)
    print(f"{title}: {len(cases)} cells, the same judgement on {counts['same']}")
    print(f"  judged rightly: quod {counts['quod']}, math-verify {counts['math_verify']}")
    print(f"  math-verify takes {other_time / my_time:.1f} times as long")


def main():
    logging.disable(logging.WARNING)
    typed = []
    for row in csv.DictReader((CASES / "typed_answers.csv").read_text("utf-8").splitlines()):
        solution = quod.solve(row["question"])
        typed.append(
            (row["answer"], row["question"], solution.answer, solution.unit, row["expected"] == "agrees")
        )
    compare("Typed keys", typed)

    file = Path(sys.argv[1]) if sys.argv[1:] else CASES / "pupils.jsonl"
    rows = [json.loads(line) for line in file.read_text("utf-8").split("\n") if line][:500]
    whole = [(row["question"], int(row["answer"])) for row in rows if str(row.get("answer")).isdigit()]
    if whole:
        cells = [
            (FORMS[at % len(FORMS)].format(value + off), question, Fraction(value), None, not off)
            for at, (question, value) in enumerate(whole)
            for off in (0, 1)
        ]
        compare("Whole numbers in eight forms, half of them off by one", cells)

    pairs = [(row["question"], row.get("working") or row["solution"]) for row in rows]
    _, solving = timed(lambda question, _: quod.solve(question), pairs)
    _, solving = timed(
        lambda question, _: quod.solve(question), pairs
    )  # with the words' forms cached, as below
    _, checking = timed(quod.check, pairs)
    print(f"Checking {len(pairs)} workings, with their solving, takes {checking / solving:.2f} times a solve")


if __name__ == "__main__":
    main()
