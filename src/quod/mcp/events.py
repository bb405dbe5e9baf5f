"""The schema of the events that a model may send, made from a protocol's own table."""

from typing import Any

from quod.dialogue.machine import USER, Protocol
from quod.mcp.schemas import Plainer
from quod.mcp.toolset import Json


def event_schema(protocol: Protocol[Any]) -> Json:
    """The user's events are left out, since they come through the ask and answer tools."""
    schemas, choices, plain = protocol.schemas(), {}, Plainer()
    for row in protocol.table:
        name = row.event.name()
        if "agent" in row.by and name != "start":
            choices[name] = plain(schemas[name])
            del choices[name]["type"]  # said once, of them all
            for field in ("gate", "words") if name == "note" else ("gate", "words", "by"):
                del choices[name]["properties"][field]
        elif row.by == USER and not row.answers:
            fields = {"type": {"const": name}, "by": {"const": "user"}, "words": {"type": "string"}}
            about = f"Between gates, the user asked in these words to {row.does}."
            choices[name] = {"description": about, "properties": fields, "required": list(fields)}
    return {"type": "object", "anyOf": list(choices.values())}
