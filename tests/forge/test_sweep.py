from pathlib import Path

import pytest

from quod import lean as lean_tools
from quod.forge import check_gap_targeting, extract_problem_id
from quod.forge.sketches.sketch import read_sketch

SOURCE = """/-
Copyright 2030 The Example Authors.
Licensed under the Apache License, Version 2.0 (the "License");
-/

/-! # Erdős Problem 9001 -/

namespace Example

/-- Doubling. --/
def twice (n : Nat) : Nat := n + n -- a remark

def unrelated : Nat := 3

section Elsewhere
variable (k : Nat)
def alsoUnrelated := k
end Elsewhere

local notation "⟪" n "⟫" => twice n

def Good (n : Nat) : Prop :=
  open Nat in
  ⟪n⟫ ≠ 14

/-- Every number is good. Use the circle method. -/
@[category research open, AMS 11]
theorem main (n : Nat) : Good n := by
  sorry

/-- Is some number good? -/
@[category research open,
  AMS 5]
theorem question : answer(sorry) ↔ ∃ n, Good n := by
  sorry

namespace Variant
@[category research open, AMS 11]
theorem main : Good 100 := by sorry
end Variant

@[category research solved, AMS 11]
theorem known : Good 1 := by sorry

@[category test, AMS 11]
theorem small : twice 1 = 2 := rfl

@[category research open, AMS 11]
theorem leaning : type_of% known := by sorry

/-
@[category research open]
theorem commented_out : False := by sorry
-/
end Example
"""


@pytest.fixture
def source(tmp_path, workspace):
    file = tmp_path / "checkout/FormalConjectures/ErdosProblems/9001.lean"
    file.parent.mkdir(parents=True)
    file.write_text(SOURCE, encoding="utf-8")
    return file


def swept(mk, source, *flags):
    return {row["name"]: row for row in mk("sweep", source.parents[2], "--json", *flags).json["statements"]}


def test_each_statement_gets_a_sketch_or_a_reason(no_lean, mk, source):
    source.with_name("broken.lean").write_bytes(b"\xff")
    rows = swept(mk, source)
    assert {name: row["outcome"] for name, row in rows.items()} == {
        "Example.main": "sketched",
        "Example.question": "sketched",
        "Example.Variant.main": "sketched",
        "Example.known": "skipped",
        "Example.small": "skipped",
        "Example.leaning": "no_sketch",
        "": "unreadable",
    }
    assert "known" in rows["Example.leaning"]["reason"]
    path = Path(rows["Example.main"]["sketch"])
    assert check_gap_targeting(path).statement == "Every number is good."
    assert extract_problem_id(path) == "erdos9001"
    text = path.read_text()
    assert "nrelated" not in text and "Apache License" in text and "ErdosProblems/9001.lean" in text
    assert "answer(sorry) ↔" in Path(rows["Example.question"]["sketch"]).read_text()


def test_a_swept_sketch_builds_and_probing_skips_what_is_settled(lean, mk, source):
    path = Path(swept(mk, source, "--limit", 1)["Example.main"]["sketch"])
    challenge = read_sketch(path).lean
    Path("same.lean").write_text(challenge)
    assert lean_tools.audit(Path("same.lean"), lean_tools.Challenge(challenge)).holes == 1
    row = swept(mk, source, "--match", "variant", "--probe")["Example.Variant.main"]
    assert row["outcome"] == "skipped" and "misformalised" in row["reason"]


@pytest.mark.parametrize(
    "setting",
    [
        "def odd : Add Nat := ⟨Nat.mul⟩\nattribute [local instance] odd",
        "@[reducible, instance] def odd : Add Nat := ⟨Nat.mul⟩",
        "abbrev Count := Nat\ninstance : Add Count := ⟨Nat.mul⟩",
        "class Odd (α : Type) extends Add α\ninstance : Odd Nat := { add := Nat.mul }",
        "macro_rules | `($a + $b) => `($a * $b)",
    ],
)
def test_what_changes_a_statement_without_being_named_stays_in_its_sketch(mk, source, setting):
    source.write_text(f"{setting}\n@[category research open]\ntheorem t : 1 + 1 = 2 := by sorry\n", "utf-8")
    assert setting in Path(swept(mk, source)["t"]["sketch"]).read_text("utf-8")


def test_filters_and_limits_and_running_again(mk, source):
    assert len(swept(mk, source, "--dry-run")) == 6 and list(Path("sketches").iterdir()) == []
    assert list(swept(mk, source, "--domain", "combinatorics")) == ["Example.question"]
    for total in (2, 3, 3):
        swept(mk, source, "--limit", 1)
        assert len(list(Path("sketches").iterdir())) == total
    assert mk("sweep", "results").code == 2


def test_it_submits_only_when_asked_and_stops_at_a_limit(mk, service, source, dismiss_gaps):
    swept(mk, source)
    assert service.runs == {}
    mk("config", "max_in_flight", 2)
    held = [row for row in swept(mk, source, "--submit").values() if "quod gap answer" in row["reason"]]
    assert held and dismiss_gaps() >= len(held)
    while list(swept(mk, source, "--submit").values())[-1]["outcome"] != "stopped":
        assert dismiss_gaps()
    assert len(service.runs) == 2
    mk("config", "max_in_flight", 9)
    swept(mk, source, "--submit")
    dismiss_gaps()
    swept(mk, source, "--submit")
    assert len({run["prompt"] for run in service.runs.values()}) == len(service.runs) == 3


def test_sketching_one_statement_and_screening_it_once_its_source_is_solved(mk, source):
    assert "Example.Variant.main" in mk("sketch", source, "--theorem", "main").err
    assert mk("sketch", source, "--theorem", "known").code == 3
    path = mk("sketch", source, "--theorem", "Example.main", "--json").json["path"]
    mk("config", "formal_conjectures", source.parents[2])
    assert mk("screen", path, "--no-probe").out.startswith("OPEN")
    source.write_text(SOURCE.replace("research open", "research solved", 1), encoding="utf-8")
    assert "solved at its source" in mk("screen", path, "--no-probe").out
    verdicts = [row["verdict"] for row in mk("screen", source, "--no-probe", "--json").json]
    assert verdicts == ["SKIP", "OPEN", "OPEN", "SKIP", "SKIP", "OPEN"]
