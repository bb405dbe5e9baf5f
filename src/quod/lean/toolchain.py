"""Finds Lean, a sandbox and the libraries of the user's project, and runs programs with them."""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from quod.errors import InputError
from quod.lean import containment
from quod.lean.containment import Bubblewrap, Landlock, Sandbox
from quod.lean.records import Limits, Unchecked
from quod.lean.sources import has_lakefile, pinned_version, read_lean

HOW_TO_INSTALL = (
    "Install it with elan (https://lean-lang.org/install), or run `make lean` in quod's checkout, "
    "or set QUOD_LEAN to the path of `lean`."
)

NO_SANDBOX = (
    "Compiling Lean runs its code, and no sandbox works here. quod can use bubblewrap, or Landlock on "
    "Linux 6.2 or later with libseccomp; it has none for macOS. If you trust the files, give --uncontained."
)
UNCONTAINED = "QUOD_UNCONTAINED"  # the variable that --uncontained sets

# The last known ways to make the kernel accept a false proof are leanprover/lean4 14806, 14807 and 14838.
_FIRST_MENDED = (4, 33, 1)
_UNMENDED_SINCE = ("4.34.0-rc1",)

# Few threads with modest stacks: by default Lean starts one for each theorem, past the limit on memory.
_STACK_KB = 65536
LEAN_FLAGS = ("-j1", f"-s{_STACK_KB}", "-DElab.async=false")

_CORE_MB = 2048  # the address space that Lean's own program and library take

_TOOL_FOLDER = Path(__file__).parents[3] / ".tools" / "lean" / "bin"


