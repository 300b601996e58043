"""Puts the API together: its routes, its guard, its page, and its one way of failing."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi_offline import FastAPIOffline

from credo.model import CredoError, ServerError
from credo.model.errors import NotFoundError
from credo.model.jobs import QueueFullError, TakenError
from credo.web import forms
from credo.web.guards import Guard
from credo.web.routes import Context, router

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_STATUSES = ((NotFoundError, 404), (TakenError, 409), (QueueFullError, 429), (ServerError, 503))


def create_app(context: Context, is_working: Callable[[], bool]) -> FastAPI:
    """The page loads nothing from another site."""
    release = version("credo-graph")
    app = FastAPIOffline(
        redoc_url=None,
        title="Credo",
        version=release,
        summary="What a protein may do, ranked by the reliability of the evidence.",
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
        exception_handlers={CredoError: _refuse, OSError: _refuse, RequestValidationError: _refuse},
    )
    app.state.context = context
    app.add_middleware(Guard, hosts=None if context.needs_token else LOOPBACK)
    app.include_router(router)

    @app.get("/health", responses={503: {"model": forms.Problem}}, tags=["service"])
    def health() -> forms.Health:
        """Tell whether Neo4j answers and the worker runs. This needs no token."""
        try:
            with context.pool() as db:
                db.signs_of_work()
        except ServerError as error:
            raise HTTPException(503, "Neo4j does not answer") from error
        if not is_working():
            raise HTTPException(503, "the worker has stopped")
        return forms.Health(status="ok", version=release)

    @app.get("/", include_in_schema=False)
    async def front_page() -> RedirectResponse:
        return RedirectResponse("docs")

    return app


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError) and isinstance(error.body, bytes):
        status, detail = 422, "send JSON, with the header `Content-Type: application/json`"
    elif isinstance(error, RequestValidationError):
        faults = map(_worded, error.errors()[:5])
        status, detail = 422, "; ".join(dict.fromkeys(faults))
    elif isinstance(error, OSError):
        status, detail = 503, error.strerror or "the service cannot use its disk"
    else:
        status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 400)
        detail = str(error)
    headers = {"Retry-After": "10"} if status in (429, 503) else None
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)


def _worded(fault: dict[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not valid JSON, at character {fault['loc'][-1]}"
    if fault["loc"] == ("body", "query", "fasta"):
        return "give either `fasta` or `query`"
    return f"{fault['loc'][-1]}: {fault['msg']}"
