"""The tools that start a dialogue run: the model's own, and those that quod's built-in agents drive."""

import secrets
from pathlib import Path
from typing import Annotated, Any, Literal

from anyio import to_thread
from mcp.server.mcpserver import Context
from pydantic import Field

from quod.dialogue.gap.events import Commitment, Stakes
from quod.dialogue.grasp.events import Depth
from quod.dialogue.grasp.places import joined
from quod.dialogue.log import Run
from quod.dialogue.protocols import PROTOCOLS
from quod.dialogue.turns import MAX_TEXT
from quod.errors import InputError
from quod.forge.home import require_workspace
from quod.mcp.apart import apart
from quod.mcp.runs import changes
from quod.mcp.shapes import Reply
from quod.mcp.toolset import (
    Assumptions,
    Challenge,
    Project,
    Question,
    Slot,
    Theorem,
    Toolset,
    existing,
    folder_of,
    shows_dialogs,
)
from quod.store import open_store
from quod.workflows import clarify, tutor
from quod.workflows.challenge_file import read_challenge
from quod.workflows.tutor.lesson import Lesson

tools = Toolset()

# A host starts a server for each conversation, so this is the next best thing to that conversation's id.
_THIS_SERVER = secrets.token_hex(4)

By = Annotated[Literal["user", "agent"], Field(description="Who asked for the run.")]
Conversation = Annotated[
    str | None,
    Field(pattern=r"^[\w.:-]{1,200}$", description="From quod's briefing, if any."),
]
Known = Annotated[str | None, Field(description="What is known already.")]


def _begin(name: str, ctx: Context[None, Any], conversation: str | None, **fields: object) -> Reply:
    protocol = PROTOCOLS[name]
    first = protocol.parse({"type": "start"} | {key: value for key, value in fields.items() if value})
    with open_store() as db:
        run = Run.start(db, protocol, first, conversation=conversation or _THIS_SERVER)
        return changes(run, {}, dialogs=shows_dialogs(ctx))


@tools.tool("adds")
def gap_start(
    ctx: Context[None, Any],
    decision: Annotated[str, Field(description="The action that is about to be taken.")],
    committed: Annotated[list[Commitment], Field(description="Why it is hard to take back.")],
    stakes: Annotated[Stakes, Field(description="How much a mistake would cost.")] = "medium",
    context: Known = None,
    locator: Annotated[str | None, Field(description="Go on with the ledger that a trace named.")] = None,
    by: By = "user",
    conversation: Conversation = None,
) -> Reply:
    """Start /gap: before a committed action, ask about what the user may have missed.

    Start it unasked only on concrete evidence of a gap. You scan and rank with gap_send; the runtime picks
    the question; only the user judges it, through gap_ask.
    """
    fields = {"decision": decision, "committed": committed, "stakes": stakes, "context": context}
    return _begin("gap", ctx, conversation, **fields, locator=locator, by=by)


@tools.tool("adds")
def inquire_start(
    ctx: Context[None, Any],
    intent: Annotated[str, Field(description="The task whose context may be lacking.")],
    context: Known = None,
    by: By = "user",
    conversation: Conversation = None,
) -> Reply:
    """Start /inquire: before a task, look up all that you can reach, then hand over what is left.

    A pass, through inquire_send, is: scan, list_channels and try each, register, land each item, end_pass.
    Open items do not hold the work up. If the user asked to go on without checking, do not start it unasked.
    """
    return _begin("inquire", ctx, conversation, intent=intent, context=context, by=by)


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path} is not a plain file.")
    try:
        with path.open(encoding="utf-8-sig") as stream:
            return stream.read(MAX_TEXT + 1)  # one more than the protocol takes, so that it refuses
    except UnicodeDecodeError as error:
        raise InputError(f"Cannot read {path}: it is not UTF-8 text.") from error


