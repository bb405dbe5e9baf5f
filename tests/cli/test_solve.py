import json
import re
import subprocess
import sys
from dataclasses import FrozenInstanceError
from fractions import Fraction
from itertools import pairwise

import pytest
from plain_problems import BASKETS, GIVING, PRICE, TIMES_MORE

import quod as library

FIELDS = {"id", "question", "status", "answer", "unit", "assumptions", "blockers", "steps", "digest"}


def test_the_library_gives_an_immutable_exact_solution():
    solution = library.solve(PRICE)
    assert isinstance(solution, library.Solution)
    assert (solution.status, solution.answer, solution.unit) == ("verified", Fraction(15, 2), "dollar")
    with pytest.raises(FrozenInstanceError):
        solution.answer = 1


def test_importing_the_package_does_not_load_the_solver():
    check = "import quod, sys; sys.exit('quod.solver' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_json_is_the_same_in_every_process(quod):
    outputs = {quod("solve", "--json", "--explain", BASKETS, PYTHONHASHSEED=seed).stdout for seed in "012"}
    (result,) = map(json.loads, outputs)
    assert result.keys() >= FIELDS
    del result["explanation"]
    assert result == library.solve(BASKETS).to_json()


def test_no_choice_between_like_things_varies_with_the_hash_seed(quod, tmp_path):
    texts = [
        "A slice of pie and 3 slices of cake cost $23. A slice of pie costs $5. "
        "How much does a slice of cake cost?",
        "Noor has to buy some books. She buys 2 history books, 4 poetry books, and 5 travel books, for a "
        "total of $41. If both the history and travel books cost $3 each, what was the cost of each poetry "
        "book?",
    ]
    (tmp_path / "key.txt").write_text("\n".join(texts))
    runs = [quod("solve", "--json", "--file", "key.txt", PYTHONHASHSEED=str(seed)) for seed in range(12)]
    (output,) = {run.stdout for run in runs}
    first, second = map(json.loads, output.splitlines())
    assert (first["answer"], second["question"]) == ("6", texts[1])


def test_the_digest_covers_the_text():
    assert library.solve(GIVING).digest != library.solve(GIVING + " ").digest


def test_steps_are_in_numbers_and_renamings_are_folded():
    steps = library.solve(BASKETS).steps
    assert [step.value for step in steps] == [48, 39]
    assert (steps[1].label, steps[1].expression, steps[1].unit) == ("answer", "48 - 9", "peach")
    assert any("gives 9 peaches" in BASKETS[start:end] for start, end in steps[1].spans)


def test_a_letter_is_introduced_and_only_where_it_is_needed():
    text = "Ana and Bo have 30 pens together. Ana has 4 more pens than Bo. How many pens does Ana have?"
    first, last = library.solve(text).steps
    assert (first.symbol, first.letters, last.symbol) == ("x", (("x", "pens Bo has"),), None)
    assert first.worked().startswith("call it x; then 30 = ") and first.worked().endswith("so x = 13")
    assert (last.label, last.worked()) == ("answer", "13 + 4 = 17")


def test_only_unused_numbers_are_shown_as_set_aside():
    text = "Ana has 12 pens and 7 apples. She gives 5 pens to Bo. How many pens does Ana have left?"
    assert [text[slice(*note.span)] for note in library.solve(text).set_aside] == ["7"]


def test_a_person_sees_the_answer_then_each_step_beside_its_words(quod):
    run = quod("solve", BASKETS)
    assert (run.returncode, run.stdout.splitlines()[0]) == (0, "Verified: 39 peaches")
    assert any("48 - 9 = 39" in line and "gives 9 peaches" in line for line in run.stdout.splitlines())
    assert quod("solve", PRICE).stdout.startswith("Verified: $7.50\n")


def test_a_noun_that_is_listed_only_as_a_verb_keeps_its_plural(quod):
    run = quod("solve", "Ana has 2 tins. She buys 3 tins. How many tins does she have?")
    assert run.stdout.splitlines()[0] == "Verified: 5 tins"


