"""What the headers of the databases' FASTA files say of a protein, after its id."""

import re
from typing import Any

#: For each style of header, a pattern whose groups are a name, a symbol, an organism and a taxon.
_STYLES = {
    "Ensembl": (
        r"pep(?::\w+)? (?:(?!gene_symbol:|description:)\S+ ?)*+(?:gene_symbol:(?P<symbol>\S+) ?)?"
        r"(?:description:(?P<name>.*?)(?: ?\[Source:.*)?)?"
    ),
    "UniRef": (
        r"(?:Cluster: )?(?P<name>.*) n=\d+ Tax=(?P<organism>.*?)"
        r"(?: TaxID=(?P<taxon>\S*))? RepID=\S+"
    ),
    "SGD": r'(?P<symbol>\S+) SGDID:[^"]*+(?:"(?:Dubious |(?P<name>[^;"]*)).*)?',
    "CGD": (
        r"(?:orf19\S+|(?P<symbol>\S+)) CGDID:.*? amino acids\)(?: \w+ ORF)?"
        r"(?:; (?:Dubious |(?P<name>[^;]*)).*)?"
    ),
    "FlyBase": r"type=(?:protein|polypeptide);.*? name=(?:\w+\\)?(?P<symbol>[^;]+)-P[A-Z]+;.*",
    "TAIR": (
        r"\| (?:Symbols: ?(?P<symbol>[^,| ]+(?=,| \|))?[^|]*\| )?"
        r"(?:no full name available|(?P<name>[^|]*?)) ?\| [Cc]hr\w+:\d.*"
    ),
    "dictyBase": r"\|Protein\|gene: (?P<symbol>\S+) on .*",
    "PDB": r"mol:protein length:\d+ +(?P<name>.*)",
    # What follows the "#" is the gene's position.
    "Prodigal": r"# .*",
}
_PATTERNS = [re.compile(pattern) for pattern in _STYLES.values()]
_POMBASE = re.compile(r"(?P<symbol>[^|\s]*)\|(?P<name>.*)")
#: The ways of writing `key=value`: NCBI's, VEuPathDB's, WormBase's and Phytozome's, and UniProt's.
_BRACKETED = re.compile(r"\[(\w+)=(.*?)\](?= \[\w+=|$)")
_BARRED = re.compile(r"\| (\w+)=([^|]*?) ?(?=\||$)")
_SPACED = re.compile(r'(?<!\S)([\w-]+)=("[^"]*"|\S*)')
_UNIPROT = re.compile(r"(?:^|\s)(OS|OX|GN|PE|SV|UA|UI)=")
_ORGANISM = re.compile(r"(?P<name>.+) \[(?P<organism>[A-Z][a-z]+ [^\[\]=]+)\]")
#: After one of NCBI's ids, the last brackets hold the organism, however that is spelt.
_NCBI_ID = re.compile(r"[A-Z]{1,3}[_\d]\w+\.\d+|\d[A-Z\d]{3}_\w+")
_NCBI_TITLE = re.compile(
    r"(?:Chain \w+, )?(?P<wrapped>PROTEIN \()?(?P<name>.+?)(?(wrapped) ?\))"
    r" \[(?=[^\]]*[a-z]{4})(?P<organism>(?:\[\w+\]|[^\[\]=])+)\]"
)
_GENCODE_ID = re.compile(r"ENS\w*P[\d.]+(?:\|[^|]*){5}\|(?P<symbol>[^|]+)\|\d+\|?")
#: nr joins the headers of identical sequences by Ctrl-A, and `blastdbcmd` by " >".
_FURTHER = re.compile(r"\x01| >(?=\w+[|.]\w)")
_SOURCES = {"sp|": "Swiss-Prot", "tr|": "TrEMBL"}
#: No database's header is longer, but for the further ones that nr joins to it.
_LONGEST = 4_000


def describe(id: str, description: str) -> dict[str, Any]:
    """Give a protein's name, symbol, organism, taxon and source, as far as its header has them."""
    said = _fields(id, _FURTHER.split(description, maxsplit=1)[0])
    taxon = said.get("taxon") or ""
    said["taxon"] = int(taxon) if re.fullmatch(r"\d{1,9}", taxon) else None
    said["source"] = _SOURCES.get(id[:3])
    return {key: value for key, value in said.items() if value}


def _fields(id: str, text: str) -> dict[str, Any]:
    if found := _GENCODE_ID.fullmatch(id):
        return found.groupdict()
    if not text or len(text) > _LONGEST:
        return {"name": text}
    title, *rest = _UNIPROT.split(text)
    if pairs := dict(zip(rest[::2], rest[1::2], strict=True)):
        keys = {"symbol": "GN", "organism": "OS", "taxon": "OX"}
        return {"name": title} | {field: pairs.get(key) for field, key in keys.items()}
    for pattern in [_POMBASE] if id.endswith(":pep") else _PATTERNS:
        if found := pattern.fullmatch(text):
            return found.groupdict()
    if "=" in text and (said := _paired(text)):
        return said
    found = (_NCBI_TITLE if _NCBI_ID.fullmatch(id) else _ORGANISM).fullmatch(text)
    return {"name": found["name"], "organism": found["organism"]} if found else {"name": text}


def _paired(text: str) -> dict[str, Any] | None:
    if pairs := dict(_BRACKETED.findall(text)):
        title = text[: text.index(f"[{next(iter(pairs))}=")].strip()
        # In the files of NCBI Datasets, the title is the gene's symbol.
        name, symbol = (None, title) if "GeneID" in pairs else (title, None)
        return {
            "name": pairs.get("protein", name),
            "symbol": pairs.get("gene", symbol),
            "organism": pairs.get("organism"),
        }
    if "gene_product" in (pairs := dict(_BARRED.findall(text))):
        organism = pairs.get("organism", "").replace("_", " ")
        return {"name": pairs["gene_product"], "organism": organism}
    if not _SPACED.sub("", text).strip():
        pairs = {key: value.strip('"') for key, value in _SPACED.findall(text)}
        return {"name": pairs.get("product"), "symbol": "wormpep" in pairs and pairs.get("locus")}
    return None
