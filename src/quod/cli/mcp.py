"""`quod mcp`: the server for coding agents."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quod.cli.model import model_options

if TYPE_CHECKING:
    from quod.workflows.model_reader import ModelReader


@click.command("mcp")
@click.option(
    "--directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Work in this folder, for a client that starts the server elsewhere.",
)
@click.option(
    "--tools",
    envvar="QUOD_TOOLS",
    default="all",
    metavar="NAMES",
    help="Serve only these subsets: any of solve,lean,forge,gap,inquire,grasp.",
)
@model_options
def mcp(directory: Path | None, tools: str, reader: "ModelReader | None") -> None:
    """Serve quod's tools to a coding agent, by MCP over standard input and output.

    \b
    Example:
      claude mcp add quod -- quod mcp --tools solve,gap
    """
    from quod.mcp.server import make_server

    if directory:
        os.chdir(directory)
    server = make_server(tools, reader)
    if sys.stdin.isatty():
        click.echo("Waiting for an MCP client, which should start this command. Ctrl-D ends it.", err=True)
    # The thread that reads standard input cannot be unwound. Long calls clean up in their own processes.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    server.run()
