"""Harmonic's Aristotle, through `aristotlelib` 3.x.

Written from the library's published README alone, and never run against the service.
"""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from quod.forge.provers.base import HISTORY, Delivery, Job, NotSent, ProverError, Report
from quod.forge.sketches.gate import SubmissionRefused
from quod.forge.sketches.sketch import Sketch

_T = TypeVar("_T")
_MAX_UPLOAD_BYTES = 100_000_000
_CALL_SECONDS = 900
_ENDS_WITH_RESULT = {"COMPLETE", "COMPLETE_WITH_ERRORS", "OUT_OF_BUDGET"}
_ENDS_WITHOUT = {"FAILED", "CANCELED", "CANCELLED"}
# The library retries by itself, so a 429 or a 503 may follow a try that went through. These cannot.
_KEY_REFUSED = {401, 403}


class Aristotle:
    name = "aristotle"
    remote = True
    paid = True

    def check(self, sketch: Sketch, context: tuple[Path, ...]) -> None:
        _library()
        if (size := sum(file.stat().st_size for file in context)) > _MAX_UPLOAD_BYTES:
            raise SubmissionRefused(
                f"The context is {size / 1e6:.0f} MB, and Aristotle takes at most 100 MB."
            )

    def name_run(self, slot: int) -> None:
        return None

    def submit(self, job: Job) -> str:
        library, sketch = _library(), job.sketch

        async def create(folder: Path) -> str:
            project = await library.Project.create_from_directory(
                sketch.text, folder, agent_questions_setting=library.AgentQuestionsSetting.DISABLED
            )
            return str(project.project_id)

        with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
            try:
                # The folder is never empty, even with no earlier results.
                Path(scratch, f"slot{job.slot}_sketch.txt").write_text(sketch.text, encoding="utf-8")
                if job.history:
                    Path(scratch, HISTORY).write_text(job.history, encoding="utf-8")
                for name, file in job.context.items():
                    shutil.copyfile(file, Path(scratch, name))
            except OSError as error:
                raise NotSent(f"Cannot copy {error.filename} for upload: {error.strerror}.") from error
            return _call(create(Path(scratch)))

    def started(self, run: str | None) -> None:
        return None

    def stop(self, run: str) -> None:
        """Its README has no call that cancels a run."""

    def report(self, run: str) -> Report:
        library = _library()

        async def ask() -> Report:
            project = await library.Project.from_id(run)
            tasks, _ = await project.get_tasks(limit=1)
            status = tasks[0].status.name if tasks else "no task yet"
            note = f"Aristotle reports {status}."
            if project.status.name != "IDLE" or status not in _ENDS_WITH_RESULT | _ENDS_WITHOUT:
                return Report("running", f"Aristotle reports {status} (project {project.status.name}).")
            summary = _without_key(str(tasks[0].output_summary or ""))
            if status in _ENDS_WITHOUT:
                return Report("no_result", note, summary)
            return Report("result", note, summary, out_of_budget=status == "OUT_OF_BUDGET")

        return _call(ask())

    def fetch(self, run: str, sketch: Sketch, folder: Path) -> Delivery:
        library = _library()

        async def download() -> Path:
            project = await library.Project.from_id(run)
            saved = Path(await project.get_files())
            return Path(shutil.move(saved, folder / "download"))

        return Delivery(_call(download()))


def _library() -> Any:
    try:
        library = import_module("aristotlelib")
    except ImportError as error:
        raise NotSent(
            "The aristotle prover is not installed. Run `pip install '.[aristotle]'` in quod's folder."
        ) from error
    if not hasattr(library, "AgentQuestionsSetting"):
        raise NotSent("This aristotlelib is too old. Run `pip install --upgrade 'aristotlelib>=3,<4'`.")
    return library


def _call(call: Coroutine[Any, Any, _T]) -> _T:
    # In a thread of its own, so that a caller with a running event loop (a notebook, a server) can call too.
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(asyncio.run, asyncio.wait_for(call, _CALL_SECONDS)).result()
    except Exception as error:
        kind = NotSent if getattr(error, "status_code", None) in _KEY_REFUSED else ProverError
        # The cause is dropped: its text could hold the key.
        raise kind(_without_key(f"The call to Aristotle failed ({type(error).__name__}: {error}).")) from None
    finally:
        pool.shutdown(wait=False)


def _without_key(text: str) -> str:
    key = os.environ.get("ARISTOTLE_API_KEY")
    return text.replace(key, "[key]") if key else text
