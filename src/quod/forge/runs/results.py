"""A result's files: telling the prover's work from our own upload, and saving it."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from quod import lean
from quod.errors import InputError
from quod.files import write_whole
from quod.forge.home import RESULTS
from quod.store import Workspace

_SUFFIXES = {b"\x1f\x8b": ".tar.gz", b"PK": ".zip", b"BZh": ".tar.bz2", b"\xfd7z": ".tar.xz"}
_IMPORT_LINE = re.compile(r"^import[ \t]+(\S+).*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    delivered: Path
    is_archive: bool
    to_audit: Path  # the file, or the unpacked project without the uploads that it does not import
    text: str  # the prover's own Lean, as one file; empty if there is none
    summary: str = ""


def open_result(delivered: Path, uploaded: Collection[str], scratch: Path) -> Result:
    """`uploaded` holds the digests of what was sent. Raises `InputError` if the result is damaged."""
    if not delivered.is_file():
        raise InputError(f"{delivered} is missing, or is not a file.")
    if not lean.is_archive(delivered):
        (text,) = lean.read_sources(delivered).values()
        return Result(delivered, False, delivered, "" if _digest(delivered) in uploaded else text)
    folder = scratch / "unpacked"
    folder.mkdir()
    files = lean.unpack(delivered, folder)
    returned = [file for file in files if file.suffix == ".lean" and _digest(file) in uploaded]
    summary = next(
        (f.read_text("utf-8", "replace") for f in files if f.name.startswith("ARISTOTLE_SUMMARY")), ""
    )
    folder = _project_root(folder)
    sources = lean.read_sources(folder)
    own = [name for name in sources if not any(file.match(name) for file in returned)]
    used = _in_import_order(sources, own)
    for file in returned:
        if not any(file.match(name) for name in used):
            file.unlink()
    return Result(delivered, True, folder, _joined({name: sources[name] for name in used}), summary)


def _project_root(folder: Path) -> Path:
    """Step inside a lone folder that only wraps the project, unless imports name it."""
    inner, *others = [*folder.iterdir()] or [folder]
    imported = {
        module.split(".")[0]
        for text in lean.read_sources(folder).values()
        for module in lean.scan(text).imports
    }
    return folder if others or not inner.is_dir() or inner.name in imported else inner


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _module(name: str) -> str:
    return name.removesuffix(".lean").replace("/", ".")


def _in_import_order(sources: dict[str, str], roots: list[str]) -> list[str]:
    files = {_module(name): name for name in sources}
    order: list[str] = []
    seen = set()
    stack = [(name, False) for name in reversed(roots)]
    while stack:
        name, imports_done = stack.pop()
        if imports_done:
            order.append(name)
        elif name not in seen:
            seen.add(name)
            imports = (re.sub("[«»]", "", module) for module in lean.scan(sources[name]).imports)
            stack += [(name, True), *((files[module], False) for module in imports if module in files)]
    return order


def _joined(sources: dict[str, str]) -> str:
    """Several modules as one file, to read and to send as context. The audit reads the project itself."""
    if len(sources) < 2:
        return "".join(sources.values())
    inner = {_module(name) for name in sources}
    imports = dict.fromkeys(m for text in sources.values() for m in lean.scan(text).imports if m not in inner)
    parts = [f"\n-- {name}\n{_IMPORT_LINE.sub('', text)}" for name, text in sources.items()]
    return "".join([*(f"import {module}\n" for module in imports), *parts])


def result_path(slot: int) -> str:
    return f"{RESULTS}/slot{slot}_result.lean"


def save_result(workspace: Workspace, slot: int, result: Result) -> dict[str, str | None]:
    """Write the result's files, and return the columns that name them."""
    archive_path = None
    if result.is_archive:
        data = result.delivered.read_bytes()
        suffix = next((suffix for mark, suffix in _SUFFIXES.items() if data.startswith(mark)), ".tar")
        archive_path = result_path(slot).removesuffix(".lean") + suffix
        _write_keeping(workspace.root / archive_path, data)
    if result.text.strip():
        _write_keeping(workspace.root / result_path(slot), result.text.encode())
    return {"result_path": result_path(slot) if result.text.strip() else None, "archive_path": archive_path}


def _write_keeping(path: Path, data: bytes) -> None:
    """What stood there moves to `slot<N>_earlier<K>`. What a link leads to is never copied in."""
    if path.exists() and not path.is_symlink() and (old := path.read_bytes()) != data:
        places = (path.with_name(path.name.replace("_result", f"_earlier{number}")) for number in count(1))
        write_whole(next(place for place in places if not place.exists() or place.read_bytes() == old), old)
    write_whole(path, data)


def status_of(audit: lean.Audit) -> str:
    """A status rests on what Lean did, and never on what the result says of itself."""
    if audit.verdict in ("disproved", "native_disproved"):
        return "disproven"
    if audit.built is None:
        return "unchecked"
    if not audit.built:
        return "failed"
    return {0: "compiled_clean", 1: "near_miss"}.get(audit.holes or 0, "completed")
