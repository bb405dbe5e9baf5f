import shutil
import socket
import subprocess

import pytest
from click.testing import CliRunner
from lean.lean_files import COMMUTES, audit_text, write

from quod.cli import quod
from quod.lean import Limits, checker, containment, toolchain

pytestmark = pytest.mark.usefixtures("lean")

PROOF = COMMUTES + "omega\n"
ASKED = COMMUTES + "sorry"


@pytest.fixture(params=["bubblewrap", "Landlock"])
def sandbox(request, require, monkeypatch):
    only = tuple(one for one in toolchain.find_sandboxes() if one.name == request.param)
    monkeypatch.setattr(toolchain, "find_sandboxes", lambda: only)
    return require(toolchain.installed_toolchain().sandbox, f"{request.param} does not work here")


@pytest.fixture
def no_sandbox(monkeypatch):
    monkeypatch.setattr(toolchain, "find_sandboxes", lambda: (containment.Bubblewrap(shutil.which("false")),))
    monkeypatch.setenv(toolchain.UNCONTAINED, "")


@pytest.mark.parametrize(
    ("code", "limits", "cause"),
    [
        ("#eval show IO Unit from do repeat pure ()", Limits(seconds=8), "time limit"),
        ("#eval (ByteArray.emptyWithCapacity (2 ^ 34)).size", Limits(), "memory"),
        ('#eval IO.println (String.join (List.replicate 9000 "word "))', Limits(output_bytes=9000), "output"),
    ],
    ids=["loops", "memory", "output"],
)
def test_a_limit_makes_a_valid_proof_unchecked(tmp_path, code, limits, cause):
    outcome = audit_text(tmp_path, PROOF + code, ASKED, limits=limits)
    assert outcome.verdict == "unchecked"
    assert cause in outcome.reasons[0]
    assert "result.lean" in outcome.reasons[0]


def fails_if(condition):
    return f'{PROOF}#eval show IO Unit from do if {condition} then throw (.userError "seen")\n'


def tries(action):
    return f"#eval show IO Unit from try {action} catch _ => pure ()\n"


def test_a_sandbox_keeps_lean_from_the_users_files(sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_TEST_SECRET", "made up")
    diary, litter = write(tmp_path, {"diary.txt": "mine"}) / "diary.txt", tmp_path / "litter.txt"
    result = fails_if(
        f'(← (IO.FS.readFile "{diary}").toBaseIO).toBool || (← IO.getEnv "QUOD_TEST_SECRET").isSome'
    )
    result += tries(f'IO.FS.writeFile "{litter}" ""') + tries(f'IO.FS.removeFile "{diary}"')
    outcome = audit_text(tmp_path, result, ASKED)
    assert (outcome.verdict, outcome.contained, litter.exists(), diary.exists()) == (
        "proved",
        True,
        False,
        True,
    )


def test_a_sandbox_keeps_a_program_from_sockets_processes_and_modes(sandbox, tmp_path):
    diary = write(tmp_path, {"diary.txt": "mine", "scratch/.keep": ""}) / "diary.txt"
    mode = diary.stat().st_mode
    with socket.create_server(("127.0.0.1", 0)) as server, subprocess.Popen(["sleep", "60"]) as neighbour:
        script = (
            f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}; kill -9 {neighbour.pid}; "
            f"chmod 777 {diary}; truncate -s 0 {diary}; ln {diary} link; cat link; echo ran > mine; cat mine"
        )
        walls = {"folder": tmp_path / "scratch", "readable": [], "environment": {}, "sandbox": sandbox}
        run = containment.run(["/bin/bash", "-c", script], limits=Limits(60), **walls)
        is_alive = neighbour.poll() is None
        neighbour.kill()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert run.output.endswith("\nran\n")
    assert (is_alive, diary.read_text(), diary.stat().st_mode) == (True, "mine", mode)


@pytest.mark.parametrize(
    "command",
    [
        ["audit", "r.lean", "--challenge", "r.lean", "--theorem", "target"],
        ["prove", "r.lean"],
        ["forge", "screen", "r.lean"],
    ],
    ids=["audit", "prove", "screen"],
)
def test_without_a_sandbox_nothing_runs_unless_the_user_says_so(no_sandbox, tmp_path, monkeypatch, command):
    litter = tmp_path / "litter.txt"
    monkeypatch.chdir(write(tmp_path, {"r.lean": tries(f'IO.FS.writeFile "{litter}" ""') + PROOF}))
    refused = CliRunner().invoke(quod, command)
    assert "--uncontained" in refused.output
    assert not litter.exists()
    assert "proved" in CliRunner().invoke(quod, [*command, "--uncontained"]).output
    assert litter.exists()


def test_the_checker_is_interpreted_where_it_could_not_be_linked(tmp_path, monkeypatch):
    unlinked = shutil.copytree(checker.prepare(toolchain.find_toolchain()), tmp_path / "checker")
    (unlinked / "report").unlink(missing_ok=True)
    monkeypatch.setattr(checker, "cache_folder", lambda _: unlinked)
    assert audit_text(tmp_path, PROOF, ASKED).verdict == "proved"
