"""NCBI's five-column feature table, which table2asn reads beside the contigs' FASTA file."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from credo.export.archive import for_archive, protein_ids
from credo.genome.features import Contig, Feature, Qualifiers
from credo.model.claims import OURS

#: A product takes these from its gene.
_OF_GENES = ("locus_tag", "gene", "old_locus_tag", "gene_synonym")


def write_tbl(contigs: Iterable[Contig], out: TextIO) -> None:
    for contig in contigs:
        out.write(f">Feature {contig.name}\n")
        for top in contig.features:
            ids = {id(cds): name for name, cds in protein_ids(top)}
            for feature in top.walk():
                out.writelines(_location(feature))
                said = for_archive(feature) | _ids(feature, top, ids)
                for name, values in said.items():
                    if feature is top or name not in _OF_GENES:
                        out.writelines(f"\t\t\t{name}\t{value}".rstrip() + "\n" for value in values)


def _location(feature: Feature) -> Iterator[str]:
    """Yield a line for each part, from its first base to its last as it is read."""
    for number, part in enumerate(feature.parts, 1):
        first, last = (part.start, part.end)[:: part.strand]
        before = "<" * (feature.lacks_start and number == 1)
        after = ">" * (feature.lacks_end and number == len(feature.parts))
        yield f"{before}{first}\t{after}{last}" + (f"\t{feature.key}\n" if number == 1 else "\n")


def _ids(feature: Feature, gene: Feature, names: dict[int, str]) -> Qualifiers:
    """Give a CDS and its mRNA the ids by which NCBI pairs them, and no other feature any."""
    cds = feature.children[0] if feature.key == "mRNA" and feature.children else feature
    if not (cds.key == "CDS" and cds.translation):
        return {"protein_id": []}
    name = names[id(cds)]
    prefix, underscore, _ = gene.first("locus_tag").partition("_")
    centre = prefix if underscore else OURS
    said = {"protein_id": [f"gnl|{centre}|{name}"]}
    if not any(each is cds for each in gene.children):
        said["transcript_id"] = [f"gnl|{centre}|mrna.{name}"]
    return said
