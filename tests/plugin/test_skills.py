"""The plugin is well formed, and names only tools, arguments and commands that exist."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest

from quod import cli, hooks
from quod.dialogue.protocols import PROTOCOLS
from quod.mcp.server import make_server

ROOT = Path(__file__).parents[2]
PLUGIN = ROOT / "plugin"
SKILLS = sorted(PLUGIN.glob("skills/*/SKILL.md"))
SOURCE = Path(cli.__file__).parent.parent
TOOL_NAME = re.compile(r"\b(?:forge|gap|inquire|grasp|dialogue)_[a-z_]+\b")
# Fields of results, which no schema lists.
RESULT_WORDS = {"compiled_clean", "changed", "errors", "next", "next_step", "review", "similar"}

each_skill = pytest.mark.parametrize("skill", SKILLS, ids=lambda path: path.parent.name)


@pytest.fixture(scope="module")
def tools():
    return {tool.name: tool for tool in asyncio.run(make_server().list_tools())}


def is_command(line):
    words = shlex.split(line)
    command, rest = cli.quod, ["forge", *words[1:]] if words[0] == "mk" else words[1:]
    while rest and isinstance(command, click.Group):
        command = command.get_command(click.Context(command), rest.pop(0))
    flags = {flag for parameter in command.params for flag in parameter.opts} if command else None
    return command is not None and all(word in flags for word in rest if word.startswith("--"))


def unknown_names(text, tools):
    """Whatever the text puts in backticks, or tells the model to call, that quod does not have."""
    schemas = json.dumps([[tool.input_schema, tool.output_schema] for tool in tools.values()])
    known = {*tools, *re.findall(r'"([a-z_]+)"', schemas), *RESULT_WORDS}
    known |= {name for protocol in PROTOCOLS.values() for name in protocol.events}
    spans = re.findall(r"`([^`]+)`", text)
    called = {*TOOL_NAME.findall(text), *re.findall(r"\b[Cc]all\s+`([^`]+)`", text)}
    return (
        (called - tools.keys())
        | {span for span in spans if re.fullmatch(r"[a-z_]{3,}", span) and span not in known}
        | {span for span in spans if re.match(r"(quod|mk) ", span) and not is_command(span)}
    )


def test_the_skills():
    expected = """sketch submit sweep screen screen-batch fetch audit process-result optimize debate status
    open-problems number-theory prior-results solve gap inquire grasp"""
    assert {skill.parent.name for skill in SKILLS} == set(expected.split())


@each_skill
def test_a_skill_is_valid(skill):
    command = [Path(sys.executable).with_name("agentskills"), "validate", skill.parent]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@each_skill
def test_a_skill_is_short_and_names_only_what_exists(skill, tools):
    text = skill.read_text("utf-8")
    assert unknown_names(text, tools) == set()
    assert any(f"`{name}`" in text for name in tools)
    assert len(text) < 3500  # so that all of them together survive a compaction


def test_the_check_catches_a_name_that_does_not_exist(tools):
    wrong = {"forge_launch", "verify", "dry", "mk launch", "quod gap begin", "mk submit --force"}
    text = "Call `verify`, or forge_launch with `dry`: `mk launch`, `quod gap begin`, `mk submit --force`."
    assert unknown_names(text + " Call `solve`, or `mk submit FILE --again`.", tools) == wrong


def test_the_manual_and_the_messages_name_only_tools_that_exist(tools):
    manual = (ROOT / "docs" / "agents.md").read_text("utf-8")
    sources = [path.read_text("utf-8") for part in ("mcp", "hooks") for path in (SOURCE / part).glob("*.py")]
    assert set(TOOL_NAME.findall(" ".join([manual, *sources]))) - {"gap_statement"} <= tools.keys()
    shared = {f"{protocol}_{verb}" for protocol in PROTOCOLS for verb in ("send", "ask", "answer", "show")}
    assert tools.keys() - shared <= set(re.findall(r"`(\w+)`", manual))


def test_the_marketplace_leads_to_the_server_and_every_hook():
    def read(path):
        return json.loads(path.read_text("utf-8"))

    (entry,) = read(ROOT / ".claude-plugin" / "marketplace.json")["plugins"]
    folder = ROOT / entry["source"]
    manifest = read(folder / ".claude-plugin" / "plugin.json")
    assert (manifest["name"], manifest["version"]) == (entry["name"], version("quod"))
    server = read(folder / ".mcp.json")["mcpServers"]["quod"]
    assert is_command(shlex.join([server["command"], *server["args"]]))
    wired = read(folder / "hooks" / "hooks.json")["hooks"]
    commands = {event: groups[0]["hooks"][0]["command"] for event, groups in wired.items()}
    assert commands == {event: f"quod hook {name}" for name, (event, *_) in hooks.HOOKS.items()}
