"""Adds annotations to the CDS lines of a user's own GFF3 file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TextIO

from credo.cells import printable
from credo.export.provenance import Provenance
from credo.genome.formats import is_gff
from credo.genome.gene_models import Coding, GeneModels
from credo.genome.gff_lines import Row, escaped, read_lines
from credo.model import InputError, TextFile, standard_schema
from credo.model.annotation import Annotation
from credo.model.nomenclature import product
from credo.model.progress import Note, Progress, Tally

_PREFIX = "credo_"
_TAGS = {"enzyme": "ec", "cog": "cog", "cog_category": "cog_category", "kegg_ortholog": "ko"}
#: A protein's name may have a version that its CDS lacks, or Phytozome's ending.
_ENDING = re.compile(r"\.(?:\d+|p)$")
_PRODUCT = re.compile(r"(?<=[\t;])\s*product=[^;]*")
#: Frameshifts and broken ends give a few genes another length than their protein's.
_MISFITS = 0.2


class Annotated(NamedTuple):
    annotation: Annotation
    #: That of the protein, or 0 if it is not known.
    length: int


def decorate(
    genome: TextFile,
    proteins: Mapping[str, Annotated],
    provenance: Provenance,
    out: TextIO,
    progress: Progress,
    *,
    fill_product: bool = False,
) -> None:
    """Write the file again. Only `fill_product` changes anything: products that say nothing."""
    if not is_gff(genome) or re.match(r"##gff-version\s+[12]", genome.head[0]):
        problem = "this is not GFF3, which begins with ##gff-version 3"
        raise InputError(problem, genome.path, value=genome.head[0])
    found = list(_matched(genome, proteins))
    _check(genome, proteins, found, progress)
    rows = {row.line: (row, each.annotation) for cds, each in found for row in cds.rows}
    version = genome.head[0] if genome.head[0].startswith("##gff-version") else "##gff-version 3"
    out.write(f"{version}\n")
    out.write(f"# Attributes named {_PREFIX}* are predictions of {printable(str(provenance))}\n")
    for line in genome:
        if genome.line in rows:
            out.write(_annotated(line, *rows[genome.line], fill_product))
        elif not line.startswith("##gff-version"):
            out.write(line)


def scored_attributes(annotation: Annotation) -> Iterator[tuple[str, list[str]]]:
    """Yield the attributes of Credo's own, which have all of an annotation and its scores."""
    terms = [answer for kind in standard_schema().aspects for answer in annotation.answers[kind]]
    numbered = {
        tag: [(answer.id.partition(":")[2], answer.score) for answer in annotation.answers[kind]]
        for kind, tag in _TAGS.items()
    }
    added: dict[str, Sequence[tuple[str, float | None]]] = {
        "product": [annotation.product[:2]],
        "gene": [annotation.gene[:2]] if annotation.gene else [],
        **numbered,
        "go": [(answer.id, answer.score) for answer in terms],
        "flags": [(flag, None) for flag in annotation.flags],
    }
    for tag, values in added.items():
        if values:
            yield _PREFIX + tag, [text for text, _ in values]
        if scores := [f"{score:.2f}" for _, score in values if score]:
            yield f"{_PREFIX}{tag}_score", scores


def _matched(
    genome: TextFile, proteins: Mapping[str, Annotated]
) -> Iterator[tuple[Coding, Annotated]]:
    rows = defaultdict[str, list[Row]](list)
    for row in filter(None, (row for _, row in read_lines(genome))):
        if f"{_PREFIX}product" in row.attributes:
            raise genome.error("Credo has annotated this file already; give the original")
        if "transcript_id" in row.attributes and not row.attributes.keys() & {"ID", "Parent"}:
            raise genome.error("this is GTF; give it to `credo annotate`, and export a new GFF3")
        rows[row.contig].append(row)
    stems = defaultdict[str, list[str]](list)
    for name in proteins:
        stems[_ENDING.sub("", name)].append(name)
    known = {stem: proteins[own[0]] for stem, own in stems.items() if len(own) == 1}
    for cds in (cds for own in rows.values() for cds in GeneModels(own).coding()):
        candidates = (names.get(name) for names in (proteins, known) for name in cds.names)
        if protein := next(filter(None, candidates), None):
            yield cds, protein


def _check(
    genome: TextFile,
    proteins: Mapping[str, Annotated],
    found: list[tuple[Coding, Annotated]],
    progress: Progress,
) -> None:
    """Every genome of Prokka's may have a PROKKA_00001, so the lengths must agree too."""
    if not found:
        problem = "no CDS has a protein's name as its locus_tag, protein_id, ID or Parent; one is"
        raise InputError(problem, genome.path, value=next(iter(proteins)))
    codons = ((sum(row.part.length for row in cds.rows) // 3, protein) for cds, protein in found)
    misfits = [p.annotation.seed for n, p in codons if p.length and abs(n - 1 - p.length) > n / 10]
    if len(misfits) > _MISFITS * len(found):
        problem = (
            f"this is another genome: {len(misfits):,} genes do not have their proteins' lengths"
        )
        raise InputError(f"{problem}, such as", genome.path, value=misfits[0])
    placed, missing = {protein.annotation.seed for _, protein in found}, Tally()
    for name in (name for name in proteins if name not in placed):
        missing.add(f"proteins that have no CDS in {genome.path}", name)
    for name in misfits:
        missing.add("proteins whose CDS has another length", name)
    for line in (f"Annotated the CDS of {len(placed):,} proteins", *missing):
        progress(Note(line))


def _annotated(line: str, row: Row, annotation: Annotation, fill_product: bool) -> str:
    line, added = line.rstrip().removesuffix(";"), dict(scored_attributes(annotation))
    given = row.first("product")
    if fill_product and (not given or (annotation.is_named and not product(given))):
        filled = f"product={escaped(annotation.product.text)}"
        line, count = _PRODUCT.subn(lambda _: filled, line)
        line = line if count else f"{line};{filled}"
    if (terms := added.get(f"{_PREFIX}go")) and "Ontology_term" not in row.attributes:
        added["Ontology_term"] = terms
    pairs = (f"{tag}={','.join(map(escaped, values))}" for tag, values in added.items())
    return ";".join((line, *pairs)) + "\n"
