"""How an /inquire run is shown."""

from dataclasses import asdict
from typing import Any, Literal

from quod.dialogue.gates import Gate, Option, Trace
from quod.dialogue.inquire import events as ev
from quod.dialogue.inquire.state import Evidence, InquireState, Item

_BECAUSE = {"alters_environment": "they would alter the environment", "too_risky": "they were too risky"}


def recurring_notice(event: ev.Recurring) -> str:
    return (
        f"In {event.conversations} conversations, experiments were skipped because {_BECAUSE[event.cause]}. "
        "You may want to reconsider what the agent may run by itself."
    )


def _standing(landing: ev.Land) -> str:
    reason = f", {landing.reason.replace('_', ' ')}" if landing.reason else ""
    return f"{landing.state}{reason}: {landing.basis}"


def _options(item: Item) -> tuple[Option, ...]:
    def option(
        key: str, kind: Literal["fact", "place", "dont_know", "dismiss"], label: str, needs: str | None = None
    ) -> Option:
        def make(text: str) -> ev.Answer:
            return ev.Answer(answers=(ev.ItemAnswer(item=item.id, kind=kind, text=text or None),))

        return Option((key,), label, make, needs, remark=kind == "dismiss")

    return (
        option(item.id, "fact", "give the answer", "the answer"),
        option(f"look {item.id}", "place", "say where to look", "the place"),
        option(f"unknown {item.id}", "dont_know", "you do not know either"),
        option(f"dismiss {item.id}", "dismiss", "drop it, with a reason after a colon if you like"),
    )


def gate(state: InquireState) -> Gate:
    """The hand-over. It is numbered like a gate, so that answers cannot cross, but it holds nothing."""
    shows, options = list[str](), list[Option]()
    for item in state.surfaced():
        assert item.landing
        shows += [
            f"{item.id} ({item.raised.priority}): {item.raised.description}",
            f"  {_standing(item.landing)}",
            f"  It matters because: {item.landing.matters}",
        ]
        if item.landing.question:
            shows.append(f"  {item.landing.question}")
        options += _options(item)
    if any(item.group != "noticed" for item in state.surfaced()):
        options.append(Option(("enough",), "go on without what is still unsure", lambda _: ev.Enough()))
    question = "Can you add anything? The work goes on either way." if shows else "Nothing is left open."
    return Gate(state.gate, "settled", tuple(shows), question, tuple(options), holds=False)


def _channel(channel: ev.Channel) -> dict[str, Any]:
    return channel.model_dump(mode="json", exclude_none=True)


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return vars(evidence) | {"channel": _channel(evidence.channel)}


def _item(item: Item) -> dict[str, Any]:
    return item.raised.model_dump(mode="json") | {
        "id": item.id,
        "group": item.group,
        "landing": item.landing.model_dump(mode="json", exclude={"type", "item"}) if item.landing else None,
        "dismissal": asdict(item.dismissal) if item.dismissal else None,
        "listed": item.listed,
        "why_no_channels": item.why_no_channels,
        "pending": [_channel(channel) for channel in item.pending.values()],
        "tried": [_channel(channel) for channel in item.tried.values()],
        "waived": [{"channel": _channel(channel), "reason": reason} for channel, reason in item.waived],
        "evidence": [_evidence(evidence) for evidence in item.evidence],
    }


def brief(state: InquireState) -> dict[str, Any]:
    unlanded = [name for name in state.live if name not in state.landed] if state.phase == "landing" else []
    return trace(state).data | {"unlanded": unlanded, "changed": state.changed}


def outline(state: InquireState) -> dict[str, Any]:
    def source(one: Evidence) -> str:
        said = one.remark or (one.content if one.channel.kind == "user" else None)
        return f"{one.item}, from {one.channel.source}" + (f": {said}" if said else "")

    items = {name: item.group or "raised" for name, item in state.items.items()}
    # An agent may have named an item as evidence is named.
    return items | {f"evidence {name}": source(one) for name, one in state.evidence.items()}


def advice(state: InquireState) -> str:
    if state.unread:
        return "a read; give `means` only if the words answer an item, or say enough or stop"
    unlisted = [item.id for item in state.live.values() if not item.listed]
    pending = [
        f"{item.id} {channel.model_dump_json(exclude_none=True, exclude={'experiment'})}"
        for item in state.live.values()
        for channel in item.pending.values()
    ]
    steps = ["a scan (it may be empty)" if state.items else "a scan"] if state.phase == "scanning" else []
    if state.phase != "landing":
        steps += [f"list_channels for {', '.join(unlisted)} and a try of each"] if unlisted else []
        steps += [] if state.items else ["list_channels and a try for each"]
        steps += [f"a try, skip or waive for {'; '.join(pending)}"] if pending else []
        steps.append("register")
    unlanded = ", ".join(name for name in state.live if name not in state.landed)
    if unlanded or not state.items:
        needs = "with `evidence` ids for a finding; unless resolved, with `reason` and `matters`"
        steps.append(f"a land for {unlanded or 'each item'} ({needs})")
    return ", then ".join([*steps, "end_pass"])


def _line(item: Item) -> str:
    standing = _standing(item.landing) if item.landing else "not landed yet"
    if item.dismissal:
        standing = f"dismissed ({item.dismissal.via}): {item.dismissal.reason}; last {standing}"
    channels = dict.fromkeys(evidence.via for evidence in item.evidence if evidence.via)
    answered = f" [the user answered: {', '.join(channels)}]" if channels else ""
    return f"{item.id}: {item.raised.description} -> {standing}{answered}"


def trace(state: InquireState) -> Trace:
    lines = [f"Task: {state.start.intent}", *map(_line, state.items.values())]
    lines += [f"Skipped {skip.channel}: {skip.cause.replace('_', ' ')}" for skip in state.skips]
    if state.sufficient:
        lines.append(f"Nothing needed finding out: {state.sufficient}")
    if stop := state.stopped_by:
        lines.append(f"The user chose to go on without checking ({stop.via}).")
    data = {
        "intent": state.start.intent,
        "context": state.start.context,
        "passes": state.passes,
        "items": [_item(item) for item in state.items.values()],
        "skipped": [skip.model_dump(mode="json", exclude={"type"}) for skip in state.skips],
        "sufficient": state.sufficient,
    }
    return Trace(tuple(lines), data)
