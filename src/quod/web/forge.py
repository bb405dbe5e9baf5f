"""The Forge pages. They resolve nothing, and run only provers that the user has named."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from quod import lean
from quod.errors import InputError, QuodError
from quod.files import write_whole
from quod.forge import home, safe_submit
from quod.forge.choosing import drafts, picking
from quod.forge.memory import knowledge
from quod.forge.runs import ledger
from quod.forge.runs.attempts import compare
from quod.forge.runs.ledger import Submission
from quod.forge.sketches.formal import DOMAINS
from quod.forge.sketches.problems import identify
from quod.forge.sketches.sketch import parse_sketch, read_sketch, text_digest
from quod.store import Workspace
from quod.web import api
from quod.web.replies import channel, link, page, see, typed
from quod.workflows import tutor
from quod.workflows.preflight import reviewed_submit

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
        return page(
            "search.html",
            words=words,
            findings=knowledge.search(workspace, words, limit=_PAGE),
            named=knowledge.find(workspace, words).submissions,
            drafts=picking.listing(workspace, picking.Filter(match=words.strip()), 5),
        )
    return page("forge.html", gaps=knowledge.gaps(workspace), after=max(after, 0), size=_PAGE)


@router.get("/problem")
def problem(name: str, slot: int = 0) -> Response:
    workspace = home.require_workspace()
    dossier = knowledge.find(workspace, name)
    if not (dossier.submissions or dossier.findings or dossier.similar):
        raise HTTPException(404, f"Nothing is on record about {name}.")
    statements = knowledge.by_statement(dossier.submissions)
    meant = [each for each in statements if len(statements) == 1 or slot in [one.slot for one in each]]
    best = _evidence(workspace, meant[0][0]) if meant else None
    return page("problem.html", dossier=dossier, statements=statements, best=best)


def _wanted(
    domain: str = "", kind: str = "", core: str = "", tried: str = "", match: str = ""
) -> picking.Filter:
    return picking.Filter(domain, kind, bool(core), tried, match)


_Wanted = Annotated[picking.Filter, Depends(_wanted)]


@router.get("/drafts")
def list_drafts(wanted: _Wanted, after: int = 0) -> Response:
    workspace = home.existing_workspace()
    return _drafts(workspace, wanted, max(after, 0)) if workspace else page("no_workspace.html")


@router.post("/drafts")
def submit_drafts(
    wanted: _Wanted,
    prover: Annotated[str, Form()],
    picks: Annotated[list[str] | None, Form()] = None,
    attempts: Annotated[int, Form(ge=1, le=64)] = 1,
) -> Response:
    workspace = home.require_workspace()
    chosen = picking.listing(workspace, picking.Filter(picks=picks)).drafts if picks else []
    submit = partial(reviewed_submit, prover=prover, attempts=attempts, held={})
    return _drafts(workspace, wanted, 0, list(picking.send_all(workspace, chosen, submit)))


def _drafts(
    workspace: Workspace, wanted: picking.Filter, after: int, sent: list[picking.Sent] | None = None
) -> Response:
    return page(
        "drafts.html",
        found=picking.listing(workspace, wanted, _PAGE, after),
        wanted=wanted,
        query=vars(wanted),
        domains={name: name for name in (*DOMAINS, "other")},
        settings=home.settings_report(workspace),
        sent=sent,
        after=after,
        size=_PAGE,
    )


@router.get("/slots/{slot}")
def submission(slot: int) -> Response:
    workspace = home.require_workspace()
    history = knowledge.history(workspace, _submission(workspace, slot).slot, _PAGE)
    return page("slot.html", shown=_evidence(workspace, _submission(workspace, slot)), history=history)


@router.post("/slots/{slot}/tutor")
def teach(request: Request, slot: int) -> Response:
    workspace = home.require_workspace()
    if home.inside(workspace, _submission(workspace, slot).result_path) is None:
        raise InputError(f"Slot {slot} has no result file in the workspace.")
    lesson = tutor.lesson_on_slot(workspace, slot)
    with workspace.connect() as db:
        return see(f"/dialogues/{tutor.start(db, lesson, channel(request)).id}")


@router.get("/sketch")
def editor(saved: str = "") -> Response:
    if not saved:
        return _editor(_EXAMPLE)
    workspace = home.require_workspace()
    try:
        name = picking.sketch_named(workspace, saved)
    except InputError as error:
        raise HTTPException(404, str(error)) from error
    text = read_sketch(workspace.root / name).text
    refusal = None
    try:
        safe_submit(workspace.root / name, dry_run=True, workspace=workspace.root)
    except QuodError as error:
        refusal = str(error)
    return _editor(text, name, refusal, is_draft=picking.is_draft(workspace, text))


@router.post("/sketch")
def check_or_save(
    sketch: Annotated[str, Form()] = "",
    save: Annotated[bool, Form()] = False,
    over: Annotated[str, Form()] = "",
    was: Annotated[str, Form()] = "",
) -> Response:
    """A draft is replaced only if it is still what the page showed. Otherwise the text becomes a new one."""
    if not ((save or over) and sketch.strip()):
        return _editor(typed(sketch))
    workspace, parsed = home.require_workspace(), parse_sketch(sketch)
    with suppress(InputError):
        path = workspace.root / picking.sketch_named(workspace, over)
        if text_digest(text := read_sketch(path).text) == was and picking.is_draft(workspace, text):
            write_whole(path, parsed.text.encode())
            return see(link("/forge/sketch", saved=workspace.relative(path)))
    with workspace.connect() as db:
        _, path = drafts.save_sketch(workspace, db, parsed, identify("", parsed.name))
    return see(link("/forge/sketch", saved=workspace.relative(path)))


def _editor(
    text: str, saved: str | None = None, refusal: str | None = None, *, is_draft: bool = False
) -> Response:
    return page(
        "sketch.html",
        text=text,
        digest=text_digest(text),
        verdict=api.gate(api.Sketch(sketch=text)),
        can_save=home.existing_workspace() is not None,
        saved=saved,
        refusal=refusal,
        is_draft=is_draft,
    )


def _submission(workspace: Workspace, slot: int) -> Submission:
    with workspace.connect() as db:
        try:
            return ledger.get(db, slot)
        except InputError as error:
            raise HTTPException(404, str(error)) from error


def _evidence(workspace: Workspace, one: Submission) -> dict[str, Any]:
    """The settling theorem is the audit's own record. The file may have been edited since."""
    with workspace.connect() as db:
        sketch = parse_sketch(ledger.sent_text(db, one.slot))
    attempts = compare(workspace, one.slot)
    lemmas = (lemma for attempt in attempts for lemma in attempt.lemmas)
    settling = [lemma for lemma in lemmas if lemma.slot == one.slot and lemma.targets_open_gap]
    source = None
    if path := home.inside(workspace, one.result_path):
        with suppress(InputError):
            source = "\n".join(lean.read_sources(path).values())
    return {
        "submission": one,
        "sketch": sketch,
        "attempts": attempts,
        "asked": lean.scan(sketch.lean).theorems,
        "settling": settling,
        "stated": lean.scan(source).theorems if source else (),
        "source": source,
        "answers": knowledge.answers_on(workspace, one.slot),
    }
