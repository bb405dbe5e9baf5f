"""Our own agent for /gap. The evidence is gathered once, and kept in the run as a tool's note."""

import re

from quod.dialogue.gap import events as ev
from quod.dialogue.gap.machine import ADJUSTING, ASKING, SCANNING
from quod.dialogue.gap.state import GapState
from quod.dialogue.log import Run
from quod.dialogue.turns import Event, Note, Record, Turn, folded
from quod.workflows.preflight.evidence import Concern
from quod.workflows.stored import dumped, loaded

_SOURCE = "the forge's scan"
_PROBED = "Looking deeper"
_MOVE_AND_REMARK = re.compile(r"(address|dismiss|probe)\s*[,;.-]\s*(\w[^?]*)", re.IGNORECASE)


class Evidence(Record):
    scope: str
    command: str  # what the person runs once the review allows it
    concerns: tuple[Concern, ...]

    def turn(self) -> Turn:
        return Turn(Note(text=dumped(self), source=_SOURCE), "tool")


def evidence_in(state: GapState) -> tuple[Evidence, int]:
    """What was seen, and the turn that holds it."""
    turn = next(turn for turn in state.turns if isinstance(turn.event, Note) and turn.event.source == _SOURCE)
    assert isinstance(turn.event, Note)
    return loaded(Evidence, turn.event.text), turn.number


def move(run: Run[GapState]) -> Event:
    state = run.state
    if state.unread:
        return ev.Read(cites=state.unread.number, means=_meaning(state, state.unread.words or ""))
    if state.phase == ADJUSTING:
        assert state.addressed
        return ev.Adjust(
            adjustment=f"Held until the command is run again. First: {state.addressed.clarification}"
        )
    evidence, turn = evidence_in(state)
    if state.phase == SCANNING:
        findings = filter(None, (_unasked(state, concern, turn) for concern in evidence.concerns))
        return ev.Scan(scope=evidence.scope, gaps=tuple(findings), expanded=state.expand)
    # An open gap for which there is no evidence now stays on the ledger, and blocks nothing.
    concerns = {folded(concern.question): concern for concern in evidence.concerns}

    def placed(name: str) -> ev.Placement:
        if concern := concerns.get(folded(state.gaps[name].finding.question)):
            why_now = f"The scan has just seen this, and {evidence.command} waits on your answer."
            return ev.Placement(gap=name, bucket=concern.bucket, why_now=why_now)
        return ev.Placement(
            gap=name, bucket="queued", why_now="An earlier scan saw this; the latest did not."
        )

    return ev.Rank(ranking=tuple(map(placed, state.open)))


def _meaning(state: GapState, words: str) -> ev.Address | ev.Dismiss | ev.Probe | None:
    """Only words that open with a move decide. "Yes" could mean either thing."""
    found = _MOVE_AND_REMARK.fullmatch(words.strip())
    if state.phase != ASKING or not found:
        return None
    if found[1].lower() == "address":
        return ev.Address(clarification=found[2])
    return ev.Dismiss() if found[1].lower() == "dismiss" else ev.Probe()


def _unasked(state: GapState, concern: Concern, turn: int) -> ev.Finding | None:
    """Nothing if the gap is open or was judged on this evidence. A probe is no judgment, so it comes back."""
    latest = state.by_question.get(folded(concern.question))
    if latest in state.open:
        return None
    asked = [gap for gap in state.gaps.values() if folded(gap.finding.question) == folded(concern.question)]
    seen = [gap for gap in asked if gap.finding.indicator.partition(f"\n{_PROBED}")[0] == concern.indicator]
    if any(gap.closure and gap.closure.judgment != "probe" for gap in seen):
        return None
    indicator = concern.indicator
    if seen:
        again = f" (look {len(seen)}) found nothing more" if len(seen) > 1 else ""
        indicator += f"\n{_PROBED}{again}: {concern.detail}"
    fields = concern.model_dump(exclude={"indicator", "detail", "bucket"})
    return ev.Finding(**fields, indicator=indicator, follows=latest, grounds=(turn,))
