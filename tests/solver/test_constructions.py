"""The catalog's own examples and confusers, and a file of near misses written apart from the rules."""

import json
from fractions import Fraction
from pathlib import Path
from typing import get_args

import pytest

import quod
from quod.solver import catalog, pipeline
from quod.solver.broad.contracts import CONTRACTS, Stage
from quod.solver.catalog.schema import Family
from quod.workflows import catalog_check

CATALOG = catalog.load()
ROWS = list(CATALOG.constructions.values())


def cases(field):
    return [
        pytest.param(row, case, id=f"{row.id}-{number}")
        for row in ROWS
        for number, case in enumerate(getattr(row, field), 1)
    ]


def used(question):
    return {
        name for name, stage, _ in pipeline.examine(question, CATALOG).stages() if stage is Stage.VERIFIED
    }


def test_every_family_has_contracts_with_examples_and_confusers():
    assert {row.family for row in ROWS} == set(get_args(Family))
    assert len(get_args(Family)) == 10
    assert CONTRACTS.keys() == CATALOG.constructions.keys()
    assert [row.id for row in ROWS if min(len(row.examples), len(row.confusers)) < 2] == []


@pytest.mark.parametrize(("row", "example"), cases("examples"))
def test_an_example_is_answered_by_way_of_its_construction(row, example):
    solution = quod.solve(example.question)
    assert solution.answer == Fraction(example.answer), solution.blockers
    assert row.id in used(example.question)
    assert used(example.question).isdisjoint(row.negative_licences)


@pytest.mark.parametrize(("row", "confuser"), cases("confusers"))
def test_a_confuser_is_refused_or_answered_another_way(row, confuser):
    assert quod.solve(confuser.question).answer in (None, confuser.answer and Fraction(confuser.answer))
    assert row.id not in used(confuser.question)


def test_the_shipped_rows_have_no_finding():
    assert list(catalog_check.findings(CATALOG)) == []


PRICE = CATALOG.constructions["units_money.price"]
LOSS = CATALOG.constructions["loss.decrease"]


@pytest.mark.parametrize(
    ("row", "changes", "finding"),
    [
        (PRICE, {"operators": ["+"]}, "uses the operator '*'"),
        (PRICE, {"roles": PRICE.roles | {"rate": "scale"}}, "'rate' to something that is no scale"),
        (PRICE, {"roles": PRICE.roles | {"count": "rate"}}, "'count' to something that is no rate"),
        (PRICE, {"roles": PRICE.roles | {"count": "money"}}, "'count' to something that is no money"),
        (PRICE, {"roles": PRICE.roles | {"count": "clock"}}, "'count' to something that is no clock"),
        (PRICE, {"roles": {"result": "money", "rate": "rate"}}, "the role 'count', which it does not list"),
        (PRICE, {"optional_roles": ["tip"]}, "'tip' is not one of its roles"),
        (PRICE, {"confusers": PRICE.examples}, "is answered by way of it"),
        (LOSS, {"negative_licences": ["loss.decrese"]}, "names no other construction"),
        (LOSS, {"negative_licences": ["remainder.forward"]}, "against a negative licence"),
        (LOSS, {"blocking_hazards": ["rain"]}, "'rain' has no wording"),
        (LOSS, {"advisory_hazards": ["bound"]}, "both blocking and advisory"),
        (
            CATALOG.constructions["part_whole.sum"],
            {"roles": {"result": "amount", "parts": "amount"}},
            "several",
        ),
    ],
)
def test_a_row_that_misdescribes_its_contract_is_found(row, changes, finding):
    edited = catalog.Catalog(CATALOG.shipped, {})
    bare = {"examples": [], "confusers": []}
    edited.constructions = {other.id: other.replace(**bare) for other in ROWS}
    edited.constructions[row.id] = row.replace(**changes)
    assert any(found.startswith(row.id) and finding in found for found in catalog_check.findings(edited))


def test_no_near_miss_gets_a_wrong_verified_answer():
    lines = Path(__file__).with_name("confusers.jsonl").read_text("utf-8").splitlines()
    solved = [(row, quod.solve(row["question"])) for row in map(json.loads, lines)]
    verified = [(row, solution.answer) for row, solution in solved if solution.status == "verified"]
    wrong = [row["id"] for row, answer in verified if not row["answer"] or answer != Fraction(row["answer"])]
    assert wrong == []
    # Refusing everything would pass the line above.
    assert 2 * len(verified) > sum(row["answer"] is not None for row, _ in solved)
