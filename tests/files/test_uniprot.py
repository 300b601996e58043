"""The whole of a UniProtKB entry: in each format, and against Biopython on real entries."""

import gzip
import re

import pytest
from Bio import SeqIO, SwissProt

from credo.model import Ref
from credo_adapters.files.evidence import evidence_code
from credo_adapters.files.uniprot.entry import FEATURES
from credo_adapters.files.uniprot.references import DOMAINS
from files.reading import Reading, id_of, sample

pytestmark = pytest.mark.filterwarnings("ignore")

P53 = "UniProtKB:P04637"
OLD_BINDING = ("METAL", "NP_BIND", "CA_BIND")


@pytest.mark.parametrize("name", ["uniprot-text.dat", "uniprot-xml.xml", "uniprot-json.json"])
def test_every_field_is_read_in_each_format(name):
    found = sample(name)
    expected = {
        "name_evidence": "IC",
        "fragment": True,
        "existence": 2,
        "features": ["SIGNAL 1..?", "DOMAIN 1..20 DNA-binding", "BINDING 7 Zn(2+)"],
        "reactions": ["ATP + H2O = ADP + phosphate + H(+); RHEA:13065; EC:3.1.11.2"],
        "pathways": ["Purine metabolism; ADP from ATP: step 1/1"],
        "families": ["p53 family (N-terminal section)"],
        "function": "See DR   lines and https://example.org//."
        " [Isoform 2]: Binds alpha- and beta-tubulin in a dose-dependent way.",
        "caution": "Too short.",
    }
    assert {key: found.records[P53].get(key) for key in expected} == expected
    assert found.link(P53, "EC:3.1.11.2") == {"evidence": "EXP", "reference": "PMID:1"}
    assert {id: said for id, said in found.records.items() if id != P53} == {
        "NCBITaxon:9606": {"name": "Homo sapiens", "lineage": ["Eukaryota", "Metazoa", "Homo"]},
        "OMIM:151623": {"name": "Li-Fraumeni syndrome"},
        "Pfam:PF00870": {"name": "P53"},
        "HGNC:11998": {"name": "TP53"},
        "NCBIGene:7157": {"name": "TP53;1"},
    }


def real_entries(shared, folder):
    """Yield each file that Biopython can read."""
    for corpus in ("corpus", "more/corpus"):
        yield from (
            p for p in sorted((shared / corpus / folder).iterdir()) if p.name != "swiss.dat"
        )


def letters(text):
    """Biopython keeps evidence, and the spaces at which lines were wrapped."""
    return re.sub(r"\{E[^}]*\}|\W", "", text)


def places(features):
    return [(key, *re.findall(r"\d+", place)) for key, place, *_ in map(str.split, features)]


def their_place(key, location):
    """Give a feature of Biopython's as `places` does, where an unknown end is absent."""
    ends = [int(e) + step for e, step in ((location.start, 1), (location.end, 0)) if is_known(e)]
    return "BINDING" if key in OLD_BINDING else key, *map(str, dict.fromkeys(ends))


def is_known(position):
    return isinstance(position, int)


def text_entries(shared):
    for path in [*real_entries(shared, "uniprot-text"), shared / "genomes/uniprot-2025.dat.gz"]:
        found = Reading(path)
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as text:
            for entry in SwissProt.parse(text):
                yield found, f"UniProtKB:{entry.accessions[0]}", entry


def test_the_text_agrees_with_biopython(shared):
    entries = list(text_entries(shared))
    assert len(entries) > 80
    for found, id, entry in entries:
        record = found.records[id]
        lineage = found.records[f"NCBITaxon:{entry.taxonomy_id[0]}"]["lineage"]
        # Of one organism's entries, the first gives its lineage.
        first = next(e for f, _, e in entries if f is found and e.taxonomy_id == entry.taxonomy_id)
        assert lineage == first.organism_classification
        assert record["existence"] == entry.protein_existence
        assert record.get("fragment", False) == (
            "Fragment" in entry.description.split("Flags:")[-1]
        )
        check_features(record.get("features", []), entry)
        check_comments(record, entry)
        check_references(found, id, entry)


