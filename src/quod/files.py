"""Writing a file without losing what was there."""

import os
import shutil
from pathlib import Path

from quod.errors import CannotRun, InputError


def write_whole(path: Path, data: bytes) -> None:
    """After a crash or a full disk the file is whole, or as it was.

    A link in its place is replaced and never followed, since a workspace may be a stranger's.
    """
    partial = path.with_name(f".quod-{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists() and not path.is_symlink():
                shutil.copymode(path, partial)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}.") from error


def save(path: Path, text: str, *, overwrite: bool) -> None:
    """Write a file that the user named. One that holds anything else is replaced only when they say so."""
    data = text.encode()
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(data)
            return
        size = path.stat().st_size if path.exists() else 0
        if size == len(data) and path.read_bytes() == data:
            return
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}.") from error
    if size and not overwrite:
        raise InputError(
            f"{path} holds something else, so it was left alone. Name another file, or add --overwrite."
        )
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be saved: there is no folder {path.parent}.")
    write_whole(path.resolve(), data)
