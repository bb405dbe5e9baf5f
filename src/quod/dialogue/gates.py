"""What a run shows: its gate, its legal moves and its trace. Also reads a person's plain answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from quod.dialogue.turns import Event, Say, Turn, Via, folded, is_blank
from quod.errors import QuodError


@dataclass(frozen=True)
class Move:
    type: str
    by: tuple[str, ...]
    does: str


class Refused(QuodError):
    """An event that the protocol does not accept. The run is as it was."""

    exit_code = 3

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason
        self.moves: tuple[Move, ...] = ()

    def __str__(self) -> str:
        allowed = ", ".join(f"{move.type} ({'/'.join(move.by)})" for move in self.moves)
        return f"Refused ({self.rule}): {self.reason}\nAllowed now: {allowed or 'nothing'}."


def require(condition: object, rule: str, reason: str) -> None:
    if not condition:
        raise Refused(rule, reason)


@dataclass(frozen=True)
class Option:
    keys: tuple[str, ...]  # what a person types; the first is the one shown
    label: str
    make: Callable[[str], Event]  # given the text after the colon
    needs: str | None = None  # what that text must supply, if it is required
    words: str | None = None  # what picking it says, if not the typed key
    remark: bool = False  # whether it may be followed by text that it does not need

    @property
    def takes_text(self) -> bool:
        return self.remark or self.needs is not None

    def to_json(self) -> dict[str, Any]:
        event = self.make("..." if self.needs else "").to_json()
        return {"keys": list(self.keys), "label": self.label, "needs": self.needs, "event": event}


@dataclass(frozen=True)
class Gate:
    number: int
    kind: str
    shows: tuple[str, ...]  # the evidence, which comes before the question
    question: str
    options: tuple[Option, ...]
    holds: bool = True  # false where the work may go on without an answer

    def option(self, words: str) -> tuple[Option | None, str]:
        """The option named by `KEY` or `KEY: TEXT`, and that text. A longer sentence names none."""
        head, _, rest = words.partition(":")
        if head.strip().isdigit() and rest[:1].isdigit():  # "2:30" is a time or a ratio
            return None, ""
        if "?" in head:  # "dismiss?" asks; it does not decide
            return None, ""
        key = folded(head)
        named = [o for o in self.options if key in map(folded, o.keys) and (o.takes_text or not rest.strip())]
        named.sort(key=lambda o: folded(o.keys[0]) != key)  # a label never shadows a key that is shown
        return named[0] if named else None, rest.strip()

    def turn(self, words: str, via: Via) -> Turn:
        """The user turn that plain words make here: an option if they name one, else free text."""
        option, text = self.option(words)
        if option is None:
            return Turn(Say(), "user", via, self.number, words)
        missing = option.needs and is_blank(text)
        require(not missing, "form", f"Write '{option.keys[0]}: ...' with {option.needs}.")
        try:
            event = option.make("" if is_blank(text) else text)
        except ValidationError as error:
            raise Refused("form", f"That answer cannot be stored: {error.errors()[0]['msg']}.") from None
        return Turn(event, "user", via, self.number, option.words or words)

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "kind": self.kind,
            "holds": self.holds,
            "shows": list(self.shows),
            "question": self.question,
            "options": [option.to_json() for option in self.options],
        }


@dataclass(frozen=True)
class Trace:
    lines: tuple[str, ...]
    data: dict[str, Any]