def test_a_conditional_answer_shows_its_assumption(quod):
    run = quod("solve", TIMES_MORE)
    assert run.returncode == 0
    assert run.stdout.startswith("Conditional: 12 pens")
    assert "times as many" in run.stdout


@pytest.mark.parametrize("columns", ["40", "55", "100"])
def test_a_refusal_underlines_the_words_at_fault(quod, columns):
    second = "How many pens does Bo have after all of this?"
    run = quod("solve", f"{GIVING} {second}", COLUMNS=columns)
    lines = run.stdout.splitlines()
    pairs = pairwise(lines)
    marked = [text[marks.index("^") : marks.rindex("^") + 1] for text, marks in pairs if "^" in marks]
    assert " ".join(marked) == second
    assert run.returncode == 3
    assert "What would help" in run.stdout


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty_text"),
        ("Ana has 3 pens.", "no_question"),
        (GIVING + " How many pens does Bo have?", "two_questions"),
        ("Ana tiene tres manzanas y compra dos. ¿Cuántas tiene?", "not_english"),
        (GIVING * 200, "limit_exceeded"),
    ],
    ids=lambda value: value[:15],
)
def test_text_that_is_no_problem_is_refused_in_a_few_lines(quod, text, code):
    run = quod("solve", text)
    assert (run.returncode, f"[{code}]" in run.stdout, "{0}" in run.stdout) == (3, True, False)
    assert len(run.stdout.splitlines()) < 20


def test_standard_input(quod):
    assert quod("solve", "-", input=GIVING.encode("utf-8-sig")).stdout.startswith("Verified: 7 pens")
    run = quod("solve", "-", input=GIVING.encode("utf-16"))
    assert (run.returncode, "UTF-8" in run.stderr) == (2, True)


def test_control_characters_do_not_reach_the_terminal(quod):
    assert "\x07" not in quod("solve", "--explain", GIVING.replace("12 pens", "12 \x07pens")).stdout


def test_explain_tells_an_amount_that_is_made_from_those_that_make_it(quod):
    contracts = json.loads(quod("solve", "--explain", "--json", BASKETS).stdout)["explanation"]["contracts"]
    made = [row for row in contracts if row["equation"] and "result" in row["roles"]]
    assert len(made) > 1
    for row in made:
        (result,) = row["roles"].pop("result")
        assert row["equation"].startswith(f"{result} = ")
        assert all(result not in names for names in row["roles"].values())


def test_explain_shows_every_layer(quod):
    shown = quod("solve", "--explain", GIVING).stdout
    assert all(f"\n{part}: " in shown for part in ("Proposals", "Bindings", "Rivals", "Contracts", "Stages"))
    explanation = json.loads(quod("solve", "--explain", "--json", GIVING).stdout)["explanation"]
    assert "gives" in [proposal["words"] for proposal in explanation["proposals"]]
    assert {"12", "5"} <= {row["value"] for row in explanation["bindings"]}
    assert not re.search(r"\bn\d", " ".join(row["equation"] or "" for row in explanation["contracts"]))
    licensed = {row["construction"] for row in explanation["contracts"] if row["equation"]}
    assert set() < licensed <= set(explanation["stages"]["verified"])
    assert explanation["readers"]["comparison"] == "same"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "either a problem"),
        (("Ana", "has"), "quotes"),
        (("key.txt",), "--file key.txt"),
        ((GIVING, "--jobs", "2"), "--jobs needs --file"),
        (("--file", "key.txt", "--explain"), "for one problem"),
        (("--file", "key.txt", "--resume"), "--out"),
        (("--file", "key.txt", "--out", "results.pdf"), ".csv"),
        (("--file", "absent.csv"), "absent.csv"),
    ],
)
def test_bad_usage_names_the_cause(quod, tmp_path, arguments, cause):
    (tmp_path / "key.txt").write_text(GIVING)
    run = quod("solve", *arguments)
    assert (run.returncode, cause in run.stderr) == (2, True)
