"""JSON Schema as a model reads it in every conversation. Calls are still held to the whole schema."""

from typing import Any

_NOISE = {"$defs", "discriminator", "title", "additionalProperties", "pattern", "maxLength", "minItems"}
_NOISE |= {"minimum", "maximum", "exclusiveMaximum"}


class Plainer:
    """Drops what only costs tokens, and references, which not every host follows.

    A record is spelled out the first time that one `Plainer` meets it, and only named after that.
    """

    def __init__(self, *, keep_null: bool = False) -> None:
        self.keep_null, self.spelled_out = keep_null, set[str]()

    def __call__(self, schema: dict[str, Any]) -> dict[str, Any]:
        return dict(self._plain(schema, schema.get("$defs", {})))

    def _plain(self, node: Any, definitions: dict[str, Any]) -> Any:
        if isinstance(node, list):
            return [self._plain(one, definitions) for one in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            if name in self.spelled_out:
                return {"type": "object", "description": f"{name}, as above"}
            self.spelled_out.add(name)
            record = self._plain(definitions[name], definitions)
            return record | {"description": f"{name}. {record.get('description', '')}".strip()}
        if "const" in node:
            return {"const": node["const"]}
        if not self.keep_null and node.get("anyOf", [])[1:] == [{"type": "null"}]:
            rest = {key: value for key, value in node.items() if key != "anyOf"}
            return self._plain(node["anyOf"][0] | rest, definitions)
        kept: dict[str, Any] = {}
        for key, value in node.items():
            if key == "properties":
                kept[key] = {name: self._plain(field, definitions) for name, field in value.items()}
            elif key not in _NOISE and (key != "default" or value):
                kept[key] = self._plain(value, definitions)
        if "type" in kept.get("properties", ()):
            kept["required"] = list(dict.fromkeys(["type", *kept.get("required", ())]))
        return kept
