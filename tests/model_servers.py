"""Two chat servers on loopback: llama.cpp with a small model, and a stand-in that follows a script."""

import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TOOLS = Path(__file__).parents[1] / ".tools" / "llama"
SERVER, WEIGHTS = TOOLS / "bin" / "llama-server", TOOLS / "small.gguf"


@dataclass
class Scripted:
    """A reply that is more than its text. With `status` or `body` it is sent as it stands."""

    text: str | None = ""
    finish_reason: str = "stop"
    delay: float = 0
    status: int = 200
    body: str | None = None
    headers: dict = field(default_factory=dict)
    hang_up: bool = False


class StandIn:
    """`script` is a list of replies, used in order, or a function of the request's messages.

    A reply is a str or a `Scripted`. `requests` holds each request's JSON, and its `authorization` header.
    """

    name = "stand-in"

    def __init__(self, script=()):
        self.script, self.requests, self.most_at_once = script, [], 0
        self._lock, self._open = threading.Lock(), 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.options = ["--model", self.name, "--model-url", self.url]
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            if callable(self.script):
                reply = self.script(request["messages"])
            else:
                reply = self.script.pop(0) if self.script else Scripted("the script has ended", status=410)
            self._open += 1
            self.most_at_once = max(self.most_at_once, self._open)
        reply = reply if isinstance(reply, Scripted) else Scripted(reply)
        time.sleep(reply.delay)
        with self._lock:
            self._open -= 1
        return reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/v1/chat/completions":
            reply = self.server.stand_in.reply_to({**request, "authorization": self.headers["Authorization"]})
        else:
            reply = Scripted("no such path", status=404)
        if reply.hang_up:
            return
        message = {"role": "assistant", "content": reply.text}
        words = sum(len(one["content"].split()) for one in request["messages"])
        completion = {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
            "usage": {"prompt_tokens": words, "completion_tokens": len((reply.text or "").split())},
        }
        content = completion if reply.status == 200 else {"error": {"message": reply.text}}
        body = (json.dumps(content) if reply.body is None else reply.body).encode()
        with suppress(ConnectionError):
            self.send_response(reply.status)
            headers = {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@dataclass
class Llama:
    url: str
    name: str = "small"

    @property
    def options(self):
        return ["--model", self.name, "--model-url", self.url]


@contextmanager
def llama_server(weights=WEIGHTS, slots=1):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [SERVER, "--model", weights, "--host", "127.0.0.1", "--port", str(port), "--offline"]
    command += ["--threads", "1", "--parallel", str(slots), "--ctx-size", str(4096 * slots)]
    # conda-forge's build has no half-precision instructions, and writes three times as fast without them.
    command += ["--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off"]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 180
        while not _healthy(port):
            assert server.poll() is None and time.monotonic() < deadline, "llama-server did not start"
            time.sleep(0.2)
        yield Llama(f"http://127.0.0.1:{port}/v1")
    finally:
        server.kill()
        server.wait()


def _healthy(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
