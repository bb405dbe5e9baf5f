"""The embedded prover. It takes seconds and keeps no state, so its run happens when it is fetched."""

from dataclasses import dataclass
from pathlib import Path

from quod.errors import InputError
from quod.forge.provers.base import Delivery, Job, Report
from quod.forge.sketches.challenges import attempt, why_no_challenge
from quod.forge.sketches.gate import SubmissionRefused
from quod.forge.sketches.sketch import Sketch


@dataclass
class Local:
    project: Path | None
    name: str = "local"
    remote: bool = False
    paid: bool = False

    def check(self, sketch: Sketch, context: tuple[Path, ...]) -> None:
        if obstacle := why_no_challenge(sketch):
            raise SubmissionRefused(
                f"The local prover cannot take this. {obstacle} "
                "State it as `theorem name : ... := by sorry`, or use another prover."
            )

    def name_run(self, slot: int) -> str:
        return f"local-{slot}"

    def submit(self, job: Job) -> str:
        return self.name_run(job.slot)

    def started(self, run: str | None) -> bool:
        return True

    def stop(self, run: str) -> None:
        pass

    def report(self, run: str) -> Report:
        return Report("result", "The local prover runs when this is fetched.")

    def fetch(self, run: str, sketch: Sketch, folder: Path) -> Delivery:
        try:
            tried = attempt(sketch, self.project)
        except InputError as error:
            return Delivery(None, str(error))
        if tried.source is None:
            could_run = tried.audit.verdict != "unchecked"
            return Delivery(None, " ".join(tried.audit.reasons), tried.tried, could_run)
        file = folder / "Result.lean"
        file.write_text(tried.source, encoding="utf-8")
        values = {
            "Answer": tried.audit.answer,
            "Counterexample": tried.counterexample,
            "Witness": tried.witness,
        }
        shown = "".join(f" {label}: {value}." for label, value in values.items() if value)
        note = f"Settled at once by {tried.method}.{shown} Check that the Lean says what you meant."
        return Delivery(file, note, (str(tried.method),))
