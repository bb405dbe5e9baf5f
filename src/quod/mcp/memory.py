"""The forge's tools that set a workspace up, and ask what it remembers."""

from typing import Annotated, Literal

from pydantic import Field

from quod.errors import InputError
from quod.forge import home
from quod.forge.choosing import picking
from quod.forge.memory import knowledge, memory_file
from quod.forge.memory.findings import KINDS, Finding
from quod.forge.memory.importer import import_database
from quod.forge.runs import attempts
from quod.forge.runs.context import earlier_results
from quod.mcp.shapes import Reply
from quod.mcp.toolset import Json, Limit, Slot, Toolset, existing, folder_of, reply

tools = Toolset()

Problem = Annotated[str, Field(description="The problem's id or name, such as erdos11 or Legendre.")]


def _findings(found: list[Finding], limit: int) -> Json:
    return {"findings": [finding.to_json() for finding in found[:limit]], "total": len(found)}


@tools.tool("adds")
def forge_init() -> Reply:
    """Make the server's folder a workspace, which the forge needs. Ask first: it adds a CLAUDE.md."""
    workspace, made = home.init()
    return reply({"workspace": workspace.root, "created": made})


@tools.tool("replaces")
def forge_config(
    key: str | None = None,
    value: str | int | None = None,
    unset: Annotated[bool, Field(description="Restore the key's default.")] = False,
) -> Reply:
    """Show the workspace's settings, or change one. Change the prover or a limit only if the user asks."""
    changes = unset + (value is not None)
    if changes > bool(key):
        raise InputError("To change a setting, give its `key` with either `value` or `unset`.")
    workspace = home.require_workspace()
    if key and changes:
        home.change_setting(workspace, key, None if unset else str(value))
    return reply(home.settings_report(workspace))


@tools.tool("adds")
def forge_import(
    database: Annotated[str, Field(description="Path of a math-forge tracking.db or knowledge.db.")],
    root: Annotated[str | None, Field(description="The repository that holds its result files.")] = None,
) -> Reply:
    """Import a math-forge database. What it says of a result is kept as a claim, not audited."""
    return reply(vars(import_database(home.require_workspace(), existing(database), folder_of(root))))


@tools.tool("reads")
def forge_context(problem: Problem) -> Reply:
    """List a problem's earlier result files, newest first, disproofs included."""
    return reply({"results": [one.to_json() for one in earlier_results(home.require_workspace(), problem)]})


@tools.tool("reads")
def forge_gaps(limit: Limit = 20) -> Reply:
    """List the statements that no person has marked resolved, each with its best result, best first."""
    return reply(knowledge.gaps(home.require_workspace()).to_json(limit))


@tools.tool("reads")
def forge_drafts(
    domain: str | None = None,
    kind: Literal["proof", "yes_no", "value", "english"] | None = None,
    core: bool = False,
    tried: Literal["never", "problem", "statement"] | None = None,
    match: str | None = None,
    limit: Limit = 20,
) -> Reply:
    """List the sketches not submitted yet. `core` keeps those that need no Mathlib."""
    wanted = picking.Filter(domain, kind, core, tried, match)
    return reply(picking.listing(home.require_workspace(), wanted, limit).to_json())


@tools.tool("reads")
def forge_attempts(slot: Slot) -> Reply:
    """Compare every attempt at the statement that a slot asked, the best first."""
    return reply({"attempts": [one.to_json() for one in attempts.compare(home.require_workspace(), slot)]})


@tools.tool("replaces")
def forge_memory() -> Reply:
    """Rewrite the falsified approaches in MEMORY.md from the store."""
    path, count = memory_file.refresh(home.require_workspace())
    return reply({"path": path, "falsified": count})


@tools.tool("reads")
def forge_search(
    words: Annotated[str, Field(description="Plain words, which must all occur. There are no operators.")],
    kinds: Annotated[tuple[str, ...], Field(description=f"Only these of {', '.join(KINDS)}.")] = (),
    limit: Limit = 20,
) -> Reply:
    """Search what earlier results showed. Only a finding marked `audited` was confirmed by Lean here."""
    if unknown := set(kinds).difference(KINDS):
        raise InputError(f"There is no kind {min(unknown)}. The kinds are {', '.join(KINDS)}.")
    found = knowledge.search(home.require_workspace(), words, kinds, limit)
    return reply({"findings": [finding.to_json() for finding in found]})


@tools.tool("reads")
def forge_find(problem: Problem, limit: Limit = 20) -> Reply:
    """Show one problem's submissions, findings and a person's answers. `similar` has ids that are close."""
    return reply(knowledge.find(home.require_workspace(), problem).to_json(limit))


@tools.tool("reads")
def forge_failed(
    about: Annotated[str, Field(description="A problem or some words. By default, everything.")] = "",
    limit: Limit = 20,
) -> Reply:
    """Show what was disproved or failed. Check this before writing a sketch."""
    return reply(_findings(knowledge.failed(home.require_workspace(), about), limit))


@tools.tool("reads")
def forge_strategies(
    about: Annotated[str, Field(description="A problem or a domain. By default, everything.")] = "",
    limit: Limit = 20,
) -> Reply:
    """Show the tactics and methods that provers tried. It is a record: none of it belongs in a sketch."""
    found = knowledge.strategies(home.require_workspace(), about)
    return reply({"strategies": found[:limit], "total": len(found)})


@tools.tool("reads")
def forge_stats() -> Reply:
    """Count the workspace's submissions, results and findings."""
    return reply(knowledge.stats(home.require_workspace()))


@tools.tool("reads")
def forge_log(slot: Slot | None = None, limit: Limit = 50) -> Reply:
    """Show the last steps in the transaction log, refusals included, for everything or for one slot."""
    return reply({"steps": knowledge.history(home.require_workspace(), slot, limit)})
