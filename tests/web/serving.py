"""A real `quod serve`, and a forge for it to show."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from quod.forge import home, safe_submit
from quod.forge.runs import recording, resolution

MARKUP = '</textarea></pre>"><img src=x onerror="window.ran=1"><script>window.ran=1</script>'
CARTONS = "Ana buys 3 cartons of eggs. How many eggs does she buy?"
RANGE = "Ana has 12 pens. She gives 3-5 pens to Bo. How many pens does Ana have left?"

COOKIES = []  # of every server so far, to sign a browser in


@dataclass
class Server:
    url: str
    folder: Path
    env: dict
    http: httpx.Client
    pid: int
    token: str

    def run(self, *arguments):
        command = [sys.executable, "-m", "quod", *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True, stdin=subprocess.DEVNULL
        )

    def json_of(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def gap_run(self, question="Has the backup been restored once?"):
        """An outside agent's /gap run, at its first gate."""
        run = self.json_of("gap", "start", "drop the orders table", "--committed", "changes-state")["run"]
        gap = {
            "kind": "skipped_step",
            "question": question,
            "indicator": "The log shows no restore.",
            "consequence": "The orders cannot be recovered.",
        }
        scan = {"type": "scan", "scope": "the migration", "gaps": [gap]}
        rank = {"type": "rank", "ranking": [{"gap": "g1", "bucket": "decisive"}]}
        assert self.json_of("gap", "send", run, json.dumps([scan, rank]))["waiting_on"] == "user"
        return run


@contextmanager
def serving(folder, *options):
    env = {name: value for name, value in os.environ.items() if name != "QUOD_HOME"}
    env |= {"HOME": str(folder / "home"), "XDG_DATA_HOME": str(folder / "home")}
    env = {name: value for name, value in env.items() if name not in ("XDG_CONFIG_HOME", "XDG_STATE_HOME")}
    command = [sys.executable, "-m", "quod", "serve", "--port", "0", *options]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = re.search(r"(http://127\.0\.0\.1:\d+)/\?token=(\S+)", process.stdout.readline())
            address, url, token = printed.group(0, 1, 2)
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
                http.get(address, follow_redirects=True).raise_for_status()
                COOKIES.extend(
                    {"name": name, "value": http.cookies[name], "url": url} for name in http.cookies
                )
                yield Server(url, folder, env, http, process.pid, token)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(20) == 0


def sketch_of(name, statement, lean):
    return f"OPEN GAP: {name}\nSource: folklore\nDomain: nt\n\n{statement}\n\n{lean}\n\nStatus: OPEN.\n"


def fill_forge(folder):
    """Slot 1 is proved, slot 2 compiles but proves something else, and slot 3 is disproved and resolved."""
    workspace = home.init(folder)[0]
    attempts = [
        (
            "Sums commute",
            "The order of two summands never matters.",
            "theorem sums (a b : Nat) : a + b = b + a := by sorry",
            "theorem sums (a b : Nat) : a + b = b + a := Nat.add_comm a b",
        ),
        (
            "Squares and cubes",
            "No square above 9 is one more than a cube.",
            "theorem cubes (a b : Nat) (h : 3 < a) : a ^ 2 ≠ b ^ 3 + 1 := by sorry",
            f"-- {MARKUP}\ntheorem cubes (a : Nat) (h : 3 < a) : a ≠ 0 := by omega",
        ),
        (
            "Small squares",
            "Every square is below 50.",
            "theorem small (n : Nat) : n * n < 50 := by sorry",
            "theorem small : ¬ ∀ n : Nat, n * n < 50 := fun h => absurd (h 8) (by decide)",
        ),
    ]
    for name, statement, asked, result in attempts:
        sketch = folder / f"{name.lower().replace(' ', '_')}.txt"
        sketch.write_text(sketch_of(name, statement, asked), "utf-8")
        (folder / "result.lean").write_text(result + "\n", "utf-8")
        slot = safe_submit(sketch, workspace=folder).slot
        recording.audit_again(workspace, slot, folder / "result.lean")
    resolution.record_answer(workspace, 3, True, "Eight squared is 64, so it is false as I meant it.")
