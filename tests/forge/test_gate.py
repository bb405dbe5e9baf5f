import csv
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.forge import GapTargetingError, check_gap_targeting, extract_problem_id
from quod.forge.sketches.gate import check_sketch
from quod.forge.sketches.problems import problem_id
from quod.forge.sketches.sketch import parse_sketch

CASES = Path(__file__).parent / "cases" / "gate"
EXPECTED = list(csv.DictReader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"))


def outcome(path):
    try:
        return check_gap_targeting(path).submission_type
    except GapTargetingError as refusal:
        return refusal.check


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["name"])
def test_the_labelled_cases(case):
    found = outcome(CASES / f"{case['name']}.txt")
    assert found == case["submission_type"] if case["verdict"] == "accept" else found.startswith("C")


@pytest.mark.parametrize(
    "line",
    [
        "## Proof Strategy",
        "### proposed STRATEGY for the odd case",
        "## Proposed Approach",
        "## Key Lemma (easy)",
        "## Key Lemmas we need",
        "# Main Proof",
        "### Proof Assembly",
        "## Proof outline",
        "### Lemma 2 on the odd part",
        "APPROACH 1: sieve",
        "approach 2 - descent",
        "FALLBACK 3 small cases",
        "PRIMARY: descent",
        "secondary: sieve",
        "Proposed proof: sieve",
        "=== PROOF ===",
        "===== WHAT TO PROVE =====",
        "=== approach ===",
        "**Strategy:** sieve it",
        "**Idea** sieve it",
        "   - Key insight: it is a square",
        "Attack plan: parity",
        "Step 1: show that n is odd.",
        "1. Show that n is odd.",
        "Hint: parity.",
        "Perhaps the circle method applies.",
        "You may find Wilson's theorem useful.",
        "Sketch of proof. Count pairs.",
        "Proof strategy - sieve",
        "It is hard (hint: parity).",
        "Use the circle method.",
        "Try working modulo 8.",
        "One could apply Wilson's theorem.",
        "It suffices to show the claim for primes.",
        "Prove it by induction on n.",
        "A sieve argument should work.",
        "The idea is to count pairs.",
        "Suppose for contradiction that n is least.",
        "Apply Bertrand's postulate.",
        "-- try omega, then nlinarith",
        "/- First show that m is odd. -/",
        "Ｈｉｎｔ: parity",
        "Hi\u200bnt: parity",
        "Nothing is known, but it\nsuffices to prove it for primes.",
    ],
)
def test_guidance_is_refused_with_its_line(sketch, line):
    with pytest.raises(GapTargetingError) as refused:
        check_gap_targeting(sketch(extra=line))
    assert (refused.value.check, refused.value.line) == ("C4", 10)


@pytest.mark.parametrize(
    "line",
    [
        "Primary ideals are meant.",
        "Primary decomposition: every ideal has one.",
        "It is divisible by 4.",
        "The ratios approach 0.",
        "The terms\napproach 0 as n grows.",
        "The first player has a winning strategy: she never loses.",
        "Start with n and apply the map again and again.",
        "Use each digit once.",
        "We use p(n) to denote the n-th prime.",
        "Chen proved a weaker form by a sieve argument.",
        "It was verified by induction up to 100.",
        "No proof is known.",
        "The circle method fails here.",
        "This would follow from the abc conjecture.",
        "The sequence is defined by induction.",
        "Split the integers into two classes.",
        "All terms are non-negative.",
        "No counterexample is known.",
        "Nobody has been able to find a counterexample.",
        "Attempts to disprove it failed.",
        "Euler's variant was refuted in 1966.",
        "Is it true that every even number is one?",
        "It passes the Fermat test.",
        "Step 1: double the number.",
        "We have a <b and c> d.",
    ],
)
def test_mathematics_and_history_are_neither_guidance_nor_requests(sketch, line):
    assert outcome(sketch(extra=line)) == "gap_targeting"


@pytest.mark.parametrize(
    "line",
    [
        "Disprove this.",
        "Try to refute it.",
        "Test the claim.",
        "Is this true?",
        "Is the gap real?",
        "Search for a small counterexample.",
        "No proof is known, so please falsify it.",
        "Prove or disprove it.",
    ],
)
def test_requests_to_falsify(sketch, line):
    assert outcome(sketch(extra=line)) == "falsification"


SPARE = "".join(f"def spare{n} := {n}\n" for n in range(6))
CHAIN = "".join(f"def link{n + 1} := link{n} + 1\n" for n in range(8))


