"""The reference page of the protocols, generated from their tables.

Regenerate it with `python -m quod.dialogue.diagrams > docs/dialogue-protocols.md`.
"""

import sys
from typing import Any

from quod.dialogue.grasp.routing import RULES
from quod.dialogue.machine import ANYONE, NEW, Protocol, Transition
from quod.dialogue.protocols import PROTOCOLS

_HEAD = """# The transitions of /gap, /inquire and /grasp

This page is generated from the tables that the runtime obeys: `python -m quod.dialogue.diagrams`.
An event without a row is refused. [Dialogue](dialogue.md) explains the commands, and
[the rules](dialogue-rules.md) what each event must satisfy. Required fields are in bold;
`quod gap schema` and its siblings give the nested fields too.
"""


def _who(row: Transition[Any]) -> str:
    return "anyone" if row.by == ANYONE else " or ".join(row.by)


def diagram(protocol: Protocol[Any]) -> list[str]:
    arrows: dict[tuple[str, str], list[str]] = {}
    for row in protocol.table:
        if "means" in row.event.model_fields:  # a reading takes the arrow of the move that it names
            continue
        for phase in row.phases:
            for to in [phase] if row.to == row.phases else row.to:
                arrows.setdefault((phase, to), []).append(f"{row.event.name()} ({_who(row)})")
    lines = [f"{'[*]' if a == NEW else a} --> {b}: {', '.join(labels)}" for (a, b), labels in arrows.items()]
    lines += [f"{ending} --> [*]" for ending in sorted(protocol.endings)]
    return ["```mermaid", "stateDiagram-v2", *(f"    {line}" for line in lines), "```"]


def table(protocol: Protocol[Any]) -> list[str]:
    lines = ["| Phase | Event | By | Does | Fields | Leads to |", "|---|---|---|---|---|---|"]
    for row in protocol.table:
        own = {name: field for name, field in row.event.model_fields.items() if name != "type"}
        names = ", ".join(f"**{name}**" if field.is_required() else name for name, field in own.items())
        to = "stays" if row.to in ((), row.phases) else ", ".join(row.to)
        cells = (", ".join(row.phases), f"`{row.event.name()}`", _who(row), row.does, names, to)
        lines.append(f"| {' | '.join(cells)} |")
    return lines


def routing() -> list[str]:
    arrows = [(gate, rule.when or "otherwise", rule.to) for gate, rules in RULES.items() for rule in rules]
    nodes = {name: f"n{i}" for i, name in enumerate(dict.fromkeys(n for a, _, b in arrows for n in (a, b)))}
    lines = ["```mermaid", "flowchart LR", *(f'    {node}["{name}"]' for name, node in nodes.items())]
    lines += [f"    {nodes[gate]} -->|{when}| {nodes[to]}" for gate, when, to in arrows]
    lines += ["```", "", "| Gate | The first field set in the reading decides |", "|---|---|"]
    for gate, rules in RULES.items():
        steps = (f"{f'`{rule.when}`' if rule.when else 'otherwise'} → {rule.to}" for rule in rules)
        lines.append(f"| {gate} | {'; '.join(steps)} |")
    return lines


def page() -> str:
    lines = [_HEAD]
    for name, protocol in PROTOCOLS.items():
        lines += [f"## /{name}", "", *diagram(protocol), "", *table(protocol), ""]
    return "\n".join([*lines, "## Where a /grasp reading leads", "", *routing(), ""])


if __name__ == "__main__":
    sys.stdout.write(page())
