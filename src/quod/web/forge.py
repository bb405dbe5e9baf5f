"""The Forge pages. They send nothing to a prover, and resolve nothing."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Request, Response

from quod import lean
from quod.errors import InputError
from quod.forge import drafts, home, knowledge, ledger
from quod.forge.ledger import Submission
from quod.forge.problems import identify
from quod.forge.sketch import parse_sketch, read_sketch
from quod.store import Workspace
from quod.web import api
from quod.web.replies import channel, link, page, see, typed
from quod.workflows import tutor

router = APIRouter(prefix="/forge")

_PAGE = 50
_EXAMPLE = """\
OPEN GAP: Goldbach's conjecture
Source: Goldbach's letter to Euler, 1742
Domain: nt

Every even number above 2 is the sum of two primes.

def IsPrime (p : Nat) : Prop := 2 ≤ p ∧ ∀ d, d < p → 2 ≤ d → p % d ≠ 0
theorem goldbach (n : Nat) (h : 2 ≤ n) :
    ∃ p q, IsPrime p ∧ IsPrime q ∧ p + q = 2 * n := by sorry

Status: OPEN.
"""


@router.get("")
def gaps(words: str = "", after: int = 0) -> Response:
    if not (workspace := home.existing_workspace()):
        return page("no_workspace.html")
    if words.strip():
        return page("search.html", words=words, findings=knowledge.search(workspace, words, limit=_PAGE))
    return page("forge.html", gaps=knowledge.gaps(workspace), after=max(after, 0), size=_PAGE)


@router.get("/problem")
def problem(name: str) -> Response:
    workspace = home.require_workspace()
    dossier = knowledge.find(workspace, name)
    if not (dossier.submissions or dossier.findings or dossier.similar):
        raise HTTPException(404, f"Nothing is on record about {name}.")
    statements = knowledge.by_statement(dossier.submissions)
    best = _evidence(workspace, statements[0][0]) if len(statements) == 1 else None
    return page("problem.html", dossier=dossier, statements=statements, best=best)


@router.get("/slots/{slot}")
def submission(slot: int) -> Response:
    workspace = home.require_workspace()
    history = knowledge.history(workspace, _submission(workspace, slot).slot, _PAGE)
    return page("slot.html", shown=_evidence(workspace, _submission(workspace, slot)), history=history)


@router.post("/slots/{slot}/tutor")
def teach(request: Request, slot: int) -> Response:
    workspace = home.require_workspace()
    if _inside(workspace, _submission(workspace, slot).result_path) is None:
        raise InputError(f"Slot {slot} has no result file in the workspace.")
    lesson = tutor.lesson_on_slot(workspace, slot)
    with workspace.connect() as db:
        return see(f"/dialogues/{tutor.start(db, lesson, channel(request)).id}")


@router.get("/sketch")
def editor(saved: int = 0) -> Response:
    if not saved:
        return _editor(_EXAMPLE)
    workspace = home.require_workspace()
    for name in home.slot_files(workspace).get(saved, []):
        if name.startswith(home.SKETCHES) and (path := _inside(workspace, name)):
            return _editor(read_sketch(path).text, name)
    raise HTTPException(404, f"Slot {saved} has no sketch in the workspace.")


@router.post("/sketch")
def check_or_save(sketch: Annotated[str, Form()] = "", save: Annotated[bool, Form()] = False) -> Response:
    if not (save and sketch.strip()):
        return _editor(typed(sketch))
    workspace, parsed = home.require_workspace(), parse_sketch(sketch)
    with workspace.connect() as db:
        slot, _ = drafts.save_sketch(workspace, db, parsed, identify("", parsed.name))
    return see(link("/forge/sketch", saved=slot))


def _editor(text: str, saved: str | None = None) -> Response:
    verdict, can_save = api.gate(api.Sketch(sketch=text)), home.existing_workspace() is not None
    return page("sketch.html", text=text, verdict=verdict, can_save=can_save, saved=saved)


def _submission(workspace: Workspace, slot: int) -> Submission:
    with workspace.connect() as db:
        try:
            return ledger.get(db, slot)
        except InputError as error:
            raise HTTPException(404, str(error)) from error


def _inside(workspace: Workspace, stored: str | None) -> Path | None:
    """A stored path can lead elsewhere, through a link or from an imported database."""
    path = (workspace.root / stored).resolve() if stored else None
    return path if path and path.is_relative_to(workspace.root.resolve()) and path.is_file() else None


def _evidence(workspace: Workspace, one: Submission) -> dict[str, Any]:
    """The settling theorem is the audit's own record. The file may have been edited since."""
    with workspace.connect() as db:
        sketch = parse_sketch(ledger.sent_text(db, one.slot))
    dossier = knowledge.find(workspace, one.problem_id) if one.problem_id else None
    settling = [
        finding
        for finding in (dossier.findings if dossier else ())
        if finding.slot == one.slot and finding.kind in ("theorem", "computation")
        if finding.audited and finding.targets_open_gap
    ]
    source = None
    if path := _inside(workspace, one.result_path):
        with suppress(InputError):
            source = "\n".join(lean.read_sources(path).values())
    return {
        "submission": one,
        "sketch": sketch,
        "asked": lean.scan(sketch.lean).theorems,
        "settling": settling,
        "stated": lean.scan(source).theorems if source else (),
        "source": source,
        "answers": [answer for answer in (dossier.answers if dossier else ()) if answer["slot"] == one.slot],
    }
