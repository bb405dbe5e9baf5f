"""The closed schema, the manifest, and the wording of every code."""

import ast
import json
import shutil
from pathlib import Path

import pytest

import quod.solver
from quod.errors import InputError
from quod.solver import catalog
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.broad.linking.relevance import proofs
from quod.solver.broad.reading.marks import Hazard
from quod.solver.catalog import files

CATALOG = catalog.load()
VERBS = CATALOG.shipped["broad/verbs.toml"]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('id = "have"', 'id = "have"\nanswer = "a - b"', "frame.0.answer"),
        ('id = "have"', "", "id"),
        ("agent = 1", "agent = 2", "agent"),
        ("verbs = [", 'verbs = ["los(e|t).*", ', "verbs"),
        ("[[frame]]", "[[recogniser]]", "recogniser"),
        ("[[frame]]", "[[frame", "line"),
    ],
)
def test_the_schema_is_closed(old, new, place):
    assert old in VERBS
    with pytest.raises(InputError, match=rf"verbs\.toml.*{place}"):
        files.parse(VERBS.replace(old, new, 1), "verbs.toml")


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(files.DATA, tmp_path / "data")


def test_the_manifest_pins_every_file(copy):
    assert files.read(copy) == CATALOG.shipped
    assert {path.name for path in copy.rglob("*.*") if path.suffix != ".toml"} == {files.MANIFEST}


@pytest.mark.parametrize(
    ("name", "text"),
    [("broad/verbs.toml", VERBS + "# edited\n"), ("extra.toml", ""), ("units.toml", None)],
)
def test_a_changed_added_or_missing_file_is_refused_until_pinned(copy, name, text):
    (copy / name).unlink() if text is None else (copy / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"{name} .* does not match its manifest"):
        files.read(copy)
    files.pin(copy)
    assert catalog.Catalog(files.read(copy), {}).digest != CATALOG.digest


def test_a_checkout_with_other_line_ends_has_the_same_digest(copy):
    (copy / "broad/verbs.toml").write_text(VERBS, "utf-8", newline="\r\n")
    assert catalog.Catalog(files.read(copy), {}).digest == CATALOG.digest


def test_a_file_outside_the_schema_cannot_be_pinned(copy):
    (copy / "extra.toml").write_text("answers = [1]\n", "utf-8")
    with pytest.raises(InputError, match=r"extra\.toml, at answers"):
        files.pin(copy)


@pytest.mark.parametrize(
    ("manifest", "said"),
    [("", "cannot read"), ("[]", "cannot read"), (json.dumps({"format": 2, "files": {}}), "newer quod")],
)
def test_an_unusable_manifest_is_named(copy, manifest, said):
    (copy / files.MANIFEST).write_text(manifest, "utf-8")
    with pytest.raises(InputError, match=said):
        files.read(copy)


SOURCE = Path(quod.solver.__file__).parent
NODES = [
    node for path in sorted(SOURCE.rglob("*.py")) for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def literals(node):
    """The strings that an expression can plainly come to."""
    match node:
        case ast.Constant(value=str(text)) if text:
            return {text}
        case ast.IfExp(body=one, orelse=other):
            return literals(one) | literals(other)
        case ast.BoolOp(values=values):
            return set().union(*map(literals, values))
    return set()


def passed_to(**positions):
    """The literal arguments of the named functions or methods, each at its position."""
    found = set()
    for call in (node for node in NODES if isinstance(node, ast.Call)):
        at = positions.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
        if at is not None and at < len(call.args):
            found |= literals(call.args[at])
    return found


def returned_in(module):
    (path,) = SOURCE.rglob(module)
    returns = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Return))
    return {text for node in returns for text in literals(node.value)}


HAZARDS = {f"hazard_{hazard}" for hazard in set(Hazard) - {Hazard.NEGATED}}


def test_every_blocker_that_is_raised_has_wording():
    raised = passed_to(Refusal=0, pick=0) | HAZARDS
    assert {"empty_text", "ambiguous_pronoun"} <= raised
    assert raised - CATALOG.blockers.keys() == set()
    assert all(row.message and row.help for row in CATALOG.blockers.values())


def test_every_assumption_and_reason_that_is_given_has_wording():
    assumed, reasons = passed_to(assume=0, adopt=2), returned_in("proofs.py")
    reasons |= {reason for reason, _ in proofs.PROOFS}
    assert "steady_rate" in assumed
    assert "other_kind" in reasons
    assert assumed - CATALOG.assumptions.keys() == set()
    assert reasons - CATALOG.reasons.keys() == set()


def test_no_wording_is_unused():
    written = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert {*CATALOG.blockers, *CATALOG.assumptions, *CATALOG.reasons} - written - HAZARDS == set()


def test_an_overlay_with_points_and_constructions_still_opens():
    rows = """
        points = { unit = { measure = 4 } }
        construction = [{ id = "loss.mine", anchors = ["lose"], roles = { before = "amount" } }]
        frame = [{ id = "cede", point = { agent_gain = -4 }, agent = -1, verbs = ["cede"] }]
    """
    assert "cede" in lexicon_of(catalog.Catalog(CATALOG.shipped, {"mine.toml": rows})).verbs
