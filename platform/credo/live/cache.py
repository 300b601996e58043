"""Replies on disk, shared by all of a user's workspaces."""

import gzip
import hashlib
import json
import time
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from credo.live.settings import DAY, MAX_DAYS, Settings
from credo.model.services import Reply, Request


class Cache:
    """A reply is filed under a digest of its request, which holds no secret."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        settings.cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        oldest = time.time() - max(settings.max_age, MAX_DAYS * DAY)
        for path in settings.cache.glob("*.reply*"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < oldest:
                    path.unlink()

    def get(self, request: Request, max_age: float) -> tuple[Reply, float] | None:
        """Give a reply and the time at which it came. A damaged file is as good as none."""
        path = self._path(request)
        with suppress(OSError, EOFError, TypeError, ValueError, zlib.error):
            if time.time() - (came := path.stat().st_mtime) < max_age:
                return Reply(*json.loads(gzip.decompress(path.read_bytes()))), came
        return None

    def put(self, request: Request, reply: Reply) -> None:
        path = self._path(request)
        with NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as partial:
            partial.write(gzip.compress(json.dumps(reply).encode(), compresslevel=1))
        Path(partial.name).replace(path)

    def forget(self, request: Request) -> None:
        self._path(request).unlink(missing_ok=True)

    def _path(self, request: Request) -> Path:
        url = self._settings.locate(request.provider.url)
        asked = json.dumps([url, request.path, request.query, request.form, request.json])
        return self._settings.cache / f"{hashlib.sha256(asked.encode()).hexdigest()}.reply"
