"""Finds the Lean text in a result, which may be a file, an archive or a project folder."""

import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from quod.errors import InputError
from quod.lean.archives import MAX_ENTRIES, is_archive, unpack

MAX_SOURCE_BYTES = 20 * 2**20

_LAKEFILES = ("lakefile.lean", "lakefile.toml")
_STATED_VERSION = re.compile(r"leanprover/lean4:v?(\d+\.\d+\.\d+(?:-rc\d+)?)")


@dataclass(frozen=True, slots=True)
class Sources:
    files: dict[str, str]
    lean_version: str | None  # the one that the result says it was written for
    surroundings: Path | None  # for a lone file, the tree in which its imports may lie


def read_lean(path: Path) -> str:
    """The text of one Lean file. Raises `InputError` with the cause."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: not a plain file; save it to one first")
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
    return read_result(result).files


def read_result(result: Path) -> Sources:
    try:
        if result.is_dir():
            return _read_folder(result)
        if not result.is_file() or not is_archive(result):
            text = read_lean(result)
            stated = _STATED_VERSION.search(text)
            return Sources({result.name: text}, stated[1] if stated else None, project_root(result.parent))
    except OSError as error:
        raise InputError(f"{result}: {error.strerror}") from error
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        unpack(result, Path(scratch))
        try:
            return _read_folder(Path(scratch))
        except InputError as error:
            raise InputError(str(error).replace(scratch, str(result))) from error


def has_lakefile(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _LAKEFILES)


def project_root(folder: Path) -> Path:
    """The nearest Lake project around a folder, or the folder itself."""
    folder = folder.resolve()
    return next(filter(has_lakefile, (folder, *folder.parents)), folder)


def pinned_toolchain(project: Path) -> str | None:
    pin = project / "lean-toolchain"
    return read_lean(pin).strip() if pin.is_file() else None


def pinned_version(project: Path) -> str | None:
    stated = _STATED_VERSION.search(pinned_toolchain(project) or "")
    return stated[1] if stated else None


def _read_folder(folder: Path) -> Sources:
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
    return Sources({p.relative_to(root).as_posix(): read_lean(p) for p in files}, pinned_version(root), None)
