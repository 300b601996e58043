"""Adds annotations to the CDS lines of a genome's GFF3, and changes nothing that it has."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TextIO
from urllib.parse import quote, unquote

from credo.annotation import Annotation
from credo.cells import printable
from credo.export.provenance import Provenance
from credo.model import InputError, TextFile
from credo.model.progress import Note, Progress, Tally

#: The attributes under which a CDS may have its protein's name, in the order in which they count.
_NAMING = ("locus_tag", "ID", "protein_id")
_PREFIX = "credo_"
_TAGS = {"enzyme": "ec", "cog": "cog", "cog_category": "cog_category", "kegg_ortholog": "ko"}
_GO = ("molecular_function", "biological_process", "cellular_component")
_RESERVED = re.compile(r"[%;=&,\x00-\x1f\x7f]")
#: Frameshifts and broken ends give a few genes another length than their protein's.
_MISFITS = 0.2


class Protein(NamedTuple):
    annotation: Annotation
    length: int


class _Feature(NamedTuple):
    line: str
    #: Both are None except for a CDS whose protein is known.
    protein: Protein | None = None
    codons: int | None = None


def write_gff3(
    genome: TextFile,
    proteins: Mapping[str, Protein],
    provenance: Provenance,
    out: TextIO,
    progress: Progress,
) -> None:
    if not re.match(r"##gff-version\s+3", genome.head[0]):
        problem = "this is not GFF3, which begins with ##gff-version 3"
        raise InputError(problem, genome.path, value=genome.head[0])
    _check(genome, proteins, progress)
    features = _features(genome, proteins)
    out.write(next(feature.line for feature in features if feature.line.strip()))
    out.write(f"# Attributes named {_PREFIX}* are predictions of {printable(str(provenance))}\n")
    for line, protein, _ in features:
        out.write(line if protein is None else _annotated(line, protein.annotation))


def _check(genome: TextFile, proteins: Mapping[str, Protein], progress: Progress) -> None:
    """Every genome of Prokka's may have a PROKKA_00001, so the lengths must agree too."""
    codons: dict[str, int] = {}
    for _, protein, count in _features(genome, proteins):
        if protein and count:
            codons[protein.annotation.seed] = codons.get(protein.annotation.seed, 0) + count
    if not codons:
        problem = f"no CDS has a protein's name as its {' or '.join(_NAMING)}; one is"
        raise InputError(problem, genome.path, value=next(iter(proteins)))
    misfits = [
        name
        for name, count in codons.items()
        if abs(count - 1 - proteins[name].length) > count / 10
    ]
    if len(misfits) > _MISFITS * len(codons):
        problem = (
            f"this is another genome: {len(misfits):,} genes do not have their proteins' lengths"
        )
        raise InputError(f"{problem}, such as", genome.path, value=misfits[0])
    missing = Tally()
    for name in (name for name in proteins if name not in codons):
        missing.add(f"proteins that have no CDS in {genome.path}", name)
    for name in misfits:
        missing.add("proteins whose CDS has another length", name)
    for line in (f"Annotated the CDS of {len(codons):,} proteins", *missing):
        progress(Note(line))


def _features(genome: TextFile, proteins: Mapping[str, Protein]) -> Iterator[_Feature]:
    lines = iter(genome)
    for line in lines:
        if line.startswith(("##FASTA", ">")):
            yield from map(_Feature, chain([line], lines))
        elif line.startswith("#") or not line.strip():
            yield _Feature(line)
        else:
            yield _feature(genome, line, proteins)


def _feature(genome: TextFile, line: str, proteins: Mapping[str, Protein]) -> _Feature:
    cells = line.rstrip().split("\t")
    cells += [""] * (len(cells) == 8 and line.count("\t") > 7)
    if len(cells) != 9 or not all(re.fullmatch(r"[0-9]{1,18}", cell) for cell in cells[3:5]):
        raise genome.error("this is no feature of nine columns, with a start and an end", line)
    pairs = (pair.partition("=") for pair in cells[8].split(";"))
    attributes = {tag.strip(): unquote(value) for tag, _, value in pairs}
    if f"{_PREFIX}product" in attributes:
        raise genome.error("Credo has annotated this file already; give the original")
    names = [attributes[tag] for tag in _NAMING if tag in attributes and cells[2] == "CDS"]
    # Prodigal calls the protein of the gene 1_2 on the contig k1 `k1_2`.
    names += [f"{cells[0]}_{id.partition('_')[2]}" for id in names if re.fullmatch(r"\d+_\d+", id)]
    protein = next(filter(None, map(proteins.get, names)), None)
    return _Feature(line, protein, protein and (int(cells[4]) - int(cells[3]) + 3) // 3)


def _annotated(line: str, annotation: Annotation) -> str:
    terms = [answer for kind in _GO for answer in annotation.answers[kind]]
    added: dict[str, Sequence[tuple[str, float | None]]] = {
        "product": [annotation.product],
        "gene": [annotation.gene] if annotation.gene else [],
        **{
            tag: [
                (answer.id.partition(":")[2], answer.score) for answer in annotation.answers[kind]
            ]
            for kind, tag in _TAGS.items()
        },
        "go": [(answer.id, answer.score) for answer in terms],
        "flags": [(flag, None) for flag in annotation.flags],
    }
    parts = [line.rstrip().removesuffix(";")]
    for tag, values in added.items():
        texts = (_RESERVED.sub(lambda mark: quote(mark[0], safe=""), text) for text, _ in values)
        if values:
            parts.append(f"{_PREFIX}{tag}={','.join(texts)}")
        if scores := [f"{score:.2f}" for _, score in values if score is not None]:
            parts.append(f"{_PREFIX}{tag}_score={','.join(scores)}")
    if terms and not re.search(r"[\t;]\s*Ontology_term=", line):
        parts.append(f"Ontology_term={','.join(answer.id for answer in terms)}")
    return ";".join(parts) + "\n"
