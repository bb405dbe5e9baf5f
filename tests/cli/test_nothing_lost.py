"""Files in the way, a second writer, and a machine that gives out."""

import json
import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from plain_problems import GIVING, PRICE, numbered, read_rows, write_rows

from quod.errors import CannotRun
from quod.files import write_whole


def test_a_certificate_replaces_another_file_only_when_told_to(quod, tmp_path):
    path = tmp_path / "c.lean"
    assert [quod("solve", GIVING, "--lean", path).returncode for _ in range(2)] == [0, 0]
    first = path.read_text()
    run = quod("solve", PRICE, "--lean", path)
    assert (run.returncode, "--overwrite" in run.stderr, path.read_text()) == (2, True, first)
    assert quod("solve", PRICE, "--lean", path, "--overwrite").returncode == 0
    assert path.read_text() != first
    assert "theorem" in quod("solve", GIVING, "--lean", "/dev/stdout").stdout


def test_a_proof_that_cannot_be_saved_is_shown(quod, tmp_path, lean):
    (tmp_path / "t.lean").write_text("theorem t (n : Nat) : n + 0 = n := by sorry\n")
    (tmp_path / "mine.lean").write_text("-- a week's work")
    run = quod("prove", "t.lean", "--output", "mine.lean")
    assert (run.returncode, "theorem t" in run.stdout) == (2, True)
    assert (tmp_path / "mine.lean").read_text() == "-- a week's work"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("out.jsonl", '{"id": 1, "note": "my only copy"}'),
        ("out.jsonl", json.dumps({"id": 1, "question": numbered(1)[0]["question"]})),
        ("out.jsonl", json.dumps({"id": 1, "question": numbered(1)[0]["question"], "status": "draft"})),
        ("out.csv", '\ufeff"id","name"'),
        ("out.csv", '\ufeff"id","digest"\r\n'),
    ],
)
def test_resuming_leaves_a_foreign_line_alone(quod, tmp_path, name, content):
    write_rows(tmp_path / "key.jsonl", numbered(2))
    (tmp_path / name).write_bytes(content.encode())
    assert quod("solve", "--file", "key.jsonl", "--out", name, "--resume").returncode == 2
    assert (tmp_path / name).read_bytes() == content.encode()


def test_resuming_keeps_a_note_under_the_results(quod, tmp_path):
    write_rows(tmp_path / "key.jsonl", numbered(2))
    out = tmp_path / "out.jsonl"
    out.write_text(quod("solve", "--file", "key.jsonl", "--json").stdout.splitlines()[0] + "\nchecked by Bo")
    assert quod("solve", "--file", "key.jsonl", "--out", out, "--resume").returncode == 2
    assert out.read_text().endswith("checked by Bo")


def test_a_second_writer_is_turned_away(quod, tmp_path, wait_for_lines):
    write_rows(tmp_path / "key.jsonl", numbered(300))
    out = tmp_path / "out.jsonl"
    with quod.start("solve", "--file", "key.jsonl", "--out", out, "--resume") as first:
        wait_for_lines(first, out, 1)
        first.send_signal(signal.SIGSTOP)
        others = [
            quod("solve", "--file", "key.jsonl", "--out", out, "--resume"),
            quod("eval", "key.jsonl", "--out", out, "--overwrite"),
        ]
        first.send_signal(signal.SIGCONT)
        first.communicate(timeout=120)
    assert [(run.returncode, "Another run" in run.stderr) for run in others] == [(1, True)] * 2
    assert [row["id"] for row in read_rows(out.read_text())] == list(range(1, 301))


@pytest.mark.parametrize("arguments", [("solve", GIVING), ("solve", GIVING, "--json"), ("--help",)])
def test_a_full_disk_on_standard_output_is_explained(quod, require, arguments):
    require(Path("/dev/full").exists(), "There is no /dev/full.")
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(
            [*quod.command, *arguments], env=quod.env, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (run.returncode, run.stderr) == (1, "Error: cannot read or write: No space left on device.\n")


def test_running_out_of_memory_is_explained(quod, tmp_path):
    with (tmp_path / "key.txt").open("w") as file:
        file.truncate(2**31)  # one line, which takes no room on disk
    run = subprocess.run(
        [*quod.command, "solve", "--file", tmp_path / "key.txt"],
        env=quod.env,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28)),
    )
    assert (run.returncode, run.stderr.startswith("Error: quod ran out of memory")) == (1, True)


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path):
    (path := tmp_path / "a.txt").write_text("before")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(CannotRun, match=r"a\.txt"):
            write_whole(path, b"x" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_no_temporary_folder(quod, tmp_path, lean, stop, request):
    # Under nohup the signal is ignored, and a child would inherit that.
    before = signal.signal(stop, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(stop, before))
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "t.lean").write_text("theorem t : True := by sorry\n")
    (tmp_path / "r.lean").write_text("#eval IO.sleep 100000\ntheorem t : True := trivial\n")
    quod.env["TMPDIR"] = str(scratch)
    with quod.start("audit", "r.lean", "--challenge", "t.lean") as process:
        while not any(files for _, _, files in os.walk(scratch)):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        process.send_signal(stop)
        _, said = process.communicate(timeout=60)
    assert ("Traceback" in said, process.returncode > 0, list(scratch.iterdir())) == (False, True, [])