@tools.tool("adds")
def grasp_start(
    ctx: Context[None, Any],
    target: Annotated[str | None, Field(description="The text to be understood, verbatim.")] = None,
    file: Annotated[str | None, Field(description="Path of a text file or a diff, instead.")] = None,
    files: Annotated[tuple[str, ...], Field(description="Paths of several.")] = (),
    signal: Annotated[str | None, Field(description="What feels unclear, in the user's words.")] = None,
    depth: Annotated[
        Depth | None, Field(description="light: one probe of the core; medium: a scenario; heavy: steps.")
    ] = None,
    title: Annotated[str | None, Field(description="A name for the run in the list.")] = None,
    by: By = "user",
    conversation: Conversation = None,
) -> Reply:
    """Start /grasp: check the user's understanding of a text by asking. Only if the user asked for it.

    The runtime picks each gate, and `next` names it. You word it with an `ask` event, put it with grasp_ask,
    file a `read` of any free text, and then a `survey`. Only the user closes a task.
    """
    names = list(dict.fromkeys([file, *files] if file else files))
    if bool(target) == bool(names):
        raise InputError("Give either `target`, or `file` or `files`.")
    texts: list[tuple[str | None, str]] = [(name, _text_of(existing(name))) for name in names]
    fields = {
        "title": title or ", ".join(Path(name).name for name in names),
        "signal": (signal or "").strip(),
    }
    return _begin(
        "grasp", ctx, conversation, **joined(texts or [(None, target or "")]), **fields, depth=depth, by=by
    )


@tools.tool("adds")
def inquire_problem(ctx: Context[None, Any], question: Question, assumptions: Assumptions = ()) -> Reply:
    """Ask the user for the facts that a refused word problem lacks. quod is the agent of this run.

    Put its gate with inquire_ask. `outcome` has the conditional answer once there is one.
    """
    with open_store() as db:
        return changes(clarify.inquire(db, question, assumptions), {}, dialogs=shows_dialogs(ctx))


def _teach(lesson: Lesson, ctx: Context[None, Any], conversation: str | None) -> Reply:
    with open_store() as db:
        run = tutor.start(db, lesson, conversation=conversation or _THIS_SERVER)
        return changes(run, {}, dialogs=shows_dialogs(ctx))


@tools.tool("adds")
def grasp_problem(
    ctx: Context[None, Any],
    question: Question,
    assumptions: Assumptions = (),
    reading: Annotated[str | None, Field(description="A reading, as the solve tool takes it.")] = None,
    conversation: Conversation = None,
) -> Reply:
    """Tutor the user on a word problem's checked working, if they ask. quod is the tutor.

    Put each gate with grasp_ask, and give no answer away.
    """
    return _teach(tutor.lesson_on_problem(question, assumptions, reading or None), ctx, conversation)


@tools.tool("adds")
async def grasp_proof(
    ctx: Context[None, Any],
    result: Annotated[str | None, Field(description="Path of the Lean result.")] = None,
    challenge: Challenge | None = None,
    theorem: Theorem = None,
    slot: Slot | None = None,
    project: Project = None,
    conversation: Conversation = None,
) -> Reply:
    """Ask the user, if they want it, what an audited proof proves and rests on. quod is the tutor.

    Give `result` with `challenge`, or a forge `slot`. Put each gate with grasp_ask.
    """
    lesson = await apart(ctx, _lesson_on_proof, result, challenge, theorem, slot, project)
    return await to_thread.run_sync(_teach, lesson, ctx, conversation)


def _lesson_on_proof(
    result: str | None, challenge: str | None, theorem: str | None, slot: int | None, project: str | None
) -> Lesson:
    if result and challenge and slot is None:
        asked = read_challenge(existing(challenge), theorem)
        return tutor.lesson_on_proof(existing(result), asked, folder_of(project))
    if slot is not None and not (result or challenge or theorem):
        return tutor.lesson_on_slot(require_workspace(), slot, folder_of(project))
    raise InputError("Give either `result` with `challenge`, or `slot`.")
