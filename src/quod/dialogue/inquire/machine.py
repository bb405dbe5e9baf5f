"""The transitions of /inquire."""

from typing import Any

from quod.dialogue.gates import Refused, require
from quod.dialogue.inquire import events as ev
from quod.dialogue.inquire import view
from quod.dialogue.inquire.state import Dismissal, Evidence, InquireState, Item
from quod.dialogue.machine import (
    AGENT,
    EITHER,
    NEW,
    RUNTIME,
    USER,
    Protocol,
    Transition,
    common_rows,
    free_text_rows,
)
from quod.dialogue.turns import FROM_USER, GROUNDS, Turn, folded, unused_id

SCANNING, COLLECTING, LANDING, SETTLED = "scanning", "collecting", "landing", "settled"
STOPPED = "stopped"
_ACTIVE = (SCANNING, COLLECTING, LANDING, SETTLED)
_CONTRADICTION_REASONS = {"intent": "only_you", "fact": "could_not"}


def _open_pass(state: InquireState) -> str:
    state.passes += 1
    state.changed = False
    return SCANNING


def _start(state: InquireState, event: ev.Start, turn: Turn) -> str:
    return _open_pass(state)


def _add_items(state: InquireState, raised: tuple[ev.NewItem, ...], exposed_in: int | None) -> None:
    require(len({new.key for new in raised}) == len(raised), "I17", "Two of these items are the same.")
    items: dict[str, Item] = {}
    for new in raised:
        if same := state.by_key.get(new.key):
            require(not same.dismissal, "I10", f"The user dismissed this as {same.id}; it stays dismissed.")
            raise Refused("I17", f"This is already item {same.id}.")
        require(new.led_by is None or new.led_by in state.items, "I16", f"There is no item {new.led_by}.")
        name = new.id or unused_id("i", state.items, items)
        require(name not in state.items and name not in items, "I1", f"There is already an item {name}.")
        items[name] = Item(name, new, exposed_in)
    for item in items.values():
        state.items[item.id] = state.live[item.id] = state.by_key[item.raised.key] = item
        state.changed = True


def _scan(state: InquireState, event: ev.Scan, turn: Turn) -> str:
    if not state.items and not event.items:
        require(event.sufficient, "form", "With no items, say in 'sufficient' why the context sufficed.")
        state.sufficient = event.sufficient
        return SETTLED
    _add_items(state, event.items, None)
    return COLLECTING


def _list_channels(state: InquireState, event: ev.ListChannels, turn: Turn) -> None:
    item = state.live_item(event.item)
    require(event.channels or event.why_none, "form", "An empty list of channels needs 'why_none'.")
    for channel in event.channels:
        require(channel.key not in item.tried, "I3", f"{item.id} has tried {channel}, which has not changed.")
        require(folded(channel.kind) != "user", "C4", "The user answers once the run settles, not before.")
        planned = channel.is_experiment == (channel.experiment is not None)
        require(planned, "form", "The kind experiment, and no other, takes a plan in 'experiment'.")
    item.listed = True
    item.why_no_channels = event.why_none
    item.pending.update((channel.key, channel) for channel in event.channels)


def _pending(state: InquireState, event: ev.OnChannel) -> tuple[Item, ev.Channel]:
    item, channel = state.live_item(event.item), event.channel
    rule = "I11" if channel.is_experiment else "I3"
    require(channel.key not in item.tried, rule, f"{item.id} has already tried {channel}.")
    if channel.key not in item.pending:
        pending = "; ".join(map(str, item.pending.values())) or "none"
        raise Refused("order", f"{channel} is not listed for {item.id}. Pending: {pending}.")
    return item, item.pending[channel.key]


def _log_experiment(state: InquireState, channel: ev.Channel, outcome: str) -> None:
    logged = state.experiments.get(channel.key, outcome)
    require(logged == outcome, "I11", f"The {channel} is logged as {logged}.")
    state.experiments[channel.key] = outcome


def _mark_tried(state: InquireState, item: Item, channel: ev.Channel) -> None:
    item.pending.pop(channel.key, None)
    item.tried[channel.key] = channel
    if not channel.is_experiment and channel.kind != "user":
        item.kinds[channel.source] = channel.kind
    state.changed = True


