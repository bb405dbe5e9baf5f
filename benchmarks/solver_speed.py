"""The solver's speed, as ratios within one run. Exits 1 if a target is missed.

    python benchmarks/solver_speed.py PROBLEMS.jsonl

The targets assume GSM8K's training problems, at least 4,000 of them. Times are CPU time, except for
`--jobs`, which is by the clock and so needs two idle cores.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

SHORT, LONG = 400, 4_000
STARTS, BATCHES = 15, 3  # the best of so many counts
EXAMPLE = "Mina has 4 baskets with 12 peaches in each. She gives 9 away. How many peaches does she have left?"
QUOD = str(Path(sys.executable).with_name("quod"))


@dataclass
class Cost:
    cpu: float
    clock: float
    memory: int


def measure(folder, *command):
    # An installed package has its bytecode compiled, so allow that whatever the environment says.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    began = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} exited with {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss)


def batch(folder, problems, rows, jobs):
    # Streamed, since a child's peak memory starts from its parent's.
    with problems.open("rb") as source, (folder / "in.jsonl").open("wb") as target:
        target.writelines(islice(cycle(source), rows))
    out = f"{rows}-{jobs}.jsonl"
    return measure(
        folder,
        QUOD,
        "solve",
        "--file",
        "in.jsonl",
        "--out",
        out,
        "--jobs",
        str(jobs),
        "--overwrite",
        "--json",
    )


def main(problems):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        starts = [
            (measure(folder, sys.executable, "-c", "pass").cpu, measure(folder, QUOD, "solve", EXAMPLE).cpu)
            for _ in range(STARTS)
        ]
        bare, cold = map(min, zip(*starts, strict=True))
        batch(folder, problems, 1, 2)
        sizes = ((SHORT, 1), (LONG, 1), (LONG, 2))
        rounds = [[batch(folder, problems, *size) for size in sizes] for _ in range(BATCHES)]
        short, long, two = (min(costs, key=lambda cost: cost.clock) for costs in zip(*rounds, strict=True))
        identical = (folder / f"{LONG}-1.jsonl").read_bytes() == (folder / f"{LONG}-2.jsonl").read_bytes()
    each = (long.cpu - cold) / LONG
    print(f"bare start {bare * 1e3:.1f} ms, cold solve {cold * 1e3:.0f} ms, a problem {each * 1e3:.2f} ms")
    print(f"cores obtained: {long.cpu / long.clock:.2f} by one job, {two.cpu / two.clock:.2f} by two")
    print(f"two jobs use {two.cpu / long.cpu:.2f} times the CPU; their output is identical: {identical}")
    ratios = [
        ("cold solve / bare start", cold / bare, "at most", 20),
        ("a problem / bare start", each / bare, "at most", 0.5),
        ("speed of 2 jobs / 1 job", long.clock / two.clock, "at least", 1.7),
        ("time for 10 times the rows", long.cpu / short.cpu, "at most", 11),
        ("memory for 10 times the rows", long.memory / short.memory, "at most", 1.2),
    ]
    passed = identical
    for label, ratio, bound, target in ratios:
        met = ratio <= target if bound == "at most" else ratio >= target
        passed &= met
        print(f"{label:30}{ratio:7.2f}  {bound} {target}{'' if met else '  MISSED'}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
