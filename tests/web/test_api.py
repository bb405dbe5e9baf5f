"""The API against the commands, and what the server refuses."""

import re
import socket
from pathlib import Path

import psutil
import pytest
from plain_problems import BASKETS, GIVING, numbered, write_rows
from web.serving import CARTONS, RANGE, serving, sketch_of

from quod.web.guard import MAX_REQUEST, MAX_UPLOAD

DOCS = Path(__file__).parents[2] / "docs" / "workbench.md"


@pytest.mark.parametrize("text", [BASKETS, RANGE, ""])
def test_solve_gives_the_commands_json(bare, text):
    reply = bare.http.post("/api/v1/solve?explain=true", json={"question": text})
    assert reply.json() == bare.json_of("solve", "--explain", text)


def test_assumptions_reach_the_solver_and_the_certificate(bare):
    fact = "Each carton holds 12 eggs."
    problem = {"question": CARTONS, "assumptions": [fact]}
    reply = bare.http.post("/api/v1/solve", json=problem)
    assert reply.json() == bare.json_of("solve", CARTONS, "--assume", fact)
    assert "theorem answer" in bare.http.post("/api/v1/certificate", json=problem).text
    assert bare.http.post("/api/v1/certificate", json={"question": CARTONS}).status_code == 409


def test_check_gives_the_commands_json(bare):
    reply = bare.http.post("/api/v1/check", json={"question": GIVING, "working": "12 - 5 = 8"})
    assert reply.json() == bare.json_of("check", GIVING, "12 - 5 = 8")
    assert reply.json()["first_error"]["line"] == 1


def test_eval_gives_the_commands_json(bare):
    path = write_rows(bare.folder / "key.jsonl", [*numbered(3), {"question": GIVING, "answer": 1}])
    reply = bare.http.post("/api/v1/eval", files={"file": (path.name, path.read_bytes())})
    assert reply.json() == bare.json_of("eval", path.name)
    assert reply.json()["mistakes"][0]["id"] == "key.jsonl, line 4"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("key.ods", b"PK", "key.ods: the name does not say what kind of file"),
        ("key.csv", "question,answer\nZoë?,1".encode("latin-1"), "key.csv, line 2: the file is not UTF-8"),
        ("../key.jsonl", b"\n", "../key.jsonl holds no problems"),
    ],
)
def test_an_unreadable_upload_is_named_as_its_sender_knows_it(bare, name, content, cause):
    reply = bare.http.post("/api/v1/eval", files={"file": (name, content)})
    assert reply.status_code == 400
    assert reply.json()["error"].startswith(cause)


@pytest.mark.parametrize("proof", ["by sorry", "by omega"])
def test_the_gate_gives_the_commands_json(bare, tmp_path, proof):
    text = sketch_of("Even", "Every number is even.", f"theorem t (n : Nat) : n % 2 = 0 := {proof}")
    (tmp_path / "even.txt").write_text(text, "utf-8")
    verdict = bare.http.post("/api/v1/forge/gate", json={"sketch": text}).json()
    assert verdict == bare.json_of("forge", "gate", tmp_path / "even.txt")
    assert verdict["pass"] is (proof == "by sorry")


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("gaps", ["gaps"]),
        ("find?problem=small_squares", ["find", "small_squares"]),
        ("search?words=square", ["search", "square"]),
    ],
)
def test_the_forge_gives_the_commands_json(forge, route, command):
    reply = forge.http.get(f"/api/v1/forge/{route}")
    assert reply.json() == forge.json_of("forge", *command)
    assert "small_squares" in reply.text or "sums_commute" in reply.text


def test_an_answer_through_the_api_is_relayed_and_counts_once(server):
    run = server.gap_run()
    route, said = f"/api/v1/dialogues/{run}", {"gate": 1, "words": "dismiss"}
    assert server.json_of("gap", "list")[-1] in server.http.get("/api/v1/dialogues").json()
    assert server.http.get(route).json() == server.json_of("gap", "show", run)
    state = server.http.post(f"{route}/answer", json=said).json()["state"]
    assert state["gaps"][0]["closure"]["via"] == "relayed"
    assert server.http.post(f"{route}/answer", json=said).status_code == 409


def test_a_form_that_no_browser_sent_is_relayed(server):
    run = server.gap_run()
    server.http.post(f"/dialogues/{run}", data={"gate": 1, "option": "dismiss"})
    assert "dismissed (relayed)" in server.run("gap", "trace", run).stdout


