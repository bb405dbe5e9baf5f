"""What do the tools cost a conversation, in characters? Exits 1 if a figure is over its limit.

Schemas are the JSON of `tools/list`. A run is the text of every result, from its start to its end.
"""

import asyncio
import json
import os
import sys
import tempfile

from mcp import Client
from mcp.types import ElicitResult

from quod.mcp import server

SCHEMA_LIMITS = {"all": 45_000, "solve": 5_000}
RUN_LIMITS = {"gap": 6_900, "inquire": 5_800, "grasp": 10_300}  # a third of the whole state each time

RETRY = """\
def fetch(url, tries=3):
    for attempt in range(tries):
        try:
            return get(url, timeout=5)
        except Timeout:
            raise
        except ServerError:
            sleep(2**attempt)
    raise GaveUp(url)
"""


class Agent:
    def __init__(self, client, replies, dialogs):
        self.client, self.replies, self.dialogs, self.characters = client, replies, dialogs, 0

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        self.characters += sum(len(part.text) for part in result.content)
        self.view = result.structured_content

    async def send(self, *events):
        await self.call(f"{self.view['protocol']}_send", run=self.view["run"], events=events)

    async def hears(self, words):
        name, run = self.view["protocol"], self.view["run"]
        if self.dialogs:
            self.replies.append(words)
            await self.call(f"{name}_ask", run=run)
        else:
            await self.call(f"{name}_answer", run=run, gate=self.view["gate"]["number"], words=words)

    def read(self, **fields):
        return {"type": "read", "cites": self.view["unread"]["turn"], **fields}


async def gap(agent):
    def rank(*names):
        return {"type": "rank", "ranking": [{"gap": name, "bucket": "decisive"} for name in names]}

    gaps = [
        (
            "Has the backup been restored once?",
            "The log shows no restore.",
            "The orders cannot be recovered.",
        ),
        ("Does anything still read the table?", "reports/daily.sql names it.", "The daily report fails."),
        ("Was renaming it first considered?", "The plan drops it in one step.", "There is no way back."),
    ]
    found = [{"kind": "assumption", "question": q, "indicator": i, "consequence": c} for q, i, c in gaps]
    again = {"type": "scan", "scope": "the plan as it now stands"}
    await agent.call(
        "gap_start", decision="drop the orders table", committed=["changes_state"], stakes="high"
    )
    await agent.send({"type": "scan", "scope": "the migration", "gaps": found}, rank("g1", "g2", "g3"))
    await agent.hears("address: restore it to staging first")
    await agent.send(
        {"type": "adjust", "adjustment": "Restore to staging, then drop."}, again, rank("g2", "g3")
    )
    await agent.hears("that report was retired last month")
    await agent.send(agent.read(means={"type": "dismiss"}), again, rank("g3"))
    await agent.hears("dismiss: the backup is enough")
    await agent.send(again)
    assert agent.view["phase"] == "audited"


async def inquire(agent):
    def land(item, evidence):
        return {
            "type": "land",
            "item": item,
            "state": "resolved",
            "basis": "It is stated.",
            "evidence": [evidence],
        }

    asked = ("Which web framework is used?", "Is there a cache server?", "What should the limit be?")
    files = {"i1": {"kind": "file", "source": "app.py"}, "i2": {"kind": "file", "source": "compose.yaml"}}
    unknown = {
        "state": "unknown",
        "reason": "only_you",
        "basis": "No source states it.",
        "matters": "Lost sales.",
    }
    end = {"type": "end_pass", "worthwhile": False}
    await agent.call("inquire_start", intent="add rate limiting")
    await agent.send({"type": "scan", "items": [{"domain": "code", "description": text} for text in asked]})
    await agent.send(
        *({"type": "list_channels", "item": item, "channels": [file]} for item, file in files.items()),
        {"type": "list_channels", "item": "i3", "why_none": "It is a preference."},
    )
    await agent.send({"type": "try", "item": "i1", "channel": files["i1"], "found": "import flask"})
    await agent.send(
        {"type": "try", "item": "i2", "channel": files["i2"], "found": "redis:7"}, {"type": "register"}
    )
    await agent.send(land("i1", "e1"), land("i2", "e2"), {"type": "land", "item": "i3", **unknown}, end)
    await agent.hears("i3: 100 a minute")
    await agent.send(
        {"type": "scan"}, {"type": "register"}, *(land(f"i{n}", f"e{n}") for n in (1, 2, 3)), end
    )
    assert agent.view["phase"] == "settled"


async def grasp(agent):
    def ask(text, **more):
        return {"type": "ask", "text": text, **more}

    entries = [
        {"label": "predict how often a call is tried", "intent": "impact", "anchor": "range(tries)"},
        {"label": "explain the waiting", "intent": "rationale", "anchor": "sleep(2**attempt)"},
    ]
    edge = {
        "description": "A timeout fails at once.",
        "anchors": ["except Timeout"],
        "consequence": "Lost calls.",
    }
    aspects, same = [{"name": "why it waits longer", "kind": "causality"}], {"type": "survey"}
    await agent.call("grasp_start", target=RETRY)
    await agent.send(ask("What would you like to be able to do?", entries=entries))
    await agent.hears("1")
    await agent.send({"type": "survey", "aspects": aspects, "edges": [edge]})
    await agent.send(ask("The server hangs. How many tries does the call get?"))
    await agent.hears("three")
    await agent.send(agent.read(quote={"text": "except Timeout:\n            raise"}), same)
    await agent.send(ask("And if the second try hangs?"))
    await agent.hears("two tries, then the error")
    await agent.send(agent.read(applied=True), same)
    await agent.send(ask("Is there anything else to check?"))
    await agent.hears("1")
    await agent.send(same, ask("Why does the wait double?"))
    await agent.hears("so that a busy server can recover")
    await agent.send(agent.read(), same, ask("Is there anything else to check?"))
    await agent.hears("done")
    assert agent.view["phase"] == "verified"


async def cost_of(run, dialogs):
    replies = []

    async def person(context, request):
        return ElicitResult(action="accept", content={"words": replies.pop()})

    async with Client(server.make_server(), elicitation_callback=person if dialogs else None) as client:
        agent = Agent(client, replies, dialogs)
        await run(agent)
        return agent.characters


async def schema_size(*subsets):
    async with Client(server.make_server(*subsets)) as client:
        tools = (await client.list_tools()).tools
    listed = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
    return len(tools), len(json.dumps(listed, separators=(",", ":")))


async def main():
    over = False
    for run in (gap, inquire, grasp):
        with_dialogs, relayed = await cost_of(run, True), await cost_of(run, False)
        print(f"a run of /{run.__name__:<8} {with_dialogs:7,} with dialogs {relayed:7,} relayed")
        over |= relayed > RUN_LIMITS[run.__name__]
    for name in ("all", *server.SUBSETS):
        count, size = await schema_size(name)
        print(f"--tools {name:<10} {size:7,} in {count} tools")
        over |= size > SCHEMA_LIMITS.get(name, size)
    return int(over)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["QUOD_HOME"] = scratch
        sys.exit(asyncio.run(main()))
