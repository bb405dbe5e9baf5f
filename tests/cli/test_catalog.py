import json
import re

import pexpect
import pytest
from plain_problems import GIVING, PRICE, write_rows

from quod.solver.catalog import Catalog, load
from quod.solver.strict import grammar
from quod.workflows import catalog_check

LOSING = "{} has {} pens. She jettisoned {} pens. How many pens does she have now?"
REFUSED = [
    {"question": LOSING.format("Ana", 12, 5), "answer": 7},
    {"question": LOSING.format("Mia", 30, 8), "answer": 22},
]
UNSEEN = LOSING.format("Eva", 9, 3)


def test_show_and_near(quod):
    assert "loss.departure" in json.loads(quod("catalog", "show", "--json").stdout)["families"]["loss"]
    assert "anchors" in quod("catalog", "show", "loss.departure").stdout
    assert "Did you mean loss.departure" in quod("catalog", "show", "loss.departur").stderr
    bought, purchase = (
        json.loads(quod("catalog", "near", word, "--json").stdout) for word in ("Bought", "purchase")
    )
    assert (
        bought["neighbours"][0]["construction"]
        == purchase["neighbours"][0]["construction"]
        == "acquisition.gain"
    )
    assert "no construction" in quod("catalog", "near", "giraffe").stdout


def test_the_shipped_catalog_passes_its_check(quod):
    run = quod("catalog", "check")
    assert run.returncode == 0, run.stdout


def faults(**changes):
    row = grammar.load(load()).constructions["transfer.giving"]
    return list(catalog_check.faults(load(), type(row).of(json.loads(json.dumps(row.to_json())) | changes)))


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({"examples": []}, "at least one example"),
        ({"examples": [{"question": GIVING, "answer": "8"}]}, "gives 7, not 8"),
        ({"examples": [{"question": PRICE, "answer": "7.5"}]}, "does not use it"),
        ({"confusers": [{"question": GIVING}]}, "gives 7, not a refusal"),
    ],
)
def test_the_check_finds_each_fault(changes, finding):
    assert faults() == []
    assert any(finding in found for found in faults(**changes))


def test_the_check_runs_each_signatures_example():
    name = "strict/questions.toml"
    broken = re.sub(r'like = "[^"]+"', 'like = "zorb zorb"', load().shipped[name], count=1)
    found = catalog_check.findings(Catalog({**load().shipped, name: broken}, {}))
    assert "does not read its example 'zorb zorb'" in next(found)


@pytest.fixture
def proposal(quod, tmp_path):
    (tmp_path / ".quod").mkdir()
    write_rows(tmp_path / "key.jsonl", [*REFUSED, {"question": GIVING, "answer": 7}])
    (made,) = json.loads(quod("catalog", "propose", "key.jsonl", "--json").stdout)["proposals"]
    assert (made["rule"]["word"], len(made["evidence"])) == ("jettison", 2)
    return made["file"]


def answer_at_terminal(quod, reply, *arguments):
    terminal = quod.at_terminal("catalog", *arguments)
    terminal.expect_exact("[y/N]")
    terminal.sendline(reply)
    terminal.expect(pexpect.EOF)
    terminal.close()
    return terminal.exitstatus


def test_only_a_person_accepts_a_row_and_the_digest_covers_it(quod, tmp_path, proposal):
    review = ("review", proposal, "key.jsonl")
    before = quod("solve", "--json", GIVING).stdout
    assert quod("catalog", *review).returncode == 0
    assert quod("catalog", *review, "--accept", input=b"y\n").returncode == 2
    assert answer_at_terminal(quod, "", *review, "--accept") == 3
    assert quod("solve", UNSEEN).stdout.startswith("Refused")

    assert answer_at_terminal(quod, "y", *review, "--accept") == 0
    assert quod("solve", UNSEEN).stdout.startswith("Verified: 6 pens")
    assert json.loads(quod("eval", "key.jsonl", "--jobs", 2, "--json").stdout)["correct"] == 3
    assert json.loads(quod("solve", "--json", GIVING).stdout)["digest"] != json.loads(before)["digest"]
    (tmp_path / "before.json").write_text(before)
    assert json.loads(quod("replay", "before.json", "--json").stdout)["other_catalog"] == 1

    (row,) = (tmp_path / ".quod" / "catalog").glob("*.toml")
    row.write_text('[acts_like]\nget = ["jettison"]\n')
    assert "does not match its manifest" in quod("solve", UNSEEN).stderr
    assert quod("catalog", "check").returncode == 3
    assert "terminal" in quod("catalog", "check", "--pin-overlay", input=b"y\n").stderr
    row.unlink()
    answer_at_terminal(quod, "y", "check", "--pin-overlay")
    assert quod("solve", "--json", GIVING).stdout == before


def test_a_row_that_adds_a_wrong_answer_is_refused(quod, tmp_path, proposal):
    write_rows(tmp_path / "more.jsonl", [{"id": "other sense", "question": UNSEEN, "answer": 9}])
    terminal = quod.at_terminal("catalog", "review", proposal, "more.jsonl", "--accept")
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert (terminal.exitstatus, "other sense: refused -> verified 6" in terminal.before) == (3, True)
    assert not (tmp_path / ".quod" / "catalog").exists()


def test_an_edited_proposal_is_checked_like_any_other(quod, tmp_path, proposal):
    stored = json.loads((tmp_path / proposal).read_text())
    for known, code, said in [
        ("get", 3, "does not replay"),
        ("zzz", 2, "no frame"),
        ('a"]', 2, "rule.known"),
    ]:
        write_rows(tmp_path / proposal, [stored | {"rule": stored["rule"] | {"known": known}}])
        run = quod("catalog", "review", proposal, "key.jsonl")
        assert (run.returncode, said in " ".join((run.stdout + run.stderr).split())) == (code, True)
