"""Scores whatever is pending, for as long as the service runs."""

import time
from threading import Event, Thread

from credo.api import Database
from credo.model import CredoError
from credo.model.progress import Note, Progress, Step

_POLL = 0.5
#: It looks this often even with no sign of work: another service may have died, or failed.
_LOOK = 10
#: The same note is not repeated within this many seconds.
_QUIET = 3_600


class Worker(Thread):
    def __init__(self, like: Database, progress: Progress) -> None:
        super().__init__(name="Credo's worker", daemon=True)
        self._db = Database(like.workspace, like.own_server, self._tell)
        self._progress = progress
        self._told: dict[str, float] = {}
        self._woken, self._finishing = Event(), Event()

    def wake(self) -> None:
        self._woken.set()

    def finish(self) -> None:
        """Wait for the seeds in hand. The others stay in the graph for the next start."""
        self._finishing.set()
        self.wake()
        self.join()

    def run(self) -> None:
        seen, looked = None, 0.0
        with self._db as db:
            while not self._finishing.is_set():
                is_due = self._woken.is_set() or time.monotonic() - looked > _LOOK
                self._woken.clear()
                try:
                    if not db.own_server:
                        db.server.start()
                    if (signs := db.signs_of_work()) != seen or is_due:
                        seen, looked = signs, time.monotonic()
                        if db.score_pending():
                            self.wake()
                except (CredoError, OSError) as error:
                    self._tell(Note(f"Trying again after: {error}"))
                    db.close()
                    seen = None
                    self._finishing.wait(2)
                self._woken.wait(_POLL)

    def _tell(self, event: Step | Note) -> None:
        if isinstance(event, Note):
            now = time.monotonic()
            self._told = {text: at for text, at in self._told.items() if now - at < _QUIET}
            if event.text not in self._told or event.text.startswith("Rankings"):
                self._told[event.text] = now
                self._progress(event)
