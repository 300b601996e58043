"""Protein FASTA, with what UniProt's, NCBI's and Prokka's headers say beside the name."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import (
    Claim,
    InputError,
    Link,
    Reader,
    Record,
    Ref,
    Skip,
    TextFile,
    standard_schema,
)
from credo_adapters.files.residues import MAX_RESIDUES, clean_sequence, letters

#: XML, BLAST's report and CD-HIT's clusters also have lines that start with ">".
_OTHER_FORMAT = re.compile(r"\s*<|[A-Z-]*BLAST[NPX]? \d|\s*>Cluster \d+\s+\d+\s+\d+(aa|nt),")
_BASES = str.maketrans("", "", "ACGTUN")
_UNIPROT_FIELD = re.compile(r"\s(OS|OX|GN|PE|SV)=")
_NCBI_ORGANISM = re.compile(r"(.+) \[([A-Z][a-z]+ [^\[\]=]+)\]")
_PROKKA = re.compile(r"([\d.n-]*)~~~(\S*?)~~~(.*?)(?:~~~(\S*))?")
_SOURCES = {"sp|": "Swiss-Prot", "tr|": "TrEMBL"}


class Fasta(Reader):
    def recognises(self, file: TextFile) -> bool:
        has_header = any(line.lstrip().startswith(">") for line in file.head[:20])
        return has_header and not _OTHER_FORMAT.match("\n".join(file.head[:2]))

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
                if not sequence:
                    yield Skip("headers without a sequence, kept only by name", name)
                residues += len(sequence)
                bases += _count_bases(sequence)
                yield from _claims(name, "".join(rest), sequence)
            elif fingerprint == hash(sequence):
                yield Skip("repeats of an id with the same sequence", name)
            else:
                problem = f"this id has a different sequence on line {first_line}"
                raise InputError(problem, file.path, line, name)
        if not seen:
            raise InputError("this is not FASTA, as no line starts with '>'", file.path)
        if not residues:
            raise InputError("no header has a sequence", file.path)
        if residues >= 20 and bases > 0.9 * residues:
            raise InputError("these are nucleotides, not proteins; translate them", file.path)


def _entries(file: TextFile) -> Iterator[tuple[int, str | None, str]]:
    """Yield each header's line, the header and its sequence. Leading text has no header."""
    start, header, length = 0, None, 0
    parts: list[str] = []
    for line in file:
        text = line.strip()
        if text.startswith(">"):
            if header is not None:
                yield start, header, clean_sequence("".join(parts))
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
        yield start, header, clean_sequence("".join(parts))


def _residues(file: TextFile, text: str) -> str:
    try:
        return letters(text)
    except ValueError as error:
        raise file.error(str(error), text) from None


def _fault(name: str, sequence: str) -> str | None:
    if not name:
        return "this header has no id"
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


def _claims(name: str, description: str, sequence: str) -> Iterator[Claim]:
    protein = Ref("Protein", name)
    if "~~~" not in description or not (prokka := _PROKKA.fullmatch(description)):
        yield Record(protein, _describe(name, description, sequence))
        return
    enzyme, symbol, title, cog = prokka.groups()
    yield Record(protein, _describe(name, title, sequence) | ({"symbol": symbol} if symbol else {}))
    for type, target, id in (("HAS_ACTIVITY", "Enzyme", enzyme), ("IN_COG", "Cog", cog)):
        if id and standard_schema().namespaces.recognise(id, [target]):
            yield Link(type, protein, Ref(target, id), {})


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
