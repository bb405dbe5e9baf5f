"""The workspace's overlay: the catalog rows that a person has accepted there."""

from pathlib import Path

from quod.errors import CannotRun
from quod.files import write_whole
from quod.solver.catalog import Catalog, files, load
from quod.workspace_root import MARKER, find_root


def overlay_folder() -> Path | None:
    """Where the overlay is, or would be. Outside a workspace there is none."""
    root = find_root()
    return root / MARKER / "catalog" if root and (root / MARKER).is_dir() else None


def active_catalog() -> Catalog:
    """The shipped catalog, with the overlay as it is on disk now."""
    folder, shipped = overlay_folder(), load(None)
    if folder is None or not folder.is_dir() or not any(folder.iterdir()):
        return shipped
    return Catalog(shipped.shipped, files.read(folder))


def add_to_overlay(folder: Path, name: str, text: str, reviewed_with: Catalog) -> Path:
    """Pinning accepts the whole folder, so it must still be what the review ran on."""
    if active_catalog().digest != reviewed_with.digest:
        raise CannotRun("The catalog changed during the review. Review the proposal again.")
    path = folder / name
    if path.exists():
        raise CannotRun(f"{path} is in the overlay already. Edit that file, or remove it first.")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise CannotRun(f"cannot write to {folder}: {error.strerror}.") from error
    write_whole(path, text.encode())
    try:
        files.pin(folder)
    except BaseException:
        path.unlink()  # an unpinned file would stop every later solve
        raise
    return path
