import pytest

from annotation.cases import BACTERIUM, MOUSE, Family, Hit, called, claim, line
from credo.annotation.paralogs import among_paralogs, is_one_genome
from credo.model import annotation
from credo.model.verdict import Verdict

YBEY = Family("HAMAP:MF_00009", "Endoribonuclease YbeY [ybeY].")
DESATURASE = Hit("Acyl-CoA desaturase", "desA", "EC:1.14.19.1", identity=95)


def test_the_name_the_symbol_and_the_number_are_of_one_protein():
    hits = (
        Hit("dihydrolipoamide acetyltransferase E2 component", "pdhC", bits=200),
        Hit("dihydrolipoamide acetyltransferase E2 component", "pdhC", bits=195),
        Hit("dihydrolipoamide succinyltransferase E2 component", "sucB", "EC:2.3.1.61", bits=180),
    )
    assert called(*hits) == ("dihydrolipoamide acetyltransferase E2 component", "pdhC")


def test_synonyms_that_share_a_symbol_add_up():
    names = (
        "preprotein translocase subunit SecA",
        "secretory ATPase",
        "export motor",
        "pump for secretion",
    )
    found = claim(*(Hit(name, "secA", bits=200 - n) for n, name in enumerate(names))).annotation
    assert line(found) == (names[0], "secA") and found.product.score > 0.8


def test_one_subunit_does_not_lend_its_symbol_or_its_votes_to_another():
    hits = Hit("DNA gyrase subunit A", "gyrA"), *[Hit("DNA gyrase subunit B", bits=199)] * 2
    found = claim(*hits).annotation
    assert line(found) == ("DNA gyrase subunit B", None) and found.product.score < 0.7


def test_a_lone_number_does_not_make_a_disputed_name_sure():
    found = claim(Hit("DNA gyrase subunit B", ec="EC:5.6.2.2"), Hit("histone kinase", bits=195))
    assert found.annotation.product.score < 0.6


@pytest.mark.parametrize(
    ("identity", "expected"),
    [
        (90, ("3-dehydroquinate dehydratase 1", "aroQ1", "EC:4.2.1.10")),
        (50, ("3-dehydroquinate dehydratase", "aroQ", "EC:4.2.1.10")),
        (24, ("3-dehydroquinate dehydratase family protein", None)),
    ],
)
def test_a_remoter_homolog_tells_less(identity, expected):
    hit = Hit("3-dehydroquinate dehydratase 1", "aroQ1", "EC:4.2.1.10", identity, bits=identity * 2)
    assert called(hit) == expected


@pytest.mark.parametrize(
    ("name", "in_a_bacterium"),
    [
        ("Lysosomal alpha-glucosidase", "alpha-glucosidase"),
        ("Eukaryotic translation initiation factor 2", "translation initiation factor 2"),
        ("Mitochondrial import inner membrane translocase subunit TIM23", "TIM23 family protein"),
        ("Fanconi anemia group J protein", "hypothetical protein"),
    ],
)
def test_what_only_a_eukaryote_has_stays_behind(name, in_a_bacterium):
    hit = Hit(name, "ABC1", identity=80)
    assert called(hit, lineage=BACTERIUM) == (in_a_bacterium, None)
    assert called(hit, lineage=MOUSE)[0].lower() == name.lower()


def test_a_curated_family_comes_first_and_what_contradicts_it_is_flagged():
    found = claim(YBEY, Hit("metalloprotease"), "EC:3.5.4.5").annotation
    assert (line(found), found.flags) == (("endoribonuclease YbeY", "ybeY"), ["sources disagree"])
    assert claim(YBEY, "EC:3.1.26.-").annotation.flags == []


def test_families_count_by_how_specific_they_are():
    ortholog = Family("KO:K00001", "alcohol dehydrogenase [EC:1.1.1.1]")
    family = Family("NCBIfam:NF000001", "mycothiol dehydrogenase")
    known = {family.id: annotation.Family("equivalog", None, "mscR", "1.1.1.306")}
    assert called(ortholog) == ("alcohol dehydrogenase", None, "EC:1.1.1.1")
    assert called(ortholog, family, known=known) == (family.name, "mscR", "EC:1.1.1.306")
    known = {family.id: annotation.Family("subfamily")}
    assert called(ortholog, family, known=known)[0] == "alcohol dehydrogenase"
    assert called(family, DESATURASE, known=known)[0] == "acyl-CoA desaturase"


@pytest.mark.parametrize(
    ("families", "name"),
    [
        ([("HAMAP:MF_00245", "UPF0122 protein <locus_tag>.")], "UPF0122 family protein"),
        ([("NCBIfam:TIGR00254", "GGDEF domain", (10, 95))], "GGDEF domain-containing protein"),
        (
            [("NCBIfam:TIGR01801", "chorismate mutase", (1, 30))],
            "chorismate mutase domain-containing protein",
        ),
        (
            [
                ("NCBIfam:TIGR1", "chorismate mutase", (1, 30)),
                ("NCBIfam:TIGR2", "DAHP synthase", (31, 99)),
            ],
            "bifunctional chorismate mutase/DAHP synthase",
        ),
        (
            [("Pfam:PF1", "Protein of unknown function (DUF418)", (1, 40))],
            "DUF418 domain-containing protein",
        ),
        (
            [("Pfam:PF1", "Malic enzyme, N-terminal domain")],
            "malic enzyme domain-containing protein",
        ),
        (
            [("PANTHER:PTHR1", "SI:CH211-1A1.1-RELATED"), ("PROSITE:PS1", "PROSITE:PS1")],
            "hypothetical protein",
        ),
        (
            [("AntiFam:ANF1", "Shadow ORF (opposite rpoB)"), ("Pfam:PF1", "PAS fold")],
            "spurious ORF",
        ),
    ],
)
def test_only_a_family_of_whole_proteins_says_what_a_protein_is(families, name):
    assert called(*(Family(*family) for family in families)) == (name, None)


