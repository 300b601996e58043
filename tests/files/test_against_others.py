"""The readers against Biopython, pronto and BLAST itself."""

import gzip
import subprocess
from importlib.resources import files

import pronto
import pytest
from Bio import Blast, SearchIO, SeqIO, SwissProt
from Bio.UniProt import GOA

from credo.model import Link, Record, Ref
from files.reading import Reading, id_of

pytestmark = pytest.mark.filterwarnings("ignore")


def each(shared, folder, but=()):
    paths = [
        path for path in sorted((shared / "corpus" / folder).iterdir()) if path.name not in but
    ]
    assert paths
    return paths


def opened(path, mode="rt"):
    return (gzip.open if path.suffix == ".gz" else open)(path, mode)


def targets(found, subject, prefix):
    return {e.target for e in found.links if e.subject == subject and e.target.startswith(prefix)}


def test_uniprot_text(shared):
    for path in [
        *each(shared, "uniprot-text", ["swiss.dat"]),
        shared / "replies/uniprot/tp53_P04637.txt",
    ]:
        found = Reading(path)
        for entry in SwissProt.parse(path):
            id, *secondary = (f"UniProtKB:{accession}" for accession in entry.accessions)
            record = found.records[id]
            assert (record["sequence"], record["mnemonic"]) == (entry.sequence, entry.entry_name)
            assert record["taxon"] == int(entry.taxonomy_id[0])
            assert record["name"] in entry.description
            assert {(alias, id) for alias in secondary} <= found.pairs("SAME_AS")
            for database, prefix in (("GO", ""), ("Pfam", "Pfam:"), ("PDB", "PDB:")):
                theirs = {prefix + x[1] for x in entry.cross_references if x[0] == database}
                assert targets(found, id, f"{database}:") == theirs
            for _, term, _, evidence in (x for x in entry.cross_references if x[0] == "GO"):
                assert found.link(id, term)["evidence"] == evidence.partition(":")[0]


def test_uniprot_xml(shared):
    for path in each(shared, "uniprot-xml"):
        found = Reading(path)
        for entry in SeqIO.parse(path, "uniprot-xml"):
            record = found.records[f"UniProtKB:{entry.id}"]
            assert (record["sequence"], record["mnemonic"]) == (entry.seq, entry.name)
            assert record.get("symbol") == entry.annotations.get(
                "gene_name_primary", record.get("symbol")
            )
            assert entry.annotations["organism"].startswith(record["organism"])
            terms = {x.removeprefix("GO:") for x in entry.dbxrefs if x.startswith("GO:")}
            assert targets(found, f"UniProtKB:{entry.id}", "GO:") == terms


def test_uniprot_text_and_xml_describe_an_entry_alike(shared):
    for text, xml in (("multi_ex.txt", "multi_ex.xml"), ("F2CXE6.txt", "F2CXE6.xml")):
        ours = Reading(shared / "corpus/uniprot-text" / text).records
        assert ours == Reading(shared / "corpus/uniprot-xml" / xml).records


def test_genpept(shared):
    for path in each(shared, "genpept"):
        [(ref, record)], entry = Reading(path).every(Record), SeqIO.read(path, "genbank")
        assert (ref.name, record["sequence"]) == (entry.id, entry.seq)
        assert entry.description.startswith(record["name"])
        assert record["organism"] == entry.features[0].qualifiers["organism"][0]


def test_fasta(shared):
    for path in each(shared, "fasta", ["input_prodigal.faa.gz", "test_proteins_redundant.fasta"]):
        with opened(path) as text:
            theirs = [(e.id, e.seq.upper()) for e in SeqIO.parse(text, "fasta-pearson")]
        assert [(r.name, said["sequence"]) for r, said in Reading(path).every(Record)] == theirs


def test_gaf(shared):
    path = shared / "corpus/gaf/gene_association.goa_yeast.1.gaf"
    with opened(path) as text:
        theirs = [
            (f"{row['DB']}:{row['DB_Object_ID']}", row["GO_ID"], row["Evidence"], row["Date"])
            for row in GOA.gafiterator(text)
        ]
    ours = Reading(path).links
    assert [(*e[1:3], e.attributes["evidence"], e.attributes["date"]) for e in ours] == theirs


