"""Reading the catalog's files against the manifest that pins their checksums."""

import hashlib
import json
import tomllib
from pathlib import Path

from pydantic import ValidationError

from quod.errors import InputError
from quod.solver.catalog.schema import CatalogFile

DATA = Path(__file__).with_name("data")
MANIFEST = "manifest.json"


def checksums(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
        for path in sorted(folder.rglob("*.toml"))
    }


def pin(folder: Path) -> None:
    """Accept the files as they stand, once they fit the schema."""
    found = checksums(folder)
    for name in found:
        parse((folder / name).read_text("utf-8"), name)
    (folder / MANIFEST).write_text(json.dumps({"format": 1, "files": found}, indent=1) + "\n", "utf-8")


def parse(text: str, name: str) -> CatalogFile:
    try:
        return CatalogFile.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"catalog file {name}: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"catalog file {name}, at {place}: {first['msg']}") from error


def read(folder: Path) -> tuple[list[CatalogFile], dict[str, str]]:
    """The folder's files and their checksums. A file that the manifest does not pin is refused."""
    try:
        pinned = json.loads((folder / MANIFEST).read_text("utf-8"))["files"]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"cannot read the catalog manifest {folder / MANIFEST}: {error}") from error
    found = checksums(folder)
    if changed := sorted(name for name in found.keys() | pinned if found.get(name) != pinned.get(name)):
        raise InputError(
            f"catalog file {changed[0]} in {folder} does not match its manifest;"
            " if the change is meant, run `quod catalog check --pin`"
        )
    return [parse((folder / name).read_text("utf-8"), name) for name in found], found
