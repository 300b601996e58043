"""CD-HIT's `.clstr`."""

import re
from collections.abc import Iterator

from credo.model import Claim, InputError, Reader, Skip, TextFile
from credo_adapters.files.clusters.members import Member, cluster_claims

_HEADING = re.compile(r">Cluster\s+\d+", re.IGNORECASE)
_MEMBER = re.compile(
    r"\d+\s+(?P<length>\d+)(?P<unit>aa|nt),\s*>(?P<name>\S+?)\.\.\.\s+"
    r"(?:\*|at\s+(?:[\d:]+/)?(?:[+-]/)?(?P<identity>100(?:\.0+)?|\d\d?(?:\.\d+)?)%\S*)"
)
#: Unless it is given `-d`, CD-HIT keeps this many characters of an id.
_CUT = 19
_ADVICE = "run CD-HIT with -d 0, which keeps whole ids"


class CdHitClusters(Reader):
    def recognises(self, file: TextFile) -> bool:
        lines = [line.strip() for line in file.head[:2]]
        return len(lines) == 2 and bool(_HEADING.fullmatch(lines[0]) and _MEMBER.match(lines[1]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        cut = _cut_short(file)
        for members in read_clusters(file):
            for member in members:
                if member.name in cut:
                    yield Skip(f"ambiguous ids that look cut short; {_ADVICE}", member.name)
            if members[0].name not in cut:
                yield from cluster_claims([member for member in members if member.name not in cut])
            elif members[1:]:
                yield Skip("clusters whose representative has such an id", members[0].name)


def read_clusters(file: TextFile) -> Iterator[list[Member]]:
    """Yield each cluster's members, with the representative first."""
    for start, rows in _blocks(file):
        rows.sort(key=lambda row: row["identity"] is not None)
        if (stars := sum(row["identity"] is None for row in rows)) != 1:
            problem = f"this cluster has {stars} representatives (*); is the file cut short?"
            raise InputError(problem, file.path, start)
        yield [Member(row["name"], float(row["identity"] or 100)) for row in rows]


def _blocks(file: TextFile) -> Iterator[tuple[int, list[re.Match[str]]]]:
    start, rows = 0, list[re.Match[str]]()
    for line in filter(None, map(str.strip, file)):
        if _HEADING.fullmatch(line):
            if start:
                yield start, rows
            start, rows = file.line, []
        elif start and (row := _MEMBER.fullmatch(line)):
            if row["unit"] == "nt":
                raise file.error("these are clusters of nucleotides, not of proteins")
            rows.append(row)
        else:
            raise file.error("this is neither a cluster's heading nor one of its members", line)
    if start:
        yield start, rows


def _cut_short(file: TextFile) -> set[str]:
    """Find the ids that may have lost their ends. If one stands for two sequences, refuse."""
    seen: dict[str, tuple[str, str, int]] = {}
    for start, rows in _blocks(file):
        for place, row in enumerate(rows):
            this = row["length"], rows[0]["name"], place
            if seen.setdefault(row["name"], this) != this:
                problem = f"this id is ambiguous, as it stands for several sequences; {_ADVICE}"
                raise InputError(problem, file.path, start, row["name"])
    if max(map(len, seen), default=0) != _CUT:
        return set()
    # Serial numbers of one width would repeat if they had been cut.
    if all(len(name) == _CUT and name[-1].isdigit() and "|" not in name for name in seen):
        return set()
    # In sp|P00325|ADH1B_HUM the accession is whole.
    return {name for name in seen if len(name) == _CUT and not name.startswith(("sp|", "tr|"))}