def _attach(state: InquireState, item: Item, channel: ev.Channel, content: str | None, **more: Any) -> None:
    evidence = Evidence(unused_id("e", state.evidence), item.id, channel, content, **more)
    state.evidence[evidence.id] = evidence
    item.evidence.append(evidence)
    _mark_tried(state, item, channel)


def _try(state: InquireState, event: ev.Try, turn: Turn) -> None:
    item, channel = _pending(state, event)
    require(not (event.found and event.absent_from), "form", "Give 'found' or 'absent_from', not both.")
    cited = state.ground(event.cites) if event.cites else None
    origin = cited.by if cited else event.origin
    require(origin in GROUNDS, "C4", f"Text from '{origin}' is not evidence.")
    require(cited or origin not in FROM_USER, "C4", "Evidence from the user cites the user's turn.")
    if channel.is_experiment:
        _log_experiment(state, channel, "run")
    via = cited.via if cited else None
    more = {"cross_checked": event.cross_checked, "absent_from": event.absent_from}
    _attach(state, item, channel, event.found, origin=origin, via=via, **more)


def _skip(state: InquireState, event: ev.Skip, turn: Turn) -> None:
    item, channel = _pending(state, event)
    require(channel.is_experiment, "I11", "Only an experiment is skipped. Try or waive other channels.")
    _log_experiment(state, channel, "skipped")
    _mark_tried(state, item, channel)
    state.skips.append(event)


def _waive(state: InquireState, event: ev.Waive, turn: Turn) -> None:
    item, channel = _pending(state, event)
    if channel.is_experiment:  # else waiving would be skipping for slowness by another name
        known = any(evidence.shows_something for evidence in item.evidence)
        require(known, "I11", f"Nothing is known about {item.id} yet. Run the experiment or skip it.")
    del item.pending[channel.key]
    item.waived.append((channel, event.reason))


def _still_to_try(state: InquireState) -> Refused | None:
    for item in state.live.values():
        if not item.listed:
            return Refused("I4", f"The channels of {item.id} have not been listed.")
        if item.pending:
            return Refused("I4", f"{item.id} has yet to try: {'; '.join(map(str, item.pending.values()))}.")
    return None


def _register(state: InquireState, event: ev.Register, turn: Turn) -> str:
    _add_items(state, event.items, state.passes)
    return LANDING


def _land(state: InquireState, event: ev.Land, turn: Turn) -> None:
    item = state.live_item(event.item)
    for name in event.evidence:
        require(name in state.evidence, "I7", f"There is no evidence {name}.")
    cited = [state.evidence[name] for name in event.evidence]
    if event.state in ("resolved", "provisional"):
        found = any(evidence.shows_something for evidence in cited)
        usable = ", ".join(evidence.id for evidence in item.evidence if evidence.shows_something) or "none"
        wanted = "'evidence' that found something, or that names the scope it is 'absent_from'"
        require(found, "I7", f"A {event.state} landing cites {wanted}. {item.id} has {usable}.")
    if event.state == "resolved":
        sound = any(evidence.can_resolve for evidence in cited)
        require(
            sound, "I8", "Web evidence not cross-checked against the version in use cannot resolve alone."
        )
    else:
        require(event.reason, "I6", "Give a 'reason': not_mine, could_not, only_you, or name another.")
        require(event.matters, "I6", "Say in 'matters' what difference an answer would make.")
    if event.state == "noticed":
        own = item.exposed_in or item.raised.led_by
        require(own, "I16", f"{item.id} is a question. Register what was noticed as an item of its own.")
    if event.contradiction:
        reason = _CONTRADICTION_REASONS[event.contradiction]
        fits = (event.state, event.reason) == ("unknown", reason)
        require(fits, "I6", f"A contradiction about {event.contradiction} lands unknown, reason {reason}.")
    if item.exposed_in == state.passes:
        event = event.model_copy(update={"basis": f"{event.basis} (Collection stopped where this came up.)"})
    state.landed[item.id] = event


def _unlanded(state: InquireState) -> Refused | None:
    if len(state.landed) == len(state.live):
        return None
    return Refused("I5", f"Not yet landed: {', '.join(i for i in state.live if i not in state.landed)}.")


def _end_pass(state: InquireState, event: ev.EndPass, turn: Turn) -> str:
    for name, new in state.landed.items():
        old, state.items[name].landing = state.items[name].landing, new
        if old is None or (old.state, old.reason, old.basis) != (new.state, new.reason, new.basis):
            state.context.append(new)
            state.changed = True
    state.landed = {}
    return _open_pass(state) if state.changed and event.worthwhile else SETTLED


