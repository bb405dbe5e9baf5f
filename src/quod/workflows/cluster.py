"""A Dask cluster as a batch's workers. Dask runs a lost worker's chunks again elsewhere."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from typing import Any

from quod.errors import CannotRun, InputError

_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 60


class _Workers:
    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, task: Callable[[Any], Any], problems: Any) -> Any:
        return self._client.submit(_run, version("quod"), task, problems, pure=False)


@contextmanager
def connected(address: str, task: Callable[[Any], Any]) -> Iterator[tuple[_Workers, Callable[[], int]]]:
    """The workers, and a way to count them. Each must accept `task` before any problem is sent."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise CannotRun("--cluster needs Dask: pip install '.[cluster]' in quod's folder.") from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are reported below
    try:
        distributed.comm.get_address_host_port(address)  # a client that fails on this is slow to close
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address, such as tcp://HOST:8786.") from error
    except OSError as error:
        raise CannotRun(f"No Dask scheduler answers at {address}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            _check_workers(client, task)
            yield _Workers(client), lambda: max(1, client.scheduler_info()["total_threads"])
        except (OSError, CancelledError, distributed.KilledWorker) as error:
            raise CannotRun(f"The cluster at {address} failed: {error}") from error


def _check_workers(client: Any, task: Callable[[Any], Any]) -> None:
    for worker, outcome in client.run(_run, version("quod"), task, [], on_error="return").items():
        if isinstance(outcome, Exception) and not isinstance(outcome, OSError):  # a lost worker is no bar
            raise CannotRun(f"The worker at {worker} was refused. {outcome}")


def _run(release: str, task: Callable[[Any], Any], problems: Any) -> Any:
    """Checked with every chunk, since a worker can join at any time."""
    if version("quod") != release:
        raise CannotRun(f"A worker has quod {version('quod')}, not {release}.")
    return task(problems)
