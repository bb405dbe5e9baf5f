"""A language model as the reader: several separate readings, each sent back once if it is refused."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from quod.errors import InputError
from quod.models import Message, Model, ModelError
from quod.solver import outside
from quod.solver.outside import Solved
from quod.solver.outside.panel import FEWEST, Judged, reading_in
from quod.solver.solution import ModelReading
from quod.workflows.model_reader.threads import in_order

PROMPT = Path(__file__).with_name("prompt.txt").read_text(encoding="utf-8")
MOST_READINGS = 15

_MOST_FAULTS = 12  # in one request for repair
_Judge = Callable[[ModelReading], Judged]


@dataclass(frozen=True, slots=True)
class ModelReader:
    model: Model
    readings: int = 3

    def __post_init__(self) -> None:
        if not FEWEST <= self.readings <= MOST_READINGS:
            raise InputError(
                f"Ask for {FEWEST} to {MOST_READINGS} readings: an answer needs {FEWEST} that agree."
            )

    def consult(self, solved: Solved) -> Solved:
        """Nothing is sent unless the built-in readers left the problem open. Raises `ModelError`."""
        return outside.consult(
            solved, self.model.name, hashlib.sha256(PROMPT.encode()).hexdigest(), self._ask
        )

    def _ask(self, problem: str, judge: _Judge) -> Sequence[Judged]:
        opening: list[Message] = [
            {"role": "system", "content": PROMPT},
            {"role": "user", "content": f"<problem>\n{problem}\n</problem>"},
        ]
        samples = range(self.readings)
        judged = list(in_order(partial(self._reply, opening, judge), samples, self.readings))
        if any(one.record.verdict == "abstained" for one in judged):
            return judged  # no repair could bring an answer
        return list(
            in_order(lambda at: self._repaired(opening, judge, at, judged[at]), samples, self.readings)
        )

    def _reply(self, messages: list[Message], judge: _Judge, sample: int) -> Judged:
        reply = self.model.ask(messages, sample=sample)
        return judge(ModelReading(reading_in(reply.text), reply.cut_off, repaired=len(messages) > 2))

    def _repaired(self, opening: list[Message], judge: _Judge, sample: int, first: Judged) -> Judged:
        if first.accepted:
            return first
        sent_back: list[Message] = [
            {"role": "assistant", "content": first.record.text or "(no reading)"},
            {"role": "user", "content": repair_request(first.record)},
        ]
        try:
            return self._reply([*opening, *sent_back], judge, sample)
        except ModelError as error:
            if error.request_at_fault:  # too long for the model, with the first reply in it
                return first
            raise


def repair_request(reading: ModelReading) -> str:
    faults = reading.faults[:_MOST_FAULTS]
    lines = [*(fault.message for fault in faults), *dict.fromkeys(fault.help for fault in faults)]
    closing = "Reply with the whole reading, mended. If the text determines no answer, reply: abstain"
    return "\n".join(["The checker refused that reading.", *lines, closing])
