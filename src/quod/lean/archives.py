"""Unpacks an untrusted archive: plain files only, inside one folder, within limits."""

import bz2
import gzip
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any

from quod.errors import InputError

MAX_BYTES = 200 * 2**20
MAX_ENTRIES = 5000

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DECOMPRESSORS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, tarfile.TarError, zipfile.BadZipFile)

# An entry's name, and its content if it is a plain file.
_Entry = tuple[str, IO[bytes] | None]


def is_archive(path: Path) -> bool:
    """Whether the file's content, whatever its name, is tar, zip, gzip, bzip2 or xz."""
    with path.open("rb") as file:
        start = file.read(512)
    return start.startswith((*_ZIP_MARKS, *_DECOMPRESSORS)) or _is_tar(start)


def unpack(
    archive: Path, folder: Path, *, max_bytes: int = MAX_BYTES, max_entries: int = MAX_ENTRIES
) -> tuple[Path, ...]:
    """Writes the archive's plain files under `folder` and returns their paths.

    Links and devices are left out. A lone compressed file becomes `Result.lean`. Raises `InputError` for a
    damaged archive, one past a limit, or a name that points outside the folder.
    """
    written = []
    room = max_bytes
    try:
        for count, (name, content) in enumerate(_entries(archive, max_bytes), 1):
            if count > max_entries:
                raise InputError(f"{archive}: the archive holds more than {max_entries} entries")
            target = folder / PurePosixPath(name.replace("\\", "/"))
            if not target.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{archive}: the entry {name!r} points outside the archive's folder")
            if content is None:
                continue
            data = content.read(room + 1)
            room -= len(data)
            if room < 0:
                raise _too_large(archive, max_bytes)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            written.append(target)
    except (*_DAMAGE, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{archive}: the archive cannot be unpacked: {error}") from error
    return tuple(dict.fromkeys(written))


def _too_large(archive: Path, max_bytes: int) -> InputError:
    return InputError(f"{archive}: the archive unpacks to more than {max_bytes:,} bytes")


def _is_tar(start: bytes) -> bool:
    return start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in start[:257]


def _entries(archive: Path, max_bytes: int) -> Iterator[_Entry]:
    with archive.open("rb") as file:
        start = file.read(8)
    if start.startswith(_ZIP_MARKS):
        yield from _zip_entries(archive)
        return
    decompress = next((opener for mark, opener in _DECOMPRESSORS.items() if start.startswith(mark)), None)
    with decompress(archive) if decompress else archive.open("rb") as stream:
        is_tar = _is_tar(stream.read(512))
        # Measured first, because tarfile reads long headers and skips entries without any bound.
        stream.seek(0)
        room = max_bytes + 2048 * MAX_ENTRIES
        while block := stream.read(2**20):
            room -= len(block)
            if room < 0:
                raise _too_large(archive, max_bytes)
        stream.seek(0)
        if decompress and not is_tar:
            yield "Result.lean", stream
            return
        with tarfile.open(fileobj=stream, mode="r:") as tar:
            for member in tar:
                yield member.name, tar.extractfile(member) if member.isreg() else None


def _zip_entries(archive: Path) -> Iterator[_Entry]:
    with zipfile.ZipFile(archive) as zipped:
        for member in zipped.infolist():
            if member.is_dir() or stat.S_ISLNK(member.external_attr >> 16):
                yield member.filename, None
            else:
                with zipped.open(member) as content:
                    yield member.filename, content
