"""Errors that a user can act on. Every surface shows the message and never a traceback."""


class QuodError(Exception):
    exit_code = 1


class CannotRun(QuodError):
    """A missing tool, an outage or a locked store."""


class InputError(QuodError):
    """Bad usage or unreadable input. The message names the file, the line and the cause."""

    exit_code = 2


class ModelError(CannotRun):
    """No reply came. `request_at_fault`: the server turned down this request, and may accept others."""

    def __init__(self, message: str, *, request_at_fault: bool = False) -> None:
        super().__init__(message)
        self.request_at_fault = request_at_fault