@pytest.mark.parametrize(
    ("lean", "expected"),
    [
        ("theorem t : f 1 = 2 := sorry", "gap_targeting"),
        ("```lean\ntheorem t :\nf 1 = 2 := by\nsorry\n```", "gap_targeting"),
        ("theorem t (n : Nat := 2) : have k := n; k = 3 := by sorry", "gap_targeting"),
        ("/-- A lemma or theorem, in words. -/\ntheorem t : f 1 = 2 := by sorry", "gap_targeting"),
        (CHAIN + "theorem t : link8 = 2 := by sorry", "gap_targeting"),
        (SPARE + "theorem t : spare0 = 2 := by sorry", "gap_targeting"),
        (SPARE + "theorem t : f 1 = 2 := by sorry", "C5"),
        ("theorem t : f 1 = 2 := by\n  have h : g := by sorry", "C5"),
        ("theorem t : f 1 = 2 := by\n  sorry\n  done", "C5"),
        ("theorem t : f 1 = 2 := foo sorry", "C5"),
        ("theorem t : f 1 = 2 := rfl", "C5"),
        ("theorem a : p := sorry theorem b : q := sorry", "C5"),
        ("axiom help : f 1 = 2\ntheorem t : f 1 = 2 := by sorry", "C5"),
        ("theorem t : P ∨ ¬ P := by sorry", "C6"),
        ("theorem t : ∀ n, (f n = 1) ∨ f n ≠ 1 := by sorry", "C6"),
        ("theorem t : (∃ n, P n) ∨ ∀ n, ¬ P n := by sorry", "C6"),
        ("theorem t : S.Infinite ∨ S.Finite := by sorry", "C6"),
        ("def Q := P ∨ ¬P\ntheorem t : Q := by sorry", "C6"),
        ("theorem t : True := by sorry", "C6"),
        ("theorem t : P ∨ ¬ Q := by sorry", "gap_targeting"),
        ("theorem t : (∀ n, P n) ∨ ∀ n, ¬ P n := by sorry", "gap_targeting"),
        ("theorem t : P ∧ Q ∨ ¬ P ∧ Q := by sorry", "gap_targeting"),
        ("theorem <name> ... := by sorry", "C6"),
    ],
)
def test_lean_in_a_sketch(sketch, lean, expected):
    assert outcome(sketch(lean=lean)) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.LEAN", "theorem t : p := by sorry", "C1"),
        ("a.txt", " \n#\n---\n", "C2"),
        ("a.txt", "Every n is " + "very " * 2000, "C3"),
        ("a.txt", "x" * 5_000_000, "C3"),
        ("a.txt", "Every n is small.\n#\n---\n\n" * 30, "gap_targeting"),
        ("a.txt", "11111111-2222-4333-8444-555555555555\n# Task: is it done\n# Hash: 12ab\n", "C6"),
    ],
    ids=range(6),
)
def test_whole_files(name, text, expected):
    Path(name).write_text(text)
    assert outcome(name) == expected


def test_windows_files_read_the_same(sketch):
    path = sketch()
    clean = check_gap_targeting(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert check_gap_targeting(path) == clean
    assert (clean.gap_statement, clean.statement) == ("OPEN GAP: A gap", "Every number has the property.")


def test_the_command_needs_no_workspace(mk, sketch):
    assert mk("gate", sketch(), "--json").json["line_count"] == 6
    refused = mk("gate", sketch(extra="Hint: parity"), "--json")
    assert (refused.code, refused.json["pass"], refused.json["check"]) == (3, False, "C4")
    Path("latin.txt").write_bytes(b"OPEN GAP: x\nErd\xf6s")
    assert "line 2" in mk("gate", "latin.txt").err
    assert [mk("gate", name).code for name in ("latin.txt", "absent.txt", ".")] == [2, 2, 2]


def test_a_refusal_crosses_a_process_boundary():
    assert pickle.loads(pickle.dumps(GapTargetingError("C4", "No.", 3))).line == 3


PIECES = [
    "theorem ",
    "def ",
    "t ",
    ":",
    ":= ",
    "by ",
    "sorry",
    "\n",
    "  ",
    "/-",
    "-/",
    "--",
    '"',
    "(",
    ")",
    "∨",
    "¬",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*PIECES, "```", "@[", "#", "Status:", "open X in", "«", "1. ", "**"])).map(
        "".join
    )
)
def test_any_text_passes_or_is_refused_by_a_check(text):
    try:
        assert check_sketch(parse_sketch(text)).line_count > 0
    except GapTargetingError as refusal:
        assert refusal.check in {"C2", "C3", "C4", "C5", "C6"}


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("slot662_erdos11_squarefree.txt", "Squarefree", "erdos11"),
        ("erdos_11_v3.txt", "", "erdos11"),
        ("slot5.txt", "Erdős Problem 11", "erdos11"),
        ("idea.txt", "Erdös #11 — sums", "erdos11"),
        ("erdos110.txt", "Erdős Problem 11", "erdos110"),
        ("erdos11_erdos12.txt", "Sums", None),
        ("sketch.txt", "Erdős 11 and 12", None),
        ("sketch.txt", "", None),
        ("slot3_sketch.txt", "Legendre's conjecture", "legendre"),
        ("agoh_giuga_m5.txt", "Agoh-Giuga — five factors", "agoh_giuga"),
        ("oeis_A067720.txt", "", "oeis67720"),
    ],
)
def test_problem_ids(sketch, name, title, expected):
    assert extract_problem_id(sketch(name, title=title)) == expected
    assert expected is None or problem_id(expected) == expected
