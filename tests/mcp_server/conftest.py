"""A real `quod mcp`, reached over stdio by the official TypeScript client."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

CLIENT = Path(__file__).parent / "client"
OLD, NEW = "2025-11-25", "2026-07-28"


class Host:
    """What a coding agent does: it calls tools, and shows the person any dialog."""

    def __init__(self, node, folder, revision, dialogs):
        self.folder, self.has_dialogs, self.dialogs = folder, dialogs, []
        # The stand-in for the paid prover is the only `aristotlelib` that this server can import.
        (folder / "modules").mkdir()
        (folder / "modules" / "aristotlelib.py").write_text(
            "import sys, pathlib\nfrom forge.stand_in import Service\n"
            f"sys.modules[__name__] = Service(pathlib.Path({str(folder / 'service')!r}))\n"
        )
        self.work = folder / "work"
        self.work.mkdir()
        paths = os.pathsep.join(map(str, (folder / "modules", CLIENT.parent.parent)))
        self.env = {name: value for name, value in os.environ.items() if name != "QUOD_HOME"}
        self.env |= {"PYTHONPATH": paths, "XDG_DATA_HOME": str(folder / "data")}
        arguments = ["-m", "quod", "mcp", "--directory", str(self.work)]
        self.settings = {"command": sys.executable, "args": arguments}
        self.settings |= {"modern": revision == NEW, "dialogs": dialogs}
        self.node, self.revision = node, revision
        self.connect()

    def connect(self):
        self.process = subprocess.Popen(
            [self.node, CLIENT / "bridge.mjs", json.dumps(self.settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=self.env,
        )
        hello = json.loads(self.process.stdout.readline())
        assert hello["revision"] == self.revision
        self.tools = {tool["name"]: tool for tool in hello["tools"]}

    def close(self):
        self.process.communicate(timeout=30)

    def _exchange(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def raw(self, tool, person=(), **arguments):
        """`person` answers the dialogs in turn: a form's fields, "decline", "cancel" or a function."""
        answers = list(person)
        message = self._exchange({"name": tool, "arguments": arguments})
        while "dialog" in message:
            self.dialogs.append(message["dialog"])
            answer = answers.pop(0) if answers else "cancel"
            answer = answer() if callable(answer) else answer
            reply = {"action": answer} if isinstance(answer, str) else {"action": "accept", "content": answer}
            message = self._exchange(reply)
        assert not answers, "a dialog was expected, and none was shown"
        assert "result" in message, message
        return message["result"]

    def __call__(self, tool, person=(), **arguments):
        jsonschema.validate(arguments, self.tools[tool]["inputSchema"])
        result = self.raw(tool, person, **arguments)
        assert not result.get("isError"), result["content"]
        assert json.loads(result["content"][0]["text"]) == result["structuredContent"]
        return result["structuredContent"]

    def refused(self, tool, person=(), **arguments):
        result = self.raw(tool, person, **arguments)
        assert result["isError"], result["content"]
        assert result["structuredContent"]["next"]
        return result["structuredContent"]

    def send(self, view, *events):
        return self(f"{view['protocol']}_send", run=view["run"], events=list(events))

    def user_says(self, view, choice=None, words=None):
        """The user answers the gate, in whichever way this client allows."""
        name, run = view["protocol"], view["run"]
        if self.has_dialogs:
            form = {key: value for key, value in {"choice": choice, "words": words}.items() if value}
            return self(f"{name}_ask", [form], run=run)
        said = ": ".join(filter(None, (choice, words)))
        return self(f"{name}_answer", run=run, gate=view["gate"]["number"], words=said)

    @property
    def via(self):
        return "direct" if self.has_dialogs else "relayed"

    def quod(self, *arguments, stdin=""):
        command = [sys.executable, "-m", "quod", *arguments]
        done = subprocess.run(
            command, input=stdin, cwd=self.work, env=self.env, capture_output=True, text=True
        )
        return json.loads(done.stdout) if done.stdout else None


@pytest.fixture(scope="session")
def new_host(require, tmp_path_factory):
    node = require(shutil.which("node"), "Node.js was not found.")
    installed = (CLIENT / "node_modules" / "@modelcontextprotocol" / "client").exists()
    require(installed, "The MCP client for Node.js is not installed. Run `make mcp-client`.")
    hosts = []

    def start(revision=OLD, dialogs=False):
        hosts.append(Host(node, tmp_path_factory.mktemp("host"), revision, dialogs))
        return hosts[-1]

    yield start
    for host in hosts:
        host.close()


@pytest.fixture(scope="session")
def shared_host(new_host):
    """One server, with a workspace, for each kind of client."""
    hosts = {}

    def get(*kind):
        if kind not in hosts:
            hosts[kind] = new_host(*kind)
            hosts[kind]("forge_init")
        return hosts[kind]

    return get


@pytest.fixture(params=[(OLD, True), (NEW, True), (OLD, False), (NEW, False)], ids=str)
def host(request, shared_host):
    return shared_host(*request.param)


@pytest.fixture(params=[OLD, NEW])
def with_dialogs(request, shared_host):
    return shared_host(request.param, True)


@pytest.fixture
def plain(shared_host):
    return shared_host(OLD, False)
