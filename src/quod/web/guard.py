"""What a request must be before any route sees it. Any site that the user visits can aim at loopback."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quod.web.replies import failure

MAX_REQUEST = 2**20
MAX_UPLOAD = 20 * 2**20

_UPLOADS = ("/evaluate", "/api/v1/eval")
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1)(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # under no-referrer, our own forms would send a null Origin
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, received = Headers(scope=scope), 0
        limit = MAX_UPLOAD if scope["path"] in _UPLOADS else MAX_REQUEST
        too_large = f"The request is over the limit of {limit // 2**20} MB. The command line takes more."

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def labelled(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        reply = self.app
        if reason := _why_foreign(scope["method"], headers):
            reply = failure(Request(scope), 403, reason)
        elif int(headers.get("content-length", 0)) > limit:
            reply = failure(Request(scope), 413, too_large)
        return await reply(scope, counted, labelled)


def _why_foreign(method: str, headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "The Workbench answers only to the names 127.0.0.1 and localhost."
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not follows_link
    if from_elsewhere or headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return "The Workbench takes no request from another site's page."
    return None
