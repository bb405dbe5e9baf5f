"""The main fields of results, for the tools' output schemas. A result may hold more."""

from typing import Annotated, Any, Literal

from mcp.types import CallToolResult
from pydantic import BaseModel, ConfigDict, Field

from quod.lean import Verdict
from quod.mcp.toolset import Json


def _require_nothing(schema: dict[str, Any]) -> None:
    # Some clients hold a refusal to the schema too, and it has other fields.
    schema.pop("required", None)


class _Shape(BaseModel):
    model_config = ConfigDict(extra="allow", json_schema_extra=_require_nothing)


class Solution(_Shape):
    status: Literal["verified", "conditional", "refused"]
    answer: str | None = Field(description='Exact, such as "21" or "7/2". Null if refused.')
    unit: str | None
    assumptions: list[Json] = Field(description="What a conditional answer rests on.")
    blockers: list[Json] = Field(description="Why it was refused: each has a code, a message and a span.")
    steps: list[Json]
    digest: str


class Check(_Shape):
    verdict: Literal["correct", "wrong", "undecided"]
    first_error: Json | None


class Audit(_Shape):
    verdict: Verdict
    reasons: list[str]
    axioms: list[str]


SolutionReply = Annotated[CallToolResult, Solution]
CheckReply = Annotated[CallToolResult, Check]
AuditReply = Annotated[CallToolResult, Audit]
Reply = Annotated[CallToolResult, _Shape]
