"""What a request must be before any route sees it.

Any site that the user visits can aim at loopback, and so can any other user of the machine.
"""

import hmac
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quod.web.replies import failure, see

MAX_REQUEST = 2**20
MAX_UPLOAD = 20 * 2**20

_UPLOADS = ("/evaluate", "/api/v1/eval")
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1)(:\d{1,5})?", re.IGNORECASE)
_NO_TOKEN = {
    False: "Open the whole address that `quod serve` printed when it started. It changes with each start.",
    True: "Send the token from the address that `quod serve` printed, as `Authorization: Bearer TOKEN`.",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # under no-referrer, our own forms would send a null Origin
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self.token = app, token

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
        elif instead := self._admit(Request(scope)):
            reply = instead
        elif int(headers.get("content-length", 0)) > limit:
            reply = failure(Request(scope), 413, too_large)
        return await reply(scope, counted, labelled)

    def _admit(self, request: Request) -> Response | None:
        """None lets the request through. A token in a page's address is exchanged for a cookie."""
        path, port = request.scope["path"], request.headers["host"].partition(":")[2]
        cookie = f"quod-{port}"  # a browser does not keep two servers' cookies apart
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            if path.startswith("/api/"):
                return None
            reply = see(str(request.url.remove_query_params("token")))
            reply.set_cookie(cookie, self.token, httponly=True, samesite="lax")
            return reply
        bearer = request.headers.get("authorization", "").rpartition(" ")[2]
        if any(map(self._is_token, (bearer, request.cookies.get(cookie, "")))) or path.startswith("/static/"):
            return None
        reply = failure(request, 401, _NO_TOKEN[path.startswith("/api/")])
        reply.headers["WWW-Authenticate"] = "Bearer"
        return reply

    def _is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self.token.encode())


def _why_foreign(method: str, headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "The Workbench answers only to the names 127.0.0.1 and localhost."
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not follows_link
    if from_elsewhere or headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return "The Workbench takes no request from another site's page."
    return None
