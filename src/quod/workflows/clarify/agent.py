"""Our own agent for /inquire on a refusal. All that it knows is in the run's log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from quod.dialogue.inquire import events as ev
from quod.dialogue.inquire.machine import COLLECTING, LANDING, SCANNING
from quod.dialogue.inquire.state import Evidence, InquireState, Item
from quod.dialogue.log import Run
from quod.dialogue.turns import Event, Note, Record, Turn, folded
from quod.errors import InputError
from quod.solver.outside.wording import Wording
from quod.workflows.clarify import channels
from quod.workflows.clarify.needs import NUMBERED, STEP, Need, Unusable
from quod.workflows.clarify.questions import MEND, needs_of, steps_of
from quod.workflows.overlay import active_catalog
from quod.workflows.solving import Solved, solve
from quod.workflows.stored import dumped, loaded

_TEXT = ev.Channel(kind="text", source="the problem")
_CATALOG = ev.Channel(kind="catalog", source="the catalog")
_EARLIER = ev.Channel(kind="history", source="your earlier answers")
_FROM_RUN = re.compile(r"(.*) \(run \d+\)", re.DOTALL)
_DONT_KNOW = re.compile(
    r"(i )?(do not|don't|dont) know( either)?|(i'?m )?not sure|no idea|dunno|idk|unknown|skip|"
)
UNDO = "undo"
NOT_TAKEN = "” was not taken: "
_NAMES_ITEM = re.compile(r"(i\d+)\s*:(.+)", re.DOTALL)
_MATTERS = "the problem is refused without it."


class Problem(Record):
    text: str
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Standing:
    """The problem, solved with every answer so far that can be used."""

    solved: Solved
    facts: dict[str, tuple[tuple[str, ...], Evidence]]  # by item: what is assumed, and its latest answer
    declined: dict[str, Evidence]  # the items whose suggestion was turned down
    faults: dict[str, str]  # why an item's latest answer cannot be used
    chosen: dict[str, str]  # by folded question: the step that was chosen, or "" for a no


def need_of(state: InquireState, item: Item) -> Need:
    notes = (turn.event for turn in state.turns if turn.by == "agent" and isinstance(turn.event, Note))
    stored = next((note.text for note in notes if note.source == f"the need behind {item.id}"), None)
    return loaded(Need, stored)


def open_items(state: InquireState) -> list[Item]:
    """Those that only the person can answer."""
    waiting = (item for item in state.surfaced() if item.group == "unknown")
    return [item for item in waiting if item.landing and item.landing.reason == "only_you"]


def standing(run: Run[InquireState]) -> Standing:
    problem, catalog = loaded(Problem, run.subject), active_catalog()
    wording = Wording(problem.text, catalog)
    now = Standing(solve(problem.text, problem.assumptions, catalog=catalog), {}, {}, {}, {})
    earlier = problem.assumptions
    for item in run.state.live.values():
        need, before = need_of(run.state, item), now.solved
        for evidence, reply in _replies(item, need):
            kept = now.facts[item.id][0] if item.id in now.facts else ()
            now.faults.pop(item.id, None)
            try:
                fact = need.assumption(reply, wording)
                if fact and need.code == STEP and need.suggests(fact):
                    now.facts[item.id], now.chosen[folded(need.question)] = ((*kept, fact), evidence), fact
                elif fact:
                    kept = _besides(kept, fact)
                    attempt = solve(problem.text, (*_besides(earlier, fact), *kept, fact), catalog=catalog)
                    _check_progress(need, before, attempt, fact)
                    others = ((name, _besides(facts, fact), at) for name, (facts, at) in now.facts.items())
                    facts = {name: (left, at) for name, left, at in others if left}
                    now = replace(now, solved=attempt, facts=facts | {item.id: ((*kept, fact), evidence)})
                else:
                    now.declined[item.id], now.chosen[folded(need.question)] = evidence, ""
            except (Unusable, InputError) as reason:
                now.faults[item.id] = f"“{reply[:200]}{NOT_TAKEN}{reason}"
        earlier = now.solved.solution.supplied.assumptions if now.solved.solution.supplied else ()
    if now.solved.solution.answer is not None or not any(now.chosen.values()):
        return now
    steps = steps_of(now.solved, now.chosen)
    for item in run.state.live.values():
        question = folded(item.raised.description)
        if now.chosen.get(question) and question not in steps.passed:  # it followed one that was taken back
            now.facts.pop(item.id, None)
    if steps.reading is None:
        return now
    return replace(now, solved=solve(problem.text, earlier, steps.reading, catalog=catalog))


def _besides(facts: tuple[str, ...], fact: str) -> tuple[str, ...]:
    """Mending a sentence again replaces the first try."""
    return tuple(one for one in facts if one.partition('" means')[0] != fact.partition('" means')[0])


def _replies(item: Item, need: Need) -> list[tuple[Evidence, str]]:
    """Those since the last undo. Mended sentences add up; of any other answers, the latest counts."""
    replies: list[tuple[Evidence, str]] = []
    for evidence in item.evidence:
        if evidence.content is not None:
            earlier = _FROM_RUN.fullmatch(evidence.content) if evidence.channel == _EARLIER else None
            replies.append((evidence, earlier[1] if earlier else evidence.content))
        elif evidence.origin == "user":
            replies = []
    kept = (one for one in replies[:-1] if need.question == MEND or NUMBERED.fullmatch(one[1]))
    return [*kept, *replies[-1:]]


def _check_progress(need: Need, before: Solved, attempt: Solved, fact: str) -> None:
    """An answer is turned back if it cannot be read, cannot be true, or does not help."""
    amended = attempt.amended
    assert amended
    reworded = dict(amended.reworded).get(fact)
    is_own_words = not need.suggests(fact)
    for refusal, blocker in zip(
        attempt.examination.reading.refusals, attempt.solution.blockers, strict=False
    ):
        if refusal.code in ("contradiction", "negative_quantity", "not_whole", "division_by_zero"):
            raise Unusable(blocker.message)
        if refusal.span and amended.fact_at(refusal.span):
            raise Unusable(f"it could not be read. {blocker.message}")
        if is_own_words and reworded and refusal.span and blocker.sentence == reworded:
            raise Unusable(f"the solver still stops at that sentence. {blocker.message}")
        if is_own_words and not reworded and blocker in before.solution.blockers:
            raise Unusable("it does not mend what is in the way.")


def move(run: Run[InquireState]) -> list[Event]:
    state = run.state
    if state.unread:
        return [_read(run, state.unread)]
    return list({SCANNING: _scan, COLLECTING: _collect, LANDING: _land}[state.phase](run))


def _read(run: Run[InquireState], turn: Turn) -> ev.Read:
    """Plain words answer the first open question, unless they begin with an item's name."""
    state = run.state
    words, surfaced = (turn.words or "").strip(), state.surfaced()
    item = next((one.id for one in (*open_items(state), *surfaced)), None)
    if folded(words) == UNDO:
        now = standing(run)
        answered = {name: evidence for name, (_, evidence) in now.facts.items()} | now.declined
        order = list(state.evidence)
        item = max(answered, key=lambda name: order.index(answered[name].id), default=None)
    if (named := _NAMES_ITEM.fullmatch(words)) and named[2].strip():
        item, words = named[1] if named[1] in state.live else None, named[2].strip()
    if item is None:
        return ev.Read(cites=turn.number)
    if folded(words) == UNDO or _DONT_KNOW.fullmatch(folded(words).replace("’", "'")):
        answer = ev.ItemAnswer(item=item, kind="dont_know")
    else:
        answer = ev.ItemAnswer(item=item, kind="fact", text=words)
    return ev.Read(cites=turn.number, means=ev.Answer(answers=(answer,)))


