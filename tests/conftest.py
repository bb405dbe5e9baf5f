"""Fixtures shared by every part's tests."""

import os
import signal

import pytest

# A run started in the background ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def require():
    """`require(found, reason)` skips a test whose program is missing, and fails it in CI."""

    def check(found, reason):
        if found:
            return found
        if os.environ.get("CI", "").lower() in ("true", "1"):
            pytest.fail(f"{reason} (a test may not skip in CI)", pytrace=False)
        pytest.skip(reason)

    return check


@pytest.fixture(scope="session")
def lean(require):
    """Ask for this in any test that runs Lean."""
    from quod.lean.toolchain import HOW_TO_INSTALL, find_lean

    return require(find_lean(), f"Lean 4 was not found. {HOW_TO_INSTALL}")


@pytest.fixture
def model_settings(monkeypatch, tmp_path_factory):
    """An empty cache of replies, and none of the user's keys or addresses."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "QUOD_MODEL_KEY", "QUOD_MODEL_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("QUOD_MODEL_CACHE", str(tmp_path_factory.mktemp("replies")))


@pytest.fixture
def stand_in(model_settings):
    """A chat server that follows its `script`."""
    from model_servers import StandIn

    server = StandIn()
    yield server
    server.close()


@pytest.fixture(scope="session")
def llama_process(require):
    from model_servers import TOOLS, llama_server

    require((TOOLS / "installed").exists(), "llama.cpp and its model are missing. Run make llama.")
    with llama_server() as server:
        yield server


@pytest.fixture
def llama(llama_process, model_settings):
    """A real llama.cpp server with a small model."""
    return llama_process
