"""The tutorial's page, run as written with real Lean, and again with the forge killed at each step."""

import multiprocessing
import os
import re
import shlex
import signal
import sys
from pathlib import Path

import pexpect
import pytest

from quod import cli

PAGE = (Path(__file__).parents[2] / "docs/forge-tutorial.md").read_text(encoding="utf-8")
STEPS = [
    (shlex.split(command), shown.splitlines())
    for block in re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL)
    for command, shown in re.findall(r"^\$ mk (.*?)\n(.*?)(?=^\$ |\Z)", block, re.DOTALL | re.MULTILINE)
]
# Each function that leaves something behind, and what tells one call of it from another.
EFFECTS = {
    ("database.py", "_migrate"): lambda _: "",
    ("files.py", "write_whole"): lambda given: given["path"].name,
    ("ledger.py", "move"): lambda given: f"{given['slot']} {given['state']}",
    ("background.py", "start"): lambda given: given["environment"]["QUOD_ATTEMPT"],
    ("background.py", "stop"): lambda given: given["run"],
    ("recording.py", "record"): lambda given: given["submission"].slot,
}


@pytest.fixture(autouse=True)
def saved_files(lean, in_empty_folder, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name, text in re.findall(r"as `(\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def at_terminal(arguments, shown, *, killed_at=None):
    """The page shows what the person types after each prompt's colon."""
    terminal = pexpect.spawn(
        sys.executable, ["-m", "quod", "forge", *arguments], encoding="utf-8", timeout=120
    )
    for line in shown:
        is_prompt = line.startswith(("Does", "Why"))
        prompt, _, typed = line.rpartition(": ") if is_prompt else (line, "", "")
        terminal.expect_exact(prompt)
        if killed_at and prompt.startswith(killed_at):
            terminal.kill(signal.SIGKILL)
            break
        if is_prompt:
            terminal.sendline(typed)
    terminal.expect(pexpect.EOF)
    terminal.close()


def killed_at_a_new_step(arguments, steps):
    """Runs the command until it is just before or after an effect that `steps` does not list yet."""

    def child():
        passed = steps.read_text().splitlines()

        def watch(frame, event, _):
            place = Path(frame.f_code.co_filename).name, frame.f_code.co_name
            if (step := f"{arguments[0]} {event} {place[1]} {EFFECTS[place](frame.f_locals)}") not in passed:
                steps.write_text("\n".join([*passed, step]))
                os.kill(os.getpid(), signal.SIGKILL)

        def profile(frame, event, argument):
            code = frame.f_code
            if event in ("call", "return") and (os.path.basename(code.co_filename), code.co_name) in EFFECTS:  # noqa: PTH119
                watch(frame, event, argument)

        sys.argv = ["mk", *arguments]
        sys.setprofile(profile)
        cli.mk()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, 3, -signal.SIGKILL)  # 3: the killed command had already sent everything
    return process.exitcode == -signal.SIGKILL


def assert_the_pages_outcome(mk, tmp_path):
    found = mk("attempts", 2, "--json").json
    assert [(one["slot"], one["status"], one["resolution"]) for one in found] == [
        (4, "disproven", "yes"),
        (2, "failed", None),
        (5, "stopped", None),
    ]
    started = {file.parent.name for file in tmp_path.glob("state/quod/runs/*/started")}
    assert started == {one["prover_id"] for one in found}
    assert sorted(file.name for file in Path("results").iterdir()) == [
        "slot2_result.lean",
        "slot4_result.lean",
    ]
    assert len(list(Path("sketches").iterdir())) == 5
    assert [step["step"] for step in mk("log", "--limit", 999, "--json").json].count("audit") == 3
    assert len(mk("find", "primes", "--json").json["answers"]) == 1


def test_the_page_runs_as_written(mk, tmp_path):
    for arguments, shown in STEPS:
        if arguments[0] == "resolve":
            at_terminal(arguments, shown)
            continue
        ran = mk(*arguments)
        assert ran.code == 0 and re.search(".*".join(map(re.escape, shown)), ran.out, re.DOTALL), ran
    assert_the_pages_outcome(mk, tmp_path)


def test_killed_at_each_step_it_loses_nothing_and_runs_nothing_twice(mk, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))  # a killed process leaves its scratch folders
    (steps := tmp_path / "steps").touch()
    for arguments, shown in STEPS:
        if arguments[0] == "resolve":
            for prompt in ("Does", "Why", None):
                at_terminal(arguments, shown, killed_at=prompt)
        else:
            while killed_at_a_new_step(arguments, steps):
                pass
    killed = [step.split()[:3] for step in steps.read_text().splitlines()]
    assert {name for _, _, name in killed} == {name for _, name in EFFECTS}
    assert killed.count(["drafts", "return", "start"]) == killed.count(["fetch", "call", "record"]) == 3
    assert_the_pages_outcome(mk, tmp_path)
