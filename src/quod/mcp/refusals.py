"""A failed call as the model sees it: the cause, and what to do next."""

import logging
from dataclasses import asdict

from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import CallToolResult
from pydantic import ValidationError

from quod.dialogue.gates import Refused
from quod.errors import CannotRun, InputError, QuodError
from quod.forge import GapTargetingError, SubmissionRefused
from quod.forge.runs.submit import LimitReached
from quod.mcp.apart import Failed
from quod.mcp.toolset import Json, reply
from quod.workflows.preflight import OpenGaps
from quod.workflows.tutor import NothingToTeach

MEND_THE_SKETCH = "Mend the sketch as the message says, then call forge_gate. Nothing overrides the gate."
_CALL_AGAIN = "Correct the arguments as the message says, and call again."

# The first row that fits applies.
_NEXT: tuple[tuple[type[BaseException], str], ...] = (
    (GapTargetingError, MEND_THE_SKETCH),
    (OpenGaps, "Only the user lifts this hold. Put the review's run to them with gap_ask, then call again."),
    (LimitReached, "Submit nothing more now. forge_status says when the next can go."),
    (SubmissionRefused, "Tell the user why, and do not reword the sketch to get past this. See forge_find."),
    (NothingToTeach, "Tell the user why. To teach unchecked material yourself, use grasp_start."),
    (CannotRun, "Do what the message says, where `mk X` is the tool forge_X, or tell the user."),
    (InputError, _CALL_AGAIN),
    (ValidationError, _CALL_AGAIN),
    (OSError, _CALL_AGAIN),
    (UnexpectedToolError, "This is a fault in quod. Tell the user, and do not guess at the result."),
    (BaseException, "Nothing was decided. Check the call, or tell the user."),
)
_NEXT_BY_RULE = {
    "who": "This move is the user's. Leave it to them or, at a gate, ask with the protocol's ask tool.",
    "I18": "Go on with the task, and start no run.",
    "C5": "Nothing was decided. Ask the user again, and never supply their answer yourself.",
    "dialog": "Call the protocol's ask tool. If its dialog is declined, you may relay their words. If it "
    "times out or breaks, first send an `unanswered` event with the cause `timeout`.",
    "ended": "Report the trace from the protocol's show tool, or start a new run.",
}
_NEXT_MOVE = "The run is unchanged. Mend what the message names, and send the whole call again."


def refusal(error: BaseException, due: str | None = None) -> CallToolResult:
    """`due` is the step that a run waits for, where a move came out of turn."""
    if isinstance(error.__cause__, Failed):
        return error.__cause__.result
    if not isinstance(error, ToolError | QuodError | OSError):
        crash = UnexpectedToolError("The call failed")
        crash.__cause__, error = error, crash
    cause = _cause(error)
    advice = next(advice for kind, advice in _NEXT if isinstance(cause, kind))
    result = {"message": _message(cause), "next": advice} | _details(cause)
    return reply(result | ({"next": f"The run is unchanged. {due}"} if due else {}), failed=True)


def _cause(error: BaseException) -> BaseException:
    """The SDK wraps whatever a tool raises, and hides the text of an exception that it does not know."""
    inner = error.__cause__ if isinstance(error, ToolError) else None
    crashed = isinstance(error, UnexpectedToolError)
    if isinstance(inner, QuodError | OSError) or (isinstance(inner, ValidationError) and not crashed):
        return inner
    if crashed:
        logging.getLogger(__name__).error("%s", error, exc_info=inner)
    return error


def _message(error: BaseException) -> str:
    if isinstance(error, ValidationError):
        return " ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}." for one in error.errors()[:5])
    if isinstance(error, OSError):
        return f"Cannot use {str(error.filename or 'a file')[:200]}: {error.strerror}."
    if isinstance(error, UnexpectedToolError):
        return f"{error}: {error.__cause__!r}"
    return error.reason if isinstance(error, Refused) else str(error)


def _details(error: BaseException) -> Json:
    """The fields that the command line's JSON has for the same refusal."""
    if isinstance(error, Refused):
        return {
            "refused": {"rule": error.rule, "reason": error.reason},
            "moves": [asdict(move) for move in error.moves],
            "next": _NEXT_BY_RULE.get(error.rule, _NEXT_MOVE),
        }
    return error.to_json() if isinstance(error, SubmissionRefused) else {}
