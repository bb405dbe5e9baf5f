"""How much longer a warm audit takes than compiling the result with plain `lean`.

Warm means that the checker is built and the challenge has been compiled once. The rows marked "new" are for a
challenge that quod has not seen. Nothing about a result is ever kept.

Run: python benchmarks/lean_audit.py
"""

import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

from quod.lean import Challenge, audit
from quod.lean.toolchain import find_toolchain

CASES = Path(__file__).parent.parent / "tests" / "lean" / "audit_cases"
# Small results are the hard case for this ratio, because the audit's fixed costs weigh most.
NAMES = ("01_plain_proof", "02_helper_lemmas", "15_disproof", "18_partial_induction", "31_custom_axiom")
ROUNDS = 5
TARGET = 3


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def plain(result):
    subprocess.run([find_toolchain().lean, result], stdout=subprocess.DEVNULL, check=True)


def library(result, challenge):
    if audit(result, Challenge(challenge.read_text(encoding="utf-8"))).verdict == "unchecked":
        sys.exit(f"{result} could not be audited; see `quod doctor`")


def command(result, challenge):
    arguments = [sys.executable, "-m", "quod", "audit", result, "--challenge", challenge]
    if subprocess.run(arguments, stdout=subprocess.DEVNULL, check=False).returncode not in (0, 3):
        sys.exit(f"quod audit failed on {result}")


def one_round(case, challenge):
    result, asked = case / "result.lean", (case / "challenge.lean").read_text(encoding="utf-8")
    times = {"lean": seconds(plain, result)}
    for action in (library, command):
        challenge.write_text(f"{asked}\n-- {uuid.uuid4()}", encoding="utf-8")
        times[f"{action.__name__}, new"] = seconds(action, result, challenge)
        times[action.__name__] = seconds(action, result, challenge)
    return times


def main():
    ratios = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name in NAMES:
            # The fastest round of each, so that other work on the machine counts least.
            rounds = [one_round(CASES / name, Path(scratch, "challenge.lean")) for _ in range(ROUNDS)]
            best = {label: min(times[label] for times in rounds) for label in rounds[0]}
            print(f"{name:22}", *(f"{label} {value:.2f} s" for label, value in best.items()), sep=" | ")
            baseline = best.pop("lean")
            for label, value in best.items():
                ratios.setdefault(label, []).append(value / baseline)
    for label, found in ratios.items():
        print(f"{label}: median {statistics.median(found):.2f}, worst {max(found):.2f}")
    if statistics.median(ratios["command"]) > TARGET:
        sys.exit(f"A warm audit takes more than {TARGET} times as long as plain lean.")


if __name__ == "__main__":
    main()
