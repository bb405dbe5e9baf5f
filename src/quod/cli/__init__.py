"""The `quod` and `mk` commands. A subcommand's module is imported only when it runs."""

import sys
from importlib import import_module

import click

from quod.errors import QuodError

# Command name -> its module in this package, which holds a click command of that name.
_COMMANDS = {
    "solve": "solve",
    "eval": "evaluate",
    "replay": "replay",
    "catalog": "catalog",
    "audit": "audit",
    "prove": "prove",
    "forge": "forge",
    "gap": "dialogue",
    "inquire": "dialogue",
    "grasp": "dialogue",
    "serve": "serve",
    "mcp": "mcp",
    "hook": "hook",
    "doctor": "doctor",
}


def _load(name: str) -> click.Command:
    module = import_module(f"{__name__}.{_COMMANDS[name]}")
    return next(c for c in vars(module).values() if isinstance(c, click.Command) and c.name == name)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if " " in cmd_name.strip():
            ctx.fail("That is no command. To solve a problem, run: quod solve 'TEXT'")
        return _load(cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup, name="quod", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quod")
def quod() -> None:
    """A mathematics workbench that claims only what it can show."""


def _run(command: click.Command) -> None:
    try:
        command()
    except QuodError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(error.exit_code)


def main() -> None:
    _run(quod)


def mk() -> None:
    _run(_load("forge"))
