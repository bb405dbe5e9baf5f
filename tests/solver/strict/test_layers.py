"""Each layer of the strict reader decides something: switched off, answers change."""

import ast
from fractions import Fraction
from pathlib import Path

import pytest
from readers import alone

from quod.errors import InputError
from quod.solver import catalog, strict, text
from quod.solver.strict import contracts, grammar
from quod.solver.strict.binding import settling
from quod.solver.strict.grammar import checks, proposal
from quod.solver.strict.grammar.rows import Axis

CATALOG = catalog.load()
GRAMMAR = grammar.load(CATALOG)
ROWS = list(GRAMMAR.constructions.values())
CASES = [case for row in ROWS for case in (*row.examples, *row.confusers)]


def answers():
    return [alone("strict", case.question).answer for case in CASES]


@pytest.fixture(scope="module")
def expected():
    found = answers()
    assert found == [case.answer and Fraction(case.answer) for case in CASES]
    return found


def edited(old, new):
    """The catalog with one change to the strict reader's files."""
    files = {
        name: body.replace(old, new) if name.startswith("strict/") else body
        for name, body in CATALOG.shipped.items()
    }
    assert files != dict(CATALOG.shipped)
    return catalog.Catalog(files, {})


def test_every_signature_reads_its_example_and_not_its_confuser():
    assert list(checks.faults(CATALOG)) == []


def test_a_signature_that_reads_its_confuser_is_reported():
    changed = edited('like = "Mrs. Lee", unlike = "the farmer"', 'like = "Mrs. Lee", unlike = "Mr. Lee"')
    assert ["confuser" in fault for fault in checks.faults(changed)] == [True]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Opener* Clauses", "Opener* Clausez", "Clausez"),
        ("who:Parties Whereabouts?", "whom:Parties Whereabouts?", "whom"),
        ('means = "gapped"', 'means = "gaped"', "gaped"),
        ('form = "Kept", like', 'form = "Scenic Kept", like', "can begin with"),
    ],
)
def test_a_faulty_signature_is_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        grammar.load(edited(old, new))


@pytest.mark.parametrize(
    "row", [row for row in ROWS if row.anchors and not row.changes], ids=lambda row: row.id
)
def test_a_construction_that_is_not_proposed_answers_nothing(row, monkeypatch):
    proposed = grammar.Grammar.proposed
    monkeypatch.setattr(grammar.Grammar, "proposed", lambda *given: proposed(*given) - {row.id})
    assert [alone("strict", case.question).answer for case in row.examples] == [None] * len(row.examples)


def test_a_verb_changes_an_amount_only_by_the_construction_that_it_proposes():
    problem = "Ana had 7 pens. She bought 5 more. How many pens does she have now?"
    assert strict.read(problem, CATALOG).stop is None
    moved = edited("point = { holder = 3, money = -1 }", "point = { holder = 3, money = -2 }")
    [reading] = strict.read(problem, moved).readings
    assert "acquisition.gain" not in {assessment.construction for assessment in reading.assessments}


def test_verbs_of_one_meaning_propose_the_same_constructions():
    proposed = {
        frozenset(near.construction for near in GRAMMAR.near(verb)) for verb in ("buy", "purchase", "acquire")
    }
    assert proposed == {frozenset({"acquisition.gain"})}


def test_the_inner_product_is_minus_half_the_squared_distance():
    one, other = {Axis.HOLDER: 3, Axis.MONEY: -1}, {Axis.HOLDER: -3, Axis.OTHER: 3}
    assert proposal.inner(proposal.embed(one), proposal.embed(one)) == 0
    assert proposal.inner(proposal.embed(one), proposal.embed(other)) == Fraction(-(36 + 1 + 9), 2)


@pytest.mark.parametrize("step", settling.STEPS, ids=lambda step: step.__name__)
def test_without_a_step_of_settling_answers_change(step, expected, monkeypatch):
    monkeypatch.setattr(settling, "STEPS", [other for other in settling.STEPS if other is not step])
    assert answers() != expected


@pytest.mark.parametrize("contract", contracts.OF_THE_STORY, ids=lambda contract: contract.__name__)
def test_without_a_contract_of_the_story_answers_change(contract, expected, monkeypatch):
    monkeypatch.setattr(
        contracts, "OF_THE_STORY", [other for other in contracts.OF_THE_STORY if other is not contract]
    )
    assert answers() != expected


@pytest.mark.parametrize(
    "contract",
    dict.fromkeys(contract for row in contracts.OF_THE_QUESTION.values() for contract in row),
    ids=lambda contract: contract.__name__,
)
def test_without_a_contract_of_the_question_answers_change(contract, expected, monkeypatch):
    table = {
        key: [other for other in row if other is not contract]
        for key, row in contracts.OF_THE_QUESTION.items()
    }
    monkeypatch.setattr(contracts, "OF_THE_QUESTION", table)
    assert answers() != expected


def test_a_feature_that_nothing_reads_stops_the_reading():
    problem = "Ana has only 7 pens. She buys 5 pens. How many pens does she have now?"
    assert strict.read(problem, CATALOG).stop is None
    changed = edited(
        '{ form = "exactly|only|just", like', '{ form = "attribute:exactly|only|just", cost = -1, like'
    )
    assert strict.read(problem, changed).stop.code == "feature_unread"


def string_values(tree):
    """Not docstrings, messages, the keys of wording, or the values of a typed field."""
    skipped = set()
    for node in ast.walk(tree):
        is_message = isinstance(node, ast.Raise | ast.Yield) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        )
        skipped |= set(ast.walk(node)) if is_message else set()
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in skipped)
    return {node.value for node in constants if isinstance(node.value, str)}


def test_no_english_word_stands_in_the_python():
    codes = {
        *GRAMMAR.retelling,
        *CATALOG.reasons,
        "single",
        "listed",
        "catalog",
        "numeral",
        "floor",
        "name",
        "marks",
        "plain",
    }
    sources = Path(strict.__file__).parent.rglob("*.py")
    found = {
        (path.name, value) for path in sources for value in string_values(ast.parse(path.read_text("utf-8")))
    }
    is_listed = GRAMMAR.lexicon.is_in
    words = {
        (name, value)
        for name, value in found
        if text.forms(value) or is_listed(value, "FUNCTION") or is_listed(value, "LOADED")
    }
    assert {(name, value) for name, value in words if value not in codes} == set()
    assert found
