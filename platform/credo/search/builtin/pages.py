"""Files that the system may keep in huge pages, which halves the time of a random look-up."""

import mmap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_HUGE_PAGE = 1 << 21


@contextmanager
def appending(path: Path) -> Iterator[Callable[[bytes | memoryview], None]]:
    """Give a function that appends to a new file. It writes whole huge pages at a time."""
    pending = bytearray()

    def append(data: bytes | memoryview) -> None:
        pending.extend(data)
        whole = len(pending) - len(pending) % _HUGE_PAGE
        file.write(memoryview(pending)[:whole])
        del pending[:whole]

    with path.open("wb") as file:
        yield append
        file.write(pending)


def mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    # Only Linux knows this advice, and only some of its builds take it.
    with suppress(AttributeError, OSError):
        mapping.madvise(mmap.MADV_HUGEPAGE)
    return mapping
