"""Finds the Lean text in a result, which may be a file, an archive or a project folder."""

import os
import tempfile
from pathlib import Path

from quod.errors import InputError
from quod.lean.archives import MAX_ENTRIES, is_archive, unpack

MAX_SOURCE_BYTES = 20 * 2**20

_LAKEFILES = ("lakefile.lean", "lakefile.toml")


def read_lean(path: Path) -> str:
    """The text of one Lean file. Raises `InputError` with the cause."""
    try:
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_SOURCE_BYTES // 2**20} MB")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8, which Lean requires") from error
    if "\0" in text:
        raise InputError(f"{path}: holds NUL bytes, so it is not UTF-8 text; save it as UTF-8")
    return text


def read_sources(result: Path) -> dict[str, str]:
    """Each Lean file of a result, by its path from the project's root ("Proof/Main.lean"), with its text.

    Lakefiles, hidden folders and links are left out. Raises `InputError` if the result cannot be read.
    """
    try:
        if result.is_dir():
            return _read_folder(result)
        if not is_archive(result):
            return {result.name: read_lean(result)}
    except OSError as error:
        raise InputError(f"{result}: {error.strerror}") from error
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        unpack(result, Path(scratch))
        try:
            return _read_folder(Path(scratch))
        except InputError as error:
            raise InputError(str(error).replace(scratch, str(result))) from error


def _read_folder(folder: Path) -> dict[str, str]:
    files = []
    roots = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        if any(name in names for name in _LAKEFILES):
            roots.append(Path(parent))
        for name in sorted(names):
            path = Path(parent, name)
            is_source = name.endswith(".lean") and not name.startswith(".") and name not in _LAKEFILES
            if is_source and path.is_file() and not path.is_symlink():
                files.append(path)
        if len(files) > MAX_ENTRIES:
            raise InputError(f"{folder}: holds more than {MAX_ENTRIES} Lean files")
    if sum(path.stat().st_size for path in files) > MAX_SOURCE_BYTES:
        raise InputError(f"{folder}: holds more than {MAX_SOURCE_BYTES // 2**20} MB of Lean text")
    root = roots[0] if roots and all(path.is_relative_to(roots[0]) for path in files) else folder
    return {path.relative_to(root).as_posix(): read_lean(path) for path in files}
