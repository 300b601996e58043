"""Keeps to each provider's rate, over all the threads and commands of one user."""

import hashlib
import os
import time
from contextlib import suppress
from threading import Event

from filelock import FileLock

from credo.live.settings import Settings
from credo.model.services import Provider, ServiceError

#: A longer wait than this, in seconds, is reported instead.
MAX_WAIT = 120


class Pacing:
    """A file for each provider holds the time from which it may be asked again."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        #: Set when the user interrupts, which ends every wait.
        self.stopped = Event()

    def sleep(self, seconds: float) -> None:
        self._sleep(seconds * self._settings.pace)

    def take_turn(self, provider: Provider) -> None:
        faster = provider.faster
        interval = faster[1] if faster and os.environ.get(faster[0]) else provider.interval
        self._sleep(0)
        while wait := self._claim(provider, interval, force=False):
            if wait > MAX_WAIT:
                raise ServiceError(f"it asks to be left alone for {wait / 60:.0f} minutes")
            self._sleep(wait)

    def hold_off(self, provider: Provider, seconds: float) -> None:
        self._claim(provider, seconds, force=True)

    def _claim(self, provider: Provider, seconds: float, *, force: bool) -> float:
        """Take the provider for some time if it is free, and tell how long it was not."""
        name = hashlib.sha256(self._settings.locate(provider.url).encode()).hexdigest()[:16]
        path = self._settings.cache / f"{name}.turn"
        with FileLock(f"{path}.lock"):
            now, free = time.time(), 0.0
            with suppress(FileNotFoundError, ValueError):
                free = float(path.read_text())
            if force or free <= now:
                path.write_text(repr(max(free, now + seconds * self._settings.pace)))
        return max(free - now, 0)

    def _sleep(self, seconds: float) -> None:
        if self.stopped.wait(seconds):
            raise ServiceError("it was interrupted")
