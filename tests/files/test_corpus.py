"""Real files of every format, against counts that other programs made."""

import csv
from collections import Counter
from pathlib import Path

import pytest

from credo.model import Link, Record
from files.reading import Reading, id_of, identify, refusal

MANIFEST = Path(__file__).resolve().parents[3] / "shared/corpus/MANIFEST.tsv"
FUNCTIONS = ("HAS_FUNCTION", "LACKS_FUNCTION")
HITS = ("SIMILAR_TO", "HAS_DOMAIN", "IN_COG")

REFUSED = {
    "blast-tabular/blastp_rhodopsin_vs_four_human_db.taxid.tabular": "`columns`",
    "blast-tabular/multi.blast.m8": "`columns`",
    "blast-tabular/tab_2226_tblastn_005.txt": "hits to nucleotides",
    "blast-tabular/tab_2226_tblastn_006.txt": "hits to nucleotides",
    "blast-tabular/tab_2228_tblastn_001.txt": "hits to nucleotides",
    "cdhit-clstr/nt.clstr": "line 2: these are clusters of nucleotides",
    "diamond-mmseqs-m8/diamond_short.tsv": "`columns`",
    "fasta/test_proteins_redundant.fasta": "line 64: this id has a different sequence on line 55",
    "gaf/goa_human_illegal.gaf": "line 60: column 2 (id) is empty",
    "mmseqs-cluster/mmseqs_cluster.small.tsv": "`columns`",
    "sssom/test_validation1.sssom.tsv": "line 18: column 3 (object_id) is not an id",
}
#: These are read, but make no claim, which a load refuses.
VOID = {
    "blast-xml/xml_2218_blastp_002.xml",
    "hmmer-tblout/tab_30_hmmscan_002.out",
    "sssom/cardinality-with-NoTermFound.sssom.tsv",
    "sssom/cl-fbbt.sssom.tsv",
}


def manifest():
    if not MANIFEST.exists():
        return []
    rows = csv.DictReader(MANIFEST.read_text("utf-8").splitlines(), delimiter="\t", quoting=3)
    return [pytest.param(row, id=row["path"]) for row in rows]


def fasta(found):
    sequences = [record.get("sequence", "") for record in found.records.values()]
    return {
        "distinct_ids": len(sequences),
        "residues_without_stop": sum(map(len, sequences)),
        "first_id": found.every(Record)[0].ref.name,
    }


def uniprot(found):
    secondary = [link for link in found.of("SAME_AS") if link.subject.startswith("UniProtKB:")]
    proteins = [record for record in found.every(Record) if record.ref.type == "Protein"]
    ids = [id_of(record.ref).partition(":")[2] for record in proteins]
    residues = sum(len(record.get("sequence", "")) for record in found.records.values())
    return {
        "records": len(ids),
        "first": ids[0],
        "accessions": len(ids) + len(secondary) if residues else "|".join(ids),
        "go": len(found.of("HAS_FUNCTION")),
        "residues": residues,
        "reviewed": sum(said["source"] == "Swiss-Prot" for _, said in proteins),
    }


def tabular_hits(found):
    hits = [link for link in found.every(Link) if link.type in HITS]
    # The manifest counts a cell of several ids as one subject.
    rows = {id(link.attributes): link for link in hits}
    return {"queries": len({link.subject for link in hits}), "pairs": len(rows)}


def reported_hits(found):
    """The ids of one hit, which stand for identical sequences, share their alignment."""
    hits = [link for link in found.every(Link) if link.type in HITS]
    return {"hits": len({id(link.attributes) for link in hits}), "hit_descriptions": len(hits)}


def psiblast(found):
    hits = reported_hits(found)["hits"]
    return {"hits": hits, "distinct_subjects": hits, "queries": len({e[1] for e in found.links})}


def hmmer(found):
    proteins, profiles = ({link[end] for link in found.links} for end in (1, 2))
    return {
        **dict.fromkeys(("proteins", "queries"), len(proteins)),
        **dict.fromkeys(("profiles", "targets"), len(profiles)),
        "pairs": len(found.links),
    }


def interproscan(found):
    return {
        "protein_go_pairs": len(found.pairs("HAS_FUNCTION")),
        "distinct_go": len({term for _, term in found.pairs("HAS_FUNCTION")}),
        "version": found.origin.release,
        "xrefs": len({e.subject for e in found.links}) + found.skipped["proteins without a match"],
    }


