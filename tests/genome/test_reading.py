import gzip
import zlib

import msgpack
import pytest

import credo
from credo.genome.features import reverse_complement
from credo.genome.formats import is_genome
from credo.genome.packing import Packer, unpack
from credo.model import TextFile
from genome.dna import CODING, DEMO, LAYOUTS, PROTEIN, SPLICED, demo_dna, noise, read, row

GTF = 'gene_id "g1"; transcript_id "g1.t1";'


@pytest.fixture(scope="module")
def called():
    return read(DEMO)


def translations(proteins):
    return [cds.translation for cds, _ in proteins]


def test_genes_are_called_and_keep_their_places(called):
    contigs, proteins = called
    assert 120 < len(proteins) < 150 and {contig.code for contig in contigs} == {11}
    # Elongation factor Tu, and ribosomal protein L11.
    for start in ("MSKEKFERTKPHVNVGTIGH", "MAKKVEAYVKLQVAAGMANP"):
        assert any(each.startswith(start) for each in translations(proteins))
    sizes = {contig.name: len(contig.dna) for contig in contigs}
    for cds, at in proteins:
        assert cds.protein.startswith(f"{at.contig}_") and at.locus_tag.endswith(
            f"_{at.gene_number:05}"
        )
        assert at.is_partial == (at.start == 1 or at.end == sizes[at.contig])


def test_dna_as_people_save_it_gives_the_same_genes_and_tags(called, tmp_path):
    first, second = demo_dna()
    text = f"\ufeff>contig_1\r\n{first.lower()}\r\n\r\n>contig_2 more\r\n{second.replace('T', 'U')}"
    (path := tmp_path / "genome.txt").write_bytes(gzip.compress(text.encode()))
    assert is_genome(TextFile(path)) and read(path)[1] == called[1]


