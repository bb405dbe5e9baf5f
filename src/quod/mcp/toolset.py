"""Declaring tools, and the arguments and replies that they share."""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from anyio import to_thread
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field
from pydantic_core import to_jsonable_python

from quod.errors import InputError
from quod.mcp.apart import apart
from quod.models import Model
from quod.workflows.model_reader import ModelReader

Json = dict[str, Any]
Effect = Literal["reads", "runs_lean", "adds", "replaces", "calls_prover"]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_MODEL_SETTINGS = ("name", "url", "timeout", "max_tokens", "concurrency")
_HINTS: dict[Effect, ToolAnnotations] = {
    "reads": ToolAnnotations(read_only_hint=True, open_world_hint=False),
    # Building a Lean file runs its code, so a host should not wave it through as a read.
    "runs_lean": ToolAnnotations(destructive_hint=False, open_world_hint=False),
    "adds": ToolAnnotations(destructive_hint=False, open_world_hint=False),
    "replaces": ToolAnnotations(destructive_hint=True, open_world_hint=False),
    "calls_prover": ToolAnnotations(destructive_hint=False, open_world_hint=True),
}

Slot = Annotated[int, Field(ge=1, lt=2**63)]
Limit = Annotated[int, Field(ge=1, le=10**6)]
Project = Annotated[str | None, Field(description="A built Lake project, for Mathlib.")]
Challenge = Annotated[str, Field(description="Path of what was asked: a .lean file or a sketch.")]
Theorem = Annotated[str | None, Field(description="Which, if the file has several.")]
Question = Annotated[str, Field(description="The word problem, exactly as the user gave it.")]
Assumptions = Annotated[
    tuple[str, ...],
    Field(description='Facts that the text lacks, a sentence each, such as "A carton holds 12 eggs."'),
]


class Toolset:
    """A module's tools. A function's docstring is what the model reads."""

    def __init__(self) -> None:
        self._tools: list[tuple[Callable[..., Any], str, str, Effect, bool]] = []

    def tool(
        self, effect: Effect, protocol: str | None = None, *, long: bool = False
    ) -> Callable[[_Function], _Function]:
        """With `protocol`, the name gets that prefix, and so does each `PROTOCOL` in the docstring.

        A `long` call reports progress and can be cancelled. A parameter `reader` is given the server's
        language model, and the call is long if there is one.
        """

        def declare(function: _Function) -> _Function:
            name = f"{protocol}_{function.__name__}" if protocol else function.__name__
            description = " ".join((function.__doc__ or "").split()).replace("PROTOCOL", protocol or "")
            self._tools.append((function, name, description, effect, long))
            return function

        return declare

    def add_to(
        self, server: MCPServer[None], wanted: Callable[[str], bool], reader: ModelReader | None
    ) -> None:
        for function, name, description, effect, long in self._tools:
            if not wanted(name):
                continue
            reads = "reader" in inspect.signature(function).parameters
            if reads and reader:
                model = reader.model
                settings = {key: getattr(model, key) for key in _MODEL_SETTINGS}
                run = partial(_with_model, function, settings, reader.readings)
                function, effect = _served(function, run, long=True), "calls_prover"
            elif reads or long:
                function = _served(function, function, long=long)
            server.add_tool(function, name, description=description, annotations=_HINTS[effect])


def _with_model(function: Callable[..., Any], settings: Json, readings: int, /, **arguments: Any) -> Any:
    return function(**arguments, reader=ModelReader(Model(**settings), readings))


def _served(function: Callable[..., Any], run: Callable[..., Any], *, long: bool) -> Callable[..., Any]:
    """Calls `run`. The SDK sees `function` without its `reader`, and with the context that progress needs."""

    async def call(ctx: Context[None, Any], **arguments: Any) -> Any:
        return await (apart(ctx, run, **arguments) if long else to_thread.run_sync(partial(run, **arguments)))

    signature, context = inspect.signature(function), inspect.signature(call).parameters["ctx"]
    own = [parameter for parameter in signature.parameters.values() if parameter.name != "reader"]
    call.__dict__["__signature__"] = signature.replace(parameters=[context, *own])
    call.__annotations__ = {one.name: one.annotation for one in (context, *own)}
    call.__annotations__["return"] = signature.return_annotation
    call.__name__ = function.__name__
    return call


def reply(data: Mapping[str, object], *, advice: str | None = None, failed: bool = False) -> CallToolResult:
    """`data` as structured content and as text. `advice` is for a result whose fields are fixed."""
    texts = [
        json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=to_jsonable_python),
        *filter(None, [advice]),
    ]
    texts = [text.encode(errors="replace").decode() for text in texts]  # a file's name need not be Unicode
    content = [TextContent(type="text", text=text) for text in texts]
    return CallToolResult(content=[*content], structured_content=json.loads(texts[0]), is_error=failed)


def path_of(typed: str) -> Path:
    if not typed.strip() or "\0" in typed or "\n" in typed:
        raise InputError(f"{typed[:60]!r} is not a path. Save the text to a file, and give that file's path.")
    return Path(typed).expanduser()


def existing(typed: str) -> Path:
    if not (path := path_of(typed)).exists():
        raise InputError(f"{typed} does not exist. Relative paths start at {Path.cwd()}.")
    return path


def folder_of(typed: str | None) -> Path | None:
    if typed and not existing(typed).is_dir():
        raise InputError(f"{typed} is not a folder.")
    return path_of(typed) if typed else None


def shows_dialogs(ctx: Context[None, Any]) -> bool:
    """Whether the client says that it can put a form before the person."""
    offer = ctx.client_capabilities.elicitation if ctx.client_capabilities else None
    return offer is not None and (offer.form is not None or offer.url is None)
