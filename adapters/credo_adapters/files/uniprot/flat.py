"""UniProtKB's flat file, of today and back to the 1990s.

Most lines are citations, comments and features, so an entry is searched and not looped over.
"""

import re
from collections.abc import Iterator

from credo.model import Claim, Reader, TextFile
from credo_adapters.files.flat_entries import check_length, flat_entries
from credo_adapters.files.uniprot.entry import DATABASES, DETAILED, ORIGIN, Entry

_ID = re.compile(r"ID   (\S+) +(Reviewed|Unreviewed|STANDARD|PRELIMINARY);.* (\d+) AA\.")
_EMBL_ID = re.compile(r"ID   .* BP\.")
_RUN = re.compile(r"\n(AC|DE|GN|OS|OX)   (.*(?:\n\1   .*)*)")
_END_OF_NAMES = re.compile(r"\n(?:RN|CC|DR|SQ)   ")
_REFERENCE = re.compile(
    rf"\nDR   (?:({'|'.join(sorted(DATABASES - DETAILED))}); ([^;\n]+)"
    rf"|({'|'.join(sorted(DETAILED - {'GO'}))}); ([^;\n]+)[;.] ?([^;\n]*)(?:; ([^;\n]*))?"
    r"|GO; (GO:\d{7}); .*; ([^;\n]*)\.)"
)
_EVIDENCE = re.compile(r" ?\{(?:ECO:|E[ACIP]\d)[^}]*\}")
_NAME = re.compile(r"Full=(.*?);(?: |$)")
_EC = re.compile(r"\bEC[= ](\d(?:\.(?:n?\d+|-)){3})")
_GENE_NAMES = re.compile(r"(?:Name|Synonyms|OrderedLocusNames|ORFNames)=(.*?);(?: |$)")
_OLD_GENE_NAMES = re.compile(r"\)? (?:OR|AND) \(?")
#: A strain in brackets belongs to the scientific name; common names follow it in capitals.
_COMMON_NAMES = re.compile(r" \((?!strain|isolate|sub|sero|bio|[a-z]+var|clone)[A-Z].*")
_TAXON = re.compile(r"NCBI_TaxID=(\d{1,9})")


class UniProtText(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(_ID.match(line) or _EMBL_ID.match(line) for line in file.head[:5])

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield ORIGIN
        for text in flat_entries(file, "ID   "):
            yield from _entry(file, text).claims()


def _entry(file: TextFile, text: str) -> Entry:
    if not (id := _ID.match(text)):
        problem = "nucleotides, not a protein" if _EMBL_ID.match(text) else "no UniProtKB entry"
        raise file.error(f"this is {problem}", text.partition("\n")[0])
    names_end = _END_OF_NAMES.search(text)
    lines = {
        code: " ".join(run.replace(f"\n{code}   ", " ").split())
        for code, run in _RUN.findall(text, 0, names_end.start() if names_end else len(text))
    }
    if not (accessions := lines.get("AC", "").replace(";", " ").split()):
        raise file.error("this entry has no AC line", id[1])
    _, _, residues = text[text.rfind("\nSQ   ") :][1:].partition("\n")
    description = _EVIDENCE.sub("", lines.get("DE", ""))
    name, taxon = _NAME.search(description), _TAXON.match(lines.get("OX", ""))
    return Entry(
        accessions=accessions,
        reviewed=id[2] in ("Reviewed", "STANDARD"),
        mnemonic=id[1],
        name=name[1] if name else description.partition(" (")[0].rstrip("."),
        genes=_genes(_EVIDENCE.sub("", lines.get("GN", ""))),
        organism=_COMMON_NAMES.sub("", lines.get("OS", "").removesuffix(".")),
        taxon=int(taxon[1]) if taxon else None,
        sequence=check_length(file, "".join(residues.split()), int(id[3])),
        enzymes=_EC.findall(description),
        references=[
            (plain or detailed or "GO", id or other or term, first, second or evidence)
            for plain, id, detailed, other, first, second, term, evidence in _REFERENCE.findall(
                text, max(0, text.find("\nDR   ")), text.rfind("\nDR   ") + 1000
            )
        ],
    )


def _genes(text: str) -> list[str]:
    """A name may hold a semicolon or a comma, but never one with a space after it."""
    if "=" not in text:
        return [name for name in _OLD_GENE_NAMES.split(text.strip("(.)")) if name]
    return [name for names in _GENE_NAMES.findall(text) for name in names.split(", ")]
