"""JSON in bounded memory, one item of a long list at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from credo.model import Claim, TextFile


def json_start(file: TextFile) -> str:
    """The beginning of a file that is JSON, and nothing of any other."""
    return "".join(file.head) if re.match(r"\s*(\{|\[\s*(\{|$))", file.head[0]) else ""


def read_items(
    file: TextFile, path: str, what: str, read: Callable[[Any], Iterable[Claim]]
) -> Iterator[Claim]:
    """Give the claims that `read` makes of each item at this path, in ijson's notation."""
    for item in _items(file, path):
        try:
            claims = list(read(item))
        except KeyError as error:
            raise file.error(f"{what} that ends here lacks {error}") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise file.error(f"{what} that ends here has a wrong value ({error})") from error
        yield from claims


def _items(file: TextFile, path: str) -> Iterator[Any]:
    """The parser counts no lines, so it is fed one at a time."""
    import ijson  # type: ignore[import-untyped]

    found = ijson.sendable_list()
    parser = ijson.items_coro(found, path, multiple_values=True)
    try:
        for chunk in file.chunks():
            for line in chunk.encode().splitlines(keepends=True):
                file.line += 1
                parser.send(line)
                if found:
                    yield from found
                    found.clear()
        parser.close()
    except ijson.JSONError as error:
        cause = str(error).partition("\n")[0]
        raise file.error(f"the JSON is broken or cut short ({cause})") from error
