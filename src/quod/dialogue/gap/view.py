"""How a /gap run is shown."""

from typing import Any

from quod.dialogue.gap import events as ev
from quod.dialogue.gap.state import GapState
from quod.dialogue.gates import Gate, Option, Trace

_COMMITMENTS = {
    "changes_state": "changes state",
    "visible_to_others": "is visible to others",
    "spends_resources": "spends resources",
}
_JUDGED = {"address": "addressed", "dismiss": "dismissed", "probe": "probed"}
_STOP = Option(("stop",), "end here, without an audit", lambda _: ev.Stop())
_JUDGMENTS = (
    Option(
        ("address", "1"),
        "it is real: say what to do, and the plan is adjusted",
        lambda text: ev.Address(clarification=text),
        needs="what should be done about it",
    ),
    Option(("dismiss", "2"), "it is fine: the plan stays as it is", lambda _: ev.Dismiss(), remark=True),
    Option(("probe", "3"), "not sure: look deeper before going on", lambda _: ev.Probe(), remark=True),
)


def unreadable_notice(state: GapState) -> str:
    return f"No ledger could be read at '{state.unreadable}', so this run began a fresh one."


def gate(state: GapState) -> Gate:
    return _asking(state) if state.selected else _parked(state)


def _asking(state: GapState) -> Gate:
    start, finding = state.start, state.asked.finding
    why_now = finding.why_now or f"The decision {' and '.join(_COMMITMENTS[c] for c in start.committed)}."
    shows = []
    if start.stakes != "low":
        shows.append(f"Decision ({start.stakes} stakes): {start.decision}")
    if start.stakes == "high" and start.context:
        shows.append(f"Context: {start.context}")
    if state.asked.decision != start.decision:
        shows.append(f"First raised for: {state.asked.decision}")
    doubt = " (low confidence)" if finding.low_confidence else ""
    shows += [f"Seen{doubt}: {finding.indicator}", f"Why now: {why_now}", f"At risk: {finding.consequence}"]
    if start.stakes == "high" and len(state.open) > 1:
        shows.append(f"Other gaps still open: {len(state.open) - 1}")
    return Gate(state.gate, "judge", tuple(shows), finding.question, (*_JUDGMENTS, _STOP))


def _parked(state: GapState) -> Gate:
    def take_up(number: int, name: str) -> Option:
        label = f"{state.gaps[name].finding.question} ({state.buckets[name]})"
        return Option((name, str(number)), label, lambda _: ev.TakeUp(gap=name))

    options = tuple(take_up(number, name) for number, name in enumerate(state.open, 1))
    shows = ("Nothing blocks the decision, so it may go ahead. These gaps are still open.",)
    return Gate(state.gate, "parked", shows, "Take one up?", (*options, _STOP), holds=False)


def _ledger(state: GapState) -> list[dict[str, Any]]:
    return [
        gap.finding.model_dump(mode="json")
        | {"id": gap.id, "decision": gap.decision, "status": "closed" if gap.closure else "open"}
        | {"closure": gap.closure.model_dump(mode="json") if gap.closure else None}
        for gap in state.gaps.values()
    ]


def brief(state: GapState) -> dict[str, Any]:
    return trace(state).data | {
        "selected": list(state.selected),
        "clarification": state.addressed.clarification if state.addressed else None,
        "expanded_scan_owed": state.expand,
    }


def _line(gap: ev.Gap) -> str:
    line = f"{gap.id}: {gap.finding.question} -> "
    if gap.closure is None:
        return line + "open"
    line += f"{_JUDGED[gap.closure.judgment]} ({gap.closure.via})"
    if gap.closure.clarification:
        line += f": “{gap.closure.clarification}”"
    return f"{line}; adjustment: {gap.closure.adjustment or 'none'}"


def trace(state: GapState) -> Trace:
    start = state.start
    lines = [f"Decision ({start.stakes} stakes): {start.decision}", *map(_line, state.gaps.values())]
    if state.scopes and not state.gaps:
        lines.append(f"Examined: {'; '.join(state.scopes)}. Nothing was found.")
    if state.phase == "stopped":
        lines.append(f"Stopped by the user ({state.stopped_via}); not audited.")
    if state.unreadable:
        lines.append(unreadable_notice(state))
    lines.append(f"Ledger: {state.locator}")
    data = {
        "decision": start.model_dump(mode="json", exclude={"type", "locator"}),
        "locator": state.locator,
        "unreadable_locator": state.unreadable,
        "continued_in": state.continued_in,
        "scopes": list(state.scopes),
        "gaps": _ledger(state),
    }
    return Trace(tuple(lines), data)
