"""Our own agent for /inquire on a refusal. All that it knows is in the run's log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quod.dialogue.inquire import events as ev
from quod.dialogue.inquire.machine import COLLECTING, LANDING, SCANNING
from quod.dialogue.inquire.state import Evidence, InquireState, Item
from quod.dialogue.log import Run
from quod.dialogue.turns import Event, Note, Record, Turn, folded
from quod.errors import InputError
from quod.solver.outside.wording import Wording
from quod.workflows.clarify import channels
from quod.workflows.clarify.needs import Need
from quod.workflows.clarify.questions import needs_of
from quod.workflows.overlay import active_catalog
from quod.workflows.solving import Solved, solve
from quod.workflows.stored import dumped, loaded

_TEXT = ev.Channel(kind="text", source="the problem")
_CATALOG = ev.Channel(kind="catalog", source="the catalog")
_EARLIER = ev.Channel(kind="history", source="your earlier answers")
_FROM_RUN = re.compile(r"(.*) \(run \d+\)", re.DOTALL)
_DONT_KNOW = re.compile(r"(i )?(do not|don't|dont) know( either)?|no idea|unknown|skip|")
_NAMES_ITEM = re.compile(r"(i\d+)\s*:(.+)", re.DOTALL)
_MATTERS = "the problem is refused without it."


class Problem(Record):
    text: str
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Standing:
    """The problem, solved with every answer so far that can be used."""

    solved: Solved
    facts: dict[str, tuple[str, Evidence]]  # by item
    faults: dict[str, str]  # why an item's latest answer cannot be used


def need_of(state: InquireState, item: Item) -> Need:
    notes = (turn.event for turn in state.turns if turn.by == "agent" and isinstance(turn.event, Note))
    stored = next((note.text for note in notes if note.source == f"the need behind {item.id}"), None)
    return loaded(Need, stored)


def standing(run: Run[InquireState]) -> Standing:
    problem, catalog = loaded(Problem, run.subject), active_catalog()
    solved = solve(problem.text, problem.assumptions, catalog=catalog)
    facts: dict[str, tuple[str, Evidence]] = {}
    faults = {}
    for item in run.state.live.values():
        evidence = next((e for e in reversed(item.evidence) if e.content or e.origin == "user"), None)
        if evidence is None or evidence.content is None:
            continue
        earlier = _FROM_RUN.fullmatch(evidence.content) if evidence.channel == _EARLIER else None
        reply = earlier[1] if earlier else evidence.content
        if (fact := need_of(run.state, item).assumption(reply, catalog)) is None:
            faults[item.id] = f"“{reply[:200]}” does not answer it in a way that can be used."
            continue
        try:
            so_far = (*problem.assumptions, *(known for known, _ in facts.values()))
            attempt = solve(problem.text, (*so_far, fact), catalog=catalog)
        except InputError as error:
            faults[item.id] = str(error)
            continue
        if fault := _fault_in(attempt, fact):
            faults[item.id] = fault
        else:
            facts[item.id], solved = (fact, evidence), attempt
    return Standing(solved, facts, faults)


def _fault_in(attempt: Solved, fact: str) -> str | None:
    """An answer is turned back if the reader stumbles on the answer itself, or it cannot be true."""
    for refusal, blocker in zip(
        attempt.examination.reading.refusals, attempt.solution.blockers, strict=False
    ):
        if refusal.span and attempt.amended and attempt.amended.fact_at(refusal.span) == fact:
            return blocker.message
        if refusal.code in ("contradiction", "negative_quantity", "not_whole", "division_by_zero"):
            return f"With “{fact}”: {blocker.message}"
    return None


def move(run: Run[InquireState]) -> list[Event]:
    state = run.state
    if state.unread:
        return [_read(state, state.unread)]
    return list({SCANNING: _scan, COLLECTING: _collect, LANDING: _land}[state.phase](run))


def _read(state: InquireState, turn: Turn) -> ev.Read:
    """Plain words answer the first open question, unless they begin with an item's name."""
    words, surfaced = (turn.words or "").strip(), state.surfaced()
    item = min(surfaced, key=lambda one: one.group != "unknown").id if surfaced else None
    if (named := _NAMES_ITEM.fullmatch(words)) and named[2].strip():
        item, words = named[1] if named[1] in state.live else None, named[2].strip()
    if item is None:
        return ev.Read(cites=turn.number)
    if _DONT_KNOW.fullmatch(folded(words).replace("’", "'")):
        answer = ev.ItemAnswer(item=item, kind="dont_know")
    else:
        answer = ev.ItemAnswer(item=item, kind="fact", text=words)
    return ev.Read(cites=turn.number, means=ev.Answer(answers=(answer,)))


