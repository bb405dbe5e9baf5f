"""The model tier through the real commands. `stand_in` comes before `quod`, which copies the environment."""

import csv
import json
import signal
import time

import pytest
from model_servers import Scripted
from readings import FAIR, fair_reading, reads_any_fair

import quod as library

PROBLEM = FAIR.format(10)
PLAIN = "Ana has 5 pens. She buys 2 more pens. How many pens does she have now?"


def write_rows(quod, numbers):
    rows = (json.dumps({"id": n, "question": FAIR.format(n), "answer": 2 * n - 3}) + "\n" for n in numbers)
    (quod.folder / "in.jsonl").write_text("".join(rows))


def saved_rows(quod):
    return [json.loads(line) for line in (quod.folder / "out.jsonl").read_text().splitlines()]


def test_an_answer_names_the_model_shows_its_reading_and_counts_tokens(stand_in, quod):
    stand_in.script = reads_any_fair
    run = quod("solve", PROBLEM, *stand_in.options)
    assert run.stdout.startswith("Conditional: 17 buns")
    assert "The reading by stand-in:" in run.stdout and "omar = nadia - 3 [bun]" in run.stdout
    assert "stand-in: 3 requests" in run.stderr and "tokens" in run.stderr
    assert "3 from the cache" in quod("solve", PROBLEM, *stand_in.options).stderr
    assert len(stand_in.requests) == 3


def test_nothing_is_sent_unless_a_model_is_named_and_needed(stand_in, quod):
    assert quod("solve", PROBLEM, OPENAI_BASE_URL=stand_in.url, QUOD_MODEL_URL=stand_in.url).returncode == 3
    assert "needs --model" in quod("solve", PROBLEM, "--model-url", stand_in.url).stderr
    assert library.solve(PLAIN, model="any", model_url=stand_in.url).status == "verified"
    assert not stand_in.requests


def test_a_result_replays_without_the_model_until_it_is_altered(stand_in, quod):
    stand_in.script = [fair_reading(), "abstain!", fair_reading()] + [fair_reading(11)] * 3
    write_rows(quod, [10])
    saved = quod("solve", "--json", "--file", "in.jsonl", *stand_in.options).stdout
    saved += quod("solve", "--json", FAIR.format(11), "--assume", "It is May.", *stand_in.options).stdout
    assert [json.loads(line)["answer"] for line in saved.splitlines()] == [None, "19"]
    for text, code in [
        (saved, 0),
        (saved.replace("nadia + omar", "nadia + omar + omar"), 3),
        (saved.replace('"stand-in"', '"another"'), 3),
        (saved.replace('"readings": [', '"readings": [7, '), 2),
    ]:
        (quod.folder / "saved.jsonl").write_text(text)
        assert quod("replay", "saved.jsonl").returncode == code
    assert len(stand_in.requests) == 6


@pytest.mark.parametrize(
    "failure", [Scripted(hang_up=True), Scripted(status=429, headers={"Retry-After": "0"})]
)
def test_a_server_that_goes_away_loses_no_row_and_no_paid_reply(stand_in, quod, failure):
    paid = []

    def fails_after_ten(messages):
        if len(paid) >= 10 and not mended:
            return failure
        paid.append(messages[1]["content"])
        return reads_any_fair(messages)

    stand_in.script, mended = fails_after_ten, False
    write_rows(quod, range(10, 18))
    batch = "solve", "--file", "in.jsonl", "--out", "out.jsonl", *stand_in.options
    run = quod(*batch)
    assert run.returncode == 1 and "The model stand-in at" in run.stderr and "--resume" in run.stderr
    assert len(saved_rows(quod)) < 4
    mended = True
    assert quod(*batch, "--resume", "--jobs", "2").returncode == 0
    assert [row["answer"] for row in saved_rows(quod)] == [str(2 * n - 3) for n in range(10, 18)]
    assert len(paid) == 8 * 3


@pytest.mark.parametrize("command", [("solve", "--file"), ("eval",)])
def test_the_advice_after_a_failure_works_where_a_run_cannot_be_resumed(stand_in, quod, command):
    stand_in.script = lambda said: (
        Scripted(hang_up=True) if "11" in said[1]["content"] else reads_any_fair(said)
    )
    write_rows(quod, [10, 11])
    batch = *command, "in.jsonl", "--out", "out.xlsx", *stand_in.options
    assert "out.xlsx keeps the finished rows; run it again with --overwrite" in quod(*batch).stderr
    assert "--resume" not in quod(*batch).stderr
    stand_in.script = reads_any_fair
    assert quod(*batch, "--overwrite").returncode == 0


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl"])
def test_a_run_is_not_resumed_with_the_model_left_out_or_added(stand_in, quod, out):
    stand_in.script = reads_any_fair
    batch = "solve", "--file", "in.jsonl", "--out", out
    for first, second, begun in ((stand_in.options, (), "with"), ((), stand_in.options, "without")):
        write_rows(quod, [10])
        quod(*batch, "--overwrite", *first)
        write_rows(quod, [10, 11])
        run = quod(*batch, "--resume", *second)
        assert run.returncode == 2 and f"was begun {begun} --model" in run.stderr


