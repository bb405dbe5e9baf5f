"""How a /gap run is shown."""

from typing import Any

from quod.dialogue.gap import events as ev
from quod.dialogue.gap.state import GapState
from quod.dialogue.gates import Gate, Option, Trace
from quod.dialogue.turns import folded

_JUDGED = {"address": "addressed", "dismiss": "dismissed", "probe": "probed"}
_STOP = Option(("stop",), "end here, without an audit", lambda _: ev.Stop())


def _judgments(finding: ev.Finding) -> tuple[Option, ...]:
    """The three options are fixed. What each leads to is worded for this gap."""
    changes = finding.if_addressed or "say what to do, and the plan is adjusted"
    assumes = f", which assumes: {finding.if_dismissed}" if finding.if_dismissed else ""
    return (
        Option(
            ("address", "1"),
            f"it is real: {changes}",
            lambda text: ev.Address(clarification=text),
            needs="what should be done about it",
        ),
        Option(("dismiss", "2"), f"the plan stays as it is{assumes}", lambda _: ev.Dismiss(), remark=True),
        Option(("probe", "3"), "not sure: look deeper before going on", lambda _: ev.Probe(), remark=True),
    )


def unreadable_notice(state: GapState) -> str:
    return f"No ledger could be read at '{state.unreadable}', so this run began a fresh one."


def gate(state: GapState) -> Gate:
    return _asking(state) if state.selected else _parked(state)


def _asking(state: GapState) -> Gate:
    start, finding = state.start, state.asked.finding
    why_now = state.why_now.get(state.asked.id) or finding.why_now
    shows = []
    if start.stakes != "low":
        shows.append(f"Decision ({start.stakes} stakes): {start.decision}")
    if start.stakes == "high" and start.context:
        shows.append(f"Context: {start.context}")
    if state.asked.decision != start.decision:
        shows.append(f"First raised for: {state.asked.decision}")
    doubt = " (low confidence)" if finding.low_confidence else ""
    shows.append(f"Seen{doubt}: {finding.indicator}")
    if why_now:
        shows.append(f"Why now: {why_now}")
    shows.append(f"At risk: {finding.consequence}")
    if start.stakes == "high" and len(state.open) > 1:
        shows.append(f"Other gaps still open: {len(state.open) - 1}")
    return Gate(state.gate, "judge", tuple(shows), finding.question, (*_judgments(finding), _STOP))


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


def outline(state: GapState) -> dict[str, Any]:
    return {
        name: _JUDGED[gap.closure.judgment] if gap.closure else "open" for name, gap in state.gaps.items()
    }


def advice(state: GapState) -> str:
    if state.unread:
        return "a read; give `means` only if the words decide"
    if state.addressed:
        return f"an adjust that does what they asked (“{state.addressed.clarification}”), then a scan"
    rank = "a rank of every open gap, each with `why_now`"
    if state.phase != "scanning":
        return f"{rank}: {', '.join(state.open)}"
    left = f" (so far {', '.join(state.open)})" if state.open else ""
    return f"a scan{' that is `expanded`' if state.expand else ''}, then, if any is open, {rank}{left}"


def _why(words: str | None, *keys: str) -> str:
    """What the user said beyond naming the option."""
    head, _, rest = (words or "").partition(":")
    said = (rest if folded(head) in keys else words or "").strip()
    return f": “{said}”" if said else ""


def _line(state: GapState, gap: ev.Gap) -> str:
    line, is_asked = f"{gap.id}: {gap.finding.question} -> ", state.selected[:1] == (gap.id,)
    closure = gap.closure or (state.addressed if is_asked else None)
    if closure is None:
        said = state.unread if is_asked else None
        return line + (f"open; the user said ({said.via}): “{said.words}”, not yet read" if said else "open")
    keys = next(option.keys for option in _judgments(gap.finding) if closure.judgment in option.keys)
    why = f": “{closure.clarification}”" if closure.clarification else _why(closure.words, *keys)
    adjustment = closure.adjustment or ("none" if gap.closure else "still to come")
    return f"{line}{_JUDGED[closure.judgment]} ({closure.via}){why}; adjustment: {adjustment}"


def trace(state: GapState) -> Trace:
    start = state.start
    lines = [f"Decision ({start.stakes} stakes): {start.decision}"]
    lines += (_line(state, gap) for gap in state.gaps.values())
    if state.scopes and not state.gaps:
        lines.append(f"Examined: {'; '.join(state.scopes)}. Nothing was found.")
    if stop := state.stopped_by:
        lines.append(f"Stopped by the user ({stop.via}){_why(stop.words, 'stop')}; not audited.")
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
        "addressed": {"gap": state.asked.id, **state.addressed.model_dump()} if state.addressed else None,
    }
    return Trace(tuple(lines), data)
