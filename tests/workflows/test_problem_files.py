import datetime
import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from quod.errors import InputError
from quod.workflows.files.problems import ProblemFile

ONE, TWO = "Zoë has 2 pens, and 3 more. How many?", 'Bo says "4"; how many?'
QUOTED = '"Bo says ""4""; how many?"'
ROWS = [{"question": ONE, "answer": 5}, {"question": TWO, "answer": 2.5}]
LINES = "\n".join(map(json.dumps, ROWS))


def read(folder, name, content, *columns):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    source = ProblemFile(path, columns, "answer")
    count, problems = source.count(), list(source)
    assert count == len(problems)
    return problems


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", LINES),
        ("lines.json", LINES),
        ("a.json", json.dumps(ROWS, indent=1)),
        ("list.jsonl", json.dumps(ROWS)),
        ("wrapped.json", json.dumps({"title": "Quiz", "problems": ROWS}, indent=1)),
        ("a.csv", f'question,answer\n"{ONE}",5\n{QUOTED},2.5'),
        ("A.CSV", f'Problem\n\n, Question , ANSWER,\n,,,\n, "{ONE}",5,\n\n,{QUOTED},5/2,'),
        ("semicolons.csv", f"Quiz, week 3;\nQuestion;Answer\n{ONE};5\n{QUOTED};2,5"),
        ("joined.csv", f'question,answer\n"{ONE}",5\n\ufeffquestion,answer\n{QUOTED},$2.50'),
        ("a.tsv", f"answer\tproblem\n5\t{ONE}\n2 1/2\t{TWO}"),
        ("a.txt", f"\n{ONE}\n#### 5\n \n\n{TWO}\n#### 2.5"),
        ("lines.txt", f"{ONE} #### 5\n{TWO[:7]} {TWO[8:]} #### 2.5"),
        ("sheet.txt", f"Week 3\nName: ____\n\n1. {ONE}\nAnswer: 5\n\nPart B\n2) {TWO} (Answer: 2.5)"),
        ("keyed.txt", f"Q1. {ONE} ____\nQ2. {TWO}\nAnswer: ____\n\nAnswer key\n1. 5\n2. 2.5"),
        ("total.csv", f'n,question,answer\n1,"{ONE}",5\n2,{QUOTED},2.5\nTotal:,,7.5'),
    ],
)
def test_every_form_gives_the_clean_result(tmp_path, name, content, saved):
    problems = read(tmp_path, name, saved(content))
    assert [(p.question, p.answer) for p in problems] == [(ONE, 5), (TWO, Fraction(5, 2))]


def test_a_problem_on_several_lines_stays_whole(tmp_path):
    text = "Bo has 2 pens.\nHe buys 3 more. How many has he?\nHow many are new?"
    (tmp_path / "a.txt").write_text(text)
    assert [problem.question for problem in ProblemFile(tmp_path / "a.txt")] == [text]


def test_a_workbook_gives_its_cells_as_they_were_typed(tmp_path):
    book = Workbook()
    book.create_sheet("notes", 0).append(["nothing here"])
    sheet = book.worksheets[1]
    answers = [0.1 + 0.2, 0.25, datetime.time(15, 45), datetime.date(2026, 3, 4), "=1+1"]
    for row in [("Question", "Answer"), *((ONE, answer) for answer in answers)]:
        sheet.append(row)
    sheet["B3"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    *sound, date, formula = ProblemFile(tmp_path / "a.xlsx", (), "answer")
    assert [(p.label, p.typed_key) for p in sound] == [("row 2", "0.3"), ("row 3", "25%"), ("row 4", "15:45")]
    assert "made a date" in date.fault and "never calculated" in formula.fault


def test_a_windows_line_break_in_a_workbooks_cell_is_a_line_break(tmp_path):
    book = Workbook()
    book.active.append(["question", "reading"])
    book.active.append(["Bo has 2._x000D_\nHow many?", "a = 2 | has 2_x000D_\nfind a | How many"])
    book.save(tmp_path / "a.xlsx")
    (problem,) = ProblemFile(tmp_path / "a.xlsx")
    assert (problem.question, problem.reading) == ("Bo has 2.\nHow many?", "a = 2 | has 2\nfind a | How many")


def test_a_single_column_needs_no_quotes(tmp_path):
    (tmp_path / "a.csv").write_text(f"question\n{ONE}\n{QUOTED}\n", "utf-8")
    assert [problem.question for problem in ProblemFile(tmp_path / "a.csv")] == [ONE, TWO]


def test_named_columns_are_joined(tmp_path):
    (problem,) = read(
        tmp_path, "a.csv", "ID,Story Text,Ask,answer\n007,Bo has 2.,How many?,", "story text", "ask"
    )
    assert (problem.id, problem.question, problem.answer) == ("007", "Bo has 2. How many?", None)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('"never closed,1', "quotation mark"),
        ("a, b,1", "more cells"),
        (",1", "empty"),
        ("a,lots", "not a number"),
        ("a,1/0", "not a number"),
        ("a,1e99999999", "not a number"),
    ],
)
def test_a_bad_row_costs_only_itself(tmp_path, row, cause):
    before, bad, *after = read(
        tmp_path, "a.csv", f'question,answer\n"two\nlines",1\n{row}\nplain,2\n"quoted",3\n'
    )
    assert (bad.place.endswith("line 4"), cause in bad.fault) == (True, True)
    assert [problem.answer for problem in (before, *after)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("x\n#### 1,200", 1200),
        ("-0.1", Fraction(-1, 10)),
        ("9 (apples)", 9),
        ("1 200", 1200),
        (1e-07, Fraction(1, 10**7)),
    ],
)
def test_answers_are_exact(tmp_path, label, value):
    assert read(tmp_path, "a.jsonl", json.dumps({"question": ONE, "answer": label}))[0].answer == value


