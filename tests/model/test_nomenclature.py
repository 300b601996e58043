import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from credo.model.nomenclature import gene_symbol, product, product_described


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        (
            "DNA gyrase subunit B",
            ["DNA gyrase, subunit B", "DNA gyrase B subunit", "DNA gyrase, B chain (EC 5.6.2.2)."],
        ),
        ("alanine--tRNA ligase", ["Alanyl-tRNA synthetase", "alanine-tRNA ligase (Fragment)"]),
        ("MerR family transcriptional regulator", ["transcriptional regulator, MerR family"]),
        ("hemoglobin subunit beta", ["Haemoglobin \u03b2 chain", "Hemoglobin subunit beta"]),
        ("50S ribosomal protein L2", ["MULTISPECIES: 50S ribosomal subunit protein L2 [Bacillus]"]),
        ("enolase", ["ENOLASE", "Enolase, chloroplastic", "enolase protein", "enolase BSU33900"]),
        ("SH3 domain-containing protein", ["SH3 domain protein", "SH3 domains containing protein"]),
        ("protein RecA", ["RecA", "RecA protein", "RecName: Full=Protein RecA; AltName: Full=x"]),
        ("zinc finger protein 2", ["PREDICTED: zinc finger protein 2 isoform X1 [Mus musculus]"]),
        ("RNA polymerase sigma 70 factor", ["RNA polymerase, sigma 70 factor"]),
        ("2-keto-3-deoxygluconate kinase", ["2-keto-3- deoxygluconate kinase"]),
        ("Holliday junction resolvase", ["Holliday junction resolvase"]),
        ("16S rRNA m(2)G1516 methyltransferase", ["16S ribosomal RNA m(2)G1516 methyltransferase"]),
    ],
)
def test_spellings_converge_on_the_guidelines_form(name, spellings):
    assert {product(text).name for text in (name, *spellings)} == {name}


@pytest.mark.parametrize(
    "text",
    [
        *("hypothetical protein", "Uncharacterized protein slr1234", "conserved protein", ""),
        *("Uncharacterised protein YqgE", "protein of unknown function", "unnamed protein product"),
        *("len=300 cov=2.5", "UniProtKB P02340", "x" * 20_000, "<script>alert</script>"),
    ],
)
def test_what_names_nothing_is_no_name(text):
    assert product(text) is None


@pytest.mark.parametrize(
    "name",
    [
        "deleted in azoospermia protein 1",
        "receptor for retinol uptake STRA6",
        "transient receptor potential cation channel subfamily V member 1",
        "23S rRNA pseudouridine2605 synthase",
        "outer membrane protein A (3a;II*;G;d)",
        "hydrogenase 3 Fe-S subunit",
        "DNA polymerase V subunit",
        "MutS protein homolog 4",
        "protein Wnt-3a",
    ],
)
def test_a_name_loses_no_word_that_belongs_to_it(name):
    assert product(name) == (name, False)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("alanine racemase 1, PLP-binding, biosynthetic", "alanine racemase 1"),
        ("zinc, cobalt and lead efflux system", "zinc cobalt and lead efflux system"),
        (
            "2-succinyl-6-hydroxy-2, 4-cyclohexadiene synthase",
            "2-succinyl-6-hydroxy-2,4-cyclohexadiene synthase",
        ),
        ("lipoprotein involved with copper homeostasis", "lipoprotein"),
    ],
)
def test_only_a_remark_is_cut(text, name):
    assert product(text).name == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("DNA-directed RNA polymerase subunit beta", "DNA-directed RNA polymerase subunit beta'"),
        ("glucose-6-phosphate 1-dehydrogenase", "glucose-1-phosphate 6-dehydrogenase"),
        ("(+)-neomenthol dehydrogenase", "(-)-neomenthol dehydrogenase"),
        ("ribosomal protein L1", "ribosomal protein L11"),
    ],
)
def test_different_proteins_stay_apart(one, other):
    assert product(one).id != product(other).id


def test_doubt_is_kept_beside_the_name_and_a_symbol_makes_a_special_case():
    kinase = product("Probable sensor histidine kinase KdpD")
    assert kinase == ("sensor histidine kinase KdpD", True)
    assert kinase.parent.name == "sensor histidine kinase"
    assert product("ATP synthase subunit 6").parent is product("protein RecA").parent is None


def test_symbols_follow_their_kingdoms_custom_and_locus_tags_are_none():
    typed = "gyrB GyrB gyrB_2 Tp53 TP53 rho RHO slr1234 ECOLI_00012 YAL001C LOC105371234 - 007"
    expected = ["gyrB"] * 3 + ["TP53"] * 2 + ["rho", "RHO"] + [None] * 6
    assert list(map(gene_symbol, typed.split())) == expected
    assert all(gene_symbol(text) == text for text in ("groEL", "blaTEM-1", "tet(M)", "cas12a"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=60))
def test_any_text_gives_a_one_word_id_or_nothing(text):
    if found := product(f"kinase {text}"):
        assert found.name.isascii() and len(found.id.split()) == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("'Winged' helix nuclease", "winged helix nuclease"),
        ("Remnant of transposase, IS30 family", "IS30 family transposase"),
        ("Xylose isomerase?", "xylose isomerase"),
        ("(3' truncated) DNA primase", "DNA primase"),
        ("Frameshifted lactose permease pseudogene", "lactose permease"),
        ("preprotein translocase subunit SecY_1", "preprotein translocase subunit SecY"),
        ("Staphylococcal accessory regulator A", "accessory regulator A"),
        (
            "(1->4)-alpha-D-glucan 1-alpha-D-glucosylmutase",
            "(1-4)-alpha-D-glucan 1-alpha-D-glucosylmutase",
        ),
        ("5'-3' exonuclease", "5'-3' exonuclease"),
        ("Na(+)/H(+) antiporter NhaA", "Na(+)/H(+) antiporter NhaA"),
        ("Superoxide dismutase [Mn]", "superoxide dismutase [Mn]"),
        ("Similar to Saccharomyces cerevisiae YBR002C", None),
        ("WGS project CAAA00000000 data, contig 7", None),
    ],
)
def test_remarks_and_stray_signs_go_and_punctuation_costs_no_name(text, name):
    assert (product(text) and product(text).name) == name


def test_a_description_gives_a_name_only_if_it_is_one():
    described = (
        "Malic enzyme",
        "transcriptional",
        "Catalyzes the transfer of a formyl group",
        "FeoA domain",
    )
    assert [found and found.name for found in map(product_described, described)] == [
        "malic enzyme",
        None,
        None,
        None,
    ]
