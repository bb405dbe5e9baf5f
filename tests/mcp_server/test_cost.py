"""Subsets of the tools, their size, and calls that take long."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from mcp import Client, StdioServerParameters
from readings import FAIR, reads_any_fair

from quod.errors import InputError
from quod.mcp.server import SUBSETS, make_server


def names(subsets):
    return {tool.name for tool in asyncio.run(make_server(subsets).list_tools())}


def test_the_schemas_and_a_run_of_each_protocol_stay_within_their_limits():
    script = Path(__file__).parents[2] / "benchmarks" / "agent_cost.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_subsets_are_named_as_people_type_them():
    assert names("Lean, gap,") == {"audit", "prove", "dialogue_list"} | {
        f"gap_{verb}" for verb in ("start", "send", "ask", "answer", "show")
    }
    with pytest.raises(InputError, match="no subset of tools named froge"):
        make_server("solve,froge")


@pytest.mark.parametrize("subset", sorted(SUBSETS.keys() - {"solve", "lean"}))
def test_a_subset_has_the_tools_that_its_own_tools_need(subset):
    described = json.dumps([tool.description for tool in asyncio.run(make_server(subset).list_tools())])
    assert set(re.findall(r"\b(?:forge|gap|inquire|grasp)_[a-z]+\b", described)) <= names(subset)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(("mode", "kills"), [("auto", False), ("legacy", False), ("auto", True)])
def test_a_long_call_reports_progress_and_stops_when_cancelled(lean, tmp_path, mode, kills):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "asked.lean").write_text("theorem t : True := by sorry\n")
    (tmp_path / "slow.lean").write_text("#eval IO.sleep 1000000\ntheorem t : True := trivial\n")
    arguments = ["-m", "quod", "mcp", "--tools", "lean", "--directory", str(tmp_path)]
    server = StdioServerParameters(
        command=sys.executable, args=arguments, env=os.environ | {"TMPDIR": str(scratch)}
    )
    steps = []

    async def hear(progress, total, message):
        steps.append(progress)

    async def main():
        async with Client(server, mode=mode) as client:
            (process,) = (one for one in psutil.Process().children() if str(tmp_path) in one.cmdline())
            files = {"result": "slow.lean", "challenge": "asked.lean"}
            call = asyncio.create_task(client.call_tool("audit", files, progress_callback=hear))
            await asyncio.to_thread(
                until, lambda: len(steps) > 2 and len(process.children(recursive=True)) > 1
            )
            started = process.children(recursive=True)
            process.kill() if kills else call.cancel()
            await asyncio.gather(call, return_exceptions=True)
            await asyncio.to_thread(until, lambda: not any(map(is_alive, started)))
            if not kills:
                again = await client.call_tool("audit", files | {"result": "asked.lean"})
                assert again.structured_content["verdict"] == "incomplete"

    asyncio.run(main())
    assert (steps == sorted(set(steps)), list(scratch.iterdir())) == (True, [])


def test_the_servers_model_reads_for_solve_with_progress(stand_in, tmp_path):
    stand_in.script = reads_any_fair
    arguments = ["-m", "quod", "mcp", "--tools", "solve", "--directory", str(tmp_path), *stand_in.options]
    steps = []

    async def hear(progress, total, message):
        steps.append(message)

    async def main():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            assert (await client.call_tool("solve", {"question": "?", "reader": "mine"})).is_error
            return await client.call_tool("solve", {"question": FAIR.format(10)}, progress_callback=hear)

    result = asyncio.run(main()).structured_content
    assert (result["status"], result["answer"], len(stand_in.requests), bool(steps)) == (
        "conditional",
        "17",
        3,
        True,
    )


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
