"""solve, check, audit and prove. Each result is the command line's JSON object, so advice goes beside it."""

from typing import Annotated

from pydantic import Field

from quod import lean
from quod.marking import verdict
from quod.mcp.shapes import AuditReply, CheckReply, SolutionReply
from quod.mcp.toolset import (
    Assumptions,
    Challenge,
    Project,
    Question,
    Theorem,
    Toolset,
    existing,
    folder_of,
    reply,
)
from quod.solver.explanation import explain as explanation_of
from quod.workflows import solving
from quod.workflows.challenge_file import read_challenge
from quod.workflows.model_reader import ModelReader

tools = Toolset()

_READING = """\
What the problem means, one statement a line, for when its wording is refused:
EQUATION | quote
assume EQUATION | reason
ignore REASON | quote
find NAME [unit] | quote
Give exactly one find. A quote is whole words of the problem that occur once, and holds every number on its \
line. Every number in the problem is used or ignored. Use + - * / ( ) ceil floor abs min max mod gcd lcm, \
and units in brackets: 3 [dollar/pen], 20%, 1/3. Exact conversions such as 60 [minute/hour] need no quote; \
any other outside number needs assume. Example:
Nadia, who is 11, bakes 4 trays of 9 buns. Her family eats a third of them. How many buns remain?
baked = 4 [tray] * 9 [bun/tray] | 4 trays of 9 buns
rest = baked - 1/3 * baked | eats a third of them
ignore her age | who is 11
find rest [bun] | How many buns remain"""
Reading = Annotated[str | None, Field(description=_READING)]
Seconds = Annotated[int, Field(ge=1, le=86400, description="Seconds allowed for each run of Lean.")]
Megabytes = Annotated[int, Field(ge=1, le=2**22, description="Megabytes allowed for each run of Lean.")]
_LIMITS = lean.Limits()

_AFTER_SOLVING = {
    "conditional": "Next: report the answer as conditional, with every assumption. It is not verified.",
    "refused": "Next: read the blockers. If a fact is missing, get it from the user (inquire_problem asks) "
    "and pass it in `assumptions`. If the wording is at fault, pass a `reading`, or mend the line of yours "
    "that a blocker names. If the text determines no answer, say so. Do not present a guess as quod's.",
}
_AFTER_LEAN = {
    "incomplete": "Next: report it as not settled, with the reasons. A hole or a failed search is no proof.",
    "rejected": "Next: report the reasons. Mend the result, and never the challenge, before auditing again.",
    "unchecked": "Next: say that nothing was checked. Supply what the reasons name: Lean, or a `project`.",
}


@tools.tool("reads")
def solve(
    question: Question,
    assumptions: Assumptions = (),
    reading: Reading = None,
    explain: Annotated[bool, Field(description="Add how the text was read, and each check.")] = False,
    reader: ModelReader | None = None,
) -> SolutionReply:
    """Solve an arithmetic word problem with a checked derivation, or refuse it with the reasons.

    Try the question alone first. `verified` means that two readers agree. `conditional` holds only under
    the assumptions listed, so report them with it. After `refused`, follow each blocker's `help`. For a
    missing fact, ask the user (inquire_problem does) and pass it in `assumptions`. If the wording was the
    obstacle, pass a `reading`. If the text determines no answer, say so. Never present your own as quod's.
    """
    solved = solving.solve(question, assumptions, reading or None, reader=reader)
    more = {"explanation": explanation_of(solved.examination)} if explain else {}
    return reply(solved.solution.to_json() | more, advice=_AFTER_SOLVING.get(solved.solution.status))


@tools.tool("reads")
def check(
    question: Question,
    working: Annotated[str, Field(description="The worked solution, verbatim.")],
    assumptions: Assumptions = (),
    reading: Annotated[str | None, Field(description="As for solve.")] = None,
    reader: ModelReader | None = None,
) -> CheckReply:
    """Find where a worked solution first goes wrong. `wrong` comes with evidence; `undecided` accuses nobody.

    Arithmetic is checked on any problem. If the problem is refused, pass a `reading` to check the method too.
    """
    return reply(
        verdict.check(solving.solve(question, assumptions, reading or None, reader=reader), working).to_json()
    )


@tools.tool("runs_lean", long=True)
def audit(
    result: Annotated[str, Field(description="Path of a Lean file, an archive or a Lake project.")],
    challenge: Challenge,
    theorem: Theorem = None,
    project: Project = None,
    timeout: Seconds = int(_LIMITS.seconds),
    memory: Megabytes = _LIMITS.memory_mb,
) -> AuditReply:
    """Have the Lean kernel check that a result proves or disproves the statement that was asked.

    Only `proved` and `disproved` settle it. `incomplete` has holes, `rejected` does not build, changes the
    statement or adds axioms, and `unchecked` could not be built here. Report the verdict with its reasons.
    No verdict says that the Lean means what the user meant. For a forge slot, use forge_audit.
    """
    asked, limits = read_challenge(existing(challenge), theorem), lean.Limits(timeout, memory)
    outcome = lean.audit(existing(result), asked, project=folder_of(project), limits=limits)
    return reply(outcome.to_json(), advice=_AFTER_LEAN.get(outcome.verdict))


@tools.tool("runs_lean", long=True)
def prove(
    challenge: Challenge,
    theorem: Theorem = None,
    project: Project = None,
    timeout: Seconds = int(_LIMITS.seconds),
    memory: Megabytes = _LIMITS.memory_mb,
) -> AuditReply:
    """Try tactics and small counterexamples on a Lean statement, locally, and audit what is found.

    It is free and takes seconds. `proof` holds the audited Lean, if any. An open conjecture that this settles
    is probably misformalised, so check the statement before you report it.
    """
    asked, limits = read_challenge(existing(challenge), theorem), lean.Limits(timeout, memory)
    attempt = lean.prove(asked, project=folder_of(project), limits=limits)
    return reply(attempt.to_json(), advice=_AFTER_LEAN.get(attempt.audit.verdict))