def test_a_protein_with_numbers_keeps_all_and_is_not_hypothetical():
    numbers = "EC:1.1.1.35", "EC:4.2.1.17", "EC:5.1.2.3", "EC:5.3.3.8"
    assert called(*numbers, "GeneSymbol:fadB") == ("multifunctional enzyme FadB", "fadB", *numbers)
    assert called("EC:3.2.1.55", "EC:3.2.1.-") == ("hydrolase", None, "EC:3.2.1.55")


def test_a_broken_gene_is_no_working_enzyme():
    piece = DESATURASE._replace(length=180)
    assert called(piece) == ("acyl-CoA desaturase fragment", None)
    assert called(DESATURASE, stops=1) == ("interrupted acyl-CoA desaturase", None)
    at_edge = annotation.Locus("c", 1, 300, "+", "T_1", 1, is_partial=True)
    assert called(piece, locus=at_edge) == ("acyl-CoA desaturase", "desA", "EC:1.14.19.1")


def test_a_fusion_has_both_names():
    parts = DESATURASE._replace(span=(56, 100)), Hit("catalase", "katA", span=(1, 50))
    assert called(*parts) == ("catalase/acyl-CoA desaturase fusion protein", None, "EC:1.14.19.1")


def test_a_curators_name_takes_along_only_what_fits_it():
    def renamed(text):
        return called(DESATURASE, verdicts=[Verdict("1", "name", text, "q")])

    assert renamed("stearoyl-CoA desaturase") == ("stearoyl-CoA desaturase", "desA", "EC:1.14.19.1")
    assert renamed("sugar kinase") == ("sugar kinase", None)
    assert renamed("hypothetical protein") == ("hypothetical protein", None)


def test_a_genomes_own_name_stays_unless_a_surer_one_is_found():
    locus = annotation.Locus("c", 1, 303, "+", "T_1", 1)
    given = {
        "locus": locus,
        "description": "RuBisCO large subunit",
        "symbol": "rbcL",
        "enzymes": ["EC:4.1.1.39"],
    }
    remote = Hit("methylthioribulose enolase", identity=26, bits=60)
    assert called(remote, **given) == ("RuBisCO large subunit", "rbcL", "EC:4.1.1.39")
    assert claim(**given).annotation.flags == ["as given"]
    assert called(DESATURASE, **given) == ("acyl-CoA desaturase", "desA", "EC:1.14.19.1")
    assert called(description="RuBisCO large subunit") == ("hypothetical protein", None)


def test_a_symbol_with_a_full_number_says_more_than_one_domain():
    evidence = Family("Pfam:PF1", "CBS domain", (5, 30)), "EC:1.1.1.205", "GeneSymbol:guaB"
    assert called(*evidence) == ("oxidoreductase GuaB", "guaB", "EC:1.1.1.205")


@pytest.mark.parametrize(
    "name", ["ribonuclease 3", "DNA topoisomerase 1", "nuclear transport factor 2 family protein"]
)
def test_what_only_looks_like_a_donors_particular_passes(name):
    assert called(Hit(name), lineage=BACTERIUM) == (name, None)


def in_one_genome(*hits):
    claims = [claim(*own, seed=f"q{number}") for number, own in enumerate(hits)]
    assert is_one_genome(claims, has_taxon=True) and not is_one_genome(claims, has_taxon=False)
    return [line(annotation)[:2] for annotation in among_paralogs(claims)]


def test_of_two_genes_the_one_that_is_more_like_the_donor_gets_its_symbol():
    ribokinase = Hit("ribokinase", "rbsK", "EC:2.7.1.15", id="P:1")
    near, far = [ribokinase._replace(identity=60)], [ribokinase._replace(identity=42)]
    assert in_one_genome(far, near) == [("ribokinase family protein", None), ("ribokinase", "rbsK")]
    assert in_one_genome(near, near) == [("ribokinase", None)] * 2
    copy = [ribokinase._replace(identity=90)]
    assert in_one_genome(copy, copy) == [("ribokinase", "rbsK")] * 2


def test_a_symbol_that_the_reference_has_for_two_proteins_goes_to_the_better_supported():
    alpha = [Hit("ATP synthase subunit alpha", "atpA", identity=75, id=f"P:a{n}") for n in (1, 2)]
    other = [Hit("ATP synthase subunit a", "atpA", identity=90, id="P:b")]
    assert [symbol for _, symbol in in_one_genome(other, alpha)] == [None, "atpA"]
