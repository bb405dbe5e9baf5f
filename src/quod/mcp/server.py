"""The server: which tools there are, and how a failed call is reported."""

from fnmatch import fnmatchcase
from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, Tool

from quod.errors import InputError
from quod.mcp import checking, dialogue, forge, memory, starting
from quod.mcp.refusals import refusal
from quod.mcp.schemas import Plainer
from quod.workflows.model_reader import ModelReader

_OPENING = """\
quod is a mathematics workbench that claims only what it can show. You may propose; a checker admits. When a \
result has `next`, do what it says. Relative paths start at the server's working folder."""
_IN_A_RUN = "Never answer a gate for the user. dialogue_list finds a run that you have lost."

# Name -> the patterns of its tools, and what the model is told of them.
SUBSETS: dict[str, tuple[tuple[str, ...], str]] = {
    "solve": (
        ("solve", "check*"),
        "Report a problem's status as given; never pass off your answer as quod's.",
    ),
    "lean": (
        ("audit", "prove"),
        "audit checks a Lean result against what was asked.",
    ),
    "forge": (
        ("forge_*", "gap_ask", "gap_answer", "gap_show"),  # a review before a paid run is a /gap run
        "Open conjectures: the forge_ tools. State the gap bare, with no proof guidance. Where a message "
        "names `mk X`, the tool is forge_X, but `mk setup` is for the user to run. "
        "Only a person calls a gap resolved.",
    ),
    "gap": (("gap_*", "dialogue_*"), _IN_A_RUN),
    "inquire": (("inquire_*", "dialogue_*"), _IN_A_RUN),
    "grasp": (("grasp_*", "dialogue_*"), _IN_A_RUN),
}


class _Server(MCPServer[None]):
    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = Plainer()(tool.input_schema)
            output = Plainer(keep_null=True)(tool.output_schema or {})
            tool.output_schema = output if output.get("properties") else {"type": "object"}
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        # The SDK drops an argument that it does not know, and a misspelt dry_run would start a paid run.
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := sorted(arguments.keys() - known)):
                takes = ", ".join(known) or "none"
                return refusal(InputError(f"{name} has no argument {', '.join(unknown)}. It takes: {takes}."))
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            return refusal(error)


def make_server(subsets: str = "all", reader: ModelReader | None = None) -> MCPServer[None]:
    """`subsets` are names with commas or spaces between them."""
    names = subsets.lower().replace(",", " ").split() or ["all"]
    if unknown := [name for name in names if name not in (*SUBSETS, "all")]:
        raise InputError(
            f"There is no subset of tools named {unknown[0]}. Choose from {', '.join(SUBSETS)} and all."
        )
    chosen = [subset for name, subset in SUBSETS.items() if name in names or "all" in names]
    instructions = "\n".join(dict.fromkeys([_OPENING, *(about for _, about in chosen)]))
    server = _Server("quod", instructions=instructions, version=version("quod"), log_level="WARNING")
    patterns = [pattern for own, _ in chosen for pattern in own]
    for part in (checking, forge, memory, starting, dialogue):
        part.tools.add_to(
            server, lambda name: any(fnmatchcase(name, pattern) for pattern in patterns), reader
        )
    return server
