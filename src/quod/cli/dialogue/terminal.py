"""A run as a person sees it, and the loop that takes their answers."""

import sys
from typing import TYPE_CHECKING, Any

import click

from quod.cli.terminal import tell
from quod.errors import InputError
from quod.workflows.agents import gate_to_show, let_agent_move, outcome

if TYPE_CHECKING:
    from quod.dialogue.gates import Gate
    from quod.dialogue.log import Run
    from quod.dialogue.turns import Via


def channel() -> "Via":
    """Only a terminal shows that a person typed the words. Anything else may be an agent's shell."""
    return "direct" if sys.stdin.isatty() else "relayed"


def _gate_lines(gate: "Gate") -> list[str]:
    names = [f"{option.keys[0]}: ..." if option.needs else option.keys[0] for option in gate.options]
    width = max(map(len, names), default=0)
    options = [f"  {name:<{width}}  {o.label}".rstrip() for name, o in zip(names, gate.options, strict=True)]
    return [*gate.shows, *([""] if gate.shows else []), gate.question, *options]


def heading(run: "Run[Any]") -> str:
    gate = f", gate {run.state.gate}" if run.state.phase in run.protocol.gated else ""
    return f"/{run.protocol.name} run {run.id}: {run.state.phase}{gate}"


def show(run: "Run[Any]", *, with_moves: bool = True) -> None:
    is_lesson = (
        not with_moves and run.protocol.name == "grasp" and not run.ended
    )  # a pupil needs no gate's number
    lines = [*([] if is_lesson else [heading(run)]), *run.notices]
    if run.state.unread:
        lines.append(f"The agent has yet to read turn {run.state.unread.number}: “{run.state.unread.words}”")
    gate = gate_to_show(run)
    if run.ended or (gate and not gate.options):
        lines += run.trace().lines
    elif gate:
        lines += ["", *_gate_lines(gate)]
        if with_moves:
            lines += ["", f"Answer with an option or in your own words: {run.answer_command}"]
    else:
        lines.append("It is the agent's move.")
    if said := outcome(run):
        lines += ["", said]
    if with_moves and not run.ended and run.agent is None:
        moves = run.protocol.moves(run.state)
        lines += ["Legal events:", *(f"  {m.type} ({' or '.join(m.by)}): {m.does}" for m in moves)]
    tell("\n".join(lines))


def read_line(prompt: str, *, err: bool = False) -> str:
    """One line from the person. Closed input, like an empty line, is silence."""
    try:
        click.echo(prompt, nl=False, err=err)
        return input()
    except (EOFError, KeyboardInterrupt):
        click.echo(err=err)
        return ""
    except UnicodeDecodeError as error:
        raise InputError(f"The answer is not {error.encoding} text.") from error


def _ask(gate: "Gate") -> str:
    words = read_line("> ")
    option, text = gate.option(words)
    if option and option.needs and not text:
        text = read_line(f"Say {option.needs}: ")
        return f"{option.keys[0]}: {text}" if text.strip() else ""
    return words


def converse(run: "Run[Any]", *, until_free: bool = False) -> None:
    """Put each gate to the person until the run ends, waits on an outside agent, or gets no answer.

    With `until_free`, it also returns at a gate that holds nothing up.
    """
    from quod.dialogue.gates import Refused

    answered = False
    while True:
        let_agent_move(run)
        show(run, with_moves=False)
        gate = run.gate
        if gate is None or not gate.options or (answered and run.state.unread):
            return
        if until_free and run.waiting_on is None:
            return
        words = _ask(gate)
        if not words.strip():
            click.echo(f"Nothing was decided. Resume with: {run.answer_command}")
            return
        try:
            run.answer(gate.number, words, channel())
            answered = True
        except Refused as refusal:
            tell(f"Not taken: {refusal.reason}", err=True)
        click.echo()
