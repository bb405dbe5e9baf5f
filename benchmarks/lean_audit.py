"""How much longer a warm audit takes than compiling the result with plain `lean`.

Warm means that the checker is built. Nothing about the challenge or the result is cached.
Run: python benchmarks/lean_audit.py
"""

import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from quod.lean import Challenge, audit
from quod.lean.toolchain import find_toolchain

CASES = Path(__file__).parent.parent / "tests" / "lean" / "audit_cases"
# Small results are the hard case for this ratio, because the audit's fixed costs weigh most.
NAMES = ("01_plain_proof", "02_helper_lemmas", "15_disproof", "18_partial_induction", "31_custom_axiom")
ROUNDS = 5
TARGET = 3


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def main():
    lean = find_toolchain().lean
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=False)
    ratios = {"library": [], "command": []}
    for name in NAMES:
        result, challenge = CASES / name / "result.lean", CASES / name / "challenge.lean"
        actions = {
            "lean": partial(run, [lean, result]),
            "library": partial(audit, result, Challenge(challenge.read_text(encoding="utf-8"))),
            "command": partial(
                run, [sys.executable, "-m", "quod", "audit", result, "--challenge", challenge]
            ),
        }
        if actions["library"]().verdict == "unchecked":
            sys.exit(f"{name} could not be audited; see `quod doctor`")
        # Interleaved, and the fastest round of each, so that other work on the machine counts least.
        rounds = [{label: seconds(action) for label, action in actions.items()} for _ in range(ROUNDS)]
        best = {label: min(one[label] for one in rounds) for label in actions}
        print(f"{name:22}", *(f"{label} {value:.2f} s" for label, value in best.items()), sep="  ")
        for label, found in ratios.items():
            found.append(best[label] / best["lean"])
    for label, found in ratios.items():
        print(f"{label}: median {statistics.median(found):.2f}, worst {max(found):.2f} (target {TARGET})")
    sys.exit(any(statistics.median(found) > TARGET for found in ratios.values()))


if __name__ == "__main__":
    main()
