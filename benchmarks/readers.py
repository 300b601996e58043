"""Times Credo's readers against Biopython's and pronto's, on the same files in one run.

    python benchmarks/readers.py CORPUS [--megabytes 20] [--obo go.obo]

CORPUS has the folders uniprot-text and uniprot-xml, whose entries are repeated to the size asked
for: all of them, and then only the shortest quarter, in which Credo has the least to pass over.
Each figure is the least CPU time of several turns, which the two readers take alternately.
"""

import argparse
import gzip
import re
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pronto
from Bio import SeqIO, SwissProt

from credo.model import Record, TextFile
from credo.plugins import find_reader

TURNS = 3


class Contest(NamedTuple):
    path: Path
    rival: str
    count_with_rival: Callable[[Path], int]
    target: float


def count_with_credo(path: Path) -> int:
    """Every claim is made, though only the proteins or terms are counted."""
    file = TextFile(path)
    records = (claim for claim in find_reader(file)[1].read(file) if isinstance(claim, Record))
    return sum(record.ref.type in ("Protein", "Term") for record in records)


def count_with_swissprot(path: Path) -> int:
    return sum(1 for _ in SwissProt.parse(path))


def count_with_seqio(path: Path) -> int:
    return sum(1 for _ in SeqIO.parse(path, "uniprot-xml"))


def count_with_pronto(path: Path) -> int:
    return len(pronto.Ontology(str(path), threads=1, encoding="utf-8").terms())


def readable_by_biopython(folder: Path) -> Iterator[str]:
    for path in sorted(folder.iterdir()):
        try:
            deque(SwissProt.parse(path), maxlen=0)
        except ValueError:
            continue
        yield path.read_text("utf-8").rstrip() + "\n"


def shortest(entries: list[str], share: float) -> str:
    return "".join(sorted(entries, key=len)[: round(share * len(entries))])


def repeated(entries: str, megabytes: int) -> str:
    return entries * max(1, megabytes * 1_000_000 // len(entries))


def contests(corpus: Path, scratch: Path, megabytes: int, obo: Path | None) -> Iterator[Contest]:
    flat = "".join(readable_by_biopython(corpus / "uniprot-text"))
    documents = "".join(p.read_text("utf-8") for p in sorted((corpus / "uniprot-xml").iterdir()))
    texts = re.findall(r"ID   .*?\n//\n", flat, re.DOTALL)
    elements = re.findall(r"<entry .*?</entry>", documents, re.DOTALL)
    for name, share in (("all", 1), ("shortest-quarter", 0.25)):
        path = scratch / f"{name}.dat"
        path.write_text(repeated(shortest(texts, share), megabytes), "utf-8")
        yield Contest(path, "Bio.SwissProt", count_with_swissprot, 2)
        path = scratch / f"{name}.xml"
        body = repeated(shortest(elements, share), megabytes)
        path.write_text(f'<uniprot xmlns="http://uniprot.org/uniprot">{body}</uniprot>', "utf-8")
        yield Contest(path, "Bio.SeqIO", count_with_seqio, 2)

    if obo is None:
        obo = scratch / "go.obo"
        obo.write_bytes(gzip.decompress((files("credo_cli") / "samples/go.obo.gz").read_bytes()))
    yield Contest(obo, "pronto", count_with_pronto, 1)


def run(contest: Contest) -> None:
    seconds: dict[Callable[[Path], int], list[float]] = {
        count_with_credo: [],
        contest.count_with_rival: [],
    }
    counts = set()
    for _ in range(TURNS):
        for count, turns in seconds.items():
            start = time.process_time()
            counts.add(count(contest.path))
            turns.append(time.process_time() - start)
    if len(counts) > 1:
        sys.exit(f"{contest.path.name}: the readers disagree on the number of entries, {counts}")
    ours, theirs = map(min, seconds.values())
    megabytes = contest.path.stat().st_size / 1e6
    is_met = theirs / ours >= contest.target
    print(
        f"{contest.path.name}: {megabytes:.1f} MB, {counts.pop():,} entries;"
        f" Credo {ours:.2f} s, {contest.rival} {theirs:.2f} s; {theirs / ours:.1f} times as fast,"
        f" target {contest.target:g}: {'met' if is_met else 'MISSED'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Credo's readers against others.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--megabytes", type=int, default=20)
    parser.add_argument("--obo", type=Path, help="an ontology; without it, the demo's part of GO")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    with TemporaryDirectory() as scratch:
        for contest in contests(options.corpus, Path(scratch), options.megabytes, options.obo):
            run(contest)


if __name__ == "__main__":
    main()
