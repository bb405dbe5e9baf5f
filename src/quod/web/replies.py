"""Pages, JSON, downloads and failures."""

import json
from difflib import SequenceMatcher
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from quod.dialogue.turns import Via
from quod.solver.notation import number_text


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        """As the command line prints it: in ASCII, which any text survives."""
        return json.dumps(content).encode()


def link(path: str, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True, errors="replace")
    return quote(path) + (f"?{given}" if given else "")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _compared(text: str, other: str) -> list[tuple[str, bool]]:
    """`text` in runs of words, each with whether `other` lacks it there."""
    words, others = text.split(), other.split()
    edits = SequenceMatcher(None, words, others).get_opcodes()
    return [(" ".join(words[start:end]), edit != "equal") for edit, start, end, _, _ in edits if start < end]


_templates = Environment(
    loader=PackageLoader("quod.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["link"] = link
_templates.filters |= {
    "compared": _compared,
    "counted": _counted,
    "exact": number_text,
    "maths": lambda text: text.replace(" - ", " − ").replace(" = ", " =\N{NO-BREAK SPACE}"),
    "number": "{:,}".format,
    "percent": lambda share: "–" if share is None else f"{share:.1%}",
    "spans": lambda spans: " ".join(f"{span[0]}-{span[1]}" for span in spans if span),
    "words": lambda code: code.replace("_", " "),
}


def page(template: str, status: int = 200, /, **context: Any) -> Response:
    return HTMLResponse(_templates.get_template(template).render(context).encode(errors="replace"), status)


def see(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


def download(name: str, text: str) -> Response:
    kind = "application/json" if name.endswith(".json") else "text/plain"
    return Response(text, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def failure(request: Request, status: int, message: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return Json({"error": message}, status)
    return page("failure.html", status, title=HTTPStatus(status).phrase, message=message)


def typed(text: str) -> str:
    """A form sends each line break as CRLF, which would shift the spans and change the digest."""
    return text.replace("\r\n", "\n")


def channel(request: Request) -> Via:
    """A browser names the page that a form came from, and the guard has checked that it is ours."""
    return "direct" if "origin" in request.headers and "authorization" not in request.headers else "relayed"