def _new_needs(state: InquireState, now: Standing) -> list[Need]:
    return [
        need
        for need in needs_of(now.solved, now.chosen)
        if (folded(need.code), folded(need.question)) not in state.by_key
    ]


def _scan(run: Run[InquireState]) -> Iterator[Event]:
    items = []
    for number, need in enumerate(_new_needs(run.state, standing(run)), len(run.state.items) + 1):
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
    blocking = {folded(need.question): need for need in needs_of(now.solved, now.chosen)}
    for item in run.state.live.values():
        yield _landing(item, now, blocking.get(folded(item.raised.description)))
    yield ev.EndPass(worthwhile=bool(_new_needs(run.state, now)))


def _landing(item: Item, now: Standing, need: Need | None) -> ev.Land:
    """`need` is the item's, as it now stands, if it is still in the way."""
    facts, evidence = now.facts.get(item.id, ((), now.declined.get(item.id)))
    assumed = " ".join(facts) or "the suggestion does not hold."
    if need:
        basis = now.faults.get(item.id) or (
            f"That was taken, and something is still in the way. {need.because}" if facts else need.because
        )
        reason = "could_not" if need.reply == "none" else "only_you"
        return ev.Land(item=item.id, state="unknown", basis=basis, reason=reason, matters=_MATTERS)
    if evidence and evidence.channel == _EARLIER:
        return ev.Land(
            item=item.id,
            state="provisional",
            basis=f"You said {evidence.content}, so this is assumed: {assumed}",
            evidence=(evidence.id,),
            reason="only_you",
            matters="it may not hold this time, and the answer rests on it.",
        )
    if evidence:
        basis = f"From {evidence.channel.source}: {assumed}"
        return ev.Land(item=item.id, state="resolved", basis=basis, evidence=(evidence.id,))
    if others := tuple(evidence.id for _, evidence in now.facts.values()):
        return ev.Land(
            item=item.id, state="resolved", basis="Other answers made it needless.", evidence=others
        )
    basis = "It came up through an answer that was taken back."
    return ev.Land(item=item.id, state="unknown", basis=basis, reason="not_mine", matters="none for now.")
