import csv
import json
from pathlib import Path

from openpyxl import Workbook, load_workbook
from plain_problems import BASKETS, GIVING, TIMES_MORE, VAGUE, read_rows, write_rows

import quod as library

TYPED = Path(__file__).parents[1] / "marking/typed_answers.csv"


def test_the_verdict_gives_the_exit_code_and_the_librarys_json(quod, tmp_path):
    assert quod("check", GIVING, "12 - 5 = 7").returncode == 0
    assert quod("check", VAGUE, "-", input=b"12 - 5 = 7").returncode == 3
    (tmp_path / "work.txt").write_text("12 - 5 = 8")
    run = quod("check", GIVING, "work.txt", "--json")
    assert (run.returncode, json.loads(run.stdout)) == (3, library.check(GIVING, "12 - 5 = 8").to_json())
    assert quod("check", GIVING).returncode == 2


def test_a_file_of_workings_keeps_its_order_and_its_columns(quod, tmp_path):
    rows = [
        {"pupil": "=Ana", "question": GIVING, "working": "12 - 5 = 7"},
        {"pupil": "Bo", "question": BASKETS, "working": ["4 x 12 = 46", "46 - 9 = 37"], "late": True},
    ]
    run = quod("check", "--file", write_rows(tmp_path / "work.jsonl", rows), "--json", "--jobs", 2)
    assert (run.returncode, [row["verdict"] for row in read_rows(run.stdout)]) == (0, ["correct", "wrong"])
    run = quod("check", "--file", write_rows(tmp_path / "work.jsonl", [*rows, {}]), "--out", "marked.xlsx")
    assert (run.returncode, "1 of the 3 rows could not be read" in run.stderr) == (2, True)
    header, *cells = load_workbook(tmp_path / "marked.xlsx").active.rows
    ana, bo, _ = ({name.value: cell for name, cell in zip(header, row, strict=False)} for row in cells)
    assert (ana["pupil"].value, ana["pupil"].data_type) == ("=Ana", "s")
    assert [bo[name].value for name in ("line", "kind", "answer", "late")] == [1, "arithmetic", 39, "True"]


def test_a_marked_table_keeps_the_lines_that_it_counts(quod, tmp_path):
    workings = ["4 x 12 = 48\n48 - 9 = 38", " "]
    rows = [{"question": BASKETS, "working": working} for working in workings]
    quod("check", "--file", write_rows(tmp_path / "work.jsonl", rows), "--out", "marked.csv")
    with (tmp_path / "marked.csv").open(encoding="utf-8-sig", newline="") as file:
        slip, empty = csv.DictReader(file)
    assert (slip["working"], slip["line"], empty["message"]) == (workings[0], "2", "The working is empty.")


def test_answers_as_people_type_them(quod, tmp_path):
    assert quod("eval", TYPED, "--out", "out.csv").returncode == 3
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 20 and rows[0]["input_answer"] == "$3.33"
    agrees = {"correct": "agrees", "conditional_right": "agrees"}
    differs = {"wrong": "disagrees", "conditional_wrong": "disagrees"}
    assert [(agrees | differs)[row["outcome"]] for row in rows] == [row["expected"] for row in rows]


def test_the_report_leads_with_what_needs_doing(quod, tmp_path):
    rows = [
        ("Quiz\nweek 3",),
        (),
        ("question", "answer"),
        (GIVING.replace(". ", ".\n"), "7"),
        (GIVING, "8 pens"),
    ]
    rows += [(TIMES_MORE, 15), (GIVING, "lots"), (VAGUE, 3), ("Total", 33)]
    with (tmp_path / "key.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "key.xlsx")
    report = quod("eval", "key.csv").stdout
    assert report == quod("eval", "key.xlsx", "--out", "checked.xlsx").stdout
    assert next(load_workbook(tmp_path / "checked.xlsx").active.values)[-3:] == (
        "catalog",
        "digest",
        "format",
    )
    assert report.startswith("Of 5 rows: 1 unread, 1 unchecked, 1 to fix, 1 to look at, 1 in agreement.\n")
    order = [
        "row 5",
        "The key: 8 pens. Our answer: 7 pens.",
        "12 - 5 = 7",
        "row 6",
        "row 7",
        "row 8",
        "--ask",
        "Totals",
    ]
    assert sorted(order, key=report.index) == order
    assert "Blockers" not in report and "Blockers" in quod("eval", "key.csv", "--metrics").stdout


def test_only_an_unread_row_or_a_verified_difference_fails_the_run(quod, tmp_path):
    rows = [{"question": TIMES_MORE, "answer": 15}, {"question": VAGUE, "answer": 3}]
    assert quod("eval", write_rows(tmp_path / "key.jsonl", rows)).returncode == 0
    rows.append({"question": GIVING, "answer": "lots"})
    assert quod("eval", write_rows(tmp_path / "key.jsonl", rows)).returncode == 3


def test_another_encoding_is_named_and_never_guessed(quod, tmp_path):
    for encoding in ("cp1252", "utf-16"):
        (tmp_path / "key.csv").write_text(f"question,answer,by\n{GIVING},7,Zoë\n", encoding)
        run = quod("eval", "key.csv")
        assert run.returncode == 2 and "not UTF-8" in run.stderr and "--encoding" in run.stderr
        assert quod("eval", "key.csv", "--encoding", encoding).returncode == 0
    assert "not a text encoding" in quod("eval", "key.csv", "--encoding", "nope").stderr


def test_a_resumed_table_keeps_the_other_columns(quod, tmp_path):
    write_rows(tmp_path / "key.jsonl", [{"question": GIVING, "-": 1}, {"question": BASKETS, "status": "new"}])
    quod("solve", "--file", "key.jsonl", "--out", "out.csv")
    whole = (tmp_path / "out.csv").read_bytes()
    (tmp_path / "out.csv").write_bytes(whole[:-30])
    assert quod("solve", "--file", "key.jsonl", "--out", "out.csv", "--resume").returncode == 0
    assert (tmp_path / "out.csv").read_bytes() == whole and whole.rstrip().endswith(b'"","new"')
