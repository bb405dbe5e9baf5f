"""Does each hook take at most 8 times a bare interpreter's start? Exits 1 if not.

Each case is a whole `quod hook NAME` process, in a workspace with 1,000 submissions and 1,000 dialogue runs.
Times are CPU times, the best of interleaved runs, with bytecode cached as it is after an install.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from quod.dialogue.gap.machine import GAP
from quod.dialogue.log import Run
from quod.forge import home
from quod.forge.runs import ledger
from quod.store import connect, transaction, user_store_path

LIMIT, REPEATS, ROWS = 8, 15, 1_000
QUOD = Path(sys.executable).with_name("quod")
SKETCH = """\
OPEN GAP: Legendre
Source: folklore
Domain: nt

There is a prime between any two consecutive squares.

theorem legendre (n : Nat) (h : 0 < n) : ∃ p, Nat.Prime p ∧ n ^ 2 < p ∧ p < (n + 1) ^ 2 := by sorry

Status: OPEN. It has been checked far.
"""
LEAN = "".join(f"theorem t{n} (m : Nat) : m + {n} = {n} + m := by\n  omega\n\n" for n in range(100))


def gate_for(db, session):
    first = GAP.parse({"type": "start", "decision": "drop the table", "committed": ["changes_state"]})
    run = Run.start(db, GAP, first, conversation=f"session-{session}")
    gap = {"kind": "assumption", "question": "Is it backed up?", "indicator": "i", "consequence": "c"}
    ranking = [{"gap": "g1", "bucket": "cheap"}]
    run.send_json([{"type": "scan", "scope": "s", "gaps": [gap]}, {"type": "rank", "ranking": ranking}])
    return run


def fill(folder):
    workspace = home.init(folder)[0]
    with workspace.connect() as db, transaction(db):
        for slot in range(1, ROWS + 1):
            state = "done" if slot % 100 else "submitted"
            ledger.insert(db, slot=slot, problem_id=f"p{slot}", state=state, prover="local")
            gate_for(db, "earlier").answer(1, "stop", "direct")
        for session in ("asked", *range(REPEATS + 1)):
            gate_for(db, session)
    (folder / "sketches" / "legendre.txt").write_text(SKETCH + "Hint: use a sieve.\n", "utf-8")
    (folder / "sketches" / "bare.txt").write_text(SKETCH, "utf-8")
    (folder / "proof.lean").write_text(LEAN + "theorem last : False := by sorry\n")


def cases(turn):
    """Name -> the hook, its event, and what its reply must hold."""

    def wrote(path):
        return {"tool_input": {"file_path": path}}

    return {
        "session-start": ("session-start", {}, "In flight"),
        "post-write, another file": ("post-write", wrote("CLAUDE.md"), ""),
        "post-write, a Lean file": ("post-write", wrote("proof.lean"), "1 hole"),
        "post-write, a sketch that passes": ("post-write", wrote("sketches/bare.txt"), ""),
        "post-write, a sketch that fails": ("post-write", wrote("sketches/legendre.txt"), "C4"),
        "user-prompt, no gate open": ("user-prompt", {"session_id": "idle", "prompt": "hello"}, ""),
        "user-prompt, at a gate": (
            "user-prompt",
            {"session_id": str(turn), "prompt": "dismiss"},
            "is recorded",
        ),
        "user-prompt, at a gate, no workspace": (
            "user-prompt",
            {"session_id": str(turn), "prompt": "dismiss", "cwd": "/"},
            "is recorded",
        ),
        "stop, a gate not put": ("stop", {"session_id": "asked", "last_assistant_message": "Done."}, "block"),
    }


def cpu_time(command, event, expected, folder, env):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run(
        command, input=json.dumps(event), cwd=folder, env=env, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    assert expected in done.stdout if expected else not done.stdout, done.stdout
    return used() - before


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        fill(folder)
        os.environ["XDG_DATA_HOME"] = str(folder / "data")
        with connect(user_store_path()) as db:
            for session in range(REPEATS + 1):
                gate_for(db, session)
        env = {
            k: v
            for k, v in os.environ.items()
            if k not in ("PYTHONDONTWRITEBYTECODE", "QUOD_HOME", "CLAUDE_PROJECT_DIR")
        }
        env["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        bare, times = [], {}
        for turn in range(REPEATS + 1):
            for name, (hook, event, expected) in cases(turn).items():
                bare.append(cpu_time([sys.executable, "-c", "pass"], {}, "", folder, env))
                times.setdefault(name, []).append(
                    cpu_time([QUOD, "hook", hook], event, expected, folder, env)
                )
    start = min(bare[:: len(times)])  # as many tries as each case has
    print(f"{'a bare interpreter':<38} {start * 1000:6.1f} ms")
    for name, taken in times.items():
        ratio = min(taken) / start
        print(f"{name:<38} {min(taken) * 1000:6.1f} ms {ratio:5.1f}x{'  over the limit' * (ratio > LIMIT)}")
    return int(any(min(taken) > LIMIT * start for taken in times.values()))


if __name__ == "__main__":
    sys.exit(main())
