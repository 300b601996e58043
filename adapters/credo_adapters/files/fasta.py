"""Protein FASTA, with what UniProt's and NCBI's headers say beside the name."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import Claim, InputError, Reader, Record, Ref, Skip, TextFile

MAX_RESIDUES = 100_000

_NOT_SEQUENCE = re.compile(r"[^A-Za-z*.\-\d\s]")
_FILLER = re.compile(r"[^A-Za-z*]")
_BASES = str.maketrans("", "", "ACGTUN")
_UNIPROT_FIELD = re.compile(r" (OS|OX|GN|PE|SV)=")
_NCBI_ORGANISM = re.compile(r"(.+) \[([A-Z][a-z]+ [^\[\]=]+)\]")
_SOURCES = {"sp|": "Swiss-Prot", "tr|": "TrEMBL"}


class Fasta(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(line.lstrip().startswith(">") for line in file.head[:20])

    def read(self, file: TextFile) -> Iterator[Claim]:
        seen: dict[str, tuple[int, int]] = {}
        residues = bases = 0
        for line, header, sequence in _entries(file):
            if header is None:
                yield Skip("lines before the first header", sequence)
                continue
            name, *rest = header.split(maxsplit=1) or [""]
            if problem := _fault(name, sequence):
                raise InputError(problem, file.path, line, name or None)
            first_line, fingerprint = seen.setdefault(name, (line, hash(sequence)))
            if first_line == line:
                residues += len(sequence)
                bases += _count_bases(sequence)
                yield Record(Ref("Protein", name), _describe(name, "".join(rest), sequence))
            elif fingerprint == hash(sequence):
                yield Skip("repeats of an id with the same sequence", name)
            else:
                problem = f"this id has a different sequence on line {first_line}"
                raise InputError(problem, file.path, line, name)
        if not seen:
            raise InputError("this is not FASTA, as no line starts with '>'", file.path)
        if residues >= 20 and bases > 0.9 * residues:
            raise InputError("these are nucleotides, not proteins; translate them", file.path)


def _entries(file: TextFile) -> Iterator[tuple[int, str | None, str]]:
    """Yield each header's line, the header and its sequence. Leading text has no header."""
    start, header, length = 0, None, 0
    parts: list[str] = []
    for line in file:
        # Files that were joined keep their byte-order marks.
        text = line.strip().lstrip("\ufeff")
        if text.startswith(">"):
            if header is not None:
                yield start, header, _join(parts)
            start, header, parts, length = file.line, text[1:], [], 0
        elif not text or text[0] in ";#":
            continue
        elif header is not None:
            parts.append(_residues(file, text))
            if (length := length + len(parts[-1])) > MAX_RESIDUES:
                break
        elif len(text) >= 20 and text.rstrip("*").isalpha():
            raise file.error("this sequence has no header line that starts with '>'", text)
        else:
            yield file.line, None, text
    if header is not None:
        yield start, header, _join(parts)


def _residues(file: TextFile, text: str) -> str:
    if text.isalpha() and text.isascii():
        return text
    if stray := _NOT_SEQUENCE.search(text):
        raise file.error(f"{stray[0]!r} is not an amino acid", text)
    return _FILLER.sub("", text)


def _join(parts: list[str]) -> str:
    """A stop inside a sequence, as in a pseudogene, is an unknown residue."""
    return "".join(parts).upper().rstrip("*").replace("*", "X")


def _fault(name: str, sequence: str) -> str | None:
    if not name:
        return "this header has no id"
    if not sequence:
        return "this header has no sequence"
    # Some real proteins are nearly all glycine and alanine, but those lack cysteine or threonine.
    if len(sequence) >= 60 and _count_bases(sequence) >= 0.98 * len(sequence):
        dna = sequence.replace("U", "T")
        if all(dna.count(base) >= 0.05 * len(dna) for base in "ACGT"):
            return "these are nucleotides, not a protein; translate them"
    if len(sequence) > MAX_RESIDUES:
        return f"a protein may have at most {MAX_RESIDUES:,} residues"
    return None


def _count_bases(sequence: str) -> int:
    return len(sequence) - len(sequence.translate(_BASES))


def _describe(name: str, description: str, sequence: str) -> dict[str, Any]:
    title, *rest = _UNIPROT_FIELD.split(description)
    fields = dict(zip(rest[::2], rest[1::2], strict=True))
    if not fields and (ncbi := _NCBI_ORGANISM.fullmatch(title)):
        title, fields["OS"] = ncbi.groups()
    found = {
        # What follows Prodigal's "#" is the gene's position, not a name.
        "name": None if title.startswith("# ") else title,
        "symbol": fields.get("GN"),
        "organism": fields.get("OS"),
        "taxon": int(fields["OX"]) if re.fullmatch(r"\d{1,9}", fields.get("OX", "")) else None,
        "source": _SOURCES.get(name[:3]),
        "sequence": sequence,
    }
    return {key: value for key, value in found.items() if value}
