"""Numbers a genome's genes, and names each after its number under a prefix."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from itertools import count
from string import ascii_uppercase

from credo.genome.features import Contig, Feature
from credo.model import CredoError
from credo.model.errors import excerpt, parameter


def checked_prefix(prefix: str | None) -> str | None:
    """Refuse a prefix that no archive would register."""
    if prefix is not None and not re.fullmatch(r"[A-Za-z][A-Za-z\d]{2,11}", prefix, re.ASCII):
        raise CredoError(
            f"{parameter('locus_tag')} is a prefix of 3 to 12 letters and digits that begins with a"
            f" letter, and not {excerpt(prefix)}"
        )
    return prefix


def prefix_for(dna: str) -> str:
    """Make up a prefix that is the same for the same DNA, and most likely for no other."""
    digest = hashlib.sha256(dna.encode()).digest()
    return "".join(ascii_uppercase[byte % len(ascii_uppercase)] for byte in digest[:6])


def locus_tag(prefix: str, number: int) -> str:
    return f"{prefix}_{number:05}"


def numbered(contigs: Iterable[Contig]) -> Iterator[tuple[Contig, list[tuple[int, Feature]]]]:
    """Yield each contig with its genes and their numbers, which run through the genome."""
    numbers = count(1)
    for contig in contigs:
        yield contig, [(next(numbers), gene) for gene in contig.features if gene.key == "gene"]
