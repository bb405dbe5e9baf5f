"""Words suggest constructions; only a contract makes one runnable, and a stage follows from the evidence."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quod
from quod.solver import catalog, pipeline
from quod.solver.broad import contracts
from quod.solver.broad.contracts import Stage
from quod.solver.catalog.proposal import embed, inner, neighbours
from quod.solver.catalog.schema import Axis
from quod.solver.refusal import Refusal

CATALOG = catalog.load()
ROWS = list(CATALOG.constructions.values())
GAINING = "Nora has 12 stamps. She {} 7 stamps. How many stamps does she have now?"
BUYING = GAINING.format("buys")
points = st.dictionaries(st.sampled_from(get_args(Axis)), st.integers(-5, 5))


def proposed(word):
    return {near.construction for near in neighbours(CATALOG, word)}


def stages(text, using=CATALOG):
    return {(name, stage) for name, stage, _ in pipeline.examine(text, using).stages()}


def with_row(name, **changes):
    edited = catalog.Catalog(CATALOG.shipped, {})
    edited.constructions[name] = edited.constructions[name].replace(**changes)
    return edited


@settings(derandomize=True, database=None, deadline=None)
@given(points, points)
def test_the_inner_product_is_minus_half_the_squared_distance(one, other):
    squared = sum((one.get(axis, 0) - other.get(axis, 0)) ** 2 for axis in get_args(Axis))
    product = inner(embed(one), embed(other))
    assert isinstance(product, Fraction)
    assert product == Fraction(-squared, 2)
    assert inner(embed(one), embed(one)) == 0


def test_buy_purchase_and_acquire_propose_alike():
    assert proposed("buy") == proposed("purchase") == proposed("acquire")
    assert "acquisition.gain" in proposed("buy")
    assert proposed("buy") != proposed("lose")
    assert "comparison.times" not in proposed("buy")
    assert {quod.solve(GAINING.format(verb)).answer for verb in ("buys", "purchases", "acquires")} == {19}


@pytest.mark.parametrize("word", ["giraffe", "purple", "sneeze", "xylophone"])
def test_an_unrelated_word_proposes_nothing(word):
    assert neighbours(CATALOG, word) == ()


def test_neighbours_come_nearest_first_with_ties_by_id():
    found = [neighbours(CATALOG, word) for word in CATALOG.verbs]
    assert all(list(near) == sorted(near, key=lambda n: (-n.score, n.construction)) for near in found)
    assert any(len({n.score for n in near}) > 1 for near in found)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.id)
def test_only_proposed_constructions_are_bound(row):
    question = row.examples[0].question
    examination = pipeline.examine(question, CATALOG)
    suggested = {near.construction for proposal in examination.proposals for near in proposal.neighbours}
    assert row.id in {assessment.construction for assessment in examination.reading.assessments} <= suggested

    unproposed = pipeline.examine(question, with_row(row.id, anchors=[])).reading
    assert row.id not in {assessment.construction for assessment in unproposed.assessments}
    assert unproposed.verified is None


def test_a_relation_that_no_word_proposes_is_refused_as_such():
    reading = pipeline.examine(BUYING, with_row("acquisition.gain", anchors=["perimeter"])).reading
    assert [refusal.code for refusal in reading.refusals] == ["construction_not_proposed"]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.id)
def test_closeness_with_a_role_missing_is_never_runnable(row):
    reading = pipeline.examine(row.examples[0].question, CATALOG).reading
    frame = reading.frame
    relation = next(a.relation for a in reading.assessments if a.construction == row.id and a.equation)
    for role in row.roles.keys() - row.optional_roles:
        partial = replace(relation, roles={**relation.roles, role: ()})
        assessment = contracts.assess(frame, partial, row, frame.stated_or_computed())
        assert (assessment.missing_roles, assessment.equation) == ((role,), None)
        assert assessment.stage(ambiguous=False, runnable=True, verified=True) is Stage.PARTIAL


def test_the_nearest_word_with_no_amount_answers_nothing():
    text = "Nora has 12 stamps. She buys stamps. How many stamps does she have now?"
    examination = pipeline.examine(text, CATALOG)
    scores = [
        n.score for p in examination.proposals for n in p.neighbours if n.construction == "acquisition.gain"
    ]
    assert max(scores) == 0
    assert examination.reading.verified is None
    assert ("acquisition.gain", Stage.VERIFIED) not in stages(text)


def test_a_stage_is_derived_from_the_evidence():
    assert {("acquisition.gain", Stage.VERIFIED), ("transfer.receive", Stage.PROPOSED)} <= stages(BUYING)
    # A hazard stops one contract, so the other is closed and no more.
    bounded = stages(GAINING.format("buys at least"))
    assert {("acquisition.gain", Stage.REFUSED), ("remainder.forward", Stage.CLOSED)} <= bounded
    # Every contract closes, and the derivation then finds a negative count.
    assert ("loss.decrease", Stage.RUNNABLE) in stages(
        "Ravi has 4 kites. He loses 9 kites. How many kites are left?"
    )
    roles = CATALOG.constructions["acquisition.gain"].roles | {"seller": "amount"}
    assert ("acquisition.gain", Stage.PARTIAL) in stages(BUYING, with_row("acquisition.gain", roles=roles))


def test_rivals_that_disagree_leave_the_problem_ambiguous():
    text = "Ana has 9 pens. Mia has 5 pens. She loses 2 pens. How many pens does she have now?"
    assert [blocker.code for blocker in quod.solve(text).blockers] == ["ambiguous_pronoun"]
    reached = {stage for _, stage in stages(text)}
    assert Stage.AMBIGUOUS in reached
    assert reached.isdisjoint({Stage.CLOSED, Stage.RUNNABLE, Stage.VERIFIED})


def test_an_advisory_hazard_is_shown_and_does_not_block():
    text = "A farm has 24 sheep. 3/4 of the sheep are not white. How many sheep are not white?"
    reading = pipeline.examine(text, CATALOG).reading
    assert reading.verified.answer == 18
    assert [a.advisories for a in reading.assessments if a.construction == "part_whole.partition"] == [
        ("negated",)
    ]


@pytest.mark.parametrize("changes", [{"operator": "difference", "direction": "none"}, {"operator": "rate"}])
def test_a_frame_admits_no_illegal_target(changes):
    target = pipeline.examine(BUYING, CATALOG).reading.frame.target
    assert (target.operator, target.state, target.unit) == ("amount", "final", (("stamp", 1),))
    with pytest.raises(Refusal, match="target_illegal"):
        replace(target, **changes)
