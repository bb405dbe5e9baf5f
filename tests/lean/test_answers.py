"""Statements with `answer(sorry)`, counterexamples in other words, and `native_decide`."""

import pytest
from lean.lean_files import audit_text, write

from quod.forge.sketches.challenges import attempt, audit_against
from quod.forge.sketches.sketch import parse_sketch
from quod.lean import Challenge, Limits, prove
from quod.lean.bridge import bridged

pytestmark = pytest.mark.usefixtures("lean")

# As in formal-conjectures, an unknown yes or no is read as True.
NOTATION = """syntax "answer(" term ")" : term
macro_rules | `(answer($a)) => `(($a))
macro_rules | `(answer(sorry)) => `(True)
"""
SMALL = "∀ n : Nat, n < 3"
NOT_SMALL = "fun h => absurd (h 3) (by decide)"


@pytest.mark.parametrize("notation", ["", NOTATION], ids=["bare", "with the notation"])
def test_every_way_in_gives_one_verdict_and_the_answer(tmp_path, notation):
    asked = f"{notation}theorem t : answer(sorry) ↔ {SMALL} := by sorry\n"
    honest = f"{notation}theorem t : answer(False) ↔ {SMALL} := iff_of_false id ({NOT_SMALL})"
    sketch = parse_sketch(f"OPEN GAP: small\n\n```\n{asked}```\n")
    found = prove(Challenge(asked))
    outcomes = [
        audit_text(tmp_path, honest, asked),
        audit_against(sketch, tmp_path / "result.lean", None),
        attempt(sketch, None).audit,
        found.audit,
    ]
    assert [(one.verdict, one.answer) for one in outcomes] == [("proved", "False")] * 4
    assert "with the answer False" in found.audit.reasons[0]
    assert found.counterexample == "n = 3"


@pytest.mark.parametrize(
    ("result", "verdict", "answer"),
    [
        (f"theorem no : ¬ {SMALL} := {NOT_SMALL}", "proved", "False"),
        (f"theorem no : ¬ (True ↔ {SMALL}) := fun h => ({NOT_SMALL}) (h.mp trivial)", "proved", "False"),
        ("theorem no : ∃ n : Nat, ¬ n < 3 := ⟨3, by decide⟩", "proved", "False"),
        (f"theorem t : answer({SMALL}) ↔ {SMALL} := Iff.rfl", "rejected", None),
        (f"theorem t : answer(sorry) ↔ {SMALL} := sorry", "incomplete", None),
    ],
    ids=["negation", "yes refuted", "counterexample", "the question itself", "untouched"],
)
def test_yes_or_no(tmp_path, result, verdict, answer):
    outcome = audit_text(tmp_path, result, f"theorem t : answer(sorry) ↔ {SMALL} := sorry")
    assert (outcome.verdict, outcome.answer) == (verdict, answer), outcome.reasons


def test_an_unknown_in_an_imported_definition_does_not_become_true(tmp_path):
    definitions = NOTATION + "def Question : Prop := answer(sorry) ↔ 2 < 1"
    write(tmp_path, {"Defs.lean": definitions, "r.lean": ""})
    result = "import Defs\ntheorem no : ¬ Question := by simp [Question]"
    asked = Challenge("import Defs\ntheorem t : Question := sorry", folder=tmp_path)
    outcome = audit_text(tmp_path, result, asked)
    assert outcome.verdict == "incomplete"
    assert "rules out the answer True" in outcome.reasons[1]


def test_the_prover_tries_both_answers_under_binders():
    outcome = prove(Challenge("theorem t (n : Nat) : answer(sorry) ↔ n + 1 = 0 := sorry")).audit
    assert (outcome.verdict, outcome.answer) == ("proved", "False")


SUM = "def sum : Nat → Nat\n  | 0 => 0\n  | n + 1 => sum n + 2\n"
LEAST = "def Least (k : Nat) : Prop := k + 1 = 4\n"
BY_INDUCTION = "by induction n <;> simp_all [sum] <;> omega"


