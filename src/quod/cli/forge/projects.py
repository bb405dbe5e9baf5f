"""`mk setup`: the Lake project in which results are audited."""

import sys
from pathlib import Path

import click

from quod.cli.forge.output import FOLDER, say_json
from quod.cli.terminal import json_option, tell
from quod.forge import home


@click.command()
@click.argument("result", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--checkout", type=FOLDER, help="A Lake project that you trust. Building it runs its code.")
@click.option(
    "--into",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to make a project for RESULT. By default, in quod's folder for your data.",
)
@json_option
def setup(result: Path | None, checkout: Path | None, into: Path | None, as_json: bool) -> None:
    """Get the Lean and the Mathlib that RESULT or a checkout needs, or say what is missing.

    In a workspace, the project becomes the `project` setting. Mathlib is a download of several GB.

    \b
    mk setup --checkout ~/formal-conjectures
    mk setup results/slot3_result.lean
    """
    import platformdirs

    from quod.lean.projects import set_up_checkout, set_up_for_result

    def report(line: str) -> None:
        print("".join(filter(str.isprintable, line)), file=sys.stderr)

    if checkout and not (result or into):
        toolchain = set_up_checkout(checkout, report)
    elif result and not checkout:
        toolchain = set_up_for_result(
            result, into or platformdirs.user_data_path("quod") / "projects", report
        )
    else:
        raise click.UsageError("Give either RESULT, with or without --into, or --checkout.")
    if workspace := home.existing_workspace():
        home.change_setting(workspace, "project", str(toolchain.project))
    has_mathlib = toolchain.provides("Mathlib")
    if as_json:
        say_json({"project": toolchain.project, "lean_version": toolchain.version, "mathlib": has_mathlib})
        return
    tell(f"{toolchain.project} is ready: Lean {toolchain.version}{', with Mathlib' if has_mathlib else ''}.")
    tell("It is now this workspace's project." if workspace else "Give it to a command as --project.")
