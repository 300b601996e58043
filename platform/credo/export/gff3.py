"""A genome as GFF3, with the attributes that NCBI reads and the DNA at its end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO
from urllib.parse import quote

from credo.cells import printable
from credo.export.archive import protein_ids
from credo.export.decoration import scored_attributes
from credo.export.fasta import write_entry
from credo.export.provenance import Provenance
from credo.genome.features import PRODUCTS, Contig, Feature, Part, Qualifiers
from credo.genome.gff_lines import escaped
from credo.genome.sequence_ontology import type_of
from credo.model.annotation import Annotation

#: GFF3 keeps the attributes that begin with a capital for itself.
_TAGS = {"note": "Note", "db_xref": "Dbxref", "EC_number": "ec_number"}
_RESERVED = frozenset({"Alias", "Note", "Dbxref", "Ontology_term", "Is_circular"})
#: These repeat what the usual attributes say, which a reader of this file would then see twice.
_REPEATS = frozenset({"credo_product", "credo_gene", "credo_ec", "credo_go"})


def write_gff3(
    contigs: Iterable[Contig],
    again: Iterable[Contig],
    annotations: Mapping[str, Annotation],
    provenance: Provenance,
    out: TextIO,
) -> None:
    """Write the features, and then the DNA of the same contigs, which are read `again` for that."""
    out.write(f"##gff-version 3\n# Annotated by {printable(str(provenance))}\n")
    counts = Counter[str]()
    for contig in contigs:
        name, size = _seqid(contig), len(contig.dna)
        out.write(f"##sequence-region {name} 1 {size}\n")
        if contig.is_circular:
            out.write(
                f"{name}\t.\tregion\t1\t{size}\t.\t+\t.\tID={escaped(contig.name)};Is_circular=true\n"
            )
        for top in contig.features:
            ids = {id(cds): tag for tag, cds in protein_ids(top)}
            for feature, own, parent in _identified(top, ids, counts, None):
                said = {"ID": [own], "Parent": [parent] if parent else []}
                said |= _attributes(feature, annotations.get(feature.protein or ""))
                out.writelines(_lines(contig, feature, said))
    out.write("##FASTA\n")
    for contig in again:
        write_entry(out, _seqid(contig), "", contig.dna)


def _identified(
    feature: Feature, proteins: dict[int, str], counts: Counter[str], parent: str | None
) -> Iterator[tuple[Feature, str, str | None]]:
    """Yield a feature and those below it, each with its ID and its parent's."""
    if not (own := proteins.get(id(feature))):
        tag = feature.first("locus_tag") if parent or feature.key == "gene" else ""
        counts[stem := f"{tag}_{feature.key}".lstrip("_")] += 1
        own = stem if tag and counts[stem] == 1 else f"{stem}_{counts[stem]}"
    yield feature, own, parent
    for child in feature.children:
        yield from _identified(child, proteins, counts, own)


def _attributes(feature: Feature, annotation: Annotation | None) -> Qualifiers:
    said = {"Name": [feature.first("gene" if feature.key == "gene" else "product")]}
    for name, values in feature.qualifiers.items():
        tag = _TAGS.get(name, name)
        said[tag if tag in _RESERVED else tag[0].lower() + tag[1:]] = [
            each or "true" for each in values
        ]
    said.pop("codon_start", None)
    references = said.pop("Dbxref", [])
    said["Dbxref"] = [each for each in references if not each.startswith("GO:")]
    said.setdefault("Ontology_term", [each for each in references if each.startswith("GO:")])
    left, right = (feature.lacks_start, feature.lacks_end)[:: feature.strand]
    said["partial"] = ["true"] * (left or right)
    said["start_range"] = [".", str(feature.start)] * left
    said["end_range"] = [str(feature.end), "."] * right
    if annotation:
        said["Alias"] = [annotation.seed] if annotation.seed != feature.first("locus_tag") else []
        said |= {tag: own for tag, own in scored_attributes(annotation) if tag not in _REPEATS}
    return said


def _lines(contig: Contig, feature: Feature, said: Qualifiers) -> Iterator[str]:
    """Yield a line for each part of a feature. The parts of an RNA are its exons."""

    def line(type: str, part: Part, phase: object, said: Qualifiers) -> str:
        pairs = (
            f"{escaped(tag)}={','.join(map(escaped, own))}" for tag, own in said.items() if any(own)
        )
        cells = (
            _seqid(contig),
            "Credo",
            type,
            part.start,
            part.end,
            ".",
            "+-"[part.strand < 0],
            phase,
        )
        return "\t".join(map(str, (*cells, ";".join(pairs)))) + "\n"

    parts = _past_origin(feature, len(contig.dna)) if contig.is_circular else feature.parts
    if feature.key in PRODUCTS - {"CDS"} and (parts[1:] or feature.key == "mRNA"):
        whole = Part(min(p.start for p in parts), max(p.end for p in parts), feature.strand)
        yield line(type_of(feature), whole, ".", said)
        yield from (line("exon", part, ".", {"Parent": said["ID"]}) for part in parts)
        return
    phase = feature.phase
    for part in parts:
        yield line(type_of(feature), part, phase if feature.key == "CDS" else ".", said)
        phase = (phase - part.length) % 3


def _past_origin(feature: Feature, size: int) -> list[Part]:
    """GFF3 lets a feature across the origin of a circle end beyond its length."""
    first, *rest = feature.parts[:: feature.strand]
    if len(rest) == 1 and first.end == size and rest[0].start == 1:
        return [first._replace(end=size + rest[0].end)]
    return feature.parts


def _seqid(contig: Contig) -> str:
    return quote(contig.name, safe=".:^*$@!+_?-|")
