"""Names a genome's genes and proteins, each once, and counts what there is to tell of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

from credo.genome.features import Contig, Feature
from credo.genome.locus_tags import locus_tag
from credo.genome.translation import finish
from credo.model import InputError, TextFile
from credo.model.annotation import Locus
from credo.model.errors import parameter
from credo.model.progress import Tally

#: If more than this share of the given genes have stops inside, they are of other DNA.
_MISFITS, _FEWEST = 0.5, 5


class Census:
    """Takes the contigs of one file in turn."""

    def __init__(self, file: TextFile, left: Tally) -> None:
        self._file = file
        self._tags, self._names = set[str](), set[str]()
        self._codes, self._others, self._left = Counter[int](), Counter[str](), left
        self.count = self._broken = 0

    def proteins(
        self, contig: Contig, genes: list[tuple[int, Feature]], prefix: str, *, is_forced: bool
    ) -> Iterator[tuple[Feature, Locus]]:
        self._codes[contig.code] += 1
        self._others.update(
            f.key
            for top in contig.features
            for f in top.walk()
            if f.key not in ("gene", "CDS", "mRNA")
        )
        places = count(1)
        for number, gene in genes:
            own = next(filter(None, (each.first("locus_tag") for each in gene.walk())), "")
            is_kept = own and not is_forced and own not in self._tags and len(own.split()) == 1
            tag = own if is_kept else locus_tag(prefix, number)
            self._tags.add(tag)
            gene.qualifiers["locus_tag"] = [tag]
            for cds in (each for each in gene.walk() if each.key == "CDS"):
                if cds.is_pseudo or sum(part.length for part in cds.parts) < 6:
                    self._left.add(
                        "pseudogenes, which are carried through and not annotated", own or tag
                    )
                    cds.protein, cds.translation = None, None
                    cds.qualifiers.setdefault("pseudo", [""])
                    continue
                finish(contig, gene, cds)
                cds.qualifiers.setdefault("gene", gene.qualifiers.get("gene", []))
                self._name(cds, f"{contig.name}_{next(places)}", tag)
                self.count += 1
                self._broken += "*" in (cds.translation or "")
                left, right = (cds.parts[0], cds.parts[-1])[:: cds.strand]
                is_across = contig.is_circular and len(cds.parts) == 2 and right.start == 1
                start, end = (left.start, right.end) if is_across else (cds.start, cds.end)
                strand, is_partial = (
                    "+" if cds.strand > 0 else "-",
                    cds.lacks_start or cds.lacks_end,
                )
                yield cds, Locus(contig.name, start, end, strand, tag, number, is_partial)

    def conclusion(self, how: str) -> Iterator[str]:
        if not self.count:
            raise InputError("it has no gene that encodes a protein", self._file.path)
        if self._broken >= max(_FEWEST, _MISFITS * self.count):
            raise InputError(
                f"{self._broken:,} of its {self.count:,} genes have stops inside, so they are of"
                f" another assembly, or need another {parameter('genetic_code')}",
                self._file.path,
            )
        codes = " and ".join(str(code) for code, _ in self._codes.most_common())
        contigs = f"{self._codes.total():,} contig{'s' * (self._codes.total() > 1)}"
        yield f"{self.count:,} proteins on {contigs}, {how}, with the genetic code {codes}"
        others = ", ".join(f"{count:,} {key}" for key, count in self._others.most_common())
        yield f"carried through: {others}" if others else "Credo calls no RNA genes"
        yield from self._left

    def _name(self, cds: Feature, by_place: str, tag: str) -> None:
        """Take the first free one of its names. None depends on the prefix, so verdicts last."""
        given = ["_".join(name.split()) for name in (cds.protein or by_place, *cds.aliases)]
        further = (f"{given[0]}.{number}" for number in count(2))
        cds.protein = next(name for name in chain(given, further) if name not in self._names)
        cds.aliases = list(dict.fromkeys((*cds.aliases, tag)))
        self._names.add(cds.protein)
