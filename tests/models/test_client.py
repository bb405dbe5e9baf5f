from concurrent.futures import ThreadPoolExecutor

import pytest
from model_servers import Scripted

from quod.errors import CannotRun, InputError
from quod.models import Model, ModelError

HELLO = [{"role": "user", "content": "Say hello."}]
KEY = "not-a-real-key-1234"


def model_of(server, **settings):
    return Model(server.name, server.url, **settings)


def test_a_real_server_answers_and_counts_tokens(llama):
    model = model_of(llama, max_tokens=3)
    reply = model.ask([{"role": "user", "content": "Write a long story about a lighthouse."}])
    assert reply.text and reply.cut_off
    assert model.usage.reply_tokens == 3 and model.usage.prompt_tokens > 10


def test_a_real_server_turns_down_a_request_that_is_too_long(llama):
    with pytest.raises(ModelError, match=r"HTTP 400.*context") as caught:
        model_of(llama).ask([{"role": "user", "content": "word " * 5000}])
    assert caught.value.request_at_fault


def test_a_request_is_made_once_for_each_sample(stand_in):
    stand_in.script = [Scripted("one", delay=0.1), "two"]
    model = model_of(stand_in)
    with ThreadPoolExecutor() as pool:
        assert {reply.text for reply in pool.map(model.ask, [HELLO] * 3)} == {"one"}
    assert model_of(stand_in).ask(HELLO).text == "one"
    assert model.ask(HELLO, sample=1).text == "two"
    assert str(model.usage) == "2 requests, 4 tokens in, 2 out, 2 from the cache"


def test_only_a_cut_off_reply_is_asked_again_under_a_higher_limit(stand_in):
    stand_in.script = [Scripted("hel", finish_reason="length"), "hello"]
    texts = [model_of(stand_in, max_tokens=limit).ask(HELLO).text for limit in (1, 1, 2, 3)]
    assert texts == ["hel", "hel", "hello", "hello"]


def test_no_more_requests_run_at_once_than_allowed(stand_in):
    stand_in.script = lambda _: Scripted("hi", delay=0.3)
    model = model_of(stand_in, concurrency=2)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda sample: model.ask(HELLO, sample=sample), range(4)))
    assert stand_in.most_at_once == 2


def test_a_busy_server_is_tried_again(stand_in):
    stand_in.script = [Scripted(status=status, headers={"Retry-After": "0"}) for status in (429, 503)] + [
        "hi"
    ]
    assert model_of(stand_in).ask(HELLO).text == "hi"


def test_the_limit_takes_the_name_that_the_server_asks_for(stand_in):
    stand_in.script = [Scripted("Use 'max_completion_tokens' instead.", status=400), "hi"]
    assert model_of(stand_in, max_tokens=9).ask(HELLO).text == "hi"
    assert stand_in.requests[1]["max_completion_tokens"] == 9 and "max_tokens" not in stand_in.requests[1]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (Scripted("late", delay=3), "did not answer within 1 seconds", 1),
        (Scripted(hang_up=True), "cannot be reached", 1),
        (Scripted("slow down", status=429, headers={"Retry-After": "0"}), "slow down.*rate limit", 6),
        (Scripted("slow down", status=429, headers={"Retry-After": "3600"}), "rate limit", 1),
        (Scripted("who?", status=401), "QUOD_MODEL_KEY", 1),
        (Scripted(body="<html>", headers={"Content-Type": "text/html"}), "other than a chat completion", 1),
        (Scripted(body='{"choices": ['), "other than a chat completion", 1),
        (Scripted(body='{"choices": []}'), "other than a chat completion", 1),
    ],
)
def test_a_failure_names_its_cause(stand_in, reply, message, requests):
    stand_in.script = lambda _: reply
    with pytest.raises(ModelError, match=message):
        model_of(stand_in, timeout=1 if reply.delay else 60).ask(HELLO)
    assert len(stand_in.requests) == requests


@pytest.mark.parametrize(("sent", "text"), [(None, ""), ("<think>hm</think> hi", "hi"), ("<think>hm", "")])
def test_a_reply_is_its_text_without_the_thinking(stand_in, sent, text):
    stand_in.script = [Scripted(sent)]
    assert model_of(stand_in).ask(HELLO).text == text


def test_a_key_is_sent_and_never_kept_or_shown(stand_in, monkeypatch, tmp_path):
    monkeypatch.setenv("QUOD_MODEL_KEY", KEY)
    stand_in.script = [f"your key is {KEY}", Scripted(f"bad key {KEY}", status=401)]
    model = model_of(stand_in, cache=tmp_path)
    assert model.ask(HELLO).text == "your key is [key]"
    with pytest.raises(ModelError, match=r"bad key \[key\]"):
        model.ask(HELLO, sample=1)
    assert stand_in.requests[0]["authorization"] == f"Bearer {KEY}"
    assert [KEY in file.read_text() for file in tmp_path.iterdir()] == [False]


def test_openais_key_goes_only_to_its_own_address(stand_in, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    stand_in.script = ["hi", "hi"]
    model_of(stand_in).ask(HELLO)
    monkeypatch.setenv("OPENAI_BASE_URL", stand_in.url)
    Model("other").ask(HELLO)
    assert [KEY in request["authorization"] for request in stand_in.requests] == [False, True]


@pytest.mark.parametrize("url", [None, "localhost:8080", "http://[", "http://me:secret@localhost/v1"])
def test_a_bad_address_is_refused_before_anything_is_sent(model_settings, url):
    with pytest.raises(InputError) as caught:
        Model("any", url)
    assert "secret" not in str(caught.value)


def test_an_unusable_cache_is_found_before_a_request(stand_in, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotRun, match="QUOD_MODEL_CACHE"):
        model_of(stand_in, cache=tmp_path / "file" / "replies").ask(HELLO)
    assert not stand_in.requests
