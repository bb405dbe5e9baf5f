"""The subcommands that the three protocols share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quod.cli.dialogue import terminal
from quod.cli.terminal import json_option, read_text, say_json, tell
from quod.dialogue.index import list_runs
from quod.errors import InputError
from quod.store import open_store
from quod.workflows.agents import let_agent_move, with_outcome

if TYPE_CHECKING:
    from quod.dialogue.log import Run


def _checked_text(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value and not value.isprintable():
        raise click.BadParameter("it must be one line of printable text")
    return value


_run_argument = click.argument("number", metavar="RUN", type=int)


def start_options(command: Callable[..., None]) -> Callable[..., None]:
    by = click.option(
        "--by", type=click.Choice(("user", "agent")), default="user", help="Who asked for the run [user]."
    )
    conversation = click.option(
        "--conversation",
        envvar="QUOD_CONVERSATION",
        callback=_checked_text,
        help="The conversation that the run belongs to.",
    )
    return by(conversation(json_option(command)))


def _events(text: str, name: str) -> list[object]:
    """The events in one JSON object, an array of them, or several in a row."""
    decoder, events, at = json.JSONDecoder(), list[object](), 0
    while True:
        while text[at : at + 1].isspace():
            at += 1
        if at == len(text):
            break
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise InputError(f"{name}, line {error.lineno}: not JSON ({error.msg}).") from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"{name}: the JSON is nested too deeply or has too long a number.") from error
        events += value if isinstance(value, list) else [value]
    if not events:
        raise InputError(f"{name} holds no event.")
    return events


def _report(run: "Run[Any]", as_json: bool) -> None:
    if as_json:
        say_json(with_outcome(run))
    else:
        terminal.show(run)


@contextmanager
def _refusals(as_json: bool) -> Iterator[None]:
    from quod.dialogue.gates import Refused

    try:
        yield
    except Refused as refusal:
        if as_json:
            moves = [asdict(move) for move in refusal.moves]
            say_json({"refused": {"rule": refusal.rule, "reason": refusal.reason}, "moves": moves})
        else:
            tell(str(refusal), err=True)
        sys.exit(refusal.exit_code)


def _protocol_name() -> str:
    group = click.get_current_context().parent
    assert group and group.command.name
    return group.command.name


@contextmanager
def _opened(number: int, as_json: bool) -> Iterator["Run[Any]"]:
    from quod.dialogue.log import Run
    from quod.dialogue.protocols import PROTOCOLS

    with open_store() as db, _refusals(as_json):
        yield Run(db, PROTOCOLS[_protocol_name()], number)


def begin(name: str, fields: dict[str, Any], by: str, conversation: str | None, as_json: bool) -> None:
    from quod.dialogue.gates import Refused
    from quod.dialogue.log import Run
    from quod.dialogue.protocols import PROTOCOLS

    protocol = PROTOCOLS[name]
    try:
        first = protocol.parse({"type": "start", "by": by} | fields, terminal.channel())
    except Refused as refusal:
        raise InputError(refusal.reason) from refusal
    with open_store() as db, _refusals(as_json):
        _report(Run.start(db, protocol, first, conversation=conversation), as_json)


@click.command()
@_run_argument
@click.argument("event", required=False)
@click.option("--file", type=click.Path(path_type=Path, allow_dash=True), help="Read the events from a file.")
@json_option
def send(number: int, event: str | None, file: Path | None, as_json: bool) -> None:
    """Send events as JSON: one object, an array, or one a line. All are stored, or none.

    They come from EVENT, from --file, or else from standard input. A user's turn sent here is relayed.

    Example: quod gap send 1 '{"type": "scan", "scope": "the migration"}'
    """
    if event is not None and file:
        raise click.UsageError("Give the events as EVENT or with --file, not both.")
    if event is None and file is None and sys.stdin.isatty():
        raise click.UsageError("Give the events as EVENT, with --file, or on standard input.")
    if event is None or event == "-":
        events = _events(read_text(file or Path("-")), str(file or "Standard input"))
    else:
        events = _events(event, "EVENT")
    with _opened(number, as_json) as run:
        run.send_json(events)
        let_agent_move(run)
        _report(run, as_json)


@click.command()
@_run_argument
@click.argument("words", nargs=-1)
@click.option("--gate", type=int, help="The number of the gate that WORDS answer.")
@json_option
def answer(number: int, words: tuple[str, ...], gate: int | None, as_json: bool) -> None:
    """Answer in plain words. Without WORDS, resume the run and be asked.

    Example: quod gap answer 1 --gate 2 "address: restore-test the backup first"
    """
    with _opened(number, as_json) as run:
        if not words and gate is None and not as_json:
            terminal.converse(run)
            return
        if not words or gate is None:
            now = f"Gate {run.state.gate} is open." if run.gate else "No gate is open."
            raise click.UsageError(f"Give both the WORDS and the --gate that they answer. {now}")
        run.answer(gate, " ".join(words), terminal.channel())
        let_agent_move(run)
        _report(run, as_json)


@click.command()
@_run_argument
@json_option
def show(number: int, as_json: bool) -> None:
    """Show the current gate and the legal moves.

    Example: quod gap show 1
    """
    with _opened(number, as_json) as run:
        _report(run, as_json)


@click.command()
@_run_argument
@click.option("--turns", is_flag=True, help="Add every turn of the log, which may give answers away.")
@json_option
def trace(number: int, turns: bool, as_json: bool) -> None:
    """Print the closing trace, or the trace so far.

    Example: quod gap trace 1
    """
    with _opened(number, as_json) as run:
        log = [turn.to_json() for turn in run.state.turns] if turns else []
        if as_json:
            head = {"run": run.id, "protocol": run.protocol.name, "phase": run.state.phase}
            say_json(head | run.trace().data | ({"log": log} if turns else {}))
        else:
            lines = (json.dumps(turn, ensure_ascii=False) for turn in log)
            tell("\n".join([terminal.heading(run), *run.trace().lines, *lines]))


@click.command("list")
@click.option("--waiting", is_flag=True, help="Only runs that wait on the user or the agent.")
@click.option("--conversation", callback=_checked_text, help="Only runs of this conversation.")
@json_option
def list_(waiting: bool, conversation: str | None, as_json: bool) -> None:
    """List the runs.

    Example: quod gap list --waiting
    """
    with open_store() as db:
        runs = list_runs(db, _protocol_name(), waiting=waiting, conversation=conversation)
    if as_json:
        say_json([asdict(run) for run in runs])
        return
    rows = [(str(run.id), run.phase, run.waiting_on or "-", run.updated[:10], run.title[:60]) for run in runs]
    table = [("Run", "Phase", "Waits on", "Updated", "About"), *rows]
    tell("\n".join("{:>4}  {:<10}  {:<8}  {:<10}  {}".format(*row) for row in table) if runs else "No runs.")


@click.command()
@click.argument("event", required=False)
@json_option
def schema(event: str | None, as_json: bool) -> None:
    """Print the JSON Schema of one event, or of all that can be sent. The output is always JSON.

    Example: quod gap schema scan
    """
    from quod.dialogue.protocols import PROTOCOLS

    schemas = PROTOCOLS[_protocol_name()].schemas()
    if event is not None and event not in schemas:
        raise InputError(f"There is no event '{event}'. The events are: {', '.join(schemas)}.")
    click.echo(json.dumps(schemas[event] if event else schemas, indent=None if as_json else 2))


class ProtocolGroup(click.Group):
    """Sends `quod NAME "a sentence"` to the subcommand `on_sentence`. One word is taken for a subcommand."""

    on_sentence = "start"

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, [self.on_sentence, *args] if len(args[0].split()) > 1 else args)


def protocol_group(name: str, summary: str) -> ProtocolGroup:
    return ProtocolGroup(name, commands=[send, answer, show, trace, list_, schema], help=summary)