def test_the_code_of_mycoplasma_is_worked_out(called, write):
    recoded = {contig.name: list(contig.dna) for contig in called[0]}
    for cds, at in called[1]:
        for place in range(cds.phase, 3 * len(cds.translation), 3):
            index, codon = (
                (at.start - 1 + place, "TGA") if at.strand == "+" else (at.end - 3 - place, "TCA")
            )
            if cds.translation[place // 3] in "WY":
                recoded[at.contig][index : index + 3] = codon
    path = write("m.fna", *(f">{name}\n{''.join(dna)}" for name, dna in recoded.items()))
    contigs, proteins = read(path)
    assert {contig.code for contig in contigs} == {4}
    assert len(read(path, genetic_code=11)[1]) > 1.3 * len(proteins)


def test_a_gene_across_the_origin_of_a_circle_is_whole(called, write):
    cds, at = max(
        (p for p in called[1] if p[1].contig == "contig_2"), key=lambda p: p[1].end - p[1].start
    )
    dna, cut = demo_dna()[1], (at.start + at.end) // 2
    turned = dna[cut:] + dna[:cut]
    _, proteins = read(write("p.fna", ">p circular=true", turned))
    (found,) = (each for each, _ in proteins if each.translation.endswith(cds.translation[-30:]))
    assert len(found.parts) == 2 and found.translation.endswith(cds.translation[50:])
    assert not any(place.is_partial for _, place in proteins)


def test_a_gene_that_runs_into_a_gap_is_kept_in_two_partial_pieces(called, write):
    cds, at = max(
        (p for p in called[1] if p[1].contig == "contig_1"), key=lambda p: p[1].end - p[1].start
    )
    dna, cut = demo_dna()[0], (at.start + at.end) // 2
    _, proteins = read(write("g.fna", ">s", dna[:cut] + "N" * 50 + dna[cut + 50 :]))
    pieces = [each for each, place in proteins if cut in (place.end, place.start - 51)]
    assert len(pieces) == 2 and all(each.translation[-60:-1] in cds.translation for each in pieces)
    assert sorted((each.lacks_start, each.lacks_end) for each in pieces) == [
        (False, True),
        (True, False),
    ]


def test_a_eukaryotes_bare_dna_needs_gene_models(write):
    genes = "".join(noise(9_000, seed) + CODING for seed in range(15))
    for path, options in ((write("e.fna", ">chr1", genes), {}), (DEMO, {"is_eukaryote": True})):
        with pytest.raises(credo.CredoError, match="gene models are needed"):
            read(path, **options)


def test_rnas_that_come_alone_are_kept_and_no_gene_is_called_on_them(called, write):
    _, at = called[1][5]
    rna = row("rRNA", at.start, at.end, "product=16S ribosomal RNA", contig=at.contig)
    contigs, proteins = read(DEMO, write("rna.gff", "##gff-version 3", rna))
    assert len(proteins) == len(called[1]) - 1
    assert [each.key for each in contigs[0].features[5].walk()] == ["gene", "rRNA"]


@pytest.mark.parametrize(
    "rows",
    [
        *LAYOUTS.values(),
        LAYOUTS["g1.t1"][::-1],
        [row("CDS", 21, 120, GTF, 0), row("CDS", 171, 250, GTF, 2)],
        [
            *(row("gene", 21, 253, "g1"), row("transcript", 21, 253, "g1.t1")),
            *(row("CDS", 21, 120, GTF, 0), row("CDS", 171, 250, GTF, 2)),
            *(row("intron", 121, 170, GTF), row("stop_codon", 251, 253, GTF, 0)),
        ],
    ],
)
@pytest.mark.parametrize("strand", "+-")
def test_a_spliced_gene_is_read_from_any_layout(rows, strand, write):
    dna, size = SPLICED, len(SPLICED)
    if strand == "-":
        dna = reverse_complement(dna)
        rows = [(*r[:3], size + 1 - r[4], size + 1 - r[3], ".", "-", *r[7:]) for r in rows]
    (contig,), ((cds, at),) = read(write("g.fna", ">s1", dna), write("g.gff", *rows))
    assert (cds.translation, contig.bases(cds.parts), contig.code) == (PROTEIN, CODING, 1)
    assert [each.key for each in contig.features[0].walk()] == ["gene", "mRNA", "CDS"]
    assert (at.strand, at.is_partial) == (strand, False)


def test_isoforms_are_proteins_of_one_gene(write):
    second = [
        row("mRNA", 21, 253, "ID=t2;Parent=g1"),
        row("CDS", 21, 80, "Parent=t2", 0),
        row("CDS", 173, 253, "Parent=t2", 0),
    ]
    path = write("g.gff", "##gff-version 3", *LAYOUTS["g1.t1"], *second, "##FASTA", ">s1", SPLICED)
    _, proteins = read(path, prefix="ABC")
    assert [(cds.protein, at.locus_tag) for cds, at in proteins] == [
        ("g1.t1", "ABC_00001"),
        ("t2", "ABC_00001"),
    ]
    assert proteins[1][0].translation == PROTEIN[:20] + PROTEIN[34:]


def test_stops_selenocysteine_and_pseudogenes(write):
    broken = CODING[:30] + "TGA" + CODING[33:]
    exception = "ID=b;transl_except=(pos:214..216%2Caa:Sec)"
    rows = (
        row("CDS", 1, 183, "ID=a", 0),
        row("CDS", 184, 366, exception, 0),
        row("CDS", 367, 549, "ID=c;pseudo=true", 0),
    )
    _, proteins = read(write("g.fna", ">s1", broken * 3), write("g.gff", *rows))
    assert [each[10] for each in translations(proteins)] == ["*", "U"]


@pytest.mark.parametrize(
    ("dna", "rows", "complaint"),
    [
        ([">a", CODING, ">a", CODING], None, "line 3: line 1 has this id too"),
        ([">a", CODING, ">b"], None, "line 3: this header has no sequence"),
        ([">a", *[CODING] * 300, ">b", PROTEIN], None, "line 303: .* is no base"),
        ([">a", "TTAA" * 100], None, "no gene"),
        (["##gff-version 3", row("CDS", 1, 9, "ID=a")], None, "it has no DNA"),
        ([">s1", CODING], [row("CDS", 1, 900, "ID=a")], "line 1: the DNA is another assembly's"),
        ([">chr1", CODING], [row("CDS", 1, 90, "ID=a")], "no contig of this name: 's1'"),
        (
            [">s1", noise(9000)],
            [row("CDS", n, n + 899, f"ID=a{n}") for n in range(1, 8000, 1000)],
            "stops inside",
        ),
        ([">s1", PROTEIN * 2], [row("CDS", 1, 90, "ID=a")], "must be the genome's DNA"),
        (["LOCUS       a 9 bp DNA linear", "ORIGIN", "        1 atgaaataa"], None, "cut short"),
        (["LOCUS       a 9 bp DNA linear", "CONTIG      join(X:1..9)", "//"], None, "no sequence"),
    ],
)
def test_a_faulty_genome_is_refused_with_its_cause(dna, rows, complaint, write):
    with pytest.raises(credo.InputError, match=complaint):
        read(write("g.txt", *dna), rows and write("g.gff", *rows))


def test_a_genome_comes_back_from_its_blocks(called, monkeypatch):
    monkeypatch.setattr("credo.genome.packing._BLOCK", 10_000)
    packer = Packer((blocks := {}).__setitem__)
    for contig in called[0]:
        packer.add(contig)
    packer.close()
    assert len(blocks) > 2 and list(unpack(blocks.values())) == called[0]


def test_a_stored_genome_keeps_its_layout():
    cds = ["CDS", [[1, 9, -1]], {"note": ["x"]}, True, False, "p", "MK", ["q"], []]
    stored = ["c", "TTATTTCAT", "a plasmid", True, 4, {"organism": ["y"]}, [cds]]
    (contig,) = unpack([zlib.compress(msgpack.packb(stored))])
    assert (contig.description, contig.is_circular, contig.code) == ("a plasmid", True, 4)
    (found,) = contig.features
    assert (found.strand, found.lacks_start, found.lacks_end) == (-1, True, False)
    assert (found.protein, found.translation, found.aliases) == ("p", "MK", ["q"])
