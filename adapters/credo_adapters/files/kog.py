"""NCBI's list of KOGs, the orthologous groups of eukaryotes, with their names and categories."""

import re
from collections.abc import Iterator

from credo.model import Claim, Link, Origin, Reader, Record, Ref, TextFile

_GROUP = re.compile(r"\[([A-Z]+)\] (KOG\d{4}) +(.*\S)")


class Kogs(Reader):
    def recognises(self, file: TextFile) -> bool:
        return bool(_GROUP.match(file.head[0]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("KOG")
        # The other lines list each group's members, under ids that are long out of use.
        for line in (line for line in file if line.startswith("[")):
            if not (group := _GROUP.match(line)):
                raise file.error("this is not of the form '[J] KOG0001 name'", line.strip())
            yield Record(kog := Ref("Cog", f"eggNOG:{group[2]}"), {"name": group[3]})
            for letter in group[1]:
                yield Link("IN_CATEGORY", kog, Ref("CogCategory", letter), {})