def _new_needs(state: InquireState, solved: Solved) -> list[Need]:
    return [
        need for need in needs_of(solved) if (folded(need.code), folded(need.question)) not in state.by_key
    ]


def _scan(run: Run[InquireState]) -> Iterator[Event]:
    items = []
    for number, need in enumerate(_new_needs(run.state, standing(run).solved), len(run.state.items) + 1):
        yield Note(text=dumped(need), source=f"the need behind i{number}")
        items.append(
            ev.NewItem(id=f"i{number}", domain=need.code, description=need.question, priority="critical")
        )
    yield ev.Scan(items=tuple(items), sufficient=None if items else "The solver answers it as it stands.")


def _collect(run: Run[InquireState]) -> Iterator[Event]:
    text = loaded(Problem, run.subject).text
    wording = Wording(text, active_catalog())
    for item in run.state.live.values():
        for channel in item.pending.values():
            yield ev.Waive(
                item=item.id, channel=channel, reason="Only the problem and the catalog can be read."
            )
        if item.listed:
            continue
        need = need_of(run.state, item)
        earlier = channels.given_earlier(need, run.db, run.id, text)
        replies = {
            _TEXT: channels.in_text(need, wording),
            _CATALOG: channels.in_catalog(need, wording),
            _EARLIER: f"{earlier[0]} (run {earlier[1]})" if earlier else None,
        }
        yield ev.ListChannels(item=item.id, channels=tuple(replies))
        settled = False
        for channel, reply in replies.items():
            if settled:
                yield ev.Waive(item=item.id, channel=channel, reason="A surer source has the answer.")
            else:
                yield ev.Try(item=item.id, channel=channel, found=reply)
            settled = settled or reply is not None
    yield ev.Register()


def _land(run: Run[InquireState]) -> Iterator[Event]:
    now = standing(run)
    blocking = {folded(need.question) for need in needs_of(now.solved)}
    for item in run.state.live.values():
        yield _landing(item, need_of(run.state, item), now, folded(item.raised.description) in blocking)
    yield ev.EndPass(worthwhile=bool(_new_needs(run.state, now.solved)))


def _landing(item: Item, need: Need, now: Standing, blocks: bool) -> ev.Land:
    fact, evidence = now.facts.get(item.id, (None, None))
    if evidence and not blocks:
        if evidence.channel != _EARLIER:
            basis = f"From {evidence.channel.source}: {fact}"
            return ev.Land(item=item.id, state="resolved", basis=basis, evidence=(evidence.id,))
        return ev.Land(
            item=item.id,
            state="provisional",
            basis=f"You said {evidence.content}, so this is assumed: {fact}",
            evidence=(evidence.id,),
            reason="only_you",
            matters="it may not hold this time, and the answer rests on it.",
        )
    if not blocks and now.facts:
        others = tuple(evidence.id for _, evidence in now.facts.values())
        return ev.Land(
            item=item.id, state="resolved", basis="Other answers made it needless.", evidence=others
        )
    looked = "The problem, the catalog and your earlier answers do not settle it."
    basis = now.faults.get(item.id) or (
        f"With “{fact}”: {need.because}" if fact else f"{need.because} {looked}"
    )
    reason = "could_not" if need.reply == "none" else "only_you"
    return ev.Land(item=item.id, state="unknown", basis=basis, reason=reason, matters=_MATTERS)
