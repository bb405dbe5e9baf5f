"""quod installs with pip, from a wheel and from a git URL, and then runs outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from plain_problems import BASKETS

import quod

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def run(require, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "QUOD_HOME")}

    def run(*command):
        done = subprocess.run(command, cwd=elsewhere, env=env, capture_output=True, text=True)
        require("NewConnectionError" not in done.stdout + done.stderr, "pip cannot reach a package index.")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def source(tmp_path):
    """A copy of the files as they stand, committed or not."""
    copy = tmp_path / "source"
    shutil.copytree(
        Path(quod.__file__).parent, copy / "src" / "quod", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    return copy


@pytest.fixture(scope="module")
def programs(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def check_install(run, programs, requirement):
    run(programs / "pip", "uninstall", "--yes", "quod")
    run(programs / "pip", "install", requirement)
    installed = Path(run(programs / "python", "-c", "import quod; print(quod.__file__)").strip()).parent
    assert installed.is_relative_to(programs.parent)
    assert (installed / "py.typed").exists()
    assert json.loads(run(programs / "quod", "solve", "--json", BASKETS)) == quod.solve(BASKETS).to_json()
    assert "solve" in run(programs / "quod", "--help")  # which imports every command


def test_from_a_wheel(run, source, programs):
    run(sys.executable, "-m", "build", "--wheel", source)
    check_install(run, programs, *source.glob("dist/*.whl"))


def test_from_a_git_url(require, run, source, programs):
    git = (require(shutil.which("git"), "git was not found."), "-C", source)
    run(*git, "init")
    run(*git, "add", ".")
    run(
        *git,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "--no-gpg-sign",
        "-m",
        "Test",
    )
    check_install(run, programs, f"git+{source.as_uri()}")
