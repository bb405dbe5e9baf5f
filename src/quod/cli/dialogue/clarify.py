"""`quod solve --ask`: the questions of an /inquire run, put one at a time."""

from collections.abc import Sequence
from typing import Any

from quod.cli.dialogue import terminal
from quod.cli.terminal import safe, say, wrapped
from quod.dialogue.gates import Refused
from quod.dialogue.inquire.state import InquireState
from quod.dialogue.log import Run
from quod.store import open_store
from quod.workflows import clarify
from quod.workflows.agents import let_agent_move
from quod.workflows.solving import Solved


def ask_about(text: str, assumptions: Sequence[str]) -> tuple[Solved, dict[str, Any]]:
    """What the answers lead to, and where the run stands. The questions go to standard error."""
    with open_store() as db:
        run = clarify.inquire(db, text, assumptions, terminal.channel())
        while (question := clarify.next_question(run)) and _answered(run, question):
            say(err=True)
        for item in run.state.surfaced():
            if item.landing and item.group == "provisional":
                change = f"{run.answer_command} --gate {run.state.gate} '{item.id}: ...'"
                say(f"{wrapped(item.landing.basis)}\nTo change that: {change}\n", err=True)
        if question:
            say(f"This stays open. Resume with the same command, or with: {run.answer_command}\n", err=True)
        questions = [item.raised.description for item in run.state.surfaced() if item.group == "unknown"]
        return clarify.solved_by(run), {"run": run.id, "gate": run.state.gate, "questions": questions}


def _answered(run: Run[InquireState], question: clarify.Question) -> bool:
    gate = run.state.gate
    say(f"{wrapped(question.because)}\n{wrapped(question.text)}", err=True)
    words = terminal.read_line("> ", err=True)
    if not words.strip():
        return False
    try:
        clarify.reply(run, gate, words, terminal.channel())
    except Refused as refusal:
        say(safe(f"Not taken: {refusal.reason}"), err=True)
        let_agent_move(run)
        return True
    latest = run.state.items[question.item].evidence[-1]
    return not (latest.origin == "user" and latest.content is None)  # they do not know either
