"""Only whoever started the Workbench gets in."""

import re
import sys
from pathlib import Path
from urllib.parse import urlparse

import httpx
import pexpect
import pytest
from playwright.sync_api import expect
from web.serving import serving


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        yield http


def test_a_stranger_reads_nothing_and_answers_nothing(server, bare, stranger):
    run, port = server.gap_run(), urlparse(server.url).port
    for headers in (
        {},
        {"Authorization": "Bearer"},
        {"Authorization": f"Bearer {bare.token}"},
        {"Authorization": "Bearer é".encode()},
        {"Cookie": f"quod-{port}="},
        {"Cookie": f"quod-{port}={bare.token}", "Origin": server.url},
    ):
        replies = [
            *(
                stranger.get(path, headers=headers)
                for path in ("/", "/?token=", "/dialogues", "/api/v1/dialogues")
            ),
            stranger.post(f"/dialogues/{run}", data={"gate": 1, "option": "dismiss"}, headers=headers),
            stranger.post(
                f"/api/v1/dialogues/{run}/answer", json={"gate": 1, "words": "dismiss"}, headers=headers
            ),
        ]
        assert {(reply.status_code, "quod serve" in reply.text) for reply in replies} == {(401, True)}
    assert stranger.get("/static/%2e%2e/dialogues").status_code == 404
    assert server.json_of("gap", "show", run)["waiting_on"] == "user"


def test_the_token_leaves_the_address_for_a_cookie(server, stranger):
    reply = stranger.get("/dialogues", params={"token": server.token, "q": "a b"})
    assert reply.headers["location"] == f"{server.url}/dialogues?q=a+b"
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert stranger.get("/dialogues").status_code == 200


def test_a_program_uses_a_header_and_never_answers_directly(server, stranger):
    run, headers = server.gap_run(), {"Authorization": f"Bearer {server.token}", "Origin": server.url}
    assert stranger.get("/api/v1/dialogues", headers=headers).status_code == 200
    stranger.post(f"/dialogues/{run}", data={"gate": 1, "option": "dismiss"}, headers=headers)
    assert "dismissed (relayed)" in server.run("gap", "trace", run).stdout


def test_a_script_can_choose_the_token(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_TOKEN", "a-long-enough-secret")
    with serving(tmp_path) as chosen:
        assert chosen.token == "a-long-enough-secret"
        chosen.env["QUOD_TOKEN"] = "short"
        assert chosen.run("serve", "--port", 0).returncode == 2


def test_the_browser_is_opened_without_the_token_on_its_command_line(page, tmp_path, monkeypatch):
    (launcher := tmp_path / "launcher").write_text('#!/bin/sh\necho "opened $1 ."\n')
    launcher.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(launcher))
    monkeypatch.setenv("QUOD_HOME", str(tmp_path))
    with pexpect.spawn(
        sys.executable, ["-m", "quod", "serve", "--port", "0"], encoding="utf-8", timeout=60
    ) as run:
        run.expect(r"opened (file://\S+) \.")
        file = Path(urlparse(run.match[1]).path)
        assert file.parent.stat().st_mode & 0o077 == 0
        with page.context.browser.new_context() as fresh:
            opened = fresh.new_page()
            opened.goto(file.as_uri())
            expect(opened).to_have_url(re.compile(r"http://127\.0\.0\.1:\d+/$"), timeout=30_000)
            expect(opened.get_by_role("textbox").first).to_be_visible()
        run.sendintr()
        run.expect(pexpect.EOF)
    assert not file.exists()
