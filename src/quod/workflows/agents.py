"""The built-in agents. A run stores its agent's name, so a released name must stay in the table."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from quod.errors import CannotRun

if TYPE_CHECKING:
    from quod.dialogue.gates import Gate
    from quod.dialogue.log import Run

# Name -> "module:function", where the function is a `quod.dialogue.log.Agent`.
BUILT_IN: dict[str, str] = {
    "clarify": "quod.workflows.clarify.agent:move",
    "tutor": "quod.workflows.tutor.agent:move",
    "preflight": "quod.workflows.preflight.agent:move",
}
# Name -> "module:function", where the function says what a run has come to, beyond its trace.
_OUTCOMES = {
    "clarify": "quod.workflows.clarify:outcome",
    "preflight": "quod.workflows.preflight:outcome",
}


def let_agent_move(run: "Run[Any]") -> None:
    """Drive the run if a built-in agent owns it. An outside agent sends its own events."""
    if run.agent is None or run.waiting_on != "agent":
        return
    if run.agent not in BUILT_IN:
        raise CannotRun(f"Run {run.id} is driven by the agent '{run.agent}', which this quod does not have.")
    run.drive(resolve_name(BUILT_IN[run.agent]))


def gate_to_show(run: "Run[Any]") -> "Gate | None":
    """The open gate as a person should see it. Their reply still goes to `run.answer`."""
    gate = run.gate
    if gate and run.agent == "clarify" and run.waiting_on != "agent":
        from quod.workflows.clarify import worded

        return worded(run, gate)
    return gate


def outcome(run: "Run[Any]") -> str | None:
    """The answer that an inquiry has led to, or what a review allows, if there is one yet."""
    if run.agent not in _OUTCOMES or run.waiting_on == "agent":
        return None
    said: str | None = resolve_name(_OUTCOMES[run.agent])(run)
    return said


def with_outcome(run: "Run[Any]") -> dict[str, Any]:
    return run.to_json() | {"outcome": outcome(run)}