def check_features(ours, entry):
    theirs = [f for f in entry.features if f.type in FEATURES and not f.location.ref]
    assert places(ours) == [their_place(f.type, f.location) for f in theirs]
    for feature, said in zip(ours, (f.qualifiers for f in theirs), strict=True):
        note = said.get("ligand") or said.get("note") or said.get("description", "")
        note = re.sub(r"\(?(By similarity|Potential|Probable)\)?", "", note)
        assert letters("".join(feature.split()[2:])) == letters(note)


def check_comments(record, entry):
    def topic(name):
        return [c.partition(":")[2] for c in entry.comments if c.startswith(f"{name}:")]

    for name in ("function", "caution"):
        assert letters(record.get(name, "")) == letters("".join(topic(name.upper())))
    assert list(map(letters, record.get("pathways", []))) == list(map(letters, topic("PATHWAY")))
    families = [text for text in topic("SIMILARITY") if "elongs to" in text]
    for ours, theirs in zip(record.get("families", []), families, strict=True):
        assert letters(theirs).endswith(letters(re.sub(r" \([^(]* section\)$", "", ours)))
    reactions = set()
    for text in topic("CATALYTIC ACTIVITY"):
        equation = text.split("Reaction=")[-1].split(";")[0]
        ids = re.findall(r"Xref=Rhea:(RHEA:\d+)|(EC=[^;]+)", text.split("PhysiologicalDir")[0])
        reactions.add(letters(equation + "".join(map("".join, ids))))
    assert set(map(letters, record.get("reactions", []))) == reactions


def check_references(found, id, entry):
    groups = {target for protein, target in found.pairs("IN_COG") if protein == id}
    assert {g.partition(":")[2] for g in groups} == {
        x[1] for x in entry.cross_references if x[0] == "eggNOG"
    }
    for database, accession, name, *_ in (x for x in entry.cross_references if x[0] in DOMAINS):
        family = found.records.get(id_of(Ref("Domain", f"{database}:{accession}")), {"name": "-"})
        assert family["name"] == name
    for number, eco in re.findall(r"EC=(\S+) \{(ECO:\d+)[^,}]*\};", entry.description):
        if entry.description.count(f"EC={number}") == 1:
            links = (x for x in found.links if x[1:3] == (id, f"EC:{number}"))
            assert next(links).attributes["evidence"] == evidence_code(eco)


def test_the_xml_agrees_with_biopython(shared):
    keys = {in_xml: key for key, (in_xml, _) in FEATURES.items()}
    for path in real_entries(shared, "uniprot-xml"):
        found = Reading(path)
        for entry in SeqIO.parse(path, "uniprot-xml"):
            record, said = found.records[f"UniProtKB:{entry.id}"], entry.annotations
            assert found.records[f"NCBITaxon:{record['taxon']}"]["lineage"] == said["taxonomy"]
            assert record.get("fragment", False) == ("sequence_fragment" in said)
            words = ["protein level", "transcript level", "homology", "predicted", "uncertain"]
            assert said["proteinExistence"][0].lower().endswith(words[record["existence"] - 1])
            features = [f for f in entry.features if f.type in keys]
            assert places(record.get("features", [])) == [
                their_place(keys[f.type], f.location) for f in features
            ]
            for name in ("function", "caution"):
                assert letters(record.get(name, "")) == letters(
                    "".join(said.get(f"comment_{name}", []))
                )
            assert [f"{x}." for x in record.get("pathways", [])] == said.get("comment_pathway", [])
            assert [f"Belongs to the {x}." for x in record.get("families", [])] == [
                text for text in said.get("comment_similarity", []) if text.startswith("Belongs")
            ]
            for reaction in record.get("reactions", []):
                assert letters(reaction.split(";")[0]) in map(
                    letters, said["comment_catalyticactivity"]
                )
