"""Reads GMT: on each line a GO term, its description, and any number of proteins."""

import re
from collections.abc import Iterator

from credo.model import Claim, Link, Origin, Reader, Ref, Skip, TextFile

ROW = re.compile(r"GO:\d{7}\t[^\t]*")


class Gmt(Reader):
    def recognises(self, file: TextFile) -> bool:
        return bool(ROW.match(file.head[0]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("Gene sets")
        for line in filter(str.strip, file):
            if not ROW.match(line):
                raise file.error("a set must start with a GO id and a description", line.strip())
            term, _, *cells = line.split("\t")
            proteins = " ".join(cells).split()
            if not proteins:
                yield Skip("empty sets", term)
            for name in proteins:
                protein = Ref("Protein", name)
                yield Link("HAS_FUNCTION", protein, Ref("GoTerm", term), {"evidence": "NR"})
