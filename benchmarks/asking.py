"""How often `quod solve --ask` has a specific question for a refusal, and whether answering can work.

    python benchmarks/asking.py PROBLEMS.jsonl... [--each 60] [--seed 1]

Each line has `question` and `answer`, which is null if there is none. A stand-in for a person tries every
offered reply, and a few numbers where one is asked for. It never writes a sentence.
The replies that worked go to standard error: read them, since a label can be reached by luck.
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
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
COLUMNS = ("refusals", "asked", "by words", "by steps", "by a number", "another answer", "in vain")


Reply = tuple[str, str]  # its kind, and what it settles


def workings(solved: Solved, chosen: dict[str, str]) -> Iterator[tuple[list[Reply], str]]:
    now = steps_of(solved, chosen)
    if now.reading:
        yield [], now.reading
    for _, step in now.options:
        for later, reading in workings(solved, chosen | {folded(now.question): step}):
            yield [("by steps", step), *later], reading


def endings(
    text: str, facts: tuple[str, ...], chosen: dict[str, str], invents: bool
) -> Iterator[tuple[list[Reply], Fraction | None]]:
    """Each answer that replies can lead to."""
    solved = solve(text, facts)
    if solved.solution.answer is not None:
        yield [], solved.solution.answer
        return
    need = needs_of(solved, chosen)[0]
    if need.code == STEP:
        if facts or not invents:
            for steps, reading in workings(solved, chosen):
                yield steps, solve(text, facts, reading).solution.answer
    elif need.is_specific and len(facts) < MOST_FACTS:
        kind = "by words" if need.replies else "by a number"
        numbers = (need.least or need.most or NUMBERS[0], *NUMBERS[1:]) if invents else ()
        for reply in need.replies or numbers:
            with suppress(Unusable, InputError):
                fact = need.assumption(reply, Wording(text, solved.examination.catalog))
                for later, answer in endings(text, (*facts, fact), chosen, invents):
                    yield [(kind, fact), *later], answer
        yield from endings(text, facts, chosen | {folded(need.question): ""}, invents)


def outcome(text: str, label: str | None) -> str:
    """A problem with a label must reach it with no number made up. One without must be given a number."""
    for replies, answer in islice(endings(text, (), {}, label is None), MOST_ENDINGS):
        kinds = {kind for kind, _ in replies}
        if answer is not None and ("by a number" in kinds if label is None else answer == Fraction(label)):
            print(text, "=>", "; ".join(words for _, words in replies), file=sys.stderr)
            return next(kind for kind in ("by a number", "by steps", "by words") if kind in kinds)
    anyhow = chain.from_iterable(islice(endings(text, (), {}, invents), 5) for invents in (False, True))
    return "another answer" if any(answer is not None for _, answer in anyhow) else "in vain"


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
