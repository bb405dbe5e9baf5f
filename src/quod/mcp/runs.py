"""A dialogue run as the model sees it."""

from typing import Any

from quod.dialogue.log import Run
from quod.mcp.shapes import RunReply
from quod.mcp.toolset import Json, reply
from quod.workflows.agents import let_agent_move, outcome


def standing(run: Run[Any], *, dialogs: bool, whole: bool = False, **more: object) -> RunReply:
    """Lets a built-in agent make its moves first. Unless `whole`, the text of /grasp is not repeated."""
    let_agent_move(run)
    view: Json = run.to_json() | {"outcome": outcome(run)}
    if whole or run.waiting_on is None:
        view["trace"] = run.trace().lines
    if not whole:
        view["state"].pop("target", None)
    return reply(view | more | {"next": _next_step(run, dialogs)})


def may_relay(run: Run[Any], dialogs: bool) -> bool:
    """Some hosts decline a dialog that nobody saw, so one that failed opens the other way to answer."""
    return not dialogs or run.state.unanswered in ("declined", "cancelled", "timeout")


def _next_step(run: Run[Any], dialogs: bool) -> str:
    name, gate = run.protocol.name, run.gate
    if run.waiting_on == "agent":
        first = f"Read the user's words in turn {run.state.unread.number}. " if run.state.unread else ""
        return f"{first}{run.reminder} Send it with {name}_send."
    if gate is None or not gate.options:
        return "Report the trace, and any outcome, to the user."
    if may_relay(run, dialogs):
        ask = (
            "Show the user the notices and the gate: its evidence, its question word for word, its options. "
            f"Pass their reply, verbatim, to {name}_answer with gate {gate.number}, or they can run "
            f"`{run.answer_command}`."
        )
    else:
        ask = f"Call {name}_ask, which puts gate {gate.number} to the user in a dialog."
    return f"{ask} Do not go on until they answer." if gate.holds else f"The work may go on. {ask}"
