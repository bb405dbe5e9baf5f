"""Turns: an event, who made it, and how it reached us."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MAX_TEXT = 1_000_000

Origin = Literal[
    "user", "user_observation", "tool", "peer", "agent", "summary", "injected", "unknown", "runtime"
]
Via = Literal["direct", "relayed"]

GROUNDS: frozenset[Origin] = frozenset({"user", "user_observation", "tool", "peer"})
FROM_USER: frozenset[Origin] = frozenset({"user", "user_observation"})


def is_blank(text: str) -> bool:
    return not any(c.isprintable() and not c.isspace() for c in text)


def is_unicode(text: str) -> bool:
    """False for lone surrogates, which is how bytes that are not text arrive from a command line."""
    return text.isascii() or not re.search(r"[\ud800-\udfff]", text)


def folded(text: str) -> str:
    """The form in which two wordings count as the same."""
    return " ".join(unicodedata.normalize("NFC", text.casefold()).split()).rstrip(".? ")  # "n!" is not "n"


def _filled(text: str) -> str:
    if is_blank(text):
        raise ValueError("must not be empty")
    return text


Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_filled)]
Id = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", max_length=60)]
Number = Annotated[int, Field(strict=True, ge=1)]


class Record(BaseModel):
    # Building each schema on first use keeps the start of a command short.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Event(Record):
    type: str

    @classmethod
    def name(cls) -> str:
        return str(cls.model_fields["type"].default)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Note(Event):
    """Something seen or said, kept so that it can be cited. It moves nothing."""

    type: Literal["note"] = "note"
    text: Text
    source: Text | None = None


class Say(Event):
    """The user's own words at a gate; they are in the turn's `words`."""

    type: Literal["say"] = "say"


class Unanswered(Event):
    """The question was put and nothing came back."""

    type: Literal["unanswered"] = "unanswered"
    cause: Literal["silence", "timeout", "declined", "cancelled"]


class Envelope(Record):
    """The fields that any event may carry in JSON."""

    by: Literal["user", "user_observation", "tool", "peer", "agent", "summary", "injected", "unknown"] = (
        "agent"
    )
    gate: Number | None = None
    words: Annotated[str, Field(max_length=MAX_TEXT)] | None = None


@dataclass(frozen=True)
class Turn:
    event: Event
    by: Origin = "agent"
    via: Via | None = None
    gate: int | None = None
    words: str | None = None
    number: int = 0  # its place in the log, given when it is accepted

    def to_json(self) -> dict[str, Any]:
        envelope = {"turn": self.number, "by": self.by, "via": self.via, "gate": self.gate}
        given = {key: value for key, value in (envelope | {"words": self.words}).items() if value is not None}
        return given | self.event.to_json()


def unused_id(prefix: str, *taken: Mapping[str, object]) -> str:
    number = sum(map(len, taken)) + 1
    while any(f"{prefix}{number}" in ids for ids in taken):
        number += 1
    return f"{prefix}{number}"
