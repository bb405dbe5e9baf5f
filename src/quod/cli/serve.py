"""`quod serve`: the Workbench."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import click

from quod.errors import CannotRun

_LOOPBACK = "127.0.0.1"


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8314, show_default=True, help="0 takes any free port."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, no_browser: bool) -> None:
    """Open the Workbench, a web page on this machine only.

    \b
    quod serve
    quod serve --port 9000 --no-browser
    """
    import uvicorn

    from quod.web.app import create_app
    from quod.web.guard import MAX_REQUEST

    config = uvicorn.Config(
        create_app(),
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
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        click.echo(f"The Workbench is at {address} (Ctrl-C stops it)")
        if sys.stdout.isatty() and not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        uvicorn.Server(config).run([listener])
