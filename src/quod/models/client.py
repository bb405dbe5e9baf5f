"""One model at one address: requests, retries, the cache and the count of tokens."""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypedDict
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from quod.errors import CannotRun, InputError, ModelError
from quod.models.replies import Cache, Reply, without_thinking

_OPENAI = "https://api.openai.com/v1"
# With these the server says that it did no work. A timeout may have been paid for, so it is never retried.
_BUSY = (429, 500, 502, 503, 529)
_RETRIES = 5
_LONGEST_WAIT = 60.0
_ADVICE = {
    401: "Put its key in QUOD_MODEL_KEY.",
    403: "Check the key in QUOD_MODEL_KEY.",
    404: "Check the model's name, and the address, which usually ends in /v1.",
    429: "That is a rate limit or a spent quota. Wait, or make fewer requests at once.",
}


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(slots=True)
class Usage:
    requests: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    def __str__(self) -> str:
        return (
            f"{self.requests:,} request{'s' * (self.requests != 1)}, {self.prompt_tokens:,} tokens in, "
            f"{self.reply_tokens:,} out" + f", {self.cached:,} from the cache" * bool(self.cached)
        )


class Model:
    """Safe to share between threads. Making one sends nothing."""

    def __init__(
        self,
        name: str,
        url: str | None = None,
        *,
        timeout: float = 300,
        max_tokens: int = 4096,
        concurrency: int = 4,
        cache: Path | None = None,
    ) -> None:
        if not name.strip():
            raise InputError("The model's name is empty.")
        self.name, self.timeout, self.max_tokens, self.concurrency = name, timeout, max_tokens, concurrency
        self.url, self._key = _address_and_key(url)
        self.usage = Usage()
        self._cache = Cache(cache)
        self._limit_name = "max_tokens"
        self._slots = threading.Semaphore(concurrency)
        self._lock = threading.Lock()
        self._asking: WeakValueDictionary[Path, threading.Semaphore] = WeakValueDictionary()
        try:
            import openai
        except ImportError:
            raise CannotRun(
                "A model needs the `model` extra: pip install '.[model]' in quod's folder."
            ) from None
        self._client = openai.OpenAI(base_url=self.url, api_key=self._key or "none", max_retries=0)

    def ask(self, messages: Sequence[Message], *, sample: int = 0) -> Reply:
        """The same messages and `sample` give the kept reply. Another `sample` is a new request."""
        place = self._cache.place(self.url, self.name, list(messages), sample)
        with self._lock:
            alone = self._asking.setdefault(place, threading.Semaphore())
        with alone:
            kept = self._cache.get(place)
            if kept and not (kept.cut_off and kept.max_tokens < self.max_tokens):
                with self._lock:
                    self.usage.cached += 1
                return kept
            with self._slots:
                reply = self._reply(self._completion(messages))
            self._cache.put(place, reply)
        with self._lock:
            self.usage.requests += 1
            self.usage.prompt_tokens += reply.prompt_tokens
            self.usage.reply_tokens += reply.reply_tokens
        return reply

    def _completion(self, messages: Sequence[Message]) -> Any:
        import openai

        attempt = 0
        while True:
            request: dict[str, Any] = {"messages": messages, self._limit_name: self.max_tokens}
            try:
                return self._client.chat.completions.create(model=self.name, timeout=self.timeout, **request)
            except openai.APITimeoutError:
                raise self._error(f"did not answer within {self.timeout:g} seconds.") from None
            except openai.APIConnectionError as error:
                cause = str(error.__cause__ or error).rstrip(".")
                raise self._error(f"cannot be reached: {cause}. Is its server running?") from None
            except openai.APIStatusError as error:
                status, wait = error.status_code, _wait(error.response.headers.get("retry-after"), attempt)
                if status == 400 and "max_tokens" in request and "max_completion_tokens" in error.message:
                    self._limit_name = "max_completion_tokens"  # some servers know only this name
                    continue
                hopeless = attempt == _RETRIES or wait > _LONGEST_WAIT or error.code == "insufficient_quota"
                if status not in _BUSY or hopeless:
                    said = (
                        error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
                    )
                    shown = " ".join(self._hidden(str(said or "no reason given")).split())[:300].rstrip(".")
                    message = f"answered with HTTP {status}: {shown}. {_ADVICE.get(status, '')}".strip()
                    raise self._error(
                        message, request_at_fault=self._is_the_requests(status, shown)
                    ) from None
            except (openai.OpenAIError, ValueError):
                raise self._not_chat() from None
            time.sleep(wait)
            attempt += 1

    def _is_the_requests(self, status: int, said: str) -> bool:
        """A server that has accepted nothing yet more likely objects to a setting."""
        has_answered = self.usage.requests + self.usage.cached > 0
        return status == 413 or (status in (400, 422) and (has_answered or "context" in said.lower()))

    def _reply(self, completion: Any) -> Reply:
        try:
            choice, usage = completion.choices[0], completion.usage
            text = without_thinking(choice.message.content or "").strip()
            spent = [int(getattr(usage, name, 0) or 0) for name in ("prompt_tokens", "completion_tokens")]
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._not_chat() from None
        text = self._hidden(text).encode(errors="replace").decode()
        return Reply(text, choice.finish_reason == "length", self.max_tokens, *spent)

    def _hidden(self, text: str) -> str:
        # Local servers are given words such as "x" for a key, and hiding those would damage a reply.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text

    def _not_chat(self) -> ModelError:
        return self._error("sent something other than a chat completion. The address usually ends in /v1.")

    def _error(self, what: str, *, request_at_fault: bool = False) -> ModelError:
        message = self._hidden(f"The model {self.name} at {self.url} {what}")
        return ModelError(message, request_at_fault=request_at_fault)


def _address_and_key(url: str | None) -> tuple[str, str]:
    """OPENAI_API_KEY goes only to the address that it was set up for, never to one that is merely named."""
    own, openai_key = os.environ.get("QUOD_MODEL_KEY", ""), os.environ.get("OPENAI_API_KEY", "")
    usual = (os.environ.get("OPENAI_BASE_URL") or (_OPENAI if openai_key else "")).rstrip("/")
    url = (url or os.environ.get("QUOD_MODEL_URL") or usual).strip().rstrip("/")
    if not url:
        raise InputError(
            "Say where the model is served, as in --model-url http://localhost:8080/v1, or set "
            "OPENAI_API_KEY to use OpenAI's service."
        )
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        sound = False
    if not sound:
        raise InputError("The model's address must be a URL such as http://localhost:8080/v1.")
    if "@" in parts.netloc or parts.query:
        raise InputError("The model's address may hold no password or query. Put a key in QUOD_MODEL_KEY.")
    url = url.removesuffix("/chat/completions")
    key = (own or (openai_key if url == usual else "")).strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError("The model's key holds a character that no key has. Copy it again.")
    return url, key


def _wait(retry_after: str | None, attempt: int) -> float:
    return float(retry_after) if retry_after and re.fullmatch(r"\d+(\.\d+)?", retry_after) else 2.0**attempt
