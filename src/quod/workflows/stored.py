"""What a built-in agent keeps in its run, so that it needs no memory and survives a change of catalog."""

import json
from typing import TypeVar

from pydantic import ValidationError

from quod.dialogue.turns import Record
from quod.errors import CannotRun

FORMAT = 1

_Kept = TypeVar("_Kept", bound=Record)


def dumped(record: Record) -> str:
    return json.dumps({"format": FORMAT, "value": record.model_dump(mode="json")})


def loaded(kind: type[_Kept], text: str | None) -> _Kept:
    try:
        stored = json.loads(text or "")
        if stored["format"] > FORMAT:
            raise CannotRun("This run was written by a newer quod. Upgrade quod to open it.")
        return kind.model_validate(stored["value"])
    except (ValidationError, ValueError, KeyError, TypeError) as error:
        raise CannotRun("This run is damaged: what its agent stored cannot be read.") from error
