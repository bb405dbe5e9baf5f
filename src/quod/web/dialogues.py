"""The Dialogues pages. They show what a terminal would, and never the agent's brief, which holds answers."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from quod.dialogue.gates import Refused
from quod.dialogue.index import list_runs
from quod.dialogue.log import Run
from quod.dialogue.turns import Turn
from quod.store import open_store
from quod.web.api import opened
from quod.web.replies import channel, page, see, typed
from quod.workflows.agents import gate_to_show, let_agent_move, outcome

router = APIRouter(prefix="/dialogues")

_MOST_AT_REST = 200


@router.get("")
def runs() -> Response:
    with open_store() as db:
        newest = list_runs(db)[::-1]
    waiting = {party: [run for run in newest if run.waiting_on == party] for party in ("user", "agent", None)}
    return page("dialogues.html", waiting=waiting, most=_MOST_AT_REST)


@router.get("/{number}")
def show(number: int) -> Response:
    with opened(number) as run:
        return _shown(run)


@router.post("/{number}")
def answer(
    request: Request,
    number: int,
    gate: Annotated[int, Form()],
    words: Annotated[str, Form()] = "",
    option: Annotated[str, Form()] = "",
) -> Response:
    """A button stands for typing its key, with the words after a colon if the option takes any."""
    words = typed(words)
    with opened(number) as run:
        picked = run.gate.option(option)[0] if run.gate and option else None
        said = f"{option}: {words}" if picked and picked.takes_text and words.strip() else option or words
        if picked and picked.needs and not words.strip():
            return _shown(run, f"First write {picked.needs} in the box.", words)
        try:
            run.answer(gate, said, channel(request))
        except Refused as refusal:
            if not is_repeated(run, gate, said):
                return _shown(run, plainly(run, gate, refusal), words)
        let_agent_move(run)
    return see(f"/dialogues/{number}")


@router.post("/{number}/resume")
def resume(number: int) -> Response:
    with opened(number) as run:
        let_agent_move(run)
    return see(f"/dialogues/{number}")


def is_repeated(run: Run[Any], gate: int, words: str) -> bool:
    """A double click sends one answer twice, and the first was taken."""
    run.refresh()
    return any(turn.by == "user" and (turn.gate, turn.words) == (gate, words) for turn in run.state.turns)


def plainly(run: Run[Any], gate: int, refusal: Refused) -> str:
    is_stale = run.gate is None or run.gate.number != gate
    return "That question was answered after this page was loaded." if is_stale else refusal.reason


def _exchanges(run: Run[Any]) -> list[tuple[str, str]]:
    """What the user was told and asked, and what they said, up to their latest turn, as (who, what)."""
    said: list[tuple[str, str]] = []
    state = run.protocol.state(run.id, run.state.conversation)
    for turn in run.state.turns:
        if turn.by == "user" and turn.words:
            gate = run.protocol.gate(state) if run.protocol.name == "grasp" else None
            told = (*state.notices, *gate.shows, gate.question) if gate else ()
            said += [("agent", "\n".join(told))] if told else []
            said.append((turn.via, turn.words))
        run.protocol.step(state, Turn(turn.event, turn.by, turn.via, turn.gate, turn.words))
    return said


def _shown(run: Run[Any], error: str = "", words: str = "") -> Response:
    runs = list_runs(run.db, conversation=run.state.conversation)
    return page(
        "dialogue.html",
        409 if error else 200,
        run=run,
        gate=gate_to_show(run),
        title=next(summary.title for summary in runs if summary.id == run.id),
        target=run.state.start.target if run.protocol.name == "grasp" and run.agent is None else None,
        exchanges=_exchanges(run),
        outcome=outcome(run),
        error=error,
        words=words,
    )
