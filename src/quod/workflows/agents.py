"""The built-in agents. A run stores its agent's name, so a released name must stay in the table."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from quod.errors import CannotRun

if TYPE_CHECKING:
    from quod.dialogue.log import Run

# Name -> "module:function", where the function is a `quod.dialogue.log.Agent`.
BUILT_IN: dict[str, str] = {}


def let_agent_move(run: "Run[Any]") -> None:
    """Drive the run if a built-in agent owns it. An outside agent sends its own events."""
    if run.agent is None or run.waiting_on != "agent":
        return
    if run.agent not in BUILT_IN:
        raise CannotRun(f"Run {run.id} is driven by the agent '{run.agent}', which this quod does not have.")
    run.drive(resolve_name(BUILT_IN[run.agent]))
