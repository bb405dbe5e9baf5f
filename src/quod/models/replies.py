"""Replies, kept on disk as they arrive, so that no request is paid for twice."""

import hashlib
import json
import os
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from quod.errors import CannotRun


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    cut_off: bool  # it ran into the limit on tokens
    max_tokens: int
    prompt_tokens: int
    reply_tokens: int


def without_thinking(text: str) -> str:
    """Thinking that was cut off, and so never closed, goes too."""
    return text.rpartition("</think>")[2].partition("<think>")[0]


class Cache:
    """One file for each reply, named by a digest of its request, which is not itself kept."""

    def __init__(self, folder: Path | None = None) -> None:
        from platformdirs import user_cache_path

        named = folder or os.environ.get("QUOD_MODEL_CACHE")
        self.folder = Path(named) if named else user_cache_path("quod", appauthor=False) / "replies"

    def place(self, *request: object) -> Path:
        """The folder is made now, so that one that cannot be made is found before a request is paid for."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error
        return self.folder / f"{hashlib.sha256(json.dumps(request).encode()).hexdigest()}.json"

    def get(self, place: Path) -> Reply | None:
        try:
            return Reply(**json.loads(place.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def put(self, place: Path, reply: Reply) -> None:
        try:
            with tempfile.TemporaryDirectory(dir=self.folder, suffix=".part") as scratch:
                draft = Path(scratch, place.name)
                draft.touch(0o600)
                draft.write_text(json.dumps(asdict(reply)), "utf-8")
                draft.replace(place)
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> CannotRun:
        return CannotRun(
            f"Cannot keep the model's replies in {self.folder}: {error.strerror}. "
            "Set QUOD_MODEL_CACHE to another folder."
        )
