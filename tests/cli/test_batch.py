import csv
import json
import signal
from pathlib import Path

import pexpect
import pytest
from plain_problems import GIVING, PRICE, VAGUE, numbered, read_rows, write_rows

SOLVER_TESTS = Path(__file__).parent.parent / "solver"


def test_a_bad_row_is_reported_with_its_line_and_keeps_its_place(quod, tmp_path):
    rows = [json.dumps({"question": GIVING, "id": "a"}), "", '{"question": ', json.dumps({"question": VAGUE})]
    (tmp_path / "key.jsonl").write_text("\n".join(rows))
    run = quod("solve", "--file", "key.jsonl", "--json")
    first, second, third = read_rows(run.stdout)
    assert run.returncode == 0
    assert (first["id"], first["answer"], third["status"]) == ("a", "7", "refused")
    assert second["blockers"][0]["code"] == "bad_row"
    assert "key.jsonl, line 3" in run.stderr


def test_a_person_sees_one_line_for_each_problem(quod, tmp_path):
    (tmp_path / "key.txt").write_text(f"{GIVING}\n\n{PRICE}\n")
    run = quod("solve", "--file", "key.txt")
    assert [line.split() for line in run.stdout.splitlines()] == [
        ["line", "1", "verified", "7", "pens"],
        ["line", "3", "verified", "$7.50"],
    ]


def test_a_pipe_is_read_once(quod):
    run = quod("solve", "--file", "/dev/stdin", "--format", "txt", "--json", input=GIVING.encode())
    assert json.loads(run.stdout)["answer"] == "7"


def test_two_jobs_give_identical_output(quod, tmp_path):
    write_rows(tmp_path / "key.jsonl", [*numbered(500), {"question": VAGUE}, {}])
    one, two = (quod("solve", "--file", "key.jsonl", "--json", "--jobs", jobs).stdout for jobs in (1, 2))
    assert one == two
    assert [row["answer"] for row in read_rows(two)] == [*map(str, range(1, 501)), None, None]


def test_a_result_depends_neither_on_the_hash_seed_nor_on_the_rows_before_it(quod, tmp_path):
    sets = ("examples.jsonl", "confusers.jsonl", "strict/probes_rates.jsonl")
    rows = [row for name in sets for row in read_rows((SOLVER_TESTS / name).read_text("utf-8"))]
    problems = [{"question": row["question"]} for row in rows]
    results = []
    for seed, order in (("1", 1), ("2", -1)):
        write_rows(tmp_path / "key.jsonl", problems[::order])
        run = quod("solve", "--file", "key.jsonl", "--json", PYTHONHASHSEED=seed)
        results.append(run.stdout.splitlines()[::order])
    assert len(results[0]) == len(problems)
    assert results[0] == results[1]


def test_text_never_becomes_a_formula(quod, tmp_path):
    texts = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", "\t=1+1", "\r=1+1"]
    third = (
        "Ana has 1/3 liter of milk. Bo has 1/3 liter of milk. How many liters of milk do they have in all?"
    )
    write_rows(
        tmp_path / "key.jsonl", [*({"id": text, "question": text} for text in texts), {"question": third}]
    )
    assert quod("solve", "--file", "key.jsonl", "--out", "out.csv").returncode == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        *rows, last = csv.DictReader(file)
    assert [row["id"][0] + row["question"][0] for row in rows] == ["''"] * len(texts)
    assert last["answer"] == "'2/3"


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_file_cut_anywhere_resumes_to_the_same_bytes(quod, tmp_path, name):
    write_rows(
        tmp_path / "key.jsonl", [*numbered(3), {}, {"question": "=Zoë\nasks?", "id": "-x"}, *numbered(3)]
    )
    command, out = ("solve", "--file", "key.jsonl", "--out", name), tmp_path / name
    quod(*command)
    whole = out.read_bytes()
    for cut in (10, whole.index(b"\n") + 1, len(whole) * 4 // 5, len(whole)):
        out.write_bytes(whole[:cut])
        assert quod(*command, "--resume").returncode == 0
        assert out.read_bytes() == whole


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(quod, tmp_path, wait_for_lines, stop):
    write_rows(tmp_path / "key.jsonl", numbered(800))
    command, out = ("solve", "--file", "key.jsonl", "--out", "out.jsonl", "--jobs", 2), tmp_path / "out.jsonl"
    with quod.start(*command) as process:
        wait_for_lines(process, out, 30)
        process.send_signal(stop)
        _, said = process.communicate(timeout=60)  # the pipe closes only when the workers have gone too
    assert ("--resume" in said) == (stop == signal.SIGINT)
    assert 30 <= out.read_text().count("\n") < 800
    assert quod(*command, "--resume").returncode == 0
    assert [row["id"] for row in read_rows(out.read_text())] == list(range(1, 801))


def test_no_file_is_lost_by_mistake(quod, tmp_path):
    key, out = write_rows(tmp_path / "key.jsonl", numbered(3)), tmp_path / "out.jsonl"
    write_rows(tmp_path / "other.jsonl", numbered(4)[1:])
    (tmp_path / "notes.csv").write_text("my notes")
    quod("solve", "--file", key, "--out", out)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for arguments, cause in [
        ((key, "--out", out), "exists"),
        ((key, "--out", key, "--overwrite"), "being read"),
        (("other.jsonl", "--out", out, "--resume"), "not the result of other.jsonl, line 1"),
        ((key, "--out", "notes.csv", "--resume"), "not written by"),
        (("notes.csv", "--out", out, "--overwrite"), "no column"),
    ]:
        run = quod("solve", "--file", *arguments)
        assert (run.returncode, cause in run.stderr) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_results_of_two_catalogs_are_not_mixed(quod, tmp_path):
    write_rows(tmp_path / "key.jsonl", numbered(2))
    first, _ = read_rows(quod("solve", "--file", "key.jsonl", "--json").stdout)
    write_rows(tmp_path / "out.jsonl", [first | {"catalog": "0" * 64}])
    assert "another catalog" in quod("solve", "--file", "key.jsonl", "--out", "out.jsonl", "--resume").stderr


def test_progress_is_shown_only_at_a_terminal(quod, tmp_path):
    write_rows(tmp_path / "key.jsonl", numbered(40))
    terminal = quod.at_terminal("solve", "--file", "key.jsonl", "--out", "a.csv")
    terminal.expect(pexpect.EOF)
    assert "Solving" in terminal.before
    assert "/40" in terminal.before
    assert "Solving" not in quod("solve", "--file", "key.jsonl", "--out", "b.csv").stderr