def test_the_docs_list_the_api_and_nothing_more(bare):
    paths = bare.http.get("/api/v1/openapi.json").json()["paths"]
    offered = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert offered == set(re.findall(r"^\| `(GET|POST) (\S+)`", DOCS.read_text("utf-8"), re.MULTILINE))


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "cause"),
    [
        ("POST", "solve", "{", 400, "JSON"),
        ("POST", "solve", '{"text": "x"}', 400, "question"),
        ("POST", "solve", '{"question": "\\ud800"}', 400, "question"),
        ("POST", "solve", '{"question": "x", "assumptions": [" "]}', 400, "An assumption is a sentence"),
        ("GET", "forge/gaps", None, 503, "mk init"),
        ("GET", f"dialogues/{10**30}", None, 404, "no run"),
        ("GET", "solve", None, 405, "Not Allowed"),
    ],
)
def test_a_failure_names_its_cause(bare, method, route, body, status, cause):
    headers = {"Content-Type": "application/json"}
    reply = bare.http.request(method, f"/api/v1/{route}", content=body, headers=headers)
    assert reply.status_code == status
    assert cause in reply.json()["error"]


def test_json_sent_as_a_form_names_the_missing_header(bare):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    reply = bare.http.post("/api/v1/solve", content='{"question": "x"}', headers=headers)
    assert (reply.status_code, "application/json" in reply.json()["error"]) == (400, True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(bare, headers):
    assert bare.http.get("/", headers=headers).status_code == 403
    assert bare.http.get("/static/base.css", headers=headers).status_code == 403
    assert bare.http.post("/tutor", data={"q": GIVING}, headers=headers).status_code == 403


def test_a_link_from_another_page_and_a_forwarded_port_are_let_in(bare):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert bare.http.get("/", headers=link).status_code == 200
    assert bare.http.post("/tutor", data={"q": GIVING}, headers=link).status_code == 403
    assert (
        bare.http.get(
            "/", headers={"Host": "localhost:9000", "Authorization": f"Bearer {bare.token}"}
        ).status_code
        == 200
    )


def test_the_size_of_a_request_is_limited_whether_or_not_it_is_declared(bare):
    for content in (b" " * (MAX_REQUEST + 1), iter([b" " * MAX_REQUEST, b" "])):
        reply = bare.http.post("/api/v1/solve", content=content, headers={"Content-Type": "application/json"})
        assert (reply.status_code, "1 MB" in reply.text) == (413, True)
    assert bare.http.post("/evaluate", files={"file": ("a.txt", b" " * MAX_UPLOAD)}).status_code == 413
    assert "limit_exceeded" in bare.http.get("/", params={"q": "é" * 10_001}).text


def test_no_file_outside_the_workspace_is_served(forge, tmp_path):
    assert forge.http.get("/static/%2e%2e/app.py").status_code == 404
    (outside := tmp_path / "private.lean").write_text("theorem private_words : True := trivial")
    result = forge.folder / "results" / "slot1_result.lean"
    assert "Nat.add_comm a b" in forge.http.get("/forge/slots/1").text
    kept = result.rename(tmp_path / "kept")
    links = [result, forge.folder / "sketches" / "slot99_linked.txt"]
    for link in links:
        link.symlink_to(outside)
    try:
        assert "private_words" not in forge.http.get("/forge/slots/1").raise_for_status().text
        assert forge.http.post("/forge/slots/1/tutor").status_code == 400
        assert forge.http.get("/forge/sketch?saved=99").status_code == 404
    finally:
        for link in links:
            link.unlink()
        kept.rename(result)


def test_solving_and_evaluating_write_nothing(tmp_path):
    with serving(tmp_path) as fresh:
        assert "does a carton hold?" in fresh.http.get("/", params={"q": CARTONS}).text
        reply = fresh.http.post("/api/v1/eval", files={"file": ("key.txt", f"{GIVING}\n#### 7")})
        assert reply.json()["correct"] == 1
    assert list(tmp_path.iterdir()) == []


def test_it_listens_on_loopback_alone(bare):
    sockets = psutil.Process(bare.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_a_port_in_use_is_a_clean_error(bare):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = bare.run("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert done.stderr.startswith("Error: Cannot listen on port")


def test_each_part_of_a_problem_is_shown(bare):
    text = "A box holds 6 eggs. (a) How many eggs are in 7 boxes? (b) How many pens does Bo have?"
    first, second = bare.http.get("/", params={"q": text}).text.split('aria-label="Part ')[1:]
    assert "= 42 eggs" in first
    assert "Refused" in second
    reply = bare.http.post("/api/v1/solve", json={"question": text}).json()
    assert [(part["id"], part["answer"]) for part in reply["parts"]] == [("a", "42"), ("b", None)]
