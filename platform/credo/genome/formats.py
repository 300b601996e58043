"""Tells a genome's files by their first lines."""

import re

from credo.model import TextFile

FIRST_LINES = {
    "genbank": re.compile(r"LOCUS +\S.*?\d bp\b"),
    "embl": re.compile(r"ID {3}.*\d BP\.\s*$"),
}
_ROW = re.compile(r"[^\t]+\t[^\t]*\t[^\t]+\t\d+\t\d+\t[^\t]*\t[-+.?]\t")
#: Fewer letters could as well be a peptide's.
_SHORTEST = 60
_NOT_BASES = str.maketrans("", "", "ACGTUN")


def is_genome(file: TextFile) -> bool:
    return bool(flat_format(file)) or is_gff(file) or is_dna(file)


def flat_format(file: TextFile) -> str | None:
    """Tell whether a file is `genbank` or `embl`. A release of GenBank begins with a title."""
    fitting = (name for name, start in FIRST_LINES.items() if any(map(start.match, file.head[:12])))
    return next(fitting, None)


def stated_taxon(file: TextFile) -> int | None:
    """Give the taxon that all the entries of a GenBank or EMBL file are of, if they say."""
    blocks = file.blocks() if flat_format(file) else ()
    taxa = {number for block in blocks for number in re.findall(r'"taxon:(\d{1,9})"', block)}
    return int(taxa.pop()) if len(taxa) == 1 else None


def is_gff(file: TextFile) -> bool:
    rows = (line for line in file.head if not line.startswith("#"))
    return file.head[0].startswith("##gff-version") or bool(_ROW.match(next(rows, "")))


def is_dna(file: TextFile) -> bool:
    """Tell whether the first entries of a FASTA file are all nucleotides."""
    _, *entries = re.split(r"(?m)^\s*>.*", "\n".join(file.head))
    letters = [re.sub("[^A-Z]", "", entry.upper()) for entry in entries]
    is_all_bases = all(len(each.translate(_NOT_BASES)) <= 0.1 * len(each) for each in letters)
    return is_all_bases and sum(map(len, letters)) >= _SHORTEST
