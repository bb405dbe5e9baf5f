"""`quod solve --ask`: the questions of an /inquire run, put one at a time."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from quod.cli.dialogue import terminal
from quod.cli.terminal import safe, say, wrapped
from quod.dialogue.gates import Refused
from quod.dialogue.inquire.state import InquireState
from quod.dialogue.log import Run
from quod.dialogue.turns import folded
from quod.store import open_store
from quod.workflows import clarify
from quod.workflows.agents import let_agent_move
from quod.workflows.clarify.agent import UNDO, open_items
from quod.workflows.clarify.questions import MEND
from quod.workflows.solving import Solved

_OTHER_WAYS = (
    "If the problem is complete as it stands, leave the line empty. Then write its equations"
    " (--reading FILE), or let a language model propose them (--model NAME). Both are checked."
)


def ask_about(text: str, assumptions: Sequence[str]) -> tuple[Solved, dict[str, Any]]:
    """What the answers lead to, and where the run stands. The questions go to standard error."""
    with open_store() as db:
        run = clarify.inquire(db, text, assumptions, terminal.channel())
        while (question := clarify.next_question(run)) and _answered(run, question):
            say(err=True)
        for item in run.state.surfaced():
            if item.landing and item.group == "provisional":
                say(wrapped(item.landing.basis), err=True)
        if clarify.answers_of(run):
            undo = f"{run.answer_command} --gate {run.state.gate} undo"
            say(f"To take your last answer back: {undo}\n", err=True)
        if question:
            say(f"This stays open. Resume with the same command, or with: {run.answer_command}\n", err=True)
        questions = [item.raised.description for item in open_items(run.state)]
        return clarify.solved_by(run), {"run": run.id, "gate": run.state.gate, "questions": questions}


def _answered(run: Run[InquireState], question: clarify.Question) -> bool:
    gate = run.state.gate
    if question.turned_back or not (question.is_step and clarify.answers_of(run)):
        say(wrapped(question.because), err=True)
    if question.text == MEND and not question.turned_back:
        for sentence in clarify.sentences_read(run):
            say(wrapped(sentence, "  ", "     "), err=True)
        say(wrapped(_OTHER_WAYS), err=True)
    offered = ("a number", *question.replies) if len(question.replies) == 1 else question.replies
    hints = [*(() if question.is_step else offered), *[UNDO] * bool(clarify.answers_of(run))]
    say(wrapped(question.text + (f" ({' / '.join(hints)})" if hints else "")), err=True)
    for letter, reply in zip(ascii_lowercase, question.replies if question.is_step else (), strict=False):
        say(wrapped(reply, f"  {letter}) ", "     "), err=True)
    words = terminal.read_line("> ", err=True)
    if not words.strip():
        return False
    try:
        clarify.reply(run, gate, words, terminal.channel())
    except Refused as refusal:
        say(safe(f"Not taken: {refusal.reason}"), err=True)
        let_agent_move(run)
        return True
    if folded(words) == UNDO:
        return True
    latest = run.state.items[question.item].evidence[-1]
    return not (latest.origin == "user" and latest.content is None)  # they do not know either