@pytest.mark.parametrize(
    ("above", "statement", "value", "proof", "shown"),
    [
        (SUM, ": sum 21 = answer({})", "42", "rfl", "42"),
        (SUM, "(n : Nat) : sum n = answer({})", "2 * n", BY_INDUCTION, "2 * n"),
        (SUM + "def mine := 6 * 7\n", ": answer({}) = sum 21", "mine", "rfl", "6 * 7"),
        (LEAST, ": let k : Nat := answer({}); Least k", "3", "rfl", "3"),
        (
            SUM,
            ": ∀ n, sum n = (answer({}) : Nat → Nat) n",
            "fun m => m + m",
            f"fun n => {BY_INDUCTION}",
            "fun x => x + x",
        ),
        (
            "",
            ": ∃ k : Nat, 1 < k ∧ k * k = (answer({}) : Nat → Nat) k",
            "(· + 2)",
            "⟨2, by decide⟩",
            "fun x => x + 2",
        ),
    ],
    ids=["number", "formula", "abbreviation", "let", "function", "applied"],
)
def test_a_value_is_audited_and_shown(tmp_path, above, statement, value, proof, shown):
    asked = f"{above.partition('def mine')[0]}theorem t {statement.format('sorry')} := sorry"
    outcome = audit_text(tmp_path, f"{above}theorem t {statement.format(value)} := {proof}", asked)
    assert (outcome.verdict, outcome.answer) == ("proved", shown), outcome.reasons


@pytest.mark.parametrize(
    ("extra", "statement", "value", "proof", "why"),
    [
        ("", ": 2 ^ 99 % 7 = answer({})", "2 ^ 99 % 7 + 0", "rfl", "repeats"),
        ("", "(n : Nat) : n % 2 = 0 ∧ n < 9 ↔ answer({})", "n < 9 ∧ 0 = n % 2", "by omega", "repeats"),
        ("def mine := id (sum 21)\n", ": sum 21 = answer({})", "mine", "rfl", "repeats"),
        (SUM.replace("sum", "copy"), ": sum 21 = answer({})", "copy 21", "rfl", "repeats"),
        ("", ": sum 21 = answer({})", "sum 20 + 2", "rfl", "in terms of sum"),
        (
            "theorem one : ∃ k, k + 1 = 4 := ⟨3, rfl⟩\n",
            ": Least answer({})",
            "Classical.choose one",
            "Classical.choose_spec one",
            "by a property",
        ),
        (
            "inductive Same (n : Nat) : Prop | mk : n % 7 = 3 → Same n\n",
            "(n : Nat) : n % 7 = 3 ↔ answer({})",
            "Same n",
            "⟨.mk, fun ⟨h⟩ => h⟩",
            "repeats",
        ),
        ("opaque box : Fin 1\n", ": 7 % 7 = answer({})", "box.val", "by omega", "opaque box"),
        ("", ": ∃ c, Least c ∧ c = answer({})", "c", "⟨3, rfl, rfl⟩", "quantifies"),
    ],
    ids=[
        "copied",
        "reordered",
        "behind a name",
        "copied definition",
        "one step back",
        "chosen",
        "inductive",
        "opaque",
        "bound variable",
    ],
)
def test_an_answer_that_restates_the_question_is_rejected(tmp_path, extra, statement, value, proof, why):
    asked = f"{SUM}{LEAST}theorem t {statement.format('sorry')} := sorry"
    outcome = audit_text(
        tmp_path, f"{SUM}{LEAST}{extra}theorem t {statement.format(value)} := {proof}", asked
    )
    assert (outcome.verdict, outcome.answer) == ("rejected", None)
    assert why in outcome.reasons[0]


def test_refuting_one_value_settles_nothing(tmp_path):
    asked = "theorem t : 2 + 2 = answer(sorry) := sorry"
    outcome = audit_text(tmp_path, "theorem no : ¬ 2 + 2 = 5 := by decide", asked)
    assert outcome.verdict == "incomplete"
    assert "rules out the answer 5" in outcome.reasons[1]
    assert prove(Challenge(asked)).audit.verdict == "incomplete"


# Opaque to every tactic, so only the result's counterexample can refute a statement about it.
HARD = "namespace N\ndef f (n : Nat) := (List.range 40).foldl (fun a b => (a * a + b + n) % 1009) 1\n"
HARD += "attribute [irreducible] f\n"


