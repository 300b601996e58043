"""UniProtKB's flat file, of today and back to the 1990s.

Most lines hold nothing that is kept, so an entry is searched and not looped over.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from credo.model import Claim, Reader, Ref, TextFile
from credo_adapters.files.flat_entries import check_length, flat_entries
from credo_adapters.files.uniprot.entry import ORIGIN, Entry
from credo_adapters.files.uniprot.flat_notes import read_notes, without_evidence
from credo_adapters.files.uniprot.references import DATABASES

_ID = re.compile(r"ID   (\S+) +(Reviewed|Unreviewed|STANDARD|PRELIMINARY);.* (\d+) AA\.")
_EMBL_ID = re.compile(r"ID   .* BP\.")
_NAMES = re.compile(
    r"\s*+".join(
        [
            r".*+",
            r"(AC   \w{6}.*+\s*+(?:AC   .*\s*)*+)",
            r"(?:DT   .*\s*)*+",
            *(rf"((?:{code}   .*\s*)*+)" for code in ("DE", "GN", "OS")),
            r"(?:OG   .*\s*)*+((?:OC   .*\s*)*+)(?:OX   NCBI_TaxID=(\d{1,9}).*)?+",
            r"(?!(?:AC|DE|GN|OS)   )",
        ]
    )
)
#: A GO term's name is passed over whole, as it may hold a semicolon.
_REFERENCE = re.compile(
    rf"\nDR   ({'|'.join(sorted(DATABASES))}); ([^;\n]+)"
    r"(?:(?:(?<=GO:\d{7}).*(?=; )|; ([^;\n]*))(?:; ([^;\n]*))?)?"
)
_NAME = re.compile(r"Full=(.*?)(?: \{((?:ECO:|E[ACIP]\d)[^}]*)\})?;(?: |$)")
_EC = re.compile(r"\bEC[= ](\d(?:\.(?:n?\d+|-)){3})(?: \{([^}]*)\})?")
_EVIDENCE = re.compile(r"(ECO:\d+)(?:\|([^,]*))?")
_FRAGMENT = re.compile(r"Flags: .*Fragment|\((?:Fragments?|FRAGMENTS?)\)")
_EXISTENCE = re.compile(r"\nPE   ([1-5])")
_GENE_NAMES = re.compile(r"(?:Name|Synonyms|OrderedLocusNames|ORFNames)=(.*?);(?: |$)")
_OLD_GENE_NAMES = re.compile(r"\)? (?:OR|AND) \(?")
#: A strain in brackets belongs to the scientific name; common names follow it in capitals.
_COMMON_NAMES = re.compile(r" \((?!strain|isolate|sub|sero|bio|[a-z]+var|clone)[A-Z].*")
_ACCESSION = re.compile(r"\w{6,}")


class UniProtText(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(_ID.match(line) or _EMBL_ID.match(line) for line in file.head[:5])

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield ORIGIN
        described: set[Ref] = set()
        for text in flat_entries(file, "ID   "):
            yield from _entry(file, text).claims(described)


def _entry(file: TextFile, text: str) -> Entry:
    if not (id := _ID.match(text)):
        problem = "nucleotides, not a protein" if _EMBL_ID.match(text) else "no UniProtKB entry"
        raise file.error(f"this is {problem}", text.partition("\n")[0])
    if not (names := _NAMES.match(text)):
        raise file.error("this entry has no AC line, or its first lines are out of order", id[1])
    accessions, description, genes, organism, lineage, taxon = names.groups()
    description = _joined(description)
    name = _NAME.search(description)
    sequence_at, last_reference = text.rfind("\nSQ   "), text.rfind("\nDR   ")
    residues = text[text.find("\n", sequence_at + 1) :] if sequence_at > 0 else ""
    existence = _EXISTENCE.search(text, max(last_reference, 0))
    entry = Entry(
        accessions=_ACCESSION.findall(accessions),
        reviewed=id[2] in ("Reviewed", "STANDARD"),
        mnemonic=id[1],
        name=name[1] if name else description.partition(" (")[0].rstrip("."),
        name_evidence=_EVIDENCE.findall(name[2]) if name and name[2] else [],
        genes=_genes(without_evidence(_joined(genes))),
        organism=_organism(organism),
        taxon=int(taxon) if taxon else None,
        lineage=_lineage(lineage),
        sequence=check_length(file, residues.replace(" ", "").replace("\n", ""), int(id[3])),
        is_fragment=bool(_FRAGMENT.search(description)),
        existence=int(existence[1]) if existence else None,
        enzymes=[(number, _EVIDENCE.findall(said)) for number, said in _EC.findall(description)],
        references=_REFERENCE.findall(text, text.find("\nDR   "), last_reference + 1000),
    )
    read_notes(text, entry)
    return entry


def _joined(lines: str) -> str:
    return " ".join([line[5:].strip() for line in lines.split("\n") if line])


@lru_cache(maxsize=20_000)
def _lineage(lines: str) -> list[str]:
    return [name for name in _joined(lines).removesuffix(".").split("; ") if name]


@lru_cache(maxsize=20_000)
def _organism(lines: str) -> str:
    return _COMMON_NAMES.sub("", without_evidence(_joined(lines)).removesuffix("."))


def _genes(text: str) -> list[list[str]]:
    """A name may hold a semicolon or a comma, but never one with a space after it."""
    if "=" not in text:
        return [[name for name in _OLD_GENE_NAMES.split(text.strip("(.)")) if name]]
    return [
        [name for names in _GENE_NAMES.findall(gene) for name in names.split(", ")]
        for gene in text.replace("; and ", ";\n").split("\n")
    ]
