"""The pairwise text report of BLAST, PSI-BLAST and RPS-BLAST, old and new."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from credo.model import Claim, InputError, Link, Reader, TextFile
from credo.model.table import parse_number
from credo_adapters.files.alignments import best_alignments, check_program, deflines, hit

_BANNER = re.compile(r"((?:T|PSI-?|PSIT|RPS-?|RPST|DELTA|MEGA)?BLAST[NPX]?) \d+\.\d")
_TITLE_END = re.compile(r"\s*(Length ?=|\([\d,]+ letters)")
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
    pending: list[Link] = []
    attributes: dict[str, Any] = {}
    lines = iter(file)
    for line in lines:
        if banner := _BANNER.match(line):
            check_program(file, banner[1])
        elif line.startswith("Query="):
            query, targets, expects_footer = _query(file, line[6:], lines), [], has_footer
        elif line.startswith((">", "Subject=")):
            targets = _titles(file, line.removeprefix("Subject=").removeprefix(">"), lines)
        elif line.startswith(" Score ="):
            if not query or not targets:
                raise file.error("this alignment has no query or no subject above it")
            yield from pending
            # The lines that follow complete these links, through the attributes that they share.
            attributes, expects_alignments = _scores(file, line), False
            pending = [link for target in targets for link in hit(query, *target, attributes)]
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
    yield from pending


def _query(file: TextFile, first: str, lines: Iterator[str]) -> str:
    """BLAST wraps a long id just as it wraps the title after one, so its end cannot be told."""
    start, second = file.line, next(lines, "")
    name = _titles(file, first, chain([second], lines))[0][0]
    is_wrapped = name == first.strip() and second.strip() and not _TITLE_END.match(second)
    if is_wrapped and (len(name) == _QUERY_WIDTH or name.endswith(("-", ","))):
        problem = "this id may go on in the next line; run BLAST with -outfmt 6"
        raise InputError(problem, file.path, start, name)
    return name


def _titles(file: TextFile, first: str, lines: Iterator[str]) -> list[tuple[str, str]]:
    """Read the wrapped title of a sequence. Those of identical ones are indented by one space."""
    text = first.strip()
    for line in lines:
        if _TITLE_END.match(line):
            break
        text += (" >" if re.match(r" \S", line) else " ") + line.strip()
    name, *title = text.split(maxsplit=1) or [""]
    if not name:
        raise file.error("this sequence has no id")
    return list(deflines(name, "".join(title)))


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
