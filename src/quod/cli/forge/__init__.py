"""`quod forge`, also installed as `mk`."""

import click

from quod.cli.forge import memory, picking, projects, runs, sketches, workspace
from quod.cli.terminal import uncontained_option


@click.group(name="forge", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quod")
def forge() -> None:
    """Open conjectures in, audited results out.

    \b
    mk init
    mk sketch "Legendre's conjecture"
    mk submit sketches/slot1_legendre.txt
    mk fetch
    mk gaps
    """


for _module in (workspace, projects, sketches, picking, runs, memory):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            forge.add_command(_command)
for _runs_lean in ("screen", "sweep", "drafts", "submit", "fetch", "audit"):
    uncontained_option(forge.commands[_runs_lean])
