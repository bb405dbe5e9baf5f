"""The application: its routes, and how an error becomes a reply."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from quod.dialogue.gates import Refused
from quod.errors import QuodError
from quod.web import api, check, dialogues, evaluate, forge, solve
from quod.web.guard import Guard
from quod.web.replies import Json, failure, page
from quod.workflows.model_reader import ModelReader

_STATUS_OF_EXIT = {1: 503, 2: 400, 3: 409}


def create_app(token: str, reader: ModelReader | None = None) -> FastAPI:
    app = FastAPI(
        title="quod",
        version="1",
        description="The JSON of quod's commands, over HTTP on this machine. Send the token from the "
        "address that quod serve printed, in the header Authorization: Bearer TOKEN.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # both viewers load their scripts from the network
        redoc_url=None,
        default_response_class=Json,
        exception_handlers=dict.fromkeys(
            (QuodError, HTTPException, RequestValidationError, Exception), _explained
        ),
    )
    app.state.jobs, app.state.reader = {}, reader
    app.add_middleware(Guard, token=token)
    app.include_router(api.router)
    for module in (solve, check, evaluate, forge, dialogues):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("quod.web", "static")]))

    @app.get("/api", include_in_schema=False)
    def reference() -> Response:
        return page("api.html", description=app.openapi())

    return app


async def _explained(request: Request, error: Exception) -> Response:
    match error:
        case Refused():
            return failure(request, 409, error.reason)
        case QuodError():
            return failure(request, _STATUS_OF_EXIT[error.exit_code], str(error))
        case HTTPException():
            unknown = error.detail == "Not Found"
            message = "There is nothing at this address." if unknown else error.detail
            return failure(request, error.status_code, message)
        case RequestValidationError(body=bytes()):
            return failure(request, 400, "Send the body as JSON, with Content-Type: application/json.")
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:5])
            return failure(request, 400, f"The request is malformed. {'; '.join(faults)}.")
    return failure(request, 500, f"This is a fault in quod; please report it: {error!r}")