def eggnog(found):
    letters = Counter(protein for protein, _ in found.pairs("IN_CATEGORY"))
    return {
        "queries": len(found.records),
        "with_go": len({protein for protein, _ in found.pairs("HAS_FUNCTION")}),
        "query_go_pairs": len(found.of("HAS_FUNCTION")),
        "several_cog_letters": sum(count > 1 for count in letters.values()),
    }


def obo(found):
    """The manifest counts `is_a` lines, and `union_of` gives such links too."""
    unions = found.path.read_text("latin-1").count("\nunion_of: NCBITaxon")
    return {
        "records": len(found.records),
        "obsolete": sum("obsolete" in term for term in found.records.values()),
        "is_a": len(found.of("IS_A")) - unions,
        "part_of": len(found.of("PART_OF")),
        "other_relationships": found.skipped["relations other than is_a and part_of"]
        + found.skipped["statements that a taxon is in itself"]
        + len(found.of("ONLY_IN_TAXON", "NEVER_IN_TAXON")),
    }


def annotations(found):
    links = [link for link in found.every(Link) if link.type in FUNCTIONS]
    return {
        "records": len(links),
        **dict.fromkeys(("objects", "genes"), len({link.subject for link in links})),
        "terms": len({link.target for link in links}),
        "pairs": len({link[1:3] for link in links}),
        "not": len(found.of("LACKS_FUNCTION")),
        "iea": sum(link.attributes["evidence"] == "IEA" for link in links),
    }


def external2go(found):
    skipped = found.skipped.total() - 3 * found.origin.release.startswith("2010/01")
    return {"pairs": len(found.of("HAS_FUNCTION")) + skipped}


def genpept(found):
    [(ref, said)] = found.every(Record)
    return {"id": ref.name, "length": len(said["sequence"])}


def gene_info(found):
    skipped = found.skipped.total()
    return {"genes": len(found.records) + skipped, "newentry": skipped}


def cog(found):
    letters = Counter(cog for cog, _ in found.pairs("IN_CATEGORY"))
    return {
        "records": len(found.records or found.of("IN_COG")),
        "cogs": len(found.records or {cog for _, cog in found.pairs("IN_COG")}),
        "several_letters": sum(count > 1 for count in letters.values()),
        "no_gene_name": sum("symbol" not in record for record in found.records.values()),
    }


def sifts(found):
    return {
        "records": len(found.links),
        "entries": len({link.target for link in found.links}),
        "chains": len({(link.target, link.attributes["chain"]) for link in found.links}),
        "accessions": len({link.subject for link in found.links}),
    }


def idmapping(found):
    if found.records:
        return {"accessions": len(found.records), "with_gene_id": len(found.of("ENCODES"))}
    return every_row(found)


def string(found):
    return {
        "records": len(found.links),
        "unordered_pairs": len({frozenset(link[1:3]) for link in found.links}),
        "score_700_or_more": sum(link.attributes["confidence"] >= 0.7 for link in found.links),
    }


def kgx(found):
    return {"ids": len(found.records)} if found.records else every_row(found)


def clusters(found):
    members = [link for link in found.every(Link) if link.type == "HAS_MEMBER"]
    sizes = Counter(link.subject for link in members)
    return {
        "records": len(sizes),
        "ids": "|".join(cluster.name.partition(":")[2] for cluster in sizes),
        **dict.fromkeys(("members", "rows", "members_with_representative"), len(members)),
        **dict.fromkeys(("distinct_names", "distinct_members"), len({m.target for m in members})),
        "representatives": sum(link.attributes["rank"] == 0 for link in members),
        **dict.fromkeys(("singletons", "clusters_of_one_row"), list(sizes.values()).count(1)),
        "uniparc_members": sum(link.target.startswith("UniParc:") for link in found.links),
    }


def every_row(found):
    return {
        "records": len(found.links) + found.skipped.total(),
        "suppressed": found.skipped["suppressed accessions"],
        "not": found.skipped["denied mappings"],
    }


