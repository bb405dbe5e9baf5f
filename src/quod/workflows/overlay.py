"""The workspace's overlay: the catalog rows that a person has accepted there."""

from pathlib import Path

from quod.errors import CannotRun
from quod.solver.catalog import Catalog, files, load
from quod.store.workspace import MARKER, find_workspace


def overlay_folder() -> Path | None:
    """Where the overlay is, or would be. Outside a workspace there is none."""
    workspace = find_workspace()
    return workspace.root / MARKER / "catalog" if workspace and (workspace.root / MARKER).is_dir() else None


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
    try:
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
        files.pin(folder)
    except OSError as error:
        raise CannotRun(f"cannot write to {folder}: {error.strerror}.") from error
    return folder / name
