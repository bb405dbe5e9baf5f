"""The schema of the events that a model may send, made from a protocol's own table."""

from typing import Any

from quod.dialogue.machine import USER, Protocol
from quod.mcp.toolset import Json

_NOISE = ("$defs", "discriminator", "title", "maxLength", "additionalProperties")


def event_schema(protocol: Protocol[Any]) -> Json:
    """The user's events are left out, since they come through the ask and answer tools."""
    schemas, choices = protocol.schemas(), {}
    for row in protocol.table:
        name = row.event.name()
        if "agent" in row.by and name != "start":
            choices[name] = _plain(schemas[name], schemas[name].get("$defs", {}))
            for field in ("gate", "words") if name == "note" else ("gate", "words", "by"):
                del choices[name]["properties"][field]
        elif row.by == USER and not row.answers:
            fields = {"type": {"const": name}, "by": {"const": "user"}, "words": {"type": "string"}}
            about = "The user asked, in these words, to end the run while no gate was open."
            choices[name] = {"description": about, "properties": fields, "required": list(fields)}
    return {"type": "object", "anyOf": list(choices.values())}


def _plain(node: Any, definitions: Json) -> Any:
    """Without references, which not every host follows, and without what only costs the model tokens."""
    if isinstance(node, list):
        return [_plain(one, definitions) for one in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _plain(definitions[node["$ref"].rpartition("/")[2]], definitions)
    if "const" in node:
        return {"const": node["const"]}
    if node.get("anyOf", [])[1:] == [{"type": "null"}]:
        return _plain(node["anyOf"][0], definitions)
    kept = {
        key: _plain(value, definitions)
        for key, value in node.items()
        if key not in _NOISE and (key != "default" or value)
    }
    if "type" in kept.get("properties", ()):
        kept["required"] = list(dict.fromkeys(["type", *kept.get("required", ())]))
    return kept
