"""Writes the workspace that `test_released.py` opens. Run it with a release's own code, and with Lean:

PYTHONPATH=CHECKOUT/src python write_workspace.py FOLDER
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect

FERMAT = """\
def IsPrime (p : Nat) : Prop := 2 ≤ p ∧ ∀ d, d < p → 2 ≤ d → p % d ≠ 0
theorem fermat_numbers (n : Nat) : IsPrime (2 ^ 2 ^ n + 1) := by sorry"""
STATEMENTS = """\
/-! # Erdős Problem 9001 -/

/-- No square is 49. -/
@[category research open, AMS 11]
theorem erdos_9001 (n : Nat) : n * n ≠ 49 := by sorry

/-- The square of 3 is not 49. -/
@[category research open, AMS 11]
theorem erdos_9001.variants.three : 3 * 3 ≠ 49 := by sorry

/-- No cube is 49. -/
@[category research open, AMS 11]
theorem erdos_9001.variants.cubes (n : Nat) : n * n * n ≠ 49 := by sorry
"""
LOSING = "{} has {} pens. She jettisoned {} pens. How many pens does she have left?"
EGGS = "Ana has 3 cartons of eggs. Each carton holds 12 eggs. How many eggs does she have?"


def quod(*arguments, code=0):
    done = subprocess.run([sys.executable, "-m", "quod", *arguments], capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def at_terminal(*arguments, replies):
    terminal = pexpect.spawn(sys.executable, ["-m", "quod", *arguments], encoding="utf-8", timeout=300)
    for prompt, reply in replies.items():
        terminal.expect_exact(prompt)
        terminal.sendline(reply)
    terminal.expect(pexpect.EOF)


def dialogues():
    quod("gap", "start", "drop the orders table", "--committed", "changes-state", "--stakes", "high")
    gap = {
        "kind": "skipped_step",
        "question": "Has the backup been restored once?",
        "indicator": "The log shows no restore.",
        "consequence": "The orders cannot be recovered.",
    }
    scan = {"type": "scan", "scope": "the migration", "gaps": [gap]}
    ranking = {"type": "rank", "ranking": [{"gap": "g1", "bucket": "decisive"}]}
    quod("gap", "send", "1", json.dumps([scan, ranking]))

    quod("inquire", "start", "add rate limiting")
    unknown = {"state": "unknown", "reason": "only_you", "basis": "No source states it."}
    events = [
        {"type": "scan", "items": [{"domain": "policy", "description": "What limit?"}]},
        {"type": "list_channels", "item": "i1", "why_none": "It is written nowhere."},
        {"type": "register"},
        {"type": "land", "item": "i1", "matters": "Too low a limit turns customers away."} | unknown,
        {"type": "end_pass", "worthwhile": False},
    ]
    quod("inquire", "send", "2", json.dumps(events))

    quod("grasp", "start", "A request is tried three times. A timeout is never retried.")
    entry = {"label": "predict the retries", "intent": "impact", "anchor": "tried three times"}
    quod("grasp", "send", "3", json.dumps({"type": "ask", "text": "What would help?", "entries": [entry]}))
    quod("grasp", "answer", "3", "--gate", "1", "1")
    edge = {"description": "A timeout fails.", "anchors": ["never retried"], "consequence": "It is lost."}
    events = [{"type": "survey", "edges": [edge]}, {"type": "ask", "text": "It hangs. How many tries?"}]
    quod("grasp", "send", "3", json.dumps(events))

    quod("solve", "--ask", "--json", "Ana buys 3 cartons of eggs. How many eggs does she buy?", code=3)
    quod("grasp", "problem", EGGS, "--json")
    quod("grasp", "answer", "5", "--gate", "1", "1")


def forge():
    english = "Every number of the form 2^(2^n) + 1 is prime."
    quod("forge", "sketch", "Fermat numbers", "--statement", english, "--lean", FERMAT)
    quod("forge", "submit", "sketches/slot1_fermat_numbers.txt")
    Path("ErdosProblems").mkdir()
    Path("ErdosProblems/9001.lean").write_text(STATEMENTS, encoding="utf-8")
    quod("forge", "sweep", "ErdosProblems")
    quod("forge", "submit", "sketches/slot3_erdos9001.txt")
    quod("forge", "fetch")
    quod("forge", "submit", "sketches/slot2_erdos9001.txt")
    quod("forge", "resolve", "1", code=1)
    replies = {"resolve the gap": "yes", "how easily": "dismiss", "own words": "It is only the case n = 3."}
    at_terminal("forge", "resolve", "3", replies=replies)


def solver():
    rows = [
        {"question": LOSING.format("Ana", 12, 5), "answer": 7},
        {"question": LOSING.format("Mia", 30, 8), "answer": 22},
        {"question": "Ana has 12 pens. She gives 5 pens to Bo. How many pens does she have?", "answer": 7},
    ]
    Path("key.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (proposal,) = json.loads(quod("catalog", "propose", "key.jsonl", "--json"))["proposals"]
    at_terminal("catalog", "review", proposal["file"], "key.jsonl", "--accept", replies={"[y/N]": "y"})
    Path("result.json").write_text(quod("solve", "--json", EGGS))


if __name__ == "__main__":
    quod("forge", "init", sys.argv[1])
    os.chdir(sys.argv[1])
    solver()
    dialogues()
    forge()
    for guide in ("CLAUDE.md", "MEMORY.md"):  # a coding agent would take them for this repository's own
        Path(guide).unlink()
    shutil.move(".quod", "dot_quod")  # git ignores `.quod`