COUNTS = {
    "fasta": fasta,
    **dict.fromkeys(("uniprot-text", "uniprot-xml", "uniprot-json"), uniprot),
    **dict.fromkeys(("blast-tabular", "diamond-mmseqs-m8"), tabular_hits),
    **dict.fromkeys(("blast-xml", "blast-xml2"), reported_hits),
    "psiblast": psiblast,
    "rpsblast": lambda found: tabular_hits(found) | reported_hits(found),
    **dict.fromkeys(("hmmer-tblout", "hmmer-domtblout"), hmmer),
    **dict.fromkeys(("interproscan-tsv", "interproscan-xml", "interproscan-json"), interproscan),
    "eggnog-mapper": eggnog,
    "obo": obo,
    **dict.fromkeys(("gaf", "gpad", "ncbi-gene2go"), annotations),
    "external2go": external2go,
    "genpept": genpept,
    "ncbi-gene-info": gene_info,
    **dict.fromkeys(("ncbi-gene2accession", "sssom"), every_row),
    "ncbi-mim2gene": lambda found: {"genes": len(found.records)},
    "cog": cog,
    "sifts": sifts,
    "uniprot-idmapping": idmapping,
    "string-links": string,
    "kgx-tsv": kgx,
    **dict.fromkeys(("cdhit-clstr", "mmseqs-cluster", "uniref-xml"), clusters),
}
#: Counted with grep, sort and uniq. The manifest takes "O " for two category letters.
BESIDES = {
    "psiblast/psiblastreport.out.gz": {"distinct_subjects": "167"},
    "cog/cog_definition.tsv.gz": {"several_letters": "397"},
}


@pytest.fixture(scope="module")
def types():
    """The type that each id has had so far, in any file."""
    return {}


@pytest.mark.parametrize("row", manifest())
def test_a_file_agrees_with_its_manifest_row(row, types):
    path = MANIFEST.parent / row["path"]
    if row["path"] in REFUSED:
        assert REFUSED[row["path"]] in str(refusal(path))
        return
    found = Reading(path)
    stated = dict(detail.split("=", 1) for detail in row["detail"].split(";"))
    stated |= {"records": row["records"], **BESIDES.get(row["path"], {})}
    counted = {key: str(n) for key, n in COUNTS[row["format"]](found).items() if key in stated}
    assert counted
    assert counted == {key: stated[key] for key in counted}
    assert bool(found.records or found.links) != (row["path"] in VOID)
    ends = {end for link in found.every(Link) for end in link[1:3]}
    for ref in ends.union(record.ref for record in found.every(Record)):
        id, type = identify(ref)
        assert types.setdefault(id, type) == type


def test_declared_columns_make_a_refused_layout_readable(shared):
    folder = shared / "corpus"
    columns = "qseqid sseqid pident ppos length mismatch gapopen qstart qend sstart send"
    declared = Reading(
        folder / "blast-tabular/multi.blast.m8", columns=[*columns.split(), "evalue", "bitscore"]
    )
    assert declared.content() == Reading(folder / "blast-tabular/multi.blast.m9").content()
    columns = ["qseqid", "sseqid", "evalue", "bitscore", "stitle"]
    assert (
        len(Reading(folder / "diamond-mmseqs-m8/diamond_short.tsv", columns=columns).links) == 104
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("blast-xml/xml_21500_blastp_001.xml", "blast-xml2/xml2_21500_blastp_001.xml"),
        ("rpsblast/xml_21500_rpsblast_001.xml", "rpsblast/xml2_21500_rpsblast_001.xml"),
        ("hmmer-tblout/RREFam.tbl", "hmmer-tblout/RREFam.scan.tbl"),
        ("hmmer-tblout/PF02826.tbl", "hmmer-domtblout/PF02826.domtbl"),
        ("interproscan-tsv/expected_output_nt.tsv", "interproscan-xml/expected_output_nt.xml"),
        ("interproscan-tsv/expected_output_nt.tsv", "interproscan-json/expected_output_nt.json"),
        ("uniprot-text/multi_ex.txt", "uniprot-xml/multi_ex.xml"),
        ("uniprot-text/F2CXE6.txt", "uniprot-xml/F2CXE6.xml"),
    ],
)
def test_twins_in_two_formats_make_the_same_links(shared, one, other):
    assert (
        Reading(shared / "corpus" / one).triples() == Reading(shared / "corpus" / other).triples()
    )
