"""Proteins and contigs as FASTA."""

import re
from collections.abc import Iterable
from typing import TextIO

from credo.cells import printable
from credo.export.archive import protein_ids
from credo.genome.features import Contig

_WIDTH = 60


def write_entry(out: TextIO, name: str, description: str, sequence: str) -> None:
    out.write(f">{printable(name)} {printable(description)}".rstrip() + "\n")
    out.writelines(f"{sequence[at : at + _WIDTH]}\n" for at in range(0, len(sequence), _WIDTH))


def write_faa(contigs: Iterable[Contig], out: TextIO) -> None:
    """Write the proteins that the flat files have, under their locus tags."""
    for gene in (gene for contig in contigs for gene in contig.features):
        for id, cds in protein_ids(gene):
            if cds.translation:
                write_entry(out, id, cds.first("product"), cds.translation)


def write_fna(contigs: Iterable[Contig], out: TextIO) -> None:
    """Write the contigs, with what NCBI's programs read from a header."""
    for contig in contigs:
        organelle = next(iter(contig.source.get("organelle", ())), "").rpartition(":")[2]
        modifiers = {
            "organism": next(iter(contig.source.get("organism", ())), None),
            "location": organelle,
            "mgcode" if organelle == "mitochondrion" else "gcode": contig.code,
            "topology": contig.is_circular and "circular",
        }
        said = [f"[{name}={value}]" for name, value in modifiers.items() if value]
        title = re.sub(r"\s*\[[^][]*\]", "", contig.description)
        write_entry(out, contig.name, " ".join((*said, title)), contig.dna)