def _dismiss(state: InquireState, item: Item, reason: str, turn: Turn) -> None:
    item.dismissal = Dismissal(reason, turn.number, turn.via)
    del state.live[item.id]


def _answer(state: InquireState, event: ev.Answer, turn: Turn) -> str:
    items = [state.live_item(answer.item) for answer in event.answers]
    require(len({item.id for item in items}) == len(items), "C6", "One turn answers an item only once.")
    for answer in event.answers:
        needed = answer.kind in ("fact", "place")
        require(answer.text or not needed, "C5", f"The {answer.kind} for {answer.item} needs 'text'.")
    version = f"turn {turn.number}"
    user = ev.Channel(kind="user", source="the user", version=version)
    for item, answer in zip(items, event.answers, strict=True):
        if answer.kind == "dismiss":
            _dismiss(state, item, answer.text or "no reason given", turn)
        elif answer.kind == "fact":
            _attach(state, item, user, answer.text, origin="user", via=turn.via)
        elif answer.kind == "place" and answer.text:
            _attach(state, item, user, None, origin="user", via=turn.via, remark=f"Look at {answer.text}")
            place = ev.Channel(kind=item.kinds.get(answer.text, "place"), source=answer.text, version=version)
            item.pending[place.key] = place
        else:
            _attach(state, item, user, None, origin="user", via=turn.via, remark="I don't know either")
    return _open_pass(state)


def _enough(state: InquireState, event: ev.Enough, turn: Turn) -> str:
    for item in [item for item in state.live.values() if item.group in ("provisional", "unknown")]:
        _dismiss(state, item, "the user said this is enough", turn)
    return SETTLED


def _stop(state: InquireState, event: ev.Stop, turn: Turn) -> str:
    state.stopped_by = turn
    return STOPPED


def _recurring(state: InquireState, event: ev.Recurring, turn: Turn) -> None:
    state.notices.append(view.recurring_notice(event))


def _collection_first(state: InquireState) -> Refused | None:
    return _still_to_try(state) if state.phase == COLLECTING else None


# fmt: off
_ROWS: tuple[Transition[InquireState], ...] = (
    Transition((NEW,), EITHER, ev.Start, (SCANNING,), _start, "name the task"),
    Transition((SCANNING,), AGENT, ev.Scan, (COLLECTING, SETTLED), _scan, "raise any new items"),
    Transition((COLLECTING,), AGENT, ev.ListChannels, (), _list_channels, "list where to look for an item"),
    Transition((COLLECTING,), AGENT, ev.Try, (), _try, "report what a channel gave"),
    Transition((COLLECTING,), AGENT, ev.Skip, (), _skip, "skip an experiment, with its cause"),
    Transition((COLLECTING,), AGENT, ev.Waive, (), _waive, "waive a channel as not worth it"),
    Transition((COLLECTING,), AGENT, ev.Register, (LANDING,), _register, "add what collection exposed",
               _still_to_try),
    Transition((LANDING,), AGENT, ev.Land, (), _land, "say where an item stands"),
    Transition((LANDING,), AGENT, ev.EndPass, (SCANNING, SETTLED), _end_pass, "end the pass", _unlanded),
    Transition((SETTLED,), USER, ev.Answer, (SCANNING,), _answer, "answer or dismiss items"),
    Transition((SETTLED,), USER, ev.Enough, (SETTLED,), _enough, "dismiss provisional and unknown items"),
    Transition(_ACTIVE, USER, ev.Stop, (STOPPED,), _stop, "go on without checking", answers=False),
    Transition(_ACTIVE, RUNTIME, ev.Recurring, (), _recurring, "say once that a cause of skipping recurs"),
)
# fmt: on

INQUIRE = Protocol(
    name="inquire",
    state=InquireState,
    table=(
        *_ROWS,
        *free_text_rows(_ROWS, ev.Read),
        *common_rows(_ACTIVE, (SETTLED,)),
    ),
    gated=frozenset({SETTLED}),
    resting=frozenset({SETTLED}),
    endings=frozenset({STOPPED}),
    gate_of=view.gate,
    brief=view.brief,
    trace=view.trace,
    outline=view.outline,
    advice=view.advice,
    too_soon={ev.Land: _collection_first},
)