def test_blast_xml(shared):
    for path in each(shared, "blast-xml") + each(shared, "blast-xml2"):
        with opened(path, "rb") as raw:
            best = [
                max((hsp.annotations["bit score"], -hsp.annotations["evalue"]) for hsp in hit)
                for search in Blast.parse(raw)
                for hit in search
            ]
        ours = {id(e.attributes): e.attributes for e in Reading(path).every(Link)}.values()
        assert [(said["bits"], -said["evalue"]) for said in ours] == best


@pytest.mark.parametrize("program", ["hmmscan", "hmmsearch"])
def test_hmmer_domains(shared, program):
    path = shared / f"corpus/hmmer-domtblout/domtab_30_{program}_001.out"
    found = Reading(path)
    for result in SearchIO.parse(path, f"{program}3-domtab"):
        for hit in result:
            best = max(hit, key=lambda hsp: hsp.bitscore)
            protein, profile, span = result, hit, best.query_range
            if program == "hmmsearch":
                protein, profile, span = hit, result, best.hit_range
            said = found.link(
                id_of(Ref("Protein", protein.id)), id_of(Ref("Domain", profile.accession))
            )
            assert (said["evalue"], said["bits"]) == (best.evalue, best.bitscore)
            assert (said["query_start"] - 1, said["query_end"]) == span


def test_interproscan_xml(shared):
    path = shared / "corpus/interproscan-xml/test_proteins_convert_mode.xml"
    found = Reading(path)
    for result in SearchIO.parse(path, "interproscan-xml"):
        protein = id_of(Ref("Protein", result.id))
        theirs = {f"Pfam:{hit.id}" for hit in result if hit.attributes["Target"] == "PFAM"}
        assert targets(found, protein, "Pfam:") == theirs
        entries = {f"InterPro:{x[4:]}" for hit in result for x in hit.dbxrefs if x[:4] == "IPR:"}
        assert targets(found, protein, "InterPro:") == entries


@pytest.mark.parametrize("name", ["goslim_generic.obo.gz", "go-nucleus.obo", "pato.obo.gz"])
def test_obo(shared, name):
    path = shared / "corpus/obo" / name
    found = Reading(path)
    terms = list(pronto.Ontology(str(path), import_depth=0, threads=1, encoding="utf-8").terms())
    assert len(terms) == len(found.records)
    for term in terms:
        record = found.records[term.id]
        assert (record.get("name"), "obsolete" in record) == (term.name, term.obsolete)
        assert record.get("definition") == (str(term.definition) if term.definition else None)
        assert set(record.get("synonyms", ())) == {s.description for s in term.synonyms}
    parents = {(t.id, p.id) for t in terms for p in t.superclasses(1, with_self=False)}
    assert found.pairs("IS_A") == parents | {
        (m.id, t.id) for t in terms for m in t.union_of if "Taxon" in t.id
    }
    assert {(a, t.id) for t in terms for a in t.alternate_ids} <= found.pairs("SAME_AS")


@pytest.mark.parametrize("command", ["blastp", "psiblast -num_iterations 2"])
def test_blast_gives_the_same_hits_in_every_format(command, program, tmp_path):
    program(command.split()[0])
    text = gzip.decompress((files("credo_cli") / "samples/human.faa.gz").read_bytes()).decode()
    entries = text.split("\n>")[1:60]
    (tmp_path / "db.faa").write_text("".join(f">{entry}\n" for entry in entries), "utf-8")
    sequences = [entry.partition("\n")[2] for entry in entries[:2]]
    (tmp_path / "q.faa").write_text(">gnl|Prokka|X_1\n{}\n>c_1 # 3 # 98\n{}\n".format(*sequences))

    def run(line):
        environment = ["env", "BLAST_USAGE_REPORT=false"]
        subprocess.run([*environment, *line.split()], cwd=tmp_path, check=True, capture_output=True)

    run("makeblastdb -in db.faa -dbtype prot -out db")
    results = []
    for format in (0, 5, 6, 7, 10, 16):
        run(f"{command} -query q.faa -db db -evalue 1e-20 -outfmt {format} -out hits")
        links = Reading(tmp_path / "hits").every(Link)
        results.append(
            sorted((e.subject.name, e.target.name, e.attributes["query_end"]) for e in links)
        )
    assert {query for query, _, _ in results[0]} == {"gnl|Prokka|X_1", "c_1"}
    assert results == [results[0]] * 6
