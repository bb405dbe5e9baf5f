"""The transitions of /gap."""

from typing import Any

from quod.dialogue.gap import events as ev
from quod.dialogue.gap import view
from quod.dialogue.gap.state import GapState
from quod.dialogue.gates import Refused, require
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
from quod.dialogue.turns import Turn, folded, unused_id

OPENING, SCANNING, RANKING, ASKING = "opening", "scanning", "ranking", "asking"
ADJUSTING, PARKED = "adjusting", "parked"
AUDITED, STOPPED, CONTINUED = "audited", "stopped", "continued"
_ACTIVE = (SCANNING, RANKING, ASKING, ADJUSTING, PARKED)


def _start(state: GapState, event: ev.Start, turn: Turn) -> str:
    reasons = "changes_state, visible_to_others or spends_resources"
    require(event.committed, "form", f"Only a committed decision is audited. Say which holds: {reasons}.")
    state.locator = f"{state.run}@{state.conversation}"
    return OPENING if event.locator else SCANNING


def _adopt(state: GapState, event: ev.Adopt, turn: Turn) -> str:
    state.locator = state.start.locator or state.locator
    for gap in event.gaps:
        state.add(gap)
    return SCANNING


def _no_ledger(state: GapState, event: ev.NoLedger, turn: Turn) -> str:
    state.unreadable = state.start.locator
    state.notices.append(view.unreadable_notice(state))
    return SCANNING


def _hand_over(state: GapState, event: ev.HandOver, turn: Turn) -> str:
    state.continued_in = event.run
    state.notices[:] = [f"The ledger goes on in run {event.run}."]
    return CONTINUED


def _check_is_new(state: GapState, finding: ev.Finding) -> None:
    for number in finding.grounds:
        state.ground(number)
    if finding.follows:
        earlier = state.gaps.get(finding.follows)
        require(earlier and earlier.closure, "G10", f"'follows' names no closed gap: {finding.follows}.")
    if same := state.by_question.get(folded(finding.question)):
        require(same not in state.open, "G3", f"Gap {same} already asks this question and is still open.")
        is_new = folded(finding.indicator) != folded(state.gaps[same].finding.indicator)
        reason = f"Gap {same} asked this and is closed. To ask again, give a new indicator and 'follows'."
        require(finding.follows == same and is_new, "G10", reason)


def _scan(state: GapState, event: ev.Scan, turn: Turn) -> str:
    require(event.expanded or not state.expand, "G11", "The user probed, so this scan must be 'expanded'.")
    questions = {folded(finding.question) for finding in event.gaps}
    require(len(questions) == len(event.gaps), "G3", "Two of these gaps ask the same question.")
    found: dict[str, ev.Gap] = {}
    for finding in event.gaps:
        _check_is_new(state, finding)
        name = finding.id or unused_id("g", state.gaps, found)
        require(name not in state.gaps and name not in found, "G3", f"There is already a gap {name}.")
        found[name] = ev.Gap(id=name, decision=state.start.decision, finding=finding)
    for gap in found.values():
        state.add(gap)
    state.scopes.append(event.scope)
    state.expand = False
    return RANKING if state.open else AUDITED


def _rank(state: GapState, event: ev.Rank, turn: Turn) -> str:
    complete = sorted(place.gap for place in event.ranking) == sorted(state.open)
    require(complete, "G4", f"Place each open gap exactly once, and no other: {', '.join(state.open)}.")
    long_shots = [place for place in event.ranking if place.bucket == "long_shot"]
    require(len(long_shots) <= 1, "G5", "At most one gap is a long shot.")
    for place in long_shots:
        flagged = place.low_confidence or state.gaps[place.gap].finding.low_confidence
        require(flagged, "G5", f"The long shot {place.gap} must be flagged 'low_confidence'.")
    for place in event.ranking:
        if place.low_confidence:
            gap = state.gaps[place.gap]
            doubtful = gap.finding.model_copy(update={"low_confidence": True})
            state.gaps[gap.id] = gap.model_copy(update={"finding": doubtful})
    state.buckets = {place.gap: place.bucket for place in event.ranking}
    state.why_now = {place.gap: place.why_now for place in event.ranking}
    state.selected = state.select(event.ranking)
    return ASKING if state.selected else PARKED


