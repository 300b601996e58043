"""A user's file as numbered lines, so that every reader's errors name the place."""

import hashlib
import json
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from io import StringIO, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import IO, Any

from credo.model.errors import InputError
from credo.model.workbook import sheet_text

HEAD_LINES = 200
MAX_LINE = 10_000_000
_CHUNK = 1 << 17
_HEAD_CHUNKS = 2
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_SAVE_AS_TEXT = "this is not UTF-8 text; save the file as plain text in UTF-8"
_ZIP = b"PK\x03\x04"
#: How the files begin that people take for text.
_DOCUMENTS = {
    b"{\\rtf": "this is RTF, as TextEdit and Word save it; save it as plain text",
    b"%PDF-": "this is a PDF; copy its data into a plain text file",
    b"\xd0\xcf\x11\xe0": (
        "this is an old or password-protected Word or Excel file; save it as plain text, or a table"
        " as .xlsx"
    ),
}


class TextFile:
    """Text, compressed or not, or a workbook's table. Each iteration starts from the first line."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        columns: Sequence[str] = (),
        mapping: str | os.PathLike[str] | None = None,
    ) -> None:
        self.path = Path(path)
        #: The user's names for the columns of a table that has no header.
        self.columns = tuple(columns)
        #: The user's file that says what this table means.
        self.mapping = None if mapping is None else Path(mapping)
        #: The name for a sequence that has no header, where such a file is welcome.
        self.sequence_name: str | None = None
        #: The number of the line that was read last.
        self.line = 0
        #: Told now and then how many bytes of the file have been read.
        self.on_read: Callable[[int], None] = lambda position: None
        if not self.path.exists():
            raise InputError("no such file", self.path)
        if not self.path.is_file():
            kind = "a folder" if self.path.is_dir() else "a pipe or device"
            raise InputError(f"this is {kind}, and a saved file is needed", self.path)

    def __iter__(self) -> Iterator[str]:
        for block in self.blocks():
            for line in StringIO(block):
                self.line += 1
                yield line

    def blocks(self) -> Iterator[str]:
        """Yield many whole lines at a time, for a reader that searches instead of looping."""
        unfinished = ""
        for chunk in self.chunks():
            unfinished += chunk
            if len(unfinished) > MAX_LINE:
                self.line += 1
                raise self.error(f"a line may have at most {MAX_LINE:,} characters")
            if end := unfinished.rfind("\n") + 1:
                block, unfinished = unfinished[:end], unfinished[end:]
                yield block
        if unfinished:
            yield unfinished

    def chunks(self) -> Iterator[str]:
        """Yield the text in pieces of bounded size, for XML or JSON, which may be one line.

        While a piece is out, `line` is the number of lines that ended before it.
        """
        ended = 0
        try:
            with self.path.open("rb") as raw, self._text(raw) as text:
                while chunk := text.read(_CHUNK) + text.readline(_CHUNK):
                    self.line = ended
                    if not chunk.isascii() or "\0" in chunk:
                        self._check(chunk)
                        # Files that were joined keep their byte-order marks, and text that was
                        # copied from a web page its no-break spaces.
                        chunk = chunk.replace("\ufeff", "").replace("\xa0", " ")
                    yield chunk
                    self.line = ended = ended + chunk.count("\n")
                    self.on_read(raw.tell())
        except PermissionError as error:
            raise InputError("no permission to read it", self.path) from error
        except UnicodeError as error:
            raise InputError(_SAVE_AS_TEXT, self.path) from error
        except _unpacking_errors() as error:
            raise InputError(f"the file is cut short or damaged ({error})", self.path) from error

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank. A file with none, or a web page, is refused."""
        start = "".join(islice(filter(str.strip, self.chunks()), _HEAD_CHUNKS))
        self.line = 0
        lines = list(islice(filter(str.strip, start.split("\n")), HEAD_LINES))
        if not lines:
            raise InputError("the file is empty", self.path)
        if lines[0].lstrip().lower().startswith(("<!doctype html", "<html")):
            raise InputError("this is a web page, not data; download the file again", self.path)
        return lines

    def sha256(self) -> str:
        """The hash of the file as it is saved."""
        with self.path.open("rb") as raw:
            return hashlib.file_digest(raw, "sha256").hexdigest()

    def error(self, problem: str, value: str | None = None) -> InputError:
        """Describe a fault in the line that was read last."""
        return InputError(problem, self.path, self.line, value)

    @contextmanager
    def _text(self, raw: Any) -> Iterator[IO[str]]:
        from xopen import xopen

        start = raw.peek(8)
        for magic, problem in _DOCUMENTS.items():
            if start.startswith(magic):
                raise InputError(problem, self.path, 1)
        if start.startswith(_ZIP):
            yield StringIO(self._sheet)
            return
        unpacked: Any
        with xopen(raw, "rb", threads=0) as unpacked:
            # JSON's rule suits any text: UTF-8, unless its start marks it as UTF-16 or UTF-32.
            encoding = json.detect_encoding(unpacked.peek(4))
            with TextIOWrapper(unpacked, encoding, errors="surrogateescape") as text:
                yield text

    @cached_property
    def _sheet(self) -> str:
        """A workbook is slow to read, and most files are read more than once."""
        return sheet_text(self.path)

    def _check(self, chunk: str) -> None:
        if fault := _NOT_TEXT.search(chunk):
            self.line += chunk.count("\n", 0, fault.start()) + 1
            raise self.error(_SAVE_AS_TEXT)


def _unpacking_errors() -> tuple[type[Exception], ...]:
    """Each decompressor has an error of its own, and which of them xopen uses is its choice."""
    optional = {
        "isal.isal_zlib": "error",
        "zlib_ng.zlib_ng": "error",
        "backports.zstd": "ZstdError",
        "compression.zstd": "ZstdError",
    }
    loaded = [getattr(sys.modules[m], name) for m, name in optional.items() if m in sys.modules]
    return (OSError, EOFError, zlib.error, lzma.LZMAError, *loaded)
