"""Shows the library's progress and notes on standard error while a command runs."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import credo
from credo.cells import printable
from credo.importing import import_compiler, import_driver

if TYPE_CHECKING:
    from rich.progress import Progress

#: Where there is no terminal, as in a job's log, long work reports this often, in seconds.
_LOG_EVERY = 15


class Reporter:
    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._label = ""
        self._last_logged = time.monotonic()
        #: The label of the work in the log, and when and at what count it was first heard of.
        self._begun = "", 0.0, 0

    def __call__(self, event: "credo.Step | credo.Note") -> None:
        if isinstance(event, credo.Note):
            self.clear()
            note(event.text)
        elif sys.stderr.isatty():
            self._draw(event)
        else:
            self._log(event)

    def _log(self, step: "credo.Step") -> None:
        now = time.monotonic()
        if step.label != self._begun[0]:
            self._begun = step.label, now, step.done
        if now - self._last_logged > _LOG_EVERY:
            self._last_logged, (_, since, first) = now, self._begun
            line = f"{step.label}: {step.done / step.total:.0%}" if step.total else step.label
            if step.total and first < step.done < step.total:
                left = (now - since) * (step.total - step.done) / (step.done - first)
                line += (
                    f", about {left / 60:.0f} min left" if left >= 90 else f", {left:.0f} s left"
                )
            note(line)

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _draw(self, step: "credo.Step") -> None:
        from rich import progress
        from rich.console import Console

        if self._bar is None:
            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeElapsedColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.start()
        if step.label != self._label or not self._bar.task_ids:
            self._label = step.label
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(printable(step.label), total=None)
        self._bar.update(self._bar.task_ids[0], completed=step.done, total=step.total)


#: A terminal has one progress bar, which must be cleared before anything else is printed.
reporter = Reporter()


def note(text: str) -> None:
    sys.stderr.write(printable(text) + "\n")


@contextmanager
def database(*, scores: bool = False) -> Iterator["credo.Database"]:
    import_driver()
    if scores:
        import_compiler()
    try:
        with credo.connect(progress=reporter) as opened:
            yield opened
    finally:
        reporter.clear()
