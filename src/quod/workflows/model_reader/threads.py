"""Slow calls side by side, with their results in order."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")

_AHEAD = 500  # results that may wait for a slow one


def in_order(call: Callable[[Item], Made], items: Iterable[Item], at_once: int) -> Iterator[Made]:
    """After a failure nothing more is begun. What was begun may be paid for, so it is left to finish."""
    pending: deque[Future[Made]] = deque()
    for item in items:
        pending.append(_begun(call, item))
        running = [future for future in pending if not future.done()]
        if len(running) >= at_once or len(pending) >= _AHEAD:
            wait(running[: 1 if len(pending) >= _AHEAD else None], return_when=FIRST_COMPLETED)
        if any(future.done() and future.exception() for future in pending):
            break
        while pending and pending[0].done() and not pending[0].exception():
            yield pending.popleft().result()
    for future in pending:
        if future.exception():
            wait(pending)
        yield future.result()


def _begun(call: Callable[[Item], Made], item: Item) -> Future[Made]:
    """On a daemon thread, unlike an executor's, so that Ctrl-C does not wait for a slow server."""
    future: Future[Made] = Future()

    def run() -> None:
        try:
            future.set_result(call(item))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
