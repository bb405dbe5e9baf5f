"""`quod mcp`: the server for coding agents."""

import os
import signal
import sys
from pathlib import Path

import click


@click.command("mcp")
@click.option(
    "--directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Work in this folder, for a client that starts the server elsewhere.",
)
def mcp(directory: Path | None) -> None:
    """Serve quod's tools to a coding agent, by MCP over standard input and output.

    \b
    Example:
      claude mcp add quod -- quod mcp
    """
    from quod.mcp.server import make_server

    if directory:
        os.chdir(directory)
    if sys.stdin.isatty():
        click.echo("Waiting for an MCP client, which should start this command. Ctrl-D ends it.", err=True)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the thread that reads standard input cannot be unwound
    make_server().run()
