"""A dialogue run as the model sees it."""

from typing import Any

from quod.dialogue.gates import Gate
from quod.dialogue.log import Run
from quod.mcp.shapes import Reply
from quod.mcp.toolset import Json, reply
from quod.workflows.agents import gate_to_show, let_agent_move, outcome, with_outcome

_AT_THE_END = {
    None: "Report the trace, and any outcome, to the user.",
    "clarify": "Report the outcome, with what it rests on. If the user says undo, pass it to inquire_answer.",
    "preflight": "Report the outcome. If nothing holds the action back, call the tool that was held again.",
}


def outline(run: Run[Any]) -> Json:
    return run.protocol.outline(run.state)


def everything(run: Run[Any], *, dialogs: bool, **more: object) -> Reply:
    """All that an agent needs to carry on with no memory of the run."""
    let_agent_move(run)
    view = with_outcome(run) | {"trace": run.trace().lines}
    return reply(view | more | {"next": next_step(run, dialogs)})


def changes(run: Run[Any], before: Json, *, dialogs: bool, **more: object) -> Reply:
    """What differs from the outline `before`, and the next move. A built-in agent moves first."""
    let_agent_move(run)
    view, gate = run.to_json(), None if run.waiting_on == "agent" else gate_to_show(run)
    del view["state"], view["moves"], view["conversation"]
    # A built-in agent's outline would give its answers away, and the model has no use for it.
    after = {} if run.agent else outline(run)
    view["changed"] = {key: now for key, now in after.items() if before.get(key) != now}
    view["gate"] = gate and _gate(gate)
    if run.waiting_on == "agent":
        view["notices"] = []  # they are kept for the gate
    if run.agent:
        view["outcome"] = outcome(run)
    if run.ended or (gate and not gate.options):
        view["trace"] = run.trace().lines
    return reply(view | more | {"next": next_step(run, dialogs)})


def _gate(gate: Gate) -> Json:
    options = [
        {"keys": o.keys[:1], "label": o.label} | ({"needs": o.needs} if o.needs else {}) for o in gate.options
    ]
    return gate.to_json() | {"options": options}


def may_relay(run: Run[Any], dialogs: bool) -> bool:
    """Some hosts decline a dialog that nobody saw, so one that failed opens the other way to answer."""
    has_form = dialogs and run.gate and run.gate.options
    return not has_form or run.state.unanswered in ("declined", "cancelled", "timeout")


def next_step(run: Run[Any], dialogs: bool) -> str:
    name, gate = run.protocol.name, run.gate
    if run.waiting_on == "agent":
        return f"{name}_send {run.protocol.advice(run.state)}."
    if gate is None or not gate.options:
        return _AT_THE_END.get(run.agent, _AT_THE_END[None])
    if may_relay(run, dialogs):
        ask = "Show any notices and the gate, word for word. "
        ask += f"Pass the reply, verbatim, to {name}_answer with gate {gate.number}."
    else:
        ask = f"Call {name}_ask."
        if not gate.holds and not run.agent:  # a dialog would hold the work up after all
            ask = f"Show the user what is open. If they want to answer, call {name}_ask."
    if run.agent == "clarify" and outcome(run) is None:
        return f"{ask} If they cannot answer, report that the problem stays refused."
    return f"{ask} Do not go on without the user." if gate.holds else f"The work may go on. {ask}"
