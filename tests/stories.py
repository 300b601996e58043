"""What the replayed services know: recorded replies, and hand-made ones where none was recorded."""

import gzip
import json
import re
from functools import cache
from importlib.resources import files

from stubs import cross_reference

_DETAILS = {"GO": ("GoTerm", "GoEvidenceType"), "MIM": ("Type",), "EMBL": ("ProteinId", "Status")}


def tell(services, replies):
    services.terms |= _ontology()
    for name, path in (("def", "definitions"), ("fun", "categories")):
        services.files[f"cog-24.{name}.tab"] = (replies / f"cog/{path}_2024.tsv").read_bytes()
    _tp53(services, replies)
    _maspin(services, replies)


def _json(path):
    return json.loads(path.read_bytes())


def _tp53(services, replies):
    """Gene 7157 and UniProt's P04637, whose Pfam match PF00870 InterPro has too."""
    services.on(
        r"(?i)esearch.*db=gene&term=(9606\S+ ID\] AND )?TP53\[",
        (replies / "eutils/tp53_esearch_gene.json").read_bytes(),
        always=True,
    )
    services.genes["7157"] = _json(replies / "eutils/tp53_esummary_gene.json")["result"]["7157"]
    # The recorded JSON has no cross-references, so it gets those of the recorded flat file.
    entry = _json(replies / "uniprot/tp53_P04637_some_fields.json")
    del entry["features"]
    lines = re.findall(
        r"^DR   (.*?)\.(?: \[.*)?$", (replies / "uniprot/tp53_P04637.txt").read_text(), re.M
    )
    entry["uniProtKBCrossReferences"] = [
        cross_reference(database, id, zip(_DETAILS.get(database, ()), details, strict=False))
        for database, id, *details in (line.split("; ") for line in lines)
    ]
    services.entries["P04637"] = entry
    # Only InterPro's own entries were recorded. Their members are hand-made from them.
    results = _json(replies / "interpro/tp53_entries.json")["results"]
    services.domains["P04637"] = results + [
        {
            "metadata": {"accession": accession, "name": name, "source_database": database},
            "proteins": [{"entry_protein_locations": [{**location, "score": 1e-60}]}],
        }
        for result in results
        for location in result["proteins"][0]["entry_protein_locations"][:1]
        for database, members in result["metadata"]["member_databases"].items()
        for accession, name in members.items()
    ]


def _maspin(services, replies):
    """The entry P36952 and the COG tables are recorded, and all the hits are hand-made."""
    entry = services.entries["P36952"] = _json(replies / "uniprot/entry_P36952.json")
    maspin = services.maspin = entry["sequence"]["value"]
    variant = services.variant = maspin[:100] + "W" * 10 + maspin[110:]
    length = len(maspin)
    services.homologs[maspin] = [("P36952", length, length, 770, 1)]
    services.homologs[variant] = [("P36952", length, length - 10, 740, 1)]
    services.cdd[maspin] = services.cdd[variant] = [
        "specific\t395031\t7\t375\t1e-120\t350.2\tpfam00079\tSerpin\t - \tcl38926",
        "specific\t227163\t1\t375\t1e-60\t199.9\tCOG4826\tSERPIN\t - \tcl38926",
    ]
    signature = {
        "accession": "PF00079",
        "description": "Serpin (serine protease inhibitor)",
        "signatureLibraryRelease": {"library": "Pfam"},
    }
    match = {"signature": signature, "locations": [{"start": 7, "end": 375, "evalue": 1e-110}]}
    services.matches[maspin] = services.scans[variant] = [match]


@cache
def _ontology():
    """QuickGO's terms are made from the demo's ontology."""
    text = gzip.decompress(files("credo_cli").joinpath("samples/go.obo.gz").read_bytes()).decode()
    terms = {}
    for stanza in text.split("[Term]")[1:]:
        tags = dict(
            re.findall(r"^(id|name|namespace): (.*)", stanza.partition("[Typedef]")[0], re.M)
        )
        parents = re.findall(r"^(?:relationship: )?(is_a|part_of):? (GO:\d+)", stanza, re.M)
        terms[tags["id"]] = tags["name"], tags["namespace"], parents
    return terms
