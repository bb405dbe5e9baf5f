"""`quod serve`: the Workbench."""

import os
import re
import secrets
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quod.cli.model import model_options
from quod.errors import CannotRun, InputError

if TYPE_CHECKING:
    from quod.workflows.model_reader import ModelReader


_LOOPBACK = "127.0.0.1"


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8314, show_default=True, help="0 takes any free port."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@model_options
def serve(port: int, no_browser: bool, reader: "ModelReader | None") -> None:
    """Open the Workbench, a web page on this machine only.

    The address that it prints holds a secret, new at each start unless QUOD_TOKEN sets it.

    \b
    quod serve
    quod serve --port 9000 --no-browser
    """
    import uvicorn

    from quod.web.app import create_app
    from quod.web.guard import MAX_REQUEST

    token = os.environ.get("QUOD_TOKEN") or secrets.token_hex(24)
    if not re.fullmatch(r"[\w-]{16,200}", token, re.ASCII):
        raise InputError("QUOD_TOKEN must be 16 to 200 letters, digits, hyphens or underscores.")
    config = uvicorn.Config(
        create_app(token, reader),
        log_level="warning",
        http="h11",
        ws="none",
        proxy_headers=False,
        h11_max_incomplete_event_size=MAX_REQUEST,  # a problem travels in the address
        timeout_graceful_shutdown=3,
    )
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise CannotRun(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error
    with listener, suppress(KeyboardInterrupt):
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?token={token}"
        click.echo(f"The Workbench is at {address} (Ctrl-C stops it)")
        with _browser_at(address) if sys.stdout.isatty() and not no_browser else nullcontext():
            uvicorn.Server(config).run([listener])


@contextmanager
def _browser_at(address: str) -> Iterator[None]:
    """By way of a private file, because every user can read a browser's command line."""
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        page = Path(scratch, "open.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={address}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
        yield
