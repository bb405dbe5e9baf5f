"""The Solve page. Nothing is stored until the user answers a question or asks for the tutor."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from zlib import crc32

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from quod.dialogue.gates import Refused
from quod.dialogue.inquire.state import InquireState
from quod.dialogue.log import Run
from quod.errors import InputError
from quod.models import ModelError
from quod.solver.explanation import explain
from quod.solver.paraphrase import STOPPED, ReadAs, each_sentence
from quod.solver.phrasing import amount_text
from quod.solver.solution import Solution
from quod.store import connect, open_store
from quod.web import api
from quod.web.diagram import diagram_of
from quod.web.dialogues import is_repeated, plainly
from quod.web.marks import in_question, pieces
from quod.web.replies import channel, download, link, page, see, typed
from quod.workflows import clarify, solving, tutor
from quod.workflows.clarify.channels import AGENT
from quod.workflows.solving import Solved

router = APIRouter()

EXAMPLES = {
    "Peaches": "Mina has 4 baskets with 12 peaches in each. She gives 9 peaches to Joel. "
    "How many peaches does Mina have left?",
    "A train": "A train travels 60 miles per hour for 90 minutes. How many miles does it travel?",
    "Two unknowns": "Tom and Sam have 30 marbles together. Tom has twice as many marbles as Sam. "
    "How many marbles does Tom have?",
    "A doubtful phrase": "Ana has 3 pens. Bo has 4 times more pens than Ana. How many pens does Bo have?",
    "A missing fact": "Ana buys 3 cartons of eggs. How many eggs does she buy?",
    "A range": "Ana has 12 pens. She gives 3-5 pens to Bo. How many pens does Ana have left?",
}


def _mark(text: str) -> str:
    return f"{crc32(' '.join(text.split()).encode(errors='replace')):x}"


def _problem(q: str = "", assume: str = "", reading: str = "", was: str = "") -> api.Problem:
    """`was` marks what the form held before it was edited. What was supplied for one text stays with it."""
    was_q, *was_supplied = was.split(".")
    if was and was_q != _mark(q):
        assume = "\n".join(line for line in assume.splitlines() if _mark(line) not in was_supplied)
        reading = "" if _mark(reading) in was_supplied else reading
    facts = [line for line in assume.splitlines() if line.strip()]
    return api.Problem(
        question=typed(q), assumptions=facts, reading=typed(reading) if reading.strip() else None
    )


def _posted(
    q: Annotated[str, Form()] = "", assume: Annotated[str, Form()] = "", reading: Annotated[str, Form()] = ""
) -> api.Problem:
    return _problem(q, assume, reading)


_Asked = Annotated[api.Problem, Depends(_problem)]
_Posted = Annotated[api.Problem, Depends(_posted)]


@dataclass(frozen=True)
class _Inquiry:
    """What /inquire has to say. `run` is None for a rehearsal, which was never stored."""

    run: int | None
    gate: int
    question: clarify.Question | None
    found: list[str]  # what was settled without asking
    answers: list[clarify.Answered]
    words: str = ""  # an answer that was not taken
    error: str = ""


def _inquiry(run: Run[InquireState], *, stored: bool, words: str = "", error: str = "") -> _Inquiry:
    items = (item for item in run.state.live.values() if all(e.origin != "user" for e in item.evidence))
    found = [one.landing.basis for one in items if one.landing and one.landing.evidence and not stored]
    question = clarify.next_question(run)
    if question and question.turned_back and not error:
        words, error = run.state.items[question.item].evidence[-1].content or "", question.because
    answers = clarify.answers_of(run) if stored else []
    return _Inquiry(run.id if stored else None, run.state.gate, question, found, answers, words, error)


def _rehearsed(problem: api.Problem) -> _Inquiry | None:
    if problem.reading is not None:
        return None
    try:
        with connect(Path(":memory:")) as db:
            return _inquiry(clarify.inquire(db, problem.question, problem.assumptions), stored=False)
    except InputError:  # too long to ask about, as the refusal already says
        return None


def _fields(problem: api.Problem) -> dict[str, str]:
    return {"q": problem.question, "assume": "\n".join(problem.assumptions), "reading": problem.reading or ""}


def _empty(problem: api.Problem, error: str = "") -> Response:
    context = {"fields": _fields(problem), "examples": EXAMPLES, "error": error, "solution": None, "was": ""}
    return page("solve.html", 400 if error else 200, **context)


def _sentences(solution: Solution) -> Iterable[ReadAs]:
    unread = [blocker.sentence for blocker in solution.blockers]
    return each_sentence(solution.question, solution.read_as, unread) if any(unread) else solution.read_as


def _result(solved: Solved, inquiry: _Inquiry | None, status: int = 200) -> Response:
    solution = solved.solution
    supplied = solution.supplied
    problem = api.Problem(
        question=solution.question,
        assumptions=list(supplied.assumptions) if supplied else [],
        reading=supplied.reading if supplied else None,
    )
    evidence, diagram = explain(solved.examination), diagram_of(solved)
    choices = [choice for rival in evidence["rivals"] for choice in rival["choices"]]
    pointing: list[dict[str, Any]] = [*evidence["proposals"], *evidence["bindings"], *choices]
    for row in (*pointing, *evidence["contracts"]):
        row["at"] = in_question(solved, row["spans"] if "spans" in row else [row["span"]])
    spans = [span for row in (*pointing, *evidence["contracts"]) for span in row["at"]]
    spans += [span for step in solution.steps for span in step.spans]
    spans += [one.span for one in _sentences(solution)]
    return page(
        "solve.html",
        status,
        fields=_fields(problem),
        examples=EXAMPLES,
        error="",
        was=".".join(map(_mark, (problem.question, *problem.assumptions, problem.reading or ""))),
        sentences=list(_sentences(solution)),
        stopped=STOPPED,
        solution=solution,
        pieces=pieces(solved, spans),
        amount=partial(amount_text, question=solution.question),
        diagram=diagram,
        evidence=evidence,
        reading=solved.examination.reading,
        inquiry=inquiry,
    )


@router.get("/")
def solve(problem: _Asked, reader: api.Reader) -> Response:
    if not problem.question.strip():
        return _empty(problem)
    try:
        solved = solving.solve(problem.question, problem.assumptions, problem.reading, reader=reader)
    except (InputError, ModelError) as error:
        return _empty(problem, str(error))
    return _result(solved, _rehearsed(problem) if solved.solution.status == "refused" else None)


@router.get("/solution.json")
def solution_file(problem: _Asked, reader: api.Reader) -> Response:
    return download("solution.json", json.dumps(api.solve(problem, reader, True)) + "\n")


@router.get("/certificate.lean")
def certificate_file(problem: _Asked, reader: api.Reader) -> Response:
    return download("certificate.lean", api.certificate(problem, reader))


@router.post("/tutor")
def teach(request: Request, problem: _Posted, reader: api.Reader) -> Response:
    lesson = tutor.lesson_on_problem(problem.question, problem.assumptions, problem.reading, reader=reader)
    with open_store() as db:
        return see(f"/dialogues/{tutor.start(db, lesson, channel(request)).id}")


@router.post("/inquiries")
def begin_inquiry(
    request: Request,
    problem: _Posted,
    asked: Annotated[str, Form()] = "",
    words: Annotated[str, Form()] = "",
    about: Annotated[str, Form()] = "",
) -> Response:
    """The stored run knows earlier answers, so it may not stand at the question that was rehearsed."""
    words = _about(about, words)
    with open_store() as db:
        run = clarify.inquire(db, problem.question, problem.assumptions, channel(request))
        items = [item.id for item in run.state.live.values() if item.raised.description == typed(asked)]
        if not (items and words.strip()):
            return see(f"/inquiries/{run.id}")
        now = clarify.next_question(run)
        addressed = words if now and now.item == items[0] else f"{items[0]}: {words}"
        return _replied(request, run, run.state.gate, addressed)


@router.get("/inquiries/{number}")
def inquiry(number: int) -> Response:
    with api.opened(number) as run:
        return _result(clarify.solved_by(_on_a_problem(run)), _inquiry(run, stored=True))


@router.post("/inquiries/{number}")
def reply(
    request: Request,
    number: int,
    gate: Annotated[int, Form()],
    words: Annotated[str, Form()] = "",
    about: Annotated[str, Form()] = "",
) -> Response:
    with api.opened(number) as run:
        return _replied(request, _on_a_problem(run), gate, _about(about, words))


def _about(subject: str, words: str) -> str:
    """A form that mends a sentence, or takes an answer back, names it as a person would."""
    return f"{subject}: {words}" if subject and words.strip() else words


def _on_a_problem(run: Run[Any]) -> Run[InquireState]:
    if run.agent != AGENT:
        raise HTTPException(404, f"Run {run.id} is not about a refused problem.")
    return run


def _replied(request: Request, run: Run[InquireState], gate: int, words: str) -> Response:
    try:
        clarify.reply(run, gate, words, channel(request))
    except Refused as refusal:
        if is_repeated(run, gate, words):
            return see(f"/inquiries/{run.id}")
        kept = _inquiry(run, stored=True, words=words, error=plainly(run, gate, refusal))
        return _result(clarify.solved_by(run), kept, 409)
    return see(link(f"/inquiries/{run.id}"))
