"""Puts the rows of a GFF3 or GTF file together as genes, whichever program laid them out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from credo.genome.features import PRODUCTS, Feature, Part, Qualifiers, gene_around
from credo.genome.gff_lines import Row
from credo.genome.sequence_ontology import key_of

_GENE = re.compile(r"(?:\w+_|pseudo)?gene")
_STRUCTURE = re.compile(r"(?i)(?:pseudogenic_)?exon|\w*utr|st(?:art|op)_codon")
#: What follows from the other rows, is about a whole contig, or is a gene finder's evidence.
_LEFT_OUT = re.compile(
    r"(?i)intron|region|contig|chromosome|scaffold|supercontig|source|\w*match(?:_part)?|Selenocysteine"
    r"|polypeptide|protein|biological_region|transcription_(?:start|end)_site|tss|tts|initial|internal"
    r"|terminal|single"
)
_QUALIFIERS = {"Note": "note", "Dbxref": "db_xref", "eC_number": "EC_number", "gene_name": "gene"}
_OF_GFF = frozenset(
    {"ID", "Parent", "Name", "gene_id", "transcript_id", "partial", "start_range", "end_range"}
)
_TYPE_PREFIX = re.compile(r"(?i)^(?:transcript:|CDS:|mRNA:|rna-|cds-)")


class Coding(NamedTuple):
    """The rows of one CDS, and those of its transcript and its gene if it has any."""

    rows: list[Row]
    above: list[Row]

    @property
    def names(self) -> list[str]:
        """List what its protein may be called in a FASTA file, from the most usual."""
        cds, parent = self.rows[0], self.above[0] if self.above else None
        is_spliced = parent is not None and not _GENE.fullmatch(parent.type)
        protein, version = cds.first("protein_id"), cds.first("version", "protein_version")
        transcript = cds.first("Parent", "transcript_id") if is_spliced or not parent else ""
        tags = [row.first("locus_tag") for row in (cds, *self.above)]
        own = [protein, transcript, *tags] if is_spliced else [*tags, protein, transcript]
        own += (cds.first("ID"), cds.first("Name"), parent.first("Name") if parent else "")
        own += (cds.first("Parent"), cds.first("orig_protein_id"))
        # Prodigal calls the protein of the gene 1_2 on the contig k1 `k1_2`.
        if re.fullmatch(r"\d+_\d+", id := cds.first("ID")):
            own.insert(0, f"{cds.contig}_{id.partition('_')[2]}")
        bare = [_TYPE_PREFIX.sub("", name) for name in own]
        versioned = f"{protein}.{version}" if protein and version else ""
        return list(dict.fromkeys(filter(None, (*bare, versioned, *own))))


class GeneModels:
    """The rows of one contig, by the feature that they are of."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows: dict[str, list[Row]] = {}
        self._below: dict[str, dict[str, None]] = defaultdict(dict)
        self._parent: dict[str, str] = {}
        rows = [row for row in rows if not _LEFT_OUT.fullmatch(row.type)]
        types = {row.first("ID"): row.type for row in rows}
        for row in rows:
            for id, parent in self._placed(row, types):
                self._rows.setdefault(id, []).append(row)
                if parent and parent != id and id not in self._parent:
                    self._parent[id], self._below[parent][id] = parent, None

    def coding(self) -> Iterator[Coding]:
        for id, rows in self._rows.items():
            if rows[0].type == "CDS":
                yield Coding(rows, self._above(id))

    def features(self) -> list[Feature]:
        """Give the genes, and the features that belong to none. A CDS gets its likeliest name."""
        found: list[Feature] = []
        for id in dict.fromkeys((*self._rows, *self._below)):
            if id not in self._parent:
                found += self._features(id)
        return [gene_around(each) if each.key in PRODUCTS else each for each in found]

    def _placed(self, row: Row, types: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Yield the id of a row's feature with that of its parent. An exon may have several."""
        id, parents = row.first("ID"), row.attributes.get("Parent", [])
        gene, transcript = row.first("gene_id"), row.first("transcript_id")
        is_part = row.type == "CDS" or _STRUCTURE.fullmatch(row.type)
        if not (id or parents) and (gene or transcript):
            # In GTF a gene and its transcript may have one id, and neither needs a row.
            gene, transcript = f"gene {gene or transcript}", f"transcript {transcript or gene}"
            if _GENE.fullmatch(row.type):
                id = gene
            elif is_part:
                parents = [transcript]
                self._parent.setdefault(transcript, gene)
                self._below[gene][transcript] = None
            else:
                id, parents = transcript, [gene]
        for parent in parents or [""]:
            is_of_transcript = parent and not _GENE.fullmatch(types.get(parent, "mRNA"))
            if is_part and parent and (is_of_transcript or not id or row.type != "CDS"):
                yield f"{row.type} of {parent}", parent
            elif row.attributes:
                yield id or f"line {row.line}", parent
            elif not (_GENE.fullmatch(row.type) or row.type == "transcript"):
                yield f"line {row.line}", ""

    def _above(self, id: str) -> list[Row]:
        parent = self._parent.get(id, "")
        return [
            self._rows[each][0] for each in (parent, self._parent.get(parent)) if each in self._rows
        ]

    def _features(self, id: str, depth: int = 0) -> list[Feature]:
        """Give a feature with its children, and then what lies below it and is none of those."""
        rows, below = self._rows.get(id, []), list(self._below.get(id, ())) if depth < 4 else []
        structure = [
            r for each in below for r in self._rows.get(each, ()) if _STRUCTURE.fullmatch(r.type)
        ]
        if rows and _STRUCTURE.fullmatch(rows[0].type):
            return []
        lower = [feature for each in below for feature in self._features(each, depth + 1)]
        if not (rows or lower or structure):
            return []
        type = rows[0].type if rows else "gene" if id.startswith("gene ") else "transcript"
        key, said = ("gene", {}) if _GENE.fullmatch(type) else key_of(type)
        coding = [each for each in lower if each.key == "CDS"]
        key = "mRNA" if coding and key not in ("gene", "CDS") and key in PRODUCTS else key
        for cds in coding:
            cds.parts = (
                _joined([*cds.parts, *(r.part for r in structure if r.type == "stop_codon")])
                if cds.is_in_order and any(r.type == "stop_codon" for r in structure)
                else cds.parts
            )
        feature = Feature(
            key, self._parts(key, rows, structure, lower), said | _qualifiers(rows, type)
        )
        if key == "CDS":
            self._describe_cds(feature, Coding(rows, self._above(id)))
        if key == "gene" or (key == "mRNA" and coding):
            feature.children = [each for each in lower if each.key in PRODUCTS]
            lower = [each for each in lower if each.key not in PRODUCTS]
        return [feature, *lower]

    def _parts(
        self, key: str, rows: list[Row], structure: list[Row], lower: list[Feature]
    ) -> list[Part]:
        inner = [*(row.part for row in structure), *(p for each in lower for p in each.parts)]
        if key in PRODUCTS - {"CDS"} and (structure or key == "mRNA") and inner:
            exons = [row.part for row in structure if row.type.endswith("exon")]
            return _joined(exons or inner)
        if rows:
            parts = [row.part for row in rows]
            is_ordered = "part" in rows[0].attributes or len({part.strand for part in parts}) > 1
            return parts if is_ordered else _in_order(parts)
        return [Part(min(p.start for p in inner), max(p.end for p in inner), inner[0].strand)]

    def _describe_cds(self, cds: Feature, coding: Coding) -> None:
        cds.protein, *others = coding.names or [""]
        cds.aliases = others
        first = next(row for row in coding.rows if row.part == cds.parts[0])
        cds.qualifiers.pop("codon_start", None)
        if first.phase:
            cds.qualifiers["codon_start"] = [str(first.phase + 1)]
        # Prodigal marks the left and the right end by two digits, and NCBI by ranges.
        left = first.first("partial") in ("10", "11") or (
            first.part.start == cds.start and "start_range" in first.attributes
        )
        right = first.first("partial") in ("01", "11") or (
            first.part.end == cds.end and "end_range" in first.attributes
        )
        cds.lacks_start = left if cds.strand > 0 else right
        for row in coding.above:
            if row.first("product") and "product" not in cds.qualifiers:
                cds.qualifiers["product"] = [row.first("product")]
            if row.type.startswith("pseudogen") or row.first("pseudo") == "true":
                cds.qualifiers.setdefault("pseudo", [""])


def _qualifiers(rows: Sequence[Row], type: str) -> Qualifiers:
    said = rows[0].attributes if rows else {}
    found = {
        _QUALIFIERS.get(tag, tag): list(values)
        for tag, values in said.items()
        if tag not in _OF_GFF
    }
    if found.pop("pseudo", [""])[0].lower() == "true" or type.startswith("pseudogen"):
        found["pseudo"] = [""]
    return found


def _in_order(parts: Iterable[Part]) -> list[Part]:
    return sorted(set(parts), key=lambda part: part.start * part.strand)


def _joined(parts: Iterable[Part]) -> list[Part]:
    """Merge the parts that touch or overlap."""
    merged: list[Part] = []
    for part in sorted(parts):
        if merged and part.start <= merged[-1].end + 1:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, part.end))
        else:
            merged.append(part)
    return _in_order(merged)
