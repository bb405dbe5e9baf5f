"""Reading the catalog's files against the manifest that pins their checksums."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import tomli

from quod.errors import InputError
from quod.files import write_whole
from quod.solver.catalog.rows import Misfit
from quod.solver.catalog.schema import CatalogFile

DATA = Path(__file__).with_name("data")
STRICT = "strict/"  # The strict reader parses this folder by its own schema.
LISTS = "broad/lists.toml"  # The broad reader parses this file itself.
EXERCISES = "broad/exercises/"  # And this folder.
MANIFEST = "manifest.json"
_FORMAT = 1


def texts(folder: Path) -> dict[str, str]:
    """The folder's files by name, pinned or not."""
    try:
        paths = sorted(folder.rglob("*.toml"))
        return {path.relative_to(folder).as_posix(): path.read_text("utf-8-sig") for path in paths}
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read the catalog in {folder}: {error}") from error


def checksums(layer: Mapping[str, str]) -> dict[str, str]:
    return {name: hashlib.sha256(text.encode()).hexdigest() for name, text in layer.items()}


def pin(folder: Path) -> None:
    """Accept the files as they stand, once they fit the schema."""
    found = texts(folder)
    parse_shared(found)
    manifest = {"format": _FORMAT, "files": checksums(found)}
    write_whole(folder / MANIFEST, (json.dumps(manifest, indent=1) + "\n").encode())


def parse_shared(layer: Mapping[str, str]) -> list[CatalogFile]:
    return [
        parse(text, name) for name, text in layer.items() if not name.startswith((STRICT, LISTS, EXERCISES))
    ]


@lru_cache(maxsize=256)
def parse(text: str, name: str) -> CatalogFile:
    try:
        return CatalogFile.of(tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        raise InputError(f"catalog file {name}: {error}") from error
    except Misfit as error:
        raise InputError(f"catalog file {name}, {error}") from error


def read(folder: Path) -> dict[str, str]:
    """The folder's files by name. A file that the manifest does not pin is refused."""
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        if manifest["format"] > _FORMAT:
            raise InputError(f"the catalog in {folder} was written by a newer quod; upgrade quod to use it")
        pinned = dict(manifest["files"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"cannot read the catalog manifest {folder / MANIFEST}: {error}") from error
    layer = texts(folder)
    found = checksums(layer)
    if changed := sorted(name for name in found.keys() | pinned if found.get(name) != pinned.get(name)):
        flag = "--pin" if folder == DATA else "--pin-overlay"
        raise InputError(
            f"catalog file {changed[0]} in {folder} does not match its manifest;"
            f" if the change is meant, run `quod catalog check {flag}`"
        )
    return layer
