"""The pairwise text report of BLAST, PSI-BLAST and RPS-BLAST, old and new."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from credo.model import Claim, InputError, Link, Reader, TextFile
from credo.model.numbers import parse_number
from credo_adapters.files.alignments import best_alignments, check_program, deflines, hit

_BANNER = re.compile(r"((?:T|PSI-?|PSIT|RPS-?|RPST|DELTA|MEGA)?BLAST[NPX]?) \d+\.\d")
_TITLE_END = re.compile(r"\s*(?:Length ?= *|\((?=[\d,]+ letters))([\d,]{0,12})")
_SCORE = re.compile(r" Score = +(\S+) bits \(\d+\), +Expect(?:\(\d+\+?\))? = +([^\s,]+)")
_IDENTITY = re.compile(r" Identities = (\d{1,9})/([1-9]\d{0,8})")
_ALIGNED = re.compile(r"(Query|Sbjct):? +(\d{1,9}) *\D+?(\d{1,9})\s*$")
_QUERY_WIDTH = 68
_FOOTER = ("Matrix:", "Gap Penalties:")


class BlastText(Reader):
    def recognises(self, file: TextFile) -> bool:
        return bool(_BANNER.match(file.head[0]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        return best_alignments(_alignments(file))


def _alignments(file: TextFile) -> Iterator[Claim]:
    query, expects_footer, expects_alignments = "", False, False
    # DIAMOND writes neither the line that names the database nor the closing lines.
    has_footer = any(line.startswith("Database:") for line in file.head)
    targets: list[tuple[str, str]] = []
    query_length = target_length = 0
    #: The query and the targets of the alignment whose lines are being read.
    pending: list[tuple[str, str, str]] = []
    attributes: dict[str, Any] = {}
    lines = iter(file)
    for line in lines:
        if banner := _BANNER.match(line):
            check_program(file, banner[1])
        elif line.startswith("Query="):
            query, query_length = _query(file, line[6:], lines)
            targets, expects_footer = [], has_footer
        elif line.startswith((">", "Subject=")):
            title = line.removeprefix("Subject=").removeprefix(">")
            targets, target_length = _titles(file, title, lines)
        elif line.startswith(" Score ="):
            if not query or not targets:
                raise file.error("this alignment has no query or no subject above it")
            yield from _links(pending, attributes)
            lengths = {"query_length": query_length, "target_length": target_length}
            attributes = _scores(file, line) | {name: n for name, n in lengths.items() if n}
            pending, expects_alignments = [(query, *target) for target in targets], False
        elif pending and line.startswith((" Identities", "Query", "Sbjct")):
            _extend(attributes, line)
        elif line.startswith("Sequences producing"):
            expects_alignments = True
        elif line.startswith(_FOOTER):
            expects_footer = False
    if expects_footer:
        raise file.error("the report is cut short, as it lacks BLAST's closing lines")
    if expects_alignments:
        raise file.error("the report has no pairwise alignments; run BLAST with -outfmt 0 or 6")
    yield from _links(pending, attributes)


def _links(pairs: list[tuple[str, str, str]], attributes: dict[str, Any]) -> Iterator[Link]:
    return (link for pair in pairs for link in hit(*pair, attributes))


def _query(file: TextFile, first: str, lines: Iterator[str]) -> tuple[str, int]:
    """Read a query's id and length.

    BLAST wraps a long id just as it wraps the title after one, so its end cannot be told.
    """
    start, second = file.line, next(lines, "")
    ((name, _), *_), length = _titles(file, first, chain([second], lines))
    is_wrapped = name == first.strip() and second.strip() and not _TITLE_END.match(second)
    if is_wrapped and (len(name) == _QUERY_WIDTH or name.endswith(("-", ","))):
        problem = "this id may go on in the next line; run BLAST with -outfmt 6"
        raise InputError(problem, file.path, start, name)
    return name, length


def _titles(file: TextFile, first: str, lines: Iterator[str]) -> tuple[list[tuple[str, str]], int]:
    """Read a sequence's wrapped title and its length, which is 0 if none is stated.

    The titles of identical sequences are indented by one space.
    """
    text, length = first.strip(), 0
    for line in lines:
        if end := _TITLE_END.match(line):
            length = int(end[1].replace(",", "") or 0)
            break
        text += (" >" if re.match(r" \S", line) else " ") + line.strip()
    name, *title = text.split(maxsplit=1) or [""]
    if not name:
        raise file.error("this sequence has no id")
    return list(deflines(name, "".join(title))), length


def _scores(file: TextFile, line: str) -> dict[str, Any]:
    try:
        if score := _SCORE.match(line):
            return {"bits": parse_number(score[1]), "evalue": parse_number(score[2])}
    except ValueError:
        pass
    raise file.error("this is not a bit score and an e-value", line.strip())


def _extend(attributes: dict[str, Any], line: str) -> None:
    if identity := _IDENTITY.match(line):
        attributes["aligned"] = int(identity[2])
        attributes["identity"] = round(100 * int(identity[1]) / int(identity[2]), 3)
    elif aligned := _ALIGNED.match(line):
        side = "query" if aligned[1] == "Query" else "target"
        attributes.setdefault(f"{side}_start", int(aligned[2]))
        attributes[f"{side}_end"] = int(aligned[3])
