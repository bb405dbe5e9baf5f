"""The tools that the three protocols share, and the channel by which the user's words arrive.

A dialog's answer is direct. What the model quotes is relayed, and is taken only where no dialog works.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context, Elicit, ElicitationResult, Resolve
from pydantic import BaseModel, Field, WithJsonSchema, create_model

from quod.dialogue.gates import Gate, Refused
from quod.dialogue.index import list_runs
from quod.dialogue.log import Run
from quod.dialogue.machine import Protocol
from quod.dialogue.protocols import PROTOCOLS
from quod.dialogue.turns import Unanswered, is_blank
from quod.mcp.apart import Failed
from quod.mcp.events import event_schema
from quod.mcp.refusals import refusal
from quod.mcp.runs import changes, everything, may_relay, next_step, outline
from quod.mcp.shapes import Reply
from quod.mcp.toolset import Json, Limit, Toolset, reply, shows_dialogs
from quod.store import open_store, transaction
from quod.workflows.agents import gate_to_show

tools = Toolset()


@tools.tool("reads")
def dialogue_list(
    protocol: Literal["gap", "inquire", "grasp"] | None = None,
    waiting: Annotated[bool, Field(description="Only runs that wait on the user or on you.")] = False,
    limit: Limit = 20,
) -> Reply:
    """List the /gap, /inquire and /grasp runs, newest first. Use it to find a run that you have lost."""
    with open_store() as db:
        runs = list_runs(db, protocol, waiting=waiting)
    # A built-in tutor's subject is its lesson, answers included.
    rows = [
        {key: value for key, value in vars(run).items() if key != "subject"} for run in runs[::-1][:limit]
    ]
    return reply({"runs": rows, "total": len(runs)})


def _form(run: Run[Any], gate: Gate) -> Elicit[BaseModel]:
    options = [
        f"  {o.keys[0]}: {o.label}".removesuffix(": ") + (f" (add {o.needs})" if o.needs else "")
        for o in gate.options
    ]
    # The numbers are part of the question, so that an answer is never taken for a later gate.
    heading = f"/{run.protocol.name} run {run.id}, gate {gate.number}"
    message = "\n".join([heading, *run.state.notices, *gate.shows, "", gate.question, *options])
    keys = tuple(option.keys[0] for option in gate.options)
    one_of_them: Any = Literal[keys] | None
    form = create_model(
        "Answer",
        choice=(one_of_them, Field(None, title="An option, if one fits")),
        words=(str, Field("", title="Your own words", description="An answer, or what the option needs.")),
    )
    return Elicit(message, form)


def _check_relay(run: Run[Any], dialogs: bool) -> None:
    if run.gate and not may_relay(run, dialogs):
        error = Refused("dialog", f"This client can ask the user itself, so use {run.protocol.name}_ask.")
        error.moves = run.protocol.moves(run.state)
        raise error


def _declare(protocol: Protocol[Any]) -> None:
    @contextmanager
    def opened(number: int, dialogs: bool = True) -> Iterator[Run[Any]]:
        with open_store() as db:
            run = Run(db, protocol, number)
            try:
                yield run
            except Refused as error:
                if error.rule not in ("order", "C6"):
                    raise
                raise Failed(refusal(error, due=next_step(run, dialogs))) from error

    @tools.tool("adds", protocol.name)
    def send(
        ctx: Context[None, Any],
        run: int,
        events: Annotated[
            tuple[Annotated[Json, WithJsonSchema(event_schema(protocol))], ...],
            Field(description="Your moves, in order. With none, it reports where the run stands."),
        ] = (),
    ) -> Reply:
        """Send your own moves in a /PROTOCOL run. All are stored or, if one is refused, none.

        The user's answers go through PROTOCOL_ask. A `read` cites `unread.turn`, and says only what those
        words say. `changed` gives the ids of what is new.
        """
        by_user = [n for n, one in enumerate(events) if one.get("by") == "user" and one.get("type") != "note"]
        with opened(run, shows_dialogs(ctx)) as current:
            if by_user:
                _check_relay(current, shows_dialogs(ctx))
            if any(by_user):
                raise Refused("who", "The user cannot have answered a gate that this same call opens.")
            before = outline(current) if events else {}
            if events:
                current.send_json(events)
            return changes(current, before, dialogs=shows_dialogs(ctx))

    def gate_to_put(run: int) -> tuple[int, Elicit[BaseModel]] | None:
        with opened(run) as current:
            gate = gate_to_show(current)
            ready = gate and gate.options and current.waiting_on != "agent"
            return (gate.number, _form(current, gate)) if gate and ready else None

    def put(ctx: Context[None, Any], shown: Annotated[Any, Resolve(gate_to_put)]) -> Elicit[BaseModel] | None:
        return shown[1] if shown and shows_dialogs(ctx) else None

    @tools.tool("adds", protocol.name)
    def ask(
        ctx: Context[None, Any],
        run: int,
        shown: Annotated[Any, Resolve(gate_to_put)],
        dialog: Annotated[ElicitationResult[Any], Resolve(put)],
    ) -> Reply:
        """Put the open gate of a /PROTOCOL run to the user in a dialog, and record their answer as direct.

        A declined dialog decides nothing, and `next` then says how else they can answer.
        """
        words = None
        with opened(run) as current:
            before = outline(current)
            if dialog.action != "accept":
                with transaction(current.db):
                    current.refresh()
                    if current.gate and current.gate.number == shown[0]:
                        current.send(
                            Unanswered(cause="declined" if dialog.action == "decline" else "cancelled")
                        )
            elif dialog.data is not None:
                parts = (dialog.data.choice or "", dialog.data.words)
                words = ": ".join(part for part in parts if not is_blank(part))
                current.answer(shown[0], words, "direct")
            return changes(current, before, dialogs=shows_dialogs(ctx), answer=words)

    @tools.tool("adds", protocol.name)
    def answer(
        ctx: Context[None, Any],
        run: int,
        gate: Annotated[int, Field(description="The number of the gate that the user was shown.")],
        words: Annotated[str, Field(description="The user's reply, verbatim. Never your own or a summary.")],
    ) -> Reply:
        """Pass on what the user said at a /PROTOCOL gate, where PROTOCOL_ask could not reach them.

        It is recorded as relayed. Words that name an option take it; others await your `read`.
        """
        with opened(run, shows_dialogs(ctx)) as current:
            if gate == current.state.gate:  # the runtime has the better reason for a stale answer
                _check_relay(current, shows_dialogs(ctx))
            before = outline(current)
            current.answer(gate, words, "relayed")
            return changes(current, before, dialogs=shows_dialogs(ctx))

    @tools.tool("adds", protocol.name)
    def show(
        ctx: Context[None, Any],
        run: int,
        turns: Annotated[bool, Field(description="Add every turn of the log, as `log`.")] = False,
    ) -> Reply:
        """All of a /PROTOCOL run, if you lose track: gate, `state` (for you alone), trace, `moves`."""
        with opened(run) as current:
            log = {"log": [turn.to_json() for turn in current.state.turns]} if turns else {}
            return everything(current, dialogs=shows_dialogs(ctx), **log)


for _protocol in PROTOCOLS.values():
    _declare(_protocol)
