"""An uploaded problem file, and its scoring while a page watches."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fastapi import UploadFile

from quod.errors import CannotRun, InputError
from quod.workflows.batch import solve_all
from quod.workflows.evaluation import Evaluation
from quod.workflows.files.problems import Problem, ProblemFile
from quod.workflows.model_reader import ModelReader
from quod.workflows.overlay import active_catalog

# The reader's advice names the command's options, which are fields here.
_ADVICE = {
    ", or name its format with --format": "",
    "with --encoding": "below",
    "with --column": "as the question column",
    "with --answer-column": "as the answer column",
}


def read_upload(file: UploadFile, column: str, answer_column: str, encoding: str = "") -> list[Problem]:
    """The name is the sender's text: only its ending reaches the disk."""
    if not (name := file.filename):
        raise InputError("Choose a file of problems first.")
    ending = re.search(r"\.[A-Za-z]{1,10}\Z", name)
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        path = Path(scratch, f"upload{ending[0] if ending else ''}")

        def reworded(message: str) -> str:
            for old, new in (_ADVICE | {str(path): name}).items():
                message = message.replace(old, new)
            return message

        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        columns = [column] if column.strip() else []
        source = ProblemFile(path, columns, answer_column.strip() or "answer", None, encoding.strip() or None)
        try:
            source.count()
            return [replace(p, place=reworded(p.place), fault=p.fault and reworded(p.fault)) for p in source]
        except InputError as error:
            raise InputError(reworded(str(error))) from error


@dataclass
class Job:
    """Until it has ended, another thread may read only `done`."""

    name: str
    problems: Sequence[Problem]
    reader: ModelReader | None = None
    evaluation: Evaluation = field(default_factory=Evaluation)
    done: int = 0
    stop_wanted: bool = False
    ended: bool = False
    failure: str = ""  # why the model stopped it

    def __post_init__(self) -> None:
        self.catalog = active_catalog()

    def run(self) -> None:
        try:
            for result in solve_all(self.problems, self.catalog, with_stages=True, reader=self.reader):
                self.evaluation.add(result)
                self.done += 1
                if self.stop_wanted:
                    break
        except CannotRun as error:
            self.failure = str(error)
        finally:
            self.ended = True
