"""The headers of the FASTA files that people download, and the ids of AlphaFold DB."""

import pytest

from credo.trust import Profile
from files.reading import Reading

PLACE = "pep chromosome:GRCz11:5:1:40:1 gene:ENSDARG00000000001.3 gene_biotype:protein_coding"
HEADERS = [
    (
        f"ENSP1.2 {PLACE} gene_symbol:cat description:catalase [Source:ZFIN;Acc:Z]",
        "catalase",
        "cat",
    ),
    (f"AAC74802 {PLACE} description:catalase HPII", "catalase HPII", None),
    (f"ENSDARP00000000001.2 {PLACE}", None, None),
    (
        "WP_000000001.1 catalase [Bacillus subtilis]\x01WP_000000002.1 KatE [Bacillus sp.]",
        "catalase",
        None,
    ),
    (
        "WP_000000001.1 catalase [Bacillus subtilis] >WP_000000002.1 KatE [Bacillus sp.]",
        "catalase",
        None,
    ),
    ("UniRef90_Q5ZA01 Catalase n=12 Tax=Bacillus TaxID=1386 RepID=CATA_BACXX", "Catalase", None),
    ("UniRef50_Q5ZA01 Cluster: Catalase n=2 Tax=root RepID=CATA_BACXX", "Catalase", None),
    (
        "lcl|NC_1.3_prot_NP_1.1_1 [gene=acpP] [protein=[acyl] carrier protein] [gbkey=CDS]",
        "[acyl] carrier protein",
        "acpP",
    ),
    ("lcl|NC_1.3_prot_2 [locus_tag=b2] [pseudo=true] [location=1..9]", None, None),
    ("NP_000537.3 TP53 [organism=Homo sapiens] [GeneID=7157] [isoform=a]", None, "TP53"),
    (
        'YGR088W CTT1 SGDID:S000003320, Chr VII from 1-9, "Cytosolic catalase T; has a role"',
        "Cytosolic catalase T",
        "CTT1",
    ),
    (
        "FBpp0074825 type=polypeptide; loc=3L:1..9; ID=FBpp0074825; name=Cat-PA; length=506;",
        None,
        "Cat",
    ),
    (
        'Y54G11A.6 wormpep=CE22478 gene=WBGene00000830 locus=ctl-1 product="Catalase 2"',
        "Catalase 2",
        "ctl-1",
    ),
    (
        "AT1G20630.1 | Symbols: CAT1, ATCAT1 | catalase 1 | chr1:1-9 FORWARD LENGTH=492",
        "catalase 1",
        "CAT1",
    ),
    (
        "AT1G20631.1 | Symbols: no symbol available | no full name available | chr1:1-9 FORWARD",
        None,
        None,
    ),
    ("AT1G20630.1 | catalase 1 | Chr1:1-9 FORWARD LENGTH=492 | 201606", "catalase 1", None),
    ("SPCC757.07c.1:pep ctt1|catalase", "catalase", "ctt1"),
    ("DDB0185123|DDB_G0274595 |Protein|gene: catA on chromosome: 2 position 1 to 9", None, "catA"),
    (
        "PF3D7_1.1-p1 | gene=PF3D7_1 | organism=Plasmodium_falciparum | gene_product=enolase | x=1",
        "enolase",
        None,
    ),
    ("Potri.001G000100.1.p pacid=1 transcript=Potri.001G000100.1 annot-version=v4.1", None, None),
    ("101m_A mol:protein length:154  MYOGLOBIN", "MYOGLOBIN", None),
    (
        "AFDB:AF-P04040-F1 Catalase UA=P04040 UI=CATA_HUMAN OS=Homo sapiens OX=9606 GN=CAT",
        "Catalase",
        "CAT",
    ),
    ("WP_000002.1 catalase [uncultured Bacillus sp.]", "catalase", None),
    ("WP_000003.1 catalase [[Clostridium] scindens]", "catalase", None),
    ("MBQ000003.1 dismutase [Cu-Zn] [bacterium]", "dismutase [Cu-Zn]", None),
    ("NP_418306.1 glutamate synthase [NADPH]", "glutamate synthase [NADPH]", None),
    ("1TUP_A Chain A, PROTEIN (CATALASE ) [Homo sapiens]", "CATALASE", None),
    ('YAL004W YAL004W SGDID:S1, Chr I, "Dubious open reading frame; unlikely"', None, "YAL004W"),
    (
        "C1_06810W_A CAT1 CGDID:CAL1 COORDS:c:1-9W, translated using codon table 12"
        " (487 amino acids) Verified ORF; Catalase; resistance to oxidative stress",
        "Catalase",
        "CAT1",
    ),
    ("ENSP00000493376.2|ENST00000641515.2|ENSG00000186092.7|-|-|CAT-201|CAT|326", None, "CAT"),
    ("mine a protein with pI=5, and more", "a protein with pI=5, and more", None),
]


@pytest.mark.parametrize(("header", "name", "symbol"), HEADERS)
def test_a_header_gives_its_name_and_symbol(header, name, symbol, write):
    (record,) = Reading(write("a.faa", f">{header}", "MKWVTFISLLFLFSSAYS")).records.values()
    assert (record.get("name"), record.get("symbol")) == (name, symbol)


def test_uniref_gives_the_taxon(write):
    path = write("a.faa", ">UniRef90_Q5ZA01 Catalase n=1 Tax=Bacillus TaxID=1386 RepID=X", "MKWVTF")
    (record,) = Reading(path).records.values()
    assert (record["organism"], record["taxon"]) == ("Bacillus", 1386)


def hit_to(target, write):
    row = ("q.pdb", target, 0.21, 100, 79, 0, 1, 100, 11, 110, 1e-9, 250)
    (link,) = Reading(write("aln.m8", row)).links
    assert link.target == "UniProtKB:P04637"
    return link.attributes


@pytest.mark.parametrize("file", ["model_v4", "model_v2.pdb.gz", "model_v6.cif_A"])
def test_foldseeks_bits_have_a_scale_of_their_own(file, write):
    of_structure = hit_to(f"AF-P04637-F1-{file}", write)
    of_sequence = hit_to("AFDB:AF-P04637-F1", write)
    assert (of_structure["structure_bits"], of_sequence["bits"]) == (250, 250)
    rate = Profile.read("default").metrics
    assert 0.4 < rate("SIMILAR_TO", of_structure).own < 0.5
    assert rate("SIMILAR_TO", of_sequence).own > 0.99


def test_foldseeks_hits_to_the_pdb_are_on_that_scale_too(write):
    row = ("q", "1tup-assembly1.cif.gz_A", 0.21, 100, 79, 0, 1, 100, 11, 110, 1e-9, 250)
    (link,) = Reading(write("aln.m8", row)).links
    assert link.attributes["structure_bits"] == 250 and "bits" not in link.attributes


def test_a_later_fragment_of_a_long_protein_is_placed_in_the_whole(write):
    said = hit_to("AF-P04637-F3-model_v4", write)
    assert (said["target_start"], said["target_end"]) == (411, 510)
