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
