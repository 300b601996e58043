"""Lays annotations over a genome's features, as the archives of the INSDC want them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from credo.genome.calling import METHOD
from credo.genome.features import Contig, Feature, Qualifiers
from credo.genome.locus_tags import locus_tag, numbered
from credo.model import standard_schema
from credo.model.annotation import (
    DISAGREEMENT,
    FRAGMENT,
    FUSION,
    SPURIOUS,
    STOPS,
    Annotation,
)
from credo.model.nomenclature import in_ascii, product

_NOTES = {
    FRAGMENT: "aligns with only a part of its homologs",
    FUSION: "possible fusion of two genes",
    STOPS: "internal stop",
    DISAGREEMENT: "sources disagree on its function",
}
#: How an inference, and a cross-reference, name the databases that they may name.
_MOTIFS = {"Pfam": "PFAM", "InterPro": "InterPro", "HAMAP": "HAMAP", "NCBIfam": "HMM", "CDD": "CDD"}
#: An accession of these counts only with its version.
VERSIONED = {"RefSeq": "RefSeq", "GenBank": "INSD"}
_REFERENCES = {"Pfam": "PFAM", "InterPro": "InterPro"}
#: These qualifiers have no value.
MARKS = ("pseudo", "ribosomal_slippage", "trans_splicing")
_TRANSFER_RNA = re.compile(r"tRNA-(?:[A-Z][a-z]{2}|fMet)")


def annotated(
    contigs: Iterable[Contig], annotations: Mapping[str, Annotation], prefix: str | None
) -> Iterator[Contig]:
    """Give each feature its final qualifiers. With a `prefix`, all locus tags are made anew."""
    for contig, genes in numbered(contigs):
        for number, gene in genes:
            tag = locus_tag(prefix, number) if prefix else gene.first("locus_tag")
            _annotate_gene(contig, gene, tag, annotations)
        yield contig


def protein_ids(gene: Feature) -> Iterator[tuple[str, Feature]]:
    """Yield each CDS of a gene under its locus tag. Further isoforms get `.2`, `.3` and so on."""
    tag = gene.first("locus_tag")
    for number, cds in enumerate((each for each in gene.walk() if each.key == "CDS"), 1):
        yield tag if number == 1 else f"{tag}.{number}", cds


def for_archive(feature: Feature) -> Qualifiers:
    """Give those of a feature's qualifiers that an archive takes, and those that it demands."""
    rules = _rules()
    said = {
        name: list(map(_plain, values))
        for name, values in feature.qualifiers.items()
        if name in _listed("qualifiers")
    }
    said["db_xref"] = _references(said, "databases")
    said["anticodon"] = [each for each in said.get("anticodon", ()) if each.startswith("(pos:")]
    if feature.key == "tRNA":
        given = feature.first("product") or f"tRNA-{feature.first('isotype')}"
        found = _TRANSFER_RNA.match(given)
        said["product"] = [found[0] if found else "tRNA-Xxx"]
        said["note"] = said.get("note", []) + [_plain(given)] * (
            given not in (*said["product"], "tRNA-")
        )
    required = {name: [value] for name, value in rules["required"].get(feature.key, {}).items()}
    return required | {
        name: own for name, own in said.items() if any(own) or (own and name in MARKS)
    }


def _annotate_gene(
    contig: Contig, gene: Feature, tag: str, annotations: Mapping[str, Annotation]
) -> None:
    own = [
        (f, annotations[f.protein]) for f in gene.walk() if f.protein in annotations and f.protein
    ]
    symbols = (annotation.gene.text for _, annotation in own if annotation.gene)
    given = next(filter(None, (each.first("gene") for each in gene.walk())), "")
    symbol = next(symbols, "") if own else given
    for cds, annotation in own:
        cds.qualifiers = _of_cds(
            cds, annotation, tag, "" if given.partition("_")[0] == symbol else given
        )
        if SPURIOUS in annotation.flags and not annotation.is_named:
            cds.key, cds.qualifiers = "misc_feature", {"note": [f"{SPURIOUS}, by AntiFam"]}
        if cds.key != "CDS" or cds.is_pseudo:
            cds.translation = None
    if own and all(cds.translation is None for cds, _ in own):
        gene.qualifiers.setdefault("pseudo", [""])
    for feature in gene.walk():
        rest = {k: v for k, v in feature.qualifiers.items() if k not in ("locus_tag", "gene")}
        feature.qualifiers = {"locus_tag": [tag], **({"gene": [symbol]} if symbol else {}), **rest}
        if feature.key == "mRNA" and feature.children and feature.children[0].first("product"):
            feature.qualifiers["product"] = feature.children[0].qualifiers["product"]
        if feature.key == "CDS":
            feature.qualifiers.setdefault("transl_table", [str(contig.code)])


def _of_cds(cds: Feature, annotation: Annotation, tag: str, given_symbol: str) -> Qualifiers:
    answers = annotation.answers
    given = annotation.description and product(annotation.description)
    is_renamed = given and given.name.lower() not in annotation.product.text.lower()
    is_called = any(METHOD in each for each in cds.qualifiers.get("inference", ()))
    former = {
        "name": annotation.description if is_renamed else "",
        "gene": given_symbol,
        "id": "" if is_called or cds.protein in (tag, cds.first("protein_id")) else cds.protein,
    }
    families = (
        answer.id.partition(":")[2] for kind in ("cog", "kegg_ortholog") for answer in answers[kind]
    )
    notes = [
        *map(_NOTES.get, annotation.flags),
        *families,
        *(f"original {what}: {text}" for what, text in former.items() if text),
    ]
    database, _, accession = (annotation.product.source or "").partition(":")
    said = {
        "product": [annotation.product.text],
        "EC_number": [answer.id.removeprefix("EC:") for answer in answers["enzyme"]],
        "inference": [
            *(each for each in cds.qualifiers.get("inference", ()) if "ab initio" in each),
            *_inferences(database, accession),
        ],
        "db_xref": [
            *_references(cds.qualifiers, "kept_databases"),
            *([f"{_REFERENCES[database]}:{accession}"] if database in _REFERENCES else ()),
            *(answer.id for kind in standard_schema().aspects for answer in answers[kind]),
        ],
        "note": list(filter(None, notes)),
        "pseudo": [""] * (STOPS in annotation.flags),
    }
    kept = {name: values for name, values in cds.qualifiers.items() if name in _listed("kept")}
    return {name: values for name, values in said.items() if values} | kept


def _inferences(database: str, accession: str) -> Iterator[str]:
    """Say what a name rests on, if that is in a public database."""
    if database == "UniProtKB" or (database in VERSIONED and "." in accession):
        yield f"similar to AA sequence:{VERSIONED.get(database, database)}:{accession}"
    elif database in _MOTIFS:
        yield f"protein motif:{_MOTIFS[database]}:{accession}"


def _references(said: Qualifiers, among: str) -> list[str]:
    return [each for each in said.get("db_xref", ()) if each.partition(":")[0] in _listed(among)]


def _plain(text: str) -> str:
    """Flat files are ASCII, and a feature table has no way to escape a tab."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", in_ascii(text)).split())


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(_rules()[name].split())


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("insdc.toml").read_text("utf-8"))