def test_requests_run_side_by_side_under_a_progress_bar(stand_in, quod):
    stand_in.script = lambda messages: Scripted(reads_any_fair(messages), delay=0.7)
    write_rows(quod, range(10, 14))
    terminal = quod.at_terminal("eval", "in.jsonl", "--requests", "6", *stand_in.options)
    terminal.expect(r"Checking \([\d,]+ tokens\)")
    terminal.expect("4 in agreement")
    terminal.close()
    assert 3 < stand_in.most_at_once <= 6


def test_ctrl_c_does_not_wait_for_a_slow_server(stand_in, quod):
    stand_in.script = lambda _: Scripted(delay=600)
    write_rows(quod, [10])
    with quod.start("solve", "--file", "in.jsonl", "--out", "out.jsonl", *stand_in.options) as process:
        while not stand_in.requests and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_one_row_that_is_too_long_for_the_model_does_not_stop_the_rest(stand_in, quod):
    too_long = Scripted("exceeds the context size", status=400)
    stand_in.script = lambda messages: (
        too_long if "10" in messages[1]["content"] else reads_any_fair(messages)
    )
    write_rows(quod, [10, 11])
    run = quod("solve", "--file", "in.jsonl", "--out", "out.csv", *stand_in.options)
    assert "line 1" in run.stderr and "context size" in run.stderr
    first, second = csv.DictReader((quod.folder / "out.csv").open(encoding="utf-8-sig"))
    assert (first["status"], second["answer"]) == ("refused", "19")
    assert second["model_reading"].startswith("nadia = 11")


def test_the_key_is_in_no_output_and_no_file(stand_in, quod):
    stand_in.script, key = reads_any_fair, "not-a-real-key-1234"
    write_rows(quod, [10])
    settings = {"QUOD_MODEL_KEY": key, "QUOD_MODEL_CACHE": str(quod.folder / "cache")}
    run = quod("solve", "--file", "in.jsonl", "--out", "out.jsonl", *stand_in.options, **settings)
    assert key in stand_in.requests[0]["authorization"]
    files = [file.read_text() for file in quod.folder.rglob("*") if file.is_file()]
    assert len(files) == 5 and not any(key in text for text in (run.stdout, run.stderr, *files))


def test_the_tutor_and_the_marker_use_the_models_reading(stand_in, quod):
    stand_in.script = reads_any_fair
    assert quod("grasp", PROBLEM, "--json").returncode == 3
    assert "stand-in" in quod("grasp", PROBLEM, "--json", *stand_in.options).stdout
    assert quod("check", PROBLEM, "10 - 3 = 7\n10 + 7 = 17", *stand_in.options).stdout.startswith("Correct")


def test_a_reading_column(quod):
    with (quod.folder / "in.csv").open("w", newline="") as file:
        cells = [fair_reading(), fair_reading().replace("- 3", "+ 3"), ""]
        csv.writer(file).writerows([["Question", "Reading"], *([PROBLEM, c] for c in cells), [PLAIN, "3.2"]])
    assert quod("solve", "--file", "in.csv", "--out", "out.jsonl", "--jobs", "2").returncode == 0
    assert [row["answer"] for row in saved_rows(quod)] == ["17", None, None, "7"]
    assert saved_rows(quod)[1]["blockers"][0]["code"] == "DIRECTION"
    assert quod("replay", "out.jsonl").returncode == 0


def test_python(stand_in):
    stand_in.script = reads_any_fair
    assert library.solve(PROBLEM, reading=fair_reading()).answer == 17
    cartons = "Ana buys 3 cartons of eggs. How many eggs does she buy?"
    assert library.solve(cartons, assumptions=["A carton holds 12 eggs."]).answer == 36
    model = library.Model(stand_in.name, stand_in.url)
    solution = library.solve(PROBLEM, model=model, readings=5)
    assert (solution.status, solution.answer, solution.model.name) == ("conditional", 17, "stand-in")
    assert model.usage.requests == 5


def test_a_weak_model_on_a_real_server_gets_no_wrong_answer_through(llama, quod):
    (quod.folder / "in.txt").write_text(f"{PROBLEM}\nLo, Bo hawks some figs and 3 plums! How many fruits?\n")
    settings = "--max-tokens", "24", "--readings", "2", "--model-timeout", "1800"
    run = quod("solve", "--file", "in.txt", "--out", "out.jsonl", *llama.options, *settings)
    assert run.returncode == 0 and "small: " in run.stderr
    first, second = saved_rows(quod)
    assert (first["status"], second["status"]) == ("refused", "refused")  # no reading of it fits in 24 tokens
    assert [len(row["model"]["readings"]) for row in (first, second)] == [2, 2]
    assert quod("replay", "out.jsonl").returncode == 0