def _judgment(
    state: GapState, event: ev.Address | ev.Dismiss | ev.Probe, turn: Turn, **more: Any
) -> ev.Closure:
    asked = state.asked.id
    require(event.gap in (None, asked), "G8", f"Gap {event.gap} was not asked; {asked} was.")
    return ev.Closure(
        judgment=event.type, words=turn.words, via=turn.via, run=state.run, turn=turn.number, **more
    )


def _close(state: GapState, closure: ev.Closure) -> str:
    """The only place where a gap closes."""
    gap = state.asked
    state.gaps[gap.id] = gap.model_copy(update={"closure": closure})
    del state.open[gap.id]
    state.selected, state.addressed = (), None
    state.expand = closure.judgment == "probe"
    return SCANNING


def _address(state: GapState, event: ev.Address, turn: Turn) -> str:
    state.addressed = _judgment(state, event, turn, clarification=event.clarification)
    return ADJUSTING


def _adjust(state: GapState, event: ev.Adjust, turn: Turn) -> str:
    assert state.addressed
    return _close(state, state.addressed.model_copy(update={"adjustment": event.adjustment}))


def _dismiss(state: GapState, event: ev.Dismiss, turn: Turn) -> str:
    return _close(state, _judgment(state, event, turn))


def _probe(state: GapState, event: ev.Probe, turn: Turn) -> str:
    return _close(state, _judgment(state, event, turn, adjustment="look deeper"))


def _take_up(state: GapState, event: ev.TakeUp, turn: Turn) -> str:
    require(event.gap in state.open, "G10", f"{event.gap} is not an open gap.")
    state.selected = (event.gap,)
    return ASKING


def _stop(state: GapState, event: ev.Stop, turn: Turn) -> str:
    state.stopped_by = turn
    return STOPPED


def _words_unread(state: GapState) -> Refused | None:
    return Refused("order", "Read the user's words first.") if state.unread else None


def _scan_owed(state: GapState) -> Refused | None:
    return Refused("G11", "A scan is owed before ranking.") if state.phase == SCANNING else None


# fmt: off
_ROWS: tuple[Transition[GapState], ...] = (
    Transition((NEW,), EITHER, ev.Start, (SCANNING, OPENING), _start, "name the decision"),
    Transition((OPENING,), RUNTIME, ev.Adopt, (SCANNING,), _adopt, "adopt the located ledger whole"),
    Transition((OPENING,), RUNTIME, ev.NoLedger, (SCANNING,), _no_ledger, "open a fresh ledger, with notice"),
    Transition((SCANNING,), AGENT, ev.Scan, (RANKING, AUDITED), _scan, "report the scope and any new gaps"),
    Transition((RANKING, PARKED), AGENT, ev.Rank, (ASKING, PARKED), _rank, "place every open gap",
               _words_unread),
    Transition((ASKING,), USER, ev.Address, (ADJUSTING,), _address, "address the gap, with a clarification"),
    Transition((ASKING,), USER, ev.Dismiss, (SCANNING,), _dismiss, "close the gap with no change"),
    Transition((ASKING,), USER, ev.Probe, (SCANNING,), _probe, "close the gap and ask for a wider scan"),
    Transition((ADJUSTING,), AGENT, ev.Adjust, (SCANNING,), _adjust, "say how the plan changes"),
    Transition((PARKED,), USER, ev.TakeUp, (ASKING,), _take_up, "take up an open gap"),
    Transition(_ACTIVE, USER, ev.Stop, (STOPPED,), _stop, "end without an audit", answers=False),
    Transition(_ACTIVE, RUNTIME, ev.HandOver, (CONTINUED,), _hand_over, "pass the ledger to a later run"),
)
# fmt: on

GAP = Protocol(
    name="gap",
    state=GapState,
    table=_ROWS + free_text_rows(_ROWS, ev.Read) + common_rows(_ACTIVE, (ASKING, PARKED)),
    gated=frozenset({ASKING, PARKED}),
    resting=frozenset({PARKED}),
    endings=frozenset({AUDITED, STOPPED, CONTINUED}),
    gate_of=view.gate,
    brief=view.brief,
    trace=view.trace,
    outline=view.outline,
    advice=view.advice,
    too_soon={ev.Rank: _scan_owed},
)
