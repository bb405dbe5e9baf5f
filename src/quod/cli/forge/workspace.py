"""Commands that set a workspace up."""

from pathlib import Path

import click

from quod.cli.forge.output import FILE, FOLDER, say_json
from quod.cli.terminal import json_option, tell
from quod.forge import home
from quod.forge.memory.importer import import_database


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@json_option
def init(folder: Path | None, as_json: bool) -> None:
    """Make a workspace here, or in FOLDER. Overwrites nothing."""
    workspace, made = home.init(folder)
    if as_json:
        say_json({"workspace": workspace.root, "created": made})
    elif made:
        tell(f'Made {", ".join(made)} in {workspace.root}.\nNext: mk sketch "NAME OF A CONJECTURE"')
    else:
        tell(f"{workspace.root} is already a workspace. Nothing was changed.")


@click.command()
@click.argument("key", type=click.Choice(home.SETTING_NAMES), required=False, metavar="[KEY]")
@click.argument("value", required=False)
@click.option("--unset", is_flag=True, help="Restore KEY's default.")
@json_option
def config(key: str | None, value: str | None, unset: bool, as_json: bool) -> None:
    """Show the settings, or change one.

    \b
    mk config prover aristotle
    mk config project ~/my-mathlib-project
    """
    if unset and (key is None or value is not None):
        raise click.UsageError("--unset takes a KEY and no VALUE.")
    workspace = home.require_workspace()
    if key and (unset or value is not None):
        home.change_setting(workspace, key, value)
    settings = {name: held for name, held in home.settings_report(workspace).items() if key in (None, name)}
    if as_json:
        say_json(settings)
        return
    for name, held in settings.items():
        tell(
            f"{name} = {', '.join(held) if isinstance(held, list) else '(not set)' if held is None else held}"
        )


@click.command("import")
@click.argument("database", type=FILE)
@click.option("--root", type=FOLDER, help="The repository that holds its result files.")
@json_option
def import_(database: Path, root: Path | None, as_json: bool) -> None:
    """Import a math-forge tracking.db or knowledge.db. Repeatable.

    Whatever it says of a result is kept as a claim, marked as not audited.
    """
    report = import_database(home.require_workspace(), database, root)
    if as_json:
        say_json(vars(report))
        return
    for table in {**report.added, **report.already_there}:
        tell(f"{table}: {report.added[table]} added, {report.already_there[table]} already here")
    tell(f"result files: {report.result_files} copied")
    tell("Imported statuses are claims, not audited. `mk audit SLOT` builds a result here.")
    if report.left_out:
        tell("Left out:")
    for what, count in reversed(report.left_out.items()):
        tell(f"  {count:>5} {what}")
