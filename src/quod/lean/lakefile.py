"""The options with which a trusted Lake project compiles its files. They can change what a file means."""

import contextlib
import hashlib
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quod.errors import InputError
from quod.files import write_whole
from quod.lean.records import Limits, Unchecked
from quod.lean.sources import read_lean
from quod.lean.toolchain import Toolchain, cache_root

# The first would fail every challenge for its `sorry`, and the second would break our limit on memory.
_IGNORED = ("warningAsError", "Elab.async")
# A mistyped name must not become a variable, unless the file's own project allows that.
_STRICT = {"autoImplicit": "false"}


@dataclass(frozen=True, slots=True)
class Lakefile:
    root: Path
    package: Mapping[str, Any]

    def options(self, file: Path | None) -> dict[str, str]:
        """The package's options, and over them those of the library that holds the file."""
        libraries = [one for one in self.package.get("lean_lib", []) if file and self._holds(one, file)]
        tables = [self.package, *libraries[-1:]]
        options = {name: value for table in tables for name, value in _flat(table.get("leanOptions", {}))}
        arguments = (word for table in tables for word in table.get("moreLeanArgs", []))
        for setting in " ".join(arguments).replace("-D ", "-D").split(" -"):
            name, _, value = setting.removeprefix("-").partition("=")
            if name.startswith("D"):
                options[name[1:].removeprefix("weak.")] = value
        return options

    def _holds(self, library: Mapping[str, Any], file: Path) -> bool:
        sources = (self.root / self.package.get("srcDir", ".") / library.get("srcDir", ".")).resolve()
        if not file.is_relative_to(sources):
            return False
        module = ".".join(file.relative_to(sources).with_suffix("").parts)
        globs = library.get("globs", [])
        roots = [*library.get("roots", [library["name"]]), *([globs] if isinstance(globs, str) else globs)]
        return any(f"{module}.".startswith(root.strip("«»").rstrip(".*+") + ".") for root in roots)


@dataclass(frozen=True, slots=True)
class Options:
    lakefiles: tuple[Lakefile, ...]  # the first also speaks for files that lie in none of them
    challenge: Path | None

    def flags(self, file: Path | None) -> tuple[str, ...]:
        """A file that lies in no trusted project is read as the challenge is, so that equal text is equal."""
        for place in filter(None, [file and file.resolve(), self.challenge]):
            around = [one for one in self.lakefiles if place.is_relative_to(one.root)]
            if around:
                return _as_flags(max(around, key=lambda one: len(one.root.parts)), place, {})
        return _as_flags(next(iter(self.lakefiles), Lakefile(Path(), {})), None, _STRICT)


def _as_flags(lakefile: Lakefile, file: Path | None, defaults: dict[str, str]) -> tuple[str, ...]:
    try:
        options = defaults | lakefile.options(file)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{lakefile.root}: its lakefile's options cannot be read ({error!r})") from error
    # Weak, because an option may belong to a library that this file does not import. But Lean reads weak
    # options only after the header, which is too late for `experimental.module`.
    return tuple(
        f"-D{'' if name.startswith('experimental.') else 'weak.'}{name}={value}"
        for name, value in options.items()
        if name not in _IGNORED
    )


def _flat(options: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Lake takes a table with dotted keys, or a list of names with values."""
    pairs = [(one["name"], one["value"]) for one in options] if isinstance(options, list) else options.items()
    for name, value in pairs:
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            written = str(value).lower() if isinstance(value, bool) else str(value)
            yield f"{prefix}{name}".removeprefix("weak."), written


def read_lakefile(root: Path, toolchain: Toolchain, limits: Limits) -> Lakefile:
    program = root / "lakefile.lean"  # Lake too prefers it
    file = program if program.is_file() else root / "lakefile.toml"
    text = _translated(file, toolchain, limits) if file == program else read_lean(file)
    try:
        return Lakefile(root, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file}: not valid TOML: {error}") from error


def _translated(file: Path, toolchain: Toolchain, limits: Limits) -> str:
    """A lakefile in Lean is a program. Lake runs a copy of it, contained, and writes it out as TOML."""
    text = read_lean(file)
    kept = cache_root() / "lakefiles" / hashlib.sha256(f"{toolchain.version}\n{text}".encode()).hexdigest()
    with contextlib.suppress(OSError):
        return kept.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        folder = Path(scratch).resolve()
        (folder / file.name).write_text(text, encoding="utf-8")
        command: list[str | Path] = [toolchain.prefix / "bin" / "lake", "translate-config", "toml", "out"]
        run = toolchain.run(command, folder, limits)
        if run.status or (folder / "out").is_symlink():
            cause = run.stopped or " ".join(run.output.split())[:300]
            raise Unchecked(f"Lake cannot read the options in {file}: {cause}")
        translation = read_lean(folder / "out")
    with contextlib.suppress(OSError, InputError):
        write_whole(kept, translation.encode())
    return translation
