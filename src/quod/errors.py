"""Errors that a user can act on. Every surface shows the message and never a traceback."""


class QuodError(Exception):
    exit_code = 1


class CannotRun(QuodError):
    """A missing tool, an outage or a locked store."""


class InputError(QuodError):
    """Bad usage or unreadable input. The message names the file, the line and the cause."""

    exit_code = 2
