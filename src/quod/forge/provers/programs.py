"""Provers that are programs on this machine: the user's own command, or quod's loop around a model."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from quod.errors import InputError
from quod.forge.provers import background
from quod.forge.provers.base import HISTORY, Job
from quod.forge.sketches.challenges import challenge_of
from quod.forge.sketches.gate import SubmissionRefused
from quod.forge.sketches.sketch import Sketch

SECONDS = 3600
ROUNDS = 6
TOKENS = 60_000
_OWN_FILES = {"sketch.txt", "challenge.lean", background.RESULT, background.NOTE}
_SHELL_ONLY = {"|", "||", "&", "&&", ";", ">", ">>", "<", "2>", "2>&1"}
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


@dataclass
class Program:
    name: str
    command: tuple[str, ...]
    seconds: int
    paid: bool = False
    needs_theorem: bool = False

    def check(self, sketch: Sketch, context: tuple[Path, ...]) -> None:
        if self.needs_theorem and not sketch.theorem:
            raise SubmissionRefused("A model needs a Lean statement: add `theorem name : ... := by sorry`.")

    def name_run(self, slot: int) -> str:
        return background.new_run()

    def submit(self, job: Job) -> str:
        files: dict[str, str | Path] = {f"context/{name}": file for name, file in job.context.items()}
        files["sketch.txt"] = job.sketch.text
        if job.sketch.theorem:
            files["challenge.lean"] = challenge_of(job.sketch).source
        if job.history:
            files[f"context/{HISTORY}"] = job.history
        self.start(str(job.run), files, job.attempt, job.project)
        return str(job.run)

    def start(
        self,
        run: str,
        files: Mapping[str, str | Path],
        attempt: int,
        project: Path | None,
        theorem: str | None = None,
    ) -> None:
        told = {
            "QUOD_ATTEMPT": attempt,
            "QUOD_PROJECT": project and project.resolve(),
            "QUOD_THEOREM": theorem,
        }
        # It is not let into the workspace or the Workbench by what we happen to have.
        unset = {"QUOD_HOME", "QUOD_TOKEN", "CLAUDE_PROJECT_DIR", *told}
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {name: str(value) for name, value in told.items() if value}
        background.start(run, self.command, self.seconds, files, environment)


def command_prover(command: str, seconds: int = SECONDS, *, folder: Path) -> Program:
    """It will start elsewhere, so a word that names a file in `folder` becomes that file's full path."""
    try:
        words = [os.path.expanduser(word) for word in shlex.split(command)]  # noqa: PTH111
    except ValueError as error:
        raise InputError(f"The prover's command cannot be read: {error}.") from error
    if not words or "\0" in command:
        raise InputError("The prover's command is empty, or holds a null character.")
    if operator := next(filter(_SHELL_ONLY.__contains__, words), None):
        raise InputError(f"The prover's command is not run by a shell. For {operator}, write sh -c '...'.")
    # Unlike Path.is_file, this is simply false for a word that is too long to be a name.
    files = [w for w in words[1:] if w not in _OWN_FILES and os.path.isfile(folder / w)]  # noqa: PTH113
    program = shutil.which(folder / words[0] if "/" in words[0] else words[0])
    if program is None:
        raise InputError(f"The prover's program {words[0]} was not found, or is not executable.")
    arguments = [str((folder / word).absolute()) if word in files else word for word in words[1:]]
    name = Path(files[0] if files else words[0]).name
    return Program(f"command:{name}", (str(Path(program).absolute()), *arguments), seconds)


def model_prover(
    model: str, url: str | None = None, rounds: int = ROUNDS, tokens: int = TOKENS, seconds: int = SECONDS
) -> Program:
    from quod.models import Model

    url = Model(model, url).url
    command = (sys.executable, "-P", "-m", "quod.forge.provers.model", model, url, str(rounds), str(tokens))
    paid = urlsplit(url).hostname not in _THIS_MACHINE
    return Program(f"model:{model}", command, seconds, paid, needs_theorem=True)
