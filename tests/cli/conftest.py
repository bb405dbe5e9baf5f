import os
import subprocess
import sys

import pexpect
import pytest


class Quod:
    """The real command, in a folder of its own."""

    command = (sys.executable, "-m", "quod")

    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {
            "QUOD_HOME": str(folder),
            "COLUMNS": "100",
            "TERM": "xterm",
            "PYTHONUTF8": "1",
        }

    def __call__(self, *arguments, input=b"", **env):
        run = subprocess.run(
            [*self.command, *map(str, arguments)],
            input=input,
            capture_output=True,
            cwd=self.folder,
            env=self.env | env,
        )
        run.stdout, run.stderr = run.stdout.decode(), run.stderr.decode()
        assert "Traceback" not in run.stderr, run.stderr
        return run

    def start(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=self.env, stderr=subprocess.PIPE, text=True)

    def at_terminal(self, *arguments):
        program, *rest = *self.command, *map(str, arguments)
        return pexpect.spawn(program, rest, cwd=self.folder, env=self.env, encoding="utf-8", timeout=120)


@pytest.fixture
def quod(tmp_path):
    return Quod(tmp_path)


@pytest.fixture
def wait_for_lines():
    """Waits until a running command has written that many lines to a file."""

    def wait(process, path, count):
        while not path.exists() or path.read_bytes().count(b"\n") < count:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.01)

    return wait
