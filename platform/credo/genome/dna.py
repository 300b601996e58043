"""Contigs in FASTA, be it a file of its own or the end of a GFF3 file."""

import re
from collections.abc import Iterator

from credo.genome.features import Contig
from credo.model import InputError, TextFile

_FILLER = str.maketrans("U", "T", " \t\r\n0123456789-.")
_STRAY = re.compile(r"[^ACGTURYKMSWBDHVN\s\d.-]", re.IGNORECASE)
_HEADER = re.compile(r"^[ \t]*([>;#])(.*)\n?", re.MULTILINE)
_CIRCULAR = re.compile(r"(?i)\b(?:circular=(?:true|yes|y)|topology=circular|suggestCircular=yes)\b")


def read_dna(file: TextFile, *, after_features: bool = False) -> Iterator[Contig]:
    """Yield each entry. A chromosome may be one line, so the file is read in pieces."""
    lines: dict[str, int] = {}
    header, pieces = "", list[str]()
    for line, text, is_header in _stretches(file):
        if is_header:
            if header:
                yield _contig(file, header, pieces, lines)
            header, pieces = " ".join(text.split()), []
            if not (name := header.partition(" ")[0]):
                raise InputError("this header has no id", file.path, line)
            if lines.setdefault(name, line) != line:
                raise InputError(f"line {lines[name]} has this id too", file.path, line, name)
        elif header:
            if stray := _STRAY.search(text):
                problem = (
                    f"{stray[0]!r} is no base, and the file must hold nothing but DNA; it is in"
                )
                at = line + text.count("\n", 0, stray.start())
                raise InputError(problem, file.path, at, header.partition(" ")[0])
            pieces.append(text.upper().translate(_FILLER))
        elif not after_features and re.search("(?i)[ACGT]{20}", text):
            raise InputError("this DNA has no header line that starts with '>'", file.path, line)
    if header:
        yield _contig(file, header, pieces, lines)


def _stretches(file: TextFile) -> Iterator[tuple[int, str, bool]]:
    """Yield the headers and the text between them, each with its first line. Comments go."""
    for chunk in file.chunks():
        line, start = file.line + 1, 0
        for found in _HEADER.finditer(chunk):
            yield line, chunk[start : found.start()], False
            line += chunk.count("\n", start, found.start())
            if found[1] == ">":
                yield line, found[2], True
            line, start = line + 1, found.end()
        yield line, chunk[start:], False


def _contig(file: TextFile, header: str, pieces: list[str], lines: dict[str, int]) -> Contig:
    name, _, description = header.partition(" ")
    if not (dna := "".join(pieces)):
        raise InputError("this header has no sequence", file.path, lines[name], name)
    return Contig(name, dna, description, bool(_CIRCULAR.search(description)))
