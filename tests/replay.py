"""All the live sources, on loopback.

    with replay(tmp_path, shared) as services:
        monkeypatch.setenv(...)  # or pass services.environment to a command

Without `shared`, every service knows nothing. With it, `stories.py` gives them two stories:
TP53, for queries, and maspin, for annotating `services.maspin` or `services.variant`.
"""

import json
import re
import time
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from loopback import serve
from stubs import Stubs

EMAIL = "someone@example.org"


class Asked(NamedTuple):
    """A request. `url` is the provider's, without its scheme and its query."""

    url: str
    fields: dict[str, str]
    json: Any
    line: str
    time: float

    def __str__(self):
        fields = "&".join(f"{name}={value}" for name, value in self.fields.items())
        return f"{self.url}?{fields} {json.dumps(self.json) if self.json else ''}"


class Replay(Stubs):
    def __init__(self):
        super().__init__()
        #: Every request so far.
        self.requests = []
        #: The variables that send Credo here, with no waits to speak of.
        self.environment = {}
        self._overrides = []

    def on(self, pattern, *answers, always=False):
        """Give these answers in turn to the requests that match, and then the usual ones.

        An answer is a body, a status, (status, headers, body), or a function of the request that
        gives one. A body is text, bytes or JSON's values. With `always`, the last one stays.
        """
        self._overrides.append((pattern, list(answers), always))

    def asked(self, pattern=""):
        return [asked for asked in self.requests if re.search(pattern, str(asked))]

    def respond(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0))).decode()
        is_json = handler.headers.get("Content-Type") == "application/json"
        url = urlsplit(handler.path)
        fields = dict(parse_qsl(url.query) + parse_qsl("" if is_json else body))
        payload = json.loads(body) if is_json else None
        asked = Asked(unquote(url.path[1:]), fields, payload, handler.path, time.monotonic())
        self.requests.append(asked)
        answer = self._override(asked) or self.usual
        answer = answer(asked) if callable(answer) else answer
        if not isinstance(answer, tuple):
            answer = (answer, {}, "") if isinstance(answer, int) else (200, {}, answer)
        status, headers, content = answer
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        return status, headers, content.encode() if isinstance(content, str) else content

    def _override(self, asked):
        for pattern, answers, always in reversed(self._overrides):
            if answers and re.search(pattern, str(asked)):
                return answers[0] if always and len(answers) == 1 else answers.pop(0)
        return None


@contextmanager
def replay(folder, shared=None):
    """Serve the sources. `folder` gets the cache of replies."""
    services = Replay()
    if shared:
        from stories import tell

        tell(services, shared / "replies")
    with serve(services.respond) as url:
        services.environment = {
            "CREDO_LIVE_URL": url,
            "CREDO_LIVE_PACE": "0",
            "CREDO_LIVE_CACHE": str(folder / "live-cache"),
            "CREDO_EMAIL": EMAIL,
            "NO_PROXY": "127.0.0.1",
        }
        yield services
