import json

import pytest
from plain_problems import BASKETS, GIVING, TIMES_MORE, VAGUE, numbered, read_rows, write_rows

import quod as library
from quod.solver.catalog import load
from quod.workflows.replay import replay_file

KEY = [
    {"id": "right", "question": GIVING, "answer": "She has 12 - 5 = <<12-5=7>>7 left.\n#### 7"},
    {"id": "mislabelled", "question": GIVING, "answer": 8},
    {"id": "as many", "question": TIMES_MORE, "answer": 12},
    {"id": "on top", "question": TIMES_MORE, "answer": 15},
    {"id": "vague", "question": VAGUE, "answer": None},
    {"id": "unlabelled", "question": GIVING},
]


def test_eval_counts_every_outcome(quod, tmp_path):
    run = quod("eval", write_rows(tmp_path / "key.jsonl", KEY), "--json", "--out", "out.jsonl")
    report = json.loads(run.stdout)
    assert run.returncode == 3
    counted = (
        "rows",
        "answerable",
        "correct",
        "wrong",
        "conditional",
        "conditional_wrong",
        "refused",
        "bad_rows",
    )
    assert [report[name] for name in counted] == [6, 4, 1, 1, 2, 1, 1, 1]
    assert report["mistakes"][0] == {"id": "mislabelled", "outcome": "wrong", "answer": "7", "label": "8"}
    assert report["assumptions"]["times_more"] == {"answers": 2, "wrong": 1, "error_rate": 0.5}
    assert report["blockers"] == {blocker.code: 1 for blocker in library.solve(VAGUE).blockers}
    times = report["constructions"]["comparison.multiplicative"]
    assert [times[name] for name in ("bound", "runnable", "falsely_runnable", "verified")] == [2, 2, 1, 2]
    assert (times["closure_rate"], times["precision"]) == (1, round(2 / times["candidates"], 4))
    assert read_rows((tmp_path / "out.jsonl").read_text())[1]["outcome"] == "wrong"


def test_an_erratum_disputes_a_label(quod, tmp_path):
    key = write_rows(tmp_path / "key.jsonl", KEY[:-1])
    assert "mislabelled" in quod("eval", key).stdout
    errata = write_rows(tmp_path / "errata.jsonl", [{"id": "mislabelled", "why": "12 - 5 = 7"}])
    run = quod("eval", key, "--errata", errata, "--json")
    assert (run.returncode, json.loads(run.stdout)["disputed"]) == (0, 1)
    assert quod("eval", key, "--errata", write_rows(errata, [{"id": "mislabelled"}])).returncode == 2


def test_answering_what_should_be_refused_is_wrong(quod, tmp_path):
    assert (
        quod("eval", write_rows(tmp_path / "key.jsonl", [{"question": GIVING, "answer": None}])).returncode
        == 3
    )


def test_saved_results_replay(quod, tmp_path):
    write_rows(tmp_path / "key.jsonl", [*numbered(2), {"question": VAGUE}, {"question": TIMES_MORE}, {}])
    quod("solve", "--file", "key.jsonl", "--out", "out.jsonl")
    run = quod("replay", "out.jsonl")
    assert (run.returncode, "4 identical" in run.stdout) == (0, True)


def test_replaying_a_table_says_how_to_save_the_results(quod, tmp_path):
    quod("solve", "--file", write_rows(tmp_path / "key.jsonl", numbered(1)), "--out", "out.csv")
    run = quod("replay", "out.csv")
    assert (run.returncode, "--out results.jsonl" in run.stderr) == (2, True)


def test_a_tampered_result_exits_3(quod, tmp_path):
    saved = tmp_path / "result.json"
    saved.write_text(json.dumps(library.solve(GIVING).to_json(), indent=2))
    assert quod("replay", saved).returncode == 0
    saved.write_text(saved.read_text().replace('"answer": "7"', '"answer": "8"'))
    run = quod("replay", saved)
    assert (run.returncode, "differs in answer" in " ".join(run.stdout.split())) == (3, True)


@pytest.mark.parametrize(
    "change",
    [
        {"question": BASKETS.replace("Joel", "Omar")},
        {"status": "conditional"},
        {"unit": "basket"},
        {"steps": []},
        {"digest": "0" * 64},
        {"catalog": "0" * 64},
        {"blockers": [{"code": "bad_row"}]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_every_field_is_checked(tmp_path, change):
    saved = write_rows(tmp_path / "result.json", [library.solve(BASKETS).to_json() | change])
    (replay,) = replay_file(saved, load())
    assert not replay.holds


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no results"), ("Verified: 7", "JSON"), ('{"question": "", "status": "", "format": 2}', "newer")],
)
def test_what_is_no_result_exits_2(quod, tmp_path, text, cause):
    (tmp_path / "result.json").write_text(text)
    run = quod("replay", "result.json")
    assert (run.returncode, cause in run.stderr) == (2, True)
