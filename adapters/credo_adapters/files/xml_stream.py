"""XML in bounded memory, with no entities and no network."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from credo.model import InputError, TextFile

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

_ROOT = re.compile(r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<![A-Z][^>]*>|\]>)\s*)*+<([\w:-]+)", re.DOTALL)
_DECLARATION = "<?xml "


def root_name(file: TextFile) -> str | None:
    root = _ROOT.match("\n".join(file.head[:50]))
    return root[1].rpartition(":")[2] if root else None


#: An element's tag without its namespace.
local_name: Callable[[Any], str] = lru_cache(maxsize=1024)(lambda tag: str(tag).rpartition("}")[2])


def elements(file: TextFile, names: Collection[str]) -> Iterator[Element]:
    """Yield each element of these names, in any namespace, as it closes, and then drop it.

    `file.line` is then the line on which it opened. Documents that were joined are all read.
    """
    from lxml import etree

    parser, before = None, 0
    try:
        for line, piece in _pieces(file):
            if parser is None and not piece.strip():
                continue
            if parser is None or piece.startswith(_DECLARATION):
                if parser is not None:
                    parser.close()
                before = line
                parser = etree.XMLPullParser(
                    tag=[f"{{*}}{name}" for name in names],
                    encoding="utf-8",
                    resolve_entities=False,
                    load_dtd=False,
                    no_network=True,
                    remove_blank_text=True,
                    remove_comments=True,
                    remove_pis=True,
                )
            parser.feed(piece.encode())
            for _, element in parser.read_events():
                file.line = before + (element.sourceline or 1)
                yield element
                element.clear()
                # The parser may still be appending to the element itself, so the one before goes.
                parent, previous = element.getparent(), element.getprevious()
                if parent is not None and previous is not None:
                    parent.remove(previous)
        if parser is not None:
            parser.close()
    except etree.XMLSyntaxError as error:
        cause = " ".join(re.sub(r",? line \d+(, column \d+)?", "", error.msg).split())
        problem = f"the XML is broken or cut short ({cause})"
        raise InputError(problem, file.path, before + (error.lineno or 1)) from error


def _pieces(file: TextFile) -> Iterator[tuple[int, str]]:
    """Cut the text before each declaration, and tell how many lines ended before each piece."""
    for chunk in file.chunks():
        line = file.line
        if (at := chunk.find("<!ENTITY")) >= 0:
            problem = "the XML declares entities, which are never expanded"
            raise InputError(problem, file.path, line + chunk.count("\n", 0, at) + 1)
        first, *others = chunk.split(_DECLARATION)
        yield line, first
        for other in others:
            line += first.count("\n")
            yield line, (first := _DECLARATION + other)
