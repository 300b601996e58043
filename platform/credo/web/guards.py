"""What every request passes before it is read."""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 16 << 20
_TOO_LARGE = f"a request may have at most {MAX_BODY >> 20} MB; split the file"


class Guard:
    """Bounds a request's size and, given `hosts`, refuses what other sites' pages send.

    Without tokens, only the names in Host and Origin tell those from the user's own requests.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > MAX_BODY:
                raise HTTPException(413, _TOO_LARGE)
            return message

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, counted, send)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "")
        is_ours = headers.get("origin", f"http://{host}") == f"http://{host}"
        if self._hosts is not None and not (is_ours and host.rsplit(":", 1)[0] in self._hosts):
            return JSONResponse({"detail": "without tokens, only this machine may ask"}, 403)
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return JSONResponse({"detail": _TOO_LARGE}, 413)
        return None
