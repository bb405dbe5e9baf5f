"""The Check page. Nothing is stored until the user asks for the tutor."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from quod.errors import InputError
from quod.marking.verdict import check
from quod.models import ModelError
from quod.store import open_store
from quod.web.api import Reader
from quod.web.replies import channel, download, page, see, typed
from quod.workflows import solving, tutor

router = APIRouter(prefix="/check")

_EXAMPLE = {
    "q": "Mina has 4 baskets with 12 peaches in each. She gives 9 peaches to Joel. "
    "How many peaches does Mina have left?",
    "working": "4 x 12 = 48\n48 + 9 = 57\nMina has 57 peaches.",
}
_Field = Annotated[str, Form()]


def _asked(q: str = "", working: str = "", assume: str = "", reading: str = "") -> dict[str, str]:
    return {"q": typed(q), "working": typed(working), "assume": typed(assume), "reading": typed(reading)}


def _posted(
    q: _Field = "", working: _Field = "", assume: _Field = "", reading: _Field = ""
) -> dict[str, str]:
    return _asked(q, working, assume, reading)


_Posted = Annotated[dict[str, str], Depends(_posted)]


def _supplied(fields: dict[str, str]) -> tuple[str, list[str], str | None]:
    facts = [line for line in fields["assume"].splitlines() if line.strip()]
    return fields["q"], facts, fields["reading"] if fields["reading"].strip() else None


def _shown(fields: dict[str, str], reader: Reader) -> Response:
    result, error = None, ""
    if fields["q"].strip() and fields["working"].strip():
        try:
            result = check(solving.solve(*_supplied(fields), reader=reader), fields["working"])
        except (InputError, ModelError) as fault:
            error = str(fault)
    return page(
        "check.html", 400 if error else 200, fields=fields, example=_EXAMPLE, result=result, error=error
    )


@router.get("")
def linked(fields: Annotated[dict[str, str], Depends(_asked)], reader: Reader) -> Response:
    return _shown(fields, reader)


@router.post("")
def submitted(fields: _Posted, reader: Reader) -> Response:
    """A working can be too long for an address."""
    return _shown(fields, reader)


@router.post("/check.json")
def saved(fields: _Posted, reader: Reader) -> Response:
    result = check(solving.solve(*_supplied(fields), reader=reader), fields["working"])
    return download("check.json", json.dumps(result.to_json()) + "\n")


@router.post("/tutor")
def teach(request: Request, fields: _Posted, reader: Reader) -> Response:
    lesson = tutor.lesson_on_problem(*_supplied(fields), working=fields["working"], reader=reader)
    with open_store() as db:
        return see(f"/dialogues/{tutor.start(db, lesson, channel(request)).id}")
