"""The Evaluate page."""

import io
import json
import re
import secrets
import threading
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response, UploadFile

from quod.errors import InputError
from quod.web.guard import MAX_UPLOAD
from quod.web.replies import download, page, see
from quod.web.uploads import Job, read_upload
from quod.workflows.evaluation import TITLES

router = APIRouter(prefix="/evaluate")

_KEPT = 5


def _job(request: Request, key: str) -> Job:
    job: Job | None = request.app.state.jobs.get(key)
    if job is None:
        raise HTTPException(404, f"Only the last {_KEPT} reports since the Workbench started are kept.")
    return job


_Found = Annotated[Job, Depends(_job)]


def _form(request: Request, status: int = 200, **given: str) -> Response:
    fields = dict.fromkeys(("error", "pasted", "column", "answer_column", "encoding"), "") | given
    jobs = reversed(list(request.app.state.jobs.items()))
    return page("evaluate.html", status, jobs=list(jobs), limit=MAX_UPLOAD, **fields)


@router.get("")
def form(request: Request) -> Response:
    return _form(request)


@router.post("")
def start(
    request: Request,
    file: UploadFile | None = None,
    pasted: Annotated[str, Form()] = "",
    column: Annotated[str, Form()] = "",
    answer_column: Annotated[str, Form()] = "",
    encoding: Annotated[str, Form()] = "",
) -> Response:
    given = {"pasted": pasted, "column": column, "answer_column": answer_column, "encoding": encoding}
    if not (file and file.filename):
        if not pasted.strip():
            return _form(request, 400, error="Choose a file of problems, or paste some.", **given)
        # Cells that are copied from a spreadsheet arrive with tabs between them.
        is_table = re.search(
            rf"(?im)(^|\t)(question|problem|{re.escape(column or 'question')})(\t|\r?$)", pasted
        )
        name = "pasted.tsv" if is_table and "\t" in pasted else "pasted.txt"
        file, encoding = UploadFile(io.BytesIO(pasted.encode(errors="replace")), filename=name), ""
    try:
        job = Job(
            file.filename or "", read_upload(file, column, answer_column, encoding), request.app.state.reader
        )
    except InputError as error:
        return _form(request, 400, error=str(error), **given)
    jobs, key = request.app.state.jobs, secrets.token_hex(8)
    jobs[key] = job
    for oldest in list(jobs)[:-_KEPT]:
        if dropped := jobs.pop(oldest, None):
            dropped.stop_wanted = True
    threading.Thread(target=job.run, daemon=True).start()
    return see(f"/evaluate/{key}")


@router.get("/{key}")
def report(key: str, job: _Found) -> Response:
    if not job.ended:
        return page("progress.html", job=job, key=key)
    return page("report.html", job=job, key=key, report=job.evaluation.to_json(), titles=TITLES)


@router.get("/{key}/progress")
def progress(job: _Found) -> dict[str, int | bool]:
    return {"done": job.done, "ended": job.ended}


@router.post("/{key}/stop")
def stop(key: str, job: _Found) -> Response:
    job.stop_wanted = True
    return see(f"/evaluate/{key}")


@router.get("/{key}/report.json")
def saved(job: _Found) -> Response:
    if not job.ended:
        raise HTTPException(409, "The file is still being scored.")
    return download("report.json", json.dumps(job.evaluation.to_json()) + "\n")
