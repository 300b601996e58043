"""Runs the API and its worker until they are told to stop."""

import socket
from contextlib import suppress

from credo.api import Database
from credo.api.jobs import MAX_WAITING
from credo.model import CredoError
from credo.model.errors import parameter
from credo.model.network import extra
from credo.model.progress import Note, Progress, silent
from credo.web.pool import Pool
from credo.web.worker import Worker

#: Beyond so many connections at once, a request is answered with 503.
MAX_CONNECTIONS = 256


def serve(
    db: Database,
    *,
    host: str = "127.0.0.1",
    port: int = 8484,
    needs_token: bool = True,
    max_waiting: int = MAX_WAITING,
    progress: Progress = silent,
) -> None:
    """Serve a graph until SIGTERM or Ctrl-C, and then finish the requests and seeds in hand."""
    uvicorn, _ = extra("uvicorn", "service"), extra("fastapi_offline", "service")
    from credo.web.app import create_app
    from credo.web.routes import Context

    if not needs_token and host not in ("127.0.0.1", "localhost", "::1"):
        raise CredoError("a service that other machines can reach must ask for tokens")
    if not db.tokens() and needs_token:
        progress(Note("No token exists yet; `credo token create NAME --role curate` makes one"))
    with _listener(host, port) as listener:
        worker = Worker(db, progress)
        pool = Pool(db, worker.wake)
        config = uvicorn.Config(
            create_app(Context(pool, needs_token, max_waiting), worker.is_alive),
            # A request's address has a seed's name, which no log needs.
            access_log=False,
            log_level="warning",
            # The longest names that the schema allows must fit in an address.
            http="h11",
            h11_max_incomplete_event_size=2 << 20,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=60,
        )
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        worker.start()
        try:
            with suppress(KeyboardInterrupt):
                progress(Note(f"Serving at {address}; the API is described at {address}/docs"))
                uvicorn.Server(config).run([listener])
        finally:
            progress(Note("Finishing the seeds in hand; a second signal leaves them for later"))
            worker.finish()
            pool.close()


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        remedy = f"choose another {parameter('host')} or {parameter('port')}"
        raise CredoError(f"cannot listen on {host}:{port} ({error}); {remedy}") from error
    # Connections inherit this. Without it, each reply waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
