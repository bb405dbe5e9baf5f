"""How often `quod solve --ask` has a specific question for a refusal, and whether answering can work.

    python benchmarks/asking.py PROBLEMS.jsonl... [--each 60] [--seed 1]

Each line has `question` and `answer`, which is null if there is none. A stand-in for a person tries every
offered reply, and a few numbers where one is asked for. It never writes a sentence.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path

from quod.dialogue.turns import folded
from quod.errors import InputError
from quod.solver.outside.wording import Wording
from quod.workflows.clarify.needs import STEP, Unusable
from quod.workflows.clarify.questions import needs_of, steps_of
from quod.workflows.solving import Solved, solve

NUMBERS = ("2", "12", "60", "600")
MOST_FACTS = 3
MOST_ENDINGS = 60
COLUMNS = ("refusals", "asked", "by words", "by steps", "by a number", "misled")


def readings(solved: Solved, chosen: dict[str, str]) -> Iterator[str]:
    now = steps_of(solved, chosen)
    yield from filter(None, [now.reading])
    for _, step in now.options:
        yield from readings(solved, chosen | {folded(now.question): step})


def endings(
    text: str, facts: tuple[str, ...], chosen: dict[str, str], invents: bool
) -> Iterator[tuple[set[str], Fraction]]:
    """Each answer that replies can lead to, with the kinds of reply that it took."""
    solved = solve(text, facts)
    if solved.solution.answer is not None:
        yield set(), solved.solution.answer
        return
    need = needs_of(solved, chosen)[0]
    if need.code == STEP:
        answers = (solve(text, facts, reading).solution.answer for reading in readings(solved, chosen))
        yield from (({"by steps"}, answer) for answer in answers if answer is not None)
    elif need.is_specific and len(facts) < MOST_FACTS:
        kind = "by words" if need.replies else "by a number"
        numbers = (need.least or need.most or NUMBERS[0], *NUMBERS[1:]) if invents else ()
        for reply in need.replies or numbers:
            try:
                fact = need.assumption(reply, Wording(text, solved.examination.catalog))
                yield from (
                    ({kind, *kinds}, answer)
                    for kinds, answer in endings(text, (*facts, fact), chosen, invents)
                )
            except (Unusable, InputError):
                continue
        yield from endings(text, facts, chosen | {folded(need.question): ""}, invents)


def outcome(text: str, label: str | None) -> str:
    """A problem with a label must reach it with no number made up. One without must be given a number."""
    for kinds, answer in islice(endings(text, (), {}, label is None), MOST_ENDINGS):
        if label is None and "by a number" in kinds:
            return "by a number"
        if label is not None and answer == Fraction(label):
            return "by steps" if "by steps" in kinds else "by words"
    return "misled"


def measured(path: Path, each: int, seed: int) -> Counter[str]:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    random.Random(seed).shuffle(rows)
    solved = ((row, solve(row["question"])) for row in rows)
    counts = Counter[str]()
    for row, refusal in islice(((row, one) for row, one in solved if one.solution.answer is None), each):
        counts["refusals"] += 1
        if needs_of(refusal, {})[0].is_specific:
            counts.update(["asked", outcome(row["question"], row["answer"])])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--each", type=int, default=60, help="refusals to take from each file")
    parser.add_argument("--seed", type=int, default=1)
    options, total = parser.parse_args(), Counter[str]()
    print("set", *COLUMNS, sep=" | ")
    for path in options.files:
        total += (counts := measured(path, options.each, options.seed))
        print(path.stem, *(counts[column] for column in COLUMNS), sep=" | ", flush=True)
    print("all", *(total[column] for column in COLUMNS), sep=" | ")


if __name__ == "__main__":
    main()