@dataclass(frozen=True, slots=True)
class Toolchain:
    prefix: Path
    version: str
    sandbox: Sandbox | None
    project: Path | None = None
    packages: tuple[Path, ...] = ()  # the compiled modules of the project's dependencies
    package_mb: int = 0

    @property
    def lean(self) -> Path:
        return self.prefix / "bin" / "lean"

    @property
    def libraries(self) -> tuple[Path, ...]:
        """The only compiled modules that are trusted without a replay."""
        return (self.prefix / "lib" / "lean", *self.packages)

    @property
    def known_bugs(self) -> str | None:
        release = tuple(map(int, re.findall(r"\d+", self.version)[:3]))
        if release >= _FIRST_MENDED and self.version not in _UNMENDED_SINCE:
            return None
        return (
            f"Lean {self.version} has known kernel bugs, through which a file written to exploit them "
            "can pass a false proof (leanprover/lean4 14806 and 14807). Lean 4.33.1 and later mend them."
        )

    def provides(self, module: str) -> bool:
        return any((library / module_path(module, ".olean")).is_file() for library in self.libraries)

    def run(
        self,
        command: Sequence[str | Path],
        folder: Path,
        limits: Limits,
        *,
        readable: Sequence[Path] = (),
        modules: Path | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> containment.Run:
        """Runs in `folder`, where imports come from the libraries and then from `modules`."""
        own = [compiled_modules(self.project)] if self.project else []
        return containment.run(
            command,
            folder=folder,
            readable=[self.prefix / "bin", self.prefix / "lib", *self.packages, *own, *readable],
            environment={
                "PATH": f"{self.prefix / 'bin'}:/usr/bin:/bin",
                "LEAN_PATH": os.pathsep.join(map(str, (*self.libraries, modules or folder))),
                "LEAN_NUM_THREADS": "1",
                "MALLOC_ARENA_MAX": "1",
                "LEAN_STACK_SIZE_KB": str(_STACK_KB),
                **(variables or {}),
            },
            # Libraries are mapped, not loaded, but they count as address space.
            limits=replace(limits, memory_mb=limits.memory_mb + _CORE_MB + self.package_mb),
            sandbox=self.sandbox,
        )


def module_path(module: str, suffix: str) -> Path:
    parts = [part.strip("«»") for part in _split_name(module)]
    if any(not part.strip(".") or "/" in part or len(part) > 100 for part in parts) or len(parts) > 20:
        raise Unchecked(f"{module[:100]} cannot be the name of a module.")
    return Path(*parts[:-1], parts[-1] + suffix)


def _split_name(name: str) -> list[str]:
    return re.findall(r"«[^»]*»|[^.]+", name)


def compiled_modules(package: Path) -> Path:
    return package / ".lake" / "build" / "lib" / "lean"


def cache_root() -> Path:
    return platformdirs.user_cache_path("quod").resolve()


def find_lean(project: Path | None = None) -> Path | None:
    """`lean` from QUOD_LEAN (the program, or a folder that holds it), PATH, or the checkout's tool folder."""
    if setting := os.environ.get("QUOD_LEAN"):
        path = Path(setting).expanduser().absolute()
        choices = [shutil.which(choice) for choice in (path, path / "lean", path / "bin" / "lean")]
    else:
        # Only elan can follow a project's pin, and a shell that predates it does not have it on PATH.
        elan = Path(os.environ.get("ELAN_HOME") or "~/.elan").expanduser() / "bin"
        choices = [
            shutil.which("lean"),
            shutil.which("lean", path=elan) if project else None,
            shutil.which("lean", path=_TOOL_FOLDER),
        ]
    return next((Path(choice).absolute() for choice in choices if choice), None)


def find_sandboxes() -> tuple[Sandbox, ...]:
    """Those that may work here, the best first."""
    program = shutil.which("bwrap") or shutil.which("bwrap", path=_TOOL_FOLDER)
    return (*([Bubblewrap(program)] if program else []), *([Landlock()] if sys.platform == "linux" else []))


def find_toolchain(project: Path | None = None) -> Toolchain:
    """Raises `Unchecked` without a Lean that can run contained, and `InputError` for a bad project."""
    toolchain = installed_toolchain(project)
    if not toolchain.sandbox and os.environ.get(UNCONTAINED) != "1":
        raise Unchecked(NO_SANDBOX)
    return toolchain


def installed_toolchain(project: Path | None = None) -> Toolchain:
    """For saying what is here. To run a user's Lean, use `find_toolchain`."""
    if project and not has_lakefile(project):
        raise InputError(f"{project}: not a Lake project (no lakefile.toml or lakefile.lean)")
    if not (lean := find_lean(project)):
        setting = os.environ.get("QUOD_LEAN")
        where = f" at {setting}, where QUOD_LEAN points" if setting else ""
        raise Unchecked(f"Lean 4 was not found{where}. {HOW_TO_INSTALL}")
    project = project.resolve() if project else None
    toolchain = _probe(_prefix(lean, project), find_sandboxes())
    if not project:
        return toolchain
    if (pinned := pinned_version(project)) and pinned != toolchain.version:
        raise Unchecked(
            f"The project needs Lean {pinned}, but {lean} is Lean {toolchain.version}. "
            "Install elan (https://lean-lang.org/install), which picks the project's version, "
            "or set QUOD_LEAN."
        )
    packages = _packages(project)
    size = sum(path.stat().st_size for package in packages for path in package.rglob("*.*"))
    return replace(toolchain, project=project, packages=packages, package_mb=size // 2**20)


def _prefix(lean: Path, project: Path | None) -> Path:
    beside = lean.resolve().parent.parent
    if (beside / "lib" / "lean" / "Init.olean").is_file():
        return beside
    # A proxy such as elan's, which picks a toolchain by the folder that it runs in.
    try:
        asked = subprocess.run(
            [lean, "--print-prefix"], cwd=project, capture_output=True, text=True, timeout=600, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unchecked(f"{lean} does not run: {error}") from error
    prefix = Path(asked.stdout.strip())
    if asked.returncode or not (prefix / "lib" / "lean" / "Init.olean").is_file():
        raise Unchecked(f"{lean} is not a working Lean 4. {asked.stderr.strip()[:300]}".strip())
    return prefix.resolve()


@functools.cache
def _probe(prefix: Path, sandboxes: tuple[Sandbox, ...]) -> Toolchain:
    if os.name != "posix":
        raise Unchecked("quod can put limits on Lean only on Linux and macOS. On Windows, use WSL.")
    toolchain = Toolchain(prefix, "", next(iter(sandboxes), None))
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        answer = toolchain.run([toolchain.lean, "--version"], Path(scratch).resolve(), Limits(seconds=60))
    if version := re.search(r"Lean \(version ([^,)]+)", answer.output):
        return replace(toolchain, version=version[1])
    if sandboxes:
        return _probe(prefix, sandboxes[1:])
    raise Unchecked(f"{toolchain.lean} does not run: {answer.stopped or answer.output.strip()[:300]}")


def _packages(project: Path) -> tuple[Path, ...]:
    """Read from the manifest, so that no lakefile is run and nothing is downloaded."""
    manifest = project / "lake-manifest.json"
    if not manifest.is_file():
        return ()
    try:
        listed = json.loads(read_lean(manifest))
        downloads = project / (listed.get("packagesDir") or ".lake/packages")
        folders = [
            project / package["dir"]
            if package["type"] == "path"
            else downloads / package["name"].strip("«»") / (package.get("subDir") or "")
            for package in listed["packages"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{manifest}: not a Lake manifest ({error}); run `lake update`") from error
    return tuple(filter(Path.is_dir, (compiled_modules(folder).resolve() for folder in folders)))
