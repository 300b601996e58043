"""NCBI's taxonomy: `nodes.dmp`, `names.dmp` and `merged.dmp`.

A record for each of its millions of taxa would outweigh Swiss-Prot, so one holds a thousand.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from credo.model import Claim, Origin, Reader, Record, Ref, TextFile

#: cypher/credo_cypher/taxa counts on this.
BLOCK = 1_000
_ROW = re.compile(r"\d+\t\|\t.*\t\|")


class Taxdump(Reader):
    def recognises(self, file: TextFile) -> bool:
        return bool(_ROW.fullmatch(file.head[0].strip()))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("NCBI Taxonomy")
        width = file.head[0].count("\t|")
        attribute = {2: "merged", 4: "names"}.get(width, "parents")
        blocks: dict[int, list[str]] = defaultdict(lambda: [""] * BLOCK)
        for line in filter(None, map(str.strip, file)):
            cells = line.removesuffix("\t|").split("\t|\t")
            if len(cells) != width or width in (1, 3) or not line.endswith("\t|"):
                raise file.error("this is no row of nodes.dmp, names.dmp or merged.dmp", line)
            if attribute != "names":
                _number(file, cells[1])
            elif cells[3] != "scientific name":
                continue
            block, place = divmod(_number(file, cells[0]), BLOCK)
            blocks[block][place] = cells[1]
        for block, values in blocks.items():
            yield Record(Ref("Taxonomy", f"Taxonomy:{block}"), {attribute: "\n".join(values)})


def _number(file: TextFile, text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise file.error("this is no taxon's number", text)
    return int(text)
