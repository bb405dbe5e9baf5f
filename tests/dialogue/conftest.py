import json
import os
import subprocess
import sys

import pytest

from quod.store import open_store


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_HOME", str(tmp_path))
    monkeypatch.delenv("QUOD_CONVERSATION", raising=False)
    return tmp_path


@pytest.fixture
def db(home):
    with open_store() as connection:
        yield connection


@pytest.fixture
def quod(home):
    """Runs the command in a new process. An argument that is not a string goes as JSON."""

    def run(*args, input="", code=0):
        words = [arg if isinstance(arg, str) else json.dumps(arg) for arg in args]
        done = subprocess.run(
            [sys.executable, "-m", "quod", *words],
            input=input,
            capture_output=True,
            text=True,
            env=os.environ,
            cwd=home,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stdout + done.stderr
        return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr

    return run
