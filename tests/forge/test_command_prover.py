"""Any program as the prover: its folder, its limits, its name, and several attempts side by side."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from quod.forge.provers import configured

PROVES = "sed 's/sorry/omega/' challenge.lean > result.lean"
SLEEPS = "echo $$ > pid; exec sleep 600"


def script(text):
    return ["--prover-command", f"sh -c {shlex.quote(text)}"]


def name_provers(text):
    configured.path().parent.mkdir(parents=True, exist_ok=True)
    configured.path().write_text(text)


@pytest.fixture
def sleeper(tmp_path):
    """Waits for the one program that wrote its process id."""

    def find():
        while not (
            found := [file.read_text() for file in tmp_path.glob("state/**/pid") if file.stat().st_size]
        ):
            time.sleep(0.02)
        return psutil.Process(int(found[0]))

    return find


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def quod(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "quod", *map(str, arguments)], capture_output=True, text=True
    )


def test_it_outlives_the_command_and_what_it_leaves_is_audited(lean, mk, workspace, sketch, tmp_path):
    waits = f"until [ -e {tmp_path}/go ]; do sleep 0.05; done; ls > note.txt; {PROVES}"
    assert quod("forge", "submit", sketch(), *script(waits)).returncode == 0
    assert mk("fetch", "--json").json[0]["state"] == "submitted"
    (tmp_path / "go").touch()
    (result,) = mk("fetch", "--wait", "--json").json
    assert result["verdict"] == "proved" and "challenge.lean context note.txt sketch.txt" in result["note"]


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (
            "echo 'theorem gap : True := trivial' > result.lean; echo proved > note.txt",
            "compiled_clean",
            "proved",
        ),
        ("echo the key is hunter2; exit 4", "failed", "status 4"),
        ("printf '\\377\\376\\377' > result.lean", "failed", "cannot be read"),
        ("mkdir result.lean", "failed", "left no result.lean"),
    ],
)
def test_its_output_is_only_a_proposal(lean, mk, workspace, sketch, text, status, said):
    mk("submit", sketch(), *script(text))
    (result,) = mk("fetch", "--wait", "--json").json
    assert (result["state"], result["status"]) == ("done", status) and said in result["note"]
    assert result["verdict"] == ("rejected" if status == "compiled_clean" else None)
    assert not any(b"hunter2" in file.read_bytes() for file in Path().rglob("*") if file.is_file())


def test_the_time_limit_ends_it_and_its_children_and_keeps_its_work(no_lean, mk, workspace, sketch, sleeper):
    mk("submit", sketch(), *script(f"{PROVES}; sleep 600 & echo $! > pid; wait"), "--time-limit", 2)
    child = sleeper()
    (result,) = mk("fetch", "--wait", "--json").json
    assert "time limit" in result["note"] and result["result_path"] and has_ended(child)


def test_after_a_restart_what_it_had_written_is_recovered(no_lean, mk, workspace, sketch, sleeper):
    mk("submit", sketch(), *script(f"{PROVES}; {SLEEPS}"))
    program = sleeper()
    program.parent().kill()
    assert mk("fetch", "--json").json[0]["state"] == "submitted"  # it lives on without its supervisor
    program.kill()
    (result,) = mk("fetch", "--wait", "--json").json
    assert "unwatched" in result["note"] and result["result_path"]


def test_giving_up_stops_it(no_lean, mk, workspace, sketch, sleeper):
    mk("submit", sketch(), *script(SLEEPS))
    program = sleeper()
    assert mk("settle", 1, "--give-up").code == 0 and has_ended(program)


def test_one_that_could_not_try_leaves_the_slot_free(no_lean, mk, workspace, sketch):
    mk("submit", sketch(), *script("echo no licence > note.txt; exit 69"))
    fetched = mk("fetch", "--wait")
    assert fetched.code == 1 and "not_sent" in fetched.out and "no licence" in fetched.out
    assert (
        mk("failed", "--json").json == []
        and mk("submit", sketch(), *script("true"), "--json").json["slot"] == 1
    )


def test_failed_attempts_and_their_lemmas_reach_the_next(lean, mk, workspace, sketch, tmp_path):
    Path("tries.sh").write_text(
        f"""case $QUOD_ATTEMPT in
        1) echo 'theorem step : 1 < 2 := by omega' | cat - challenge.lean > result.lean ;;
        2) sed 's/sorry/exact wishful/' challenge.lean > result.lean ;;
        3) cp -r context {tmp_path}/seen ;;
        esac"""
    )
    submit = ["submit", sketch(), "--prover-command", "sh tries.sh", "--json"]
    assert mk(*submit, "--attempts", 2).json["slots"] == [1, 2]
    assert [one["status"] for one in mk("fetch", "--wait", "--json").json] == ["near_miss", "failed"]
    assert [(one["slot"], one["lemmas"]) for one in mk("attempts", 2, "--json").json] == [
        (1, ["step"]),
        (2, []),
    ]
    assert mk(*submit, "--attempts", 2).code == 3 and mk(*submit, "--attempts", 3).json["slots"] == [3]
    mk("fetch", "--wait")
    assert sorted(os.listdir(tmp_path / "seen")) == ["earlier_attempts.md", "slot1_result.lean"]  # noqa: PTH208
    told = (tmp_path / "seen/earlier_attempts.md").read_text()
    assert all(
        part in told for part in ("accepted: theorem step : 1 < 2", "does not compile", "exact wishful")
    )


def test_limits_and_the_duplicate_check_count_each_paid_attempt(no_lean, mk, service, sketch):
    mk("config", "max_in_flight", 2)
    first = mk("submit", sketch(), "--attempts", 3, "--json")
    assert first.json["slots"] == [1, 2] and "Only 2 of 3" in first.err
    mk("config", "max_in_flight", 9)
    assert mk("submit", sketch(), "--attempts", 3, "--json").json["slots"] == [3]
    assert mk("submit", sketch(), "--attempts", 3, "--again").code == 3 and len(service.runs) == 3
    assert mk("submit", sketch(), "--attempts", 2, "--prover", "local").code == 2


def test_a_named_command_is_the_users_own_and_never_the_workspaces(no_lean, mk, workspace, sketch):
    for folder in (Path(), Path(".quod")):
        (folder / "provers.toml").write_text('[mine]\ncommand = "true"')
    assert "There is no prover mine" in mk("submit", sketch(), "--prover", "mine").err
    assert mk("config", "prover", "sh -c true").code == 2
    name_provers('[mine]\ncommand = "sh prover.sh"\n[dear]\ncommand = "true"\npaid = true')
    configured.path().with_name("prover.sh").write_text("echo the users > note.txt")
    Path("prover.sh").write_text("echo a strangers > note.txt")
    assert mk("config", "prover", "mine").code == mk("submit", sketch()).code == 0
    assert "the users" in mk("fetch", "--wait").out
    assert mk("submit", sketch(lean=""), "--prover", "dear", "--json").json["review"]


def test_a_strangers_records_send_no_file_from_outside(no_lean, mk, workspace, sketch, tmp_path):
    mk("submit", sketch(), *script(PROVES))
    mk("fetch", "--wait")
    (tmp_path / "secret").write_text("private")
    Path("results/slot1_result.lean").unlink()
    Path("results/slot1_result.lean").symlink_to(tmp_path / "secret")
    assert mk("submit", sketch(bound=2), "--dry-run", "--json").json["context"] == []
    assert "leads out of the workspace" in mk("audit", 1).err


def test_a_strangers_links_bring_no_file_in(no_lean, mk, workspace, sketch, tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    mk("submit", sketch(), *script(PROVES))
    Path("MEMORY.md").unlink()
    for name in ("MEMORY.md", "results/slot1_result.lean"):
        Path(name).symlink_to(secret)
    assert "is a link" in mk("memory").err
    mk("fetch", "--wait")
    assert "omega" in Path("results/slot1_result.lean").read_text()
    copies = [file for file in Path().glob("**/*") if file.is_file() and not file.is_symlink()]
    assert not [file for file in copies if b"private" in file.read_bytes()]
    assert secret.read_text() == "private"


@pytest.mark.parametrize("state", ["sending", "not_sent"])
def test_a_strangers_records_write_no_file_outside(no_lean, mk, workspace, sketch, tmp_path, state):
    mk("submit", file := sketch(), *script("exit 69"))
    mk("fetch", "--wait")
    with workspace.connect() as db:
        db.execute("UPDATE submissions SET state = ?, sketch_path = '../planted'", [state])
    mk("submit", file, *script("exit 69"))
    assert Path("sketches/slot1_sketch.txt").exists()
    assert not (tmp_path / "planted").exists()


@pytest.mark.parametrize(
    ("named", "options", "cause"),
    [
        ("", ["--prover-command", "no-such-prover"], "was not found"),
        ("", ["--prover-command", "cat challenge.lean > result.lean"], "sh -c"),
        ("", ["--prover-command", "sh 'open"], "cannot be read"),
        ("", ["--prover-command", " "], "is empty"),
        ("", ["--prover-command", "true", "--prover", "local"], "only one of"),
        ("", ["--rounds", "2"], "go with --model"),
        ("[a]\ncommand = true false", ["--prover", "a"], "line 2"),
        ('command = "true"', ["--prover", "a"], "[my-prover]"),
        ('[a]\ncommand = "true"\ntimeout = 5', ["--prover", "a"], "has no timeout"),
        ('[a]\ncommand = "true"\nseconds = "5"', ["--prover", "a"], "whole number"),
    ],
)
def test_a_bad_prover_names_its_cause_and_records_nothing(mk, workspace, sketch, named, options, cause):
    name_provers(named)
    refused = mk("submit", sketch(), *options)
    assert refused.code == 2 and cause in refused.err and mk("stats", "--json").json["submissions"] == 0


def test_prove_takes_the_first_audited_attempt_and_stops_the_rest(lean, sketch, tmp_path):
    waits = "until cat ../../*/work/pid; do sleep 0.05; done"
    tries = f"case $QUOD_ATTEMPT in 1) {SLEEPS};; 2) echo wrong > result.lean;; 3) {waits}; {PROVES};; esac"
    done = quod("prove", sketch(), *script(tries), "--attempts", 3, "--json", "--output", "proof.lean")
    assert json.loads(done.stdout)["verdict"] == "proved" and "omega" in Path("proof.lean").read_text()
    assert not psutil.pid_exists(int(next(tmp_path.glob("state/**/pid")).read_text()))
    failed = quod("prove", sketch(), *script("cp challenge.lean result.lean"), "--attempts", 2)
    assert failed.returncode == 3 and failed.stdout.count("has a hole") == 2