@pytest.mark.parametrize(
    ("statement", "counterexample", "proof"),
    [
        (": ∀ n, f n < 5", "∃ n, ¬ f n < 5", "⟨1, by decide +kernel⟩"),
        ("(a b : Nat) (h : 0 < a) : f a < b", "∃ b a, 0 < a ∧ b ≤ f a", "⟨0, 1, by decide +kernel⟩"),
        ("(n : Nat) (h : 0 < n) : f n < 5", "¬ f 1 < 5", "by decide +kernel"),
    ],
    ids=["not", "reordered and pushed", "one instance"],
)
def test_a_counterexample_is_carried_to_the_negation(tmp_path, statement, counterexample, proof):
    result = f"{HARD}theorem t : {counterexample} := {proof}\n\n"
    result += "/-- More. -/\ntheorem more : True := trivial\nend N"
    outcome = audit_text(tmp_path, result, f"{HARD}theorem t {statement} := sorry\nend N")
    assert (outcome.verdict, outcome.settled_by, outcome.holes) == ("disproved", "N.t", 0), outcome.reasons


def test_a_counterexample_by_native_decide_needs_the_allowance(tmp_path):
    result = f"{HARD}theorem one : ∃ n, ¬ f n < 5 := ⟨1, by native_decide⟩"
    asked = f"{HARD}theorem t : ∀ n, f n < 5 := sorry"
    refused = audit_text(tmp_path, result, asked)
    assert refused.verdict == "rejected"
    assert "--allow native_decide" in refused.reasons[0]
    assert audit_text(tmp_path, result, asked, allow=["native_decide"]).verdict == "native_disproved"


def test_a_changed_question_is_shown_as_it_was_written(tmp_path):
    outcome = audit_text(
        tmp_path, "theorem t : True := trivial", "theorem t : answer(sorry) ↔ 1 < 2 := sorry"
    )
    assert outcome.asked == "t : answer(sorry) ↔ 1 < 2"


def test_a_counterexample_to_something_else_gets_a_hint(tmp_path):
    result = f"{HARD}theorem other : ∃ n, ¬ f n < 5 := ⟨1, by decide +kernel⟩"
    outcome = audit_text(tmp_path, result, f"{HARD}theorem t : ∀ n, f n < 2000 := sorry")
    assert outcome.verdict == "incomplete"
    assert "¬ (the statement)" in outcome.reasons[-1]


def test_the_attempts_at_a_bridge_come_to_an_end(tmp_path):
    result = "set_option autoImplicit true\ntheorem other : ∃ n : Nat, n = k := ⟨k, rfl⟩"
    text = bridged({"": result}, ["other"], "theorem t : ∃ n, n = 5 := sorry", "t")[""]
    assert text != result
    assert audit_text(tmp_path, text, "theorem t : ∃ n, n = 5 := sorry", limits=Limits(seconds=60)).built


TRUE, FALSE = "theorem t : 10 < 20 := ", "theorem t : 20 < 10 := "
FORGED = "axiom t._native.native_decide.ax_1 : decide (20 < 10) = true\n"
STEERED = (
    "def yes := true\n@[implemented_by yes] def no := false\ntheorem bad : no = true := by native_decide\n"
)


@pytest.mark.parametrize(
    ("asked", "result", "verdict"),
    [
        (TRUE, TRUE + "by native_decide", "native_proved"),
        (TRUE, TRUE + "by decide", "proved"),
        (FALSE, "theorem no : ¬ 20 < 10 := by decide +native", "native_disproved"),
        (TRUE, TRUE + "(And.intro (by native_decide) sorry : 10 < 20 ∧ False).1", "incomplete"),
        (FALSE, FORGED + FALSE + "of_decide_eq_true t._native.native_decide.ax_1", "rejected"),
        (FALSE, STEERED + FALSE + "nomatch bad", "rejected"),
    ],
    ids=["used", "not needed", "disproof", "with a hole", "forged axiom", "swapped code"],
)
def test_native_decide_allowed_by_name(tmp_path, asked, result, verdict):
    outcome = audit_text(tmp_path, result, asked + "sorry", allow=["native_decide"])
    assert (outcome.verdict, outcome.built) == (verdict, True), outcome.reasons