@pytest.mark.parametrize("content", ["question;answer\na;1.200\nb;2", "question\tanswer\na\t1.200\nb\t2,5"])
def test_a_number_that_reads_two_ways_is_not_guessed(tmp_path, content):
    assert "thousands or a decimal" in read(tmp_path, "a.csv", content)[0].fault


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"question\nfine\n{ONE}".encode("cp1252"), "line 3: the file is not UTF-8"),
        ("a.csv", "question\nfine".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", "task,answer\na,1", "--column"),
        ("a.jsonl", '{"task": "a"}\n{"task": "b"}', "only 'task'.*--column"),
        ("a.csv", "question,Question,answer\na,b,1", "two columns"),
        ("a.csv", "question,result\na,1", "--answer-column"),
        ("a.csv", "question,answer\n", "no problems"),
        ("a.json", '[\n{"question": }]', "line 2"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.txt", "question\tanswer\na\t1", "--format"),
        ("a.xlsx", "PK", "cannot be read as an .xlsx"),
        ("a.ods", "PK", r"\.csv"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, content)


PIECES = ["question", "answer", '"question":', '"answer":', "####", "1", "\r", "\0", *'\n\t ,;"{}[]./e-']


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(
    st.sampled_from(["csv", "json", "txt"]),
    st.sampled_from(["", "question,answer\n"]),
    st.lists(st.sampled_from(PIECES)),
)
def test_any_text_gives_rows_or_a_message(tmp_path_factory, ending, header, pieces):
    try:
        problems = read(tmp_path_factory.getbasetemp(), f"any.{ending}", header + "".join(pieces))
    except InputError as error:
        assert f"any.{ending}" in str(error)
    else:
        assert any(problem.fault is None for problem in problems)


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", "|"])
@pytest.mark.parametrize(
    "rows",
    [
        ["question/answer/note", "A?/1/hard", 'B?/2/"', "C?/3/easy", 'D?/4/"', "E?/5/"],
        ["question/answer/note", "A?/1/hard", 'B?/2/"', 'C?/3/"', "E?/5/"],
        ["topic/question/answer", "sums/A?/1", '"/B?/2', '"/C?/3', "rates/E?/5"],
        ["question/answer", "A?/1", '"B has a board/2', "C?/3", 'D is 3"/4', "E?/5"],
        ["question/answer/note", "A?/1", '"B?/2', 'D is 3"/4', "E?/5"],
        ["id/question/answer/note", "a/A?/1/", 'b/"B?/2/', 'c/C?/3/a 3"', "e/E?/5/"],
        ["topic/question/answer/note", "x/A?/1/", 'x/B?/2/"', '"/C?/3/', "x/E?/5/"],
        ["question/a/b/answer", "A?/x/y/1", 'B?/"/"/2', "E?/x/y/5"],
    ],
)
def test_ditto_and_inch_marks_swallow_no_row(tmp_path, rows, separator):
    problems = read(tmp_path, "a.csv", "\n".join(rows).replace("/", separator) + "\n")
    assert [problem.place.rpartition(" ")[2] for problem in problems] == [*map(str, range(2, len(rows) + 1))]
    assert all("quotation mark" in p.fault if p.fault else p.answer for p in problems)
    assert (problems[0].answer, problems[-1].answer) == (1, 5)


def test_an_inch_mark_swallows_no_row_of_a_single_column(tmp_path):
    (tmp_path / "a.csv").write_text('question\n"A?\nB?\nC is 3"\nD?\n')
    bad, *rest = ProblemFile(tmp_path / "a.csv")
    assert ("line 4" in bad.fault, [problem.question for problem in rest]) == (True, ["B?", 'C is 3"', "D?"])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Ana has 2 pens, and\nBo has 3, too. How many?", "5"),
        ("Ana has 1,200 pens,\nand Bo stands at (2,3). How many?", "5"),
        ("\nHow many?\n", "5"),
        ("How many, then?", "First, 2+3=5\nSo, five\n#### 5"),
    ],
)
def test_a_cell_may_still_hold_several_lines(tmp_path, question, answer):
    (problem,) = read(tmp_path, "a.csv", f'question,answer\n"{question}","{answer}"\n')
    assert (problem.question, problem.answer) == (question, 5)
