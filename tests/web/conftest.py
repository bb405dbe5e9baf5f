import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from web.serving import COOKIES, fill_forge, serving

from quod.forge import home

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    """A server outside any workspace."""
    with serving(tmp_path_factory.mktemp("bare")) as server:
        yield server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(home.init(tmp_path_factory.mktemp("workspace"))[0].root) as server:
        yield server


@pytest.fixture(scope="session")
def forge(lean, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forge")
    fill_forge(folder)
    with serving(folder) as server:
        yield server


# Playwright runs an event loop in this thread while it is open, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser(require):
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    program = require(found, "Chromium was not found on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """A page on which no script may fail, nothing may be blocked, and nothing may leave the machine."""
    with browser.new_context() as context:
        context.add_cookies(COOKIES)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield page
        assert faults == []
