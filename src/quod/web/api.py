"""The HTTP API. Each route gives the JSON of the command that its description names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, UploadFile
from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import PlainTextResponse

from quod.dialogue.index import list_runs
from quod.dialogue.log import Run, open_run
from quod.errors import CannotRun, InputError
from quod.forge.home import require_workspace
from quod.forge.memory import knowledge
from quod.forge.sketches.gate import gate_report
from quod.forge.sketches.sketch import parse_sketch
from quod.marking import verdict
from quod.solver.explanation import explain
from quod.store import open_store
from quod.web.uploads import Job, read_upload
from quod.workflows import solving
from quod.workflows.agents import let_agent_move, with_outcome
from quod.workflows.model_reader import ModelReader

Object = dict[str, Any]


def _reader(request: Request) -> ModelReader | None:
    """The model that `quod serve` was given. No request can name another, or an address."""
    reader: ModelReader | None = request.app.state.reader
    return reader


Reader = Annotated[ModelReader | None, Depends(_reader)]


class Failure(BaseModel):
    error: str = Field(description="The cause, for a person to read.")


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(_Body):
    question: str = Field(min_length=0, description="The word problem.")
    assumptions: list[str] = Field([], description="Facts that the text lacks, each a sentence.")
    reading: str | None = Field(None, description="Your own reading of the problem, to be checked.")


class Working(Problem):
    working: str = Field(min_length=0, description="The worked solution, one step on each line.")


class Sketch(_Body):
    sketch: str = Field(min_length=0, description="The text of a sketch.")


class Answer(_Body):
    gate: int = Field(description="The number of the gate that the words answer.")
    words: str = Field(description="What the user said, verbatim.")


router = APIRouter(
    prefix="/api/v1",
    responses={"default": {"model": Failure, "description": "A failure."}},
    generate_unique_id_function=lambda route: route.name,
)


@router.post("/solve")
def solve(
    problem: Problem, reader: Reader, explain_: Annotated[bool, Query(alias="explain")] = False
) -> Object:
    """As `quod solve --json`. A refusal is a result too, with status 200."""
    solved = solving.solve(problem.question, problem.assumptions, problem.reading, reader=reader)
    return solved.solution.to_json() | ({"explanation": explain(solved.examination)} if explain_ else {})


@router.post("/check")
def check(body: Working, reader: Reader) -> Object:
    """As `quod check --json`. Every verdict has status 200."""
    return verdict.check(
        solving.solve(body.question, body.assumptions, body.reading, reader=reader), body.working
    ).to_json()


@router.post("/certificate", response_class=PlainTextResponse)
def certificate(problem: Problem, reader: Reader) -> str:
    """The Lean source that `quod solve --lean` saves. A refused problem has none, and gives 409."""
    source = solving.certificate_of(
        solving.solve(problem.question, problem.assumptions, problem.reading, reader=reader)
    )
    if source is None:
        raise HTTPException(409, "The problem was refused, so it has no certificate.")
    return source


@router.post("/eval")
def evaluate(
    file: UploadFile,
    reader: Reader,
    column: Annotated[str, Form()] = "",
    answer_column: Annotated[str, Form()] = "answer",
    encoding: Annotated[str, Form()] = "",
) -> Object:
    """As `quod eval --json`, once every row is scored. The file's name gives its format."""
    job = Job(file.filename or "", read_upload(file, column, answer_column, encoding), reader)
    job.run()
    if job.failure:
        raise CannotRun(job.failure)
    return job.evaluation.to_json()


@router.post("/forge/gate")
def gate(body: Sketch) -> Object:
    """As `mk gate --json`. It needs no workspace."""
    return gate_report(lambda: parse_sketch(body.sketch.removeprefix("\ufeff")))


@router.get("/forge/gaps")
def gaps() -> Object:
    """As `mk gaps --json`."""
    return knowledge.gaps(require_workspace()).to_json()


@router.get("/forge/find")
def find(problem: str) -> Object:
    """As `mk find --json`: every submission, answer and finding on one problem."""
    return knowledge.find(require_workspace(), problem).to_json()


@router.get("/forge/search")
def search(words: str, limit: Annotated[int, Query(ge=1, le=2000)] = 20) -> list[Object]:
    """As `mk search --json`."""
    return [finding.to_json() for finding in knowledge.search(require_workspace(), words, limit=limit)]


@router.get("/dialogues")
def dialogues() -> list[Object]:
    """As `quod gap list --json`, for all three protocols."""
    with open_store() as db:
        return [asdict(run) for run in list_runs(db)]


@router.get("/dialogues/{run}")
def dialogue(run: int) -> Object:
    """As `quod gap show --json`, for a run of any protocol."""
    with opened(run) as found:
        return with_outcome(found)


@router.post("/dialogues/{run}/answer")
def answer(run: int, body: Answer) -> Object:
    """As `quod gap answer --json`. The turn is recorded as relayed. A gate that has closed gives 409."""
    with opened(run) as found:
        found.answer(body.gate, body.words, "relayed")
        let_agent_move(found)
        return with_outcome(found)


@contextmanager
def opened(number: int) -> Iterator[Run[Any]]:
    with open_store() as db:
        try:
            run = open_run(db, number)
        except InputError as error:
            raise HTTPException(404, str(error)) from error
        yield run
