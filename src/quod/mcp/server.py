"""The server: which tools there are, and how a failed call is reported."""

from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, Tool

from quod.errors import InputError
from quod.mcp import checking, dialogue, forge, memory, starting
from quod.mcp.refusals import refusal

_INSTRUCTIONS = """\
quod is a mathematics workbench that claims only what it can show. You may propose; a checker admits.
- Word problems: solve. Report its status as given, and never pass off your own answer as quod's.
- Lean: audit checks a result against what was asked, and prove tries the local prover.
- Open conjectures: the forge_ tools. State the gap bare, with no proof guidance. Where a message names \
`mk X`, the tool is forge_X. Only a person calls a gap resolved.
- Protocols: the gap_ tools audit a decision, inquire_ finds out before asking, and grasp_ checks the user's \
understanding. dialogue_list finds a run that you have lost. Never answer a gate for the user.
When a result has `next`, do what it says. Relative paths start at the server's working folder."""


class _Server(MCPServer[None]):
    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = tool.input_schema | {"additionalProperties": False}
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


def make_server() -> MCPServer[None]:
    server = _Server("quod", instructions=_INSTRUCTIONS, version=version("quod"), log_level="WARNING")
    for part in (checking, forge, memory, starting, dialogue):
        part.tools.add_to(server)
    return server
