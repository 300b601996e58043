import pytest

from credo.model import Ref, standard_schema

identify = standard_schema().namespaces.identify


@pytest.mark.parametrize(
    ("type", "name", "id"),
    [
        ("Protein", "sp|P04637|P53_HUMAN", "UniProtKB:P04637"),
        ("Protein", "P04637-2", "UniProtKB:P04637"),
        ("Protein", "uniprot:P04637.4", "UniProtKB:P04637"),
        ("Protein", "tr|A0A024R161|A0A024R161_HUMAN", "UniProtKB:A0A024R161"),
        ("Protein", "gi|1|ref|NP_000537.3|", "RefSeq:NP_000537"),
        ("Protein", "gi|3024260|sp|P56514.1|OPSD_BUFBU", "UniProtKB:P56514"),
        ("Protein", "gi|4959044|gb|AAD34209.1|AF069992_1", "GenBank:AAD34209"),
        ("Protein", "gnl|Prokka|X_1", "local:X_1"),
        ("Protein", "contig_1_2", "local:contig_1_2"),
        ("Protein", "007", "local:007"),
        ("Protein", "MGI:MGI:88276", "MGI:88276"),
        ("Gene", "672", "NCBIGene:672"),
        ("Gene", "007", "local:007"),
        ("Gene", "1-Mar", "local:1-Mar"),
        ("Domain", "pfam00870", "Pfam:PF00870"),
        ("Domain", "PF00870.21", "Pfam:PF00870"),
        ("Cog", "COG4235", "COG:COG4235"),
        ("Enzyme", "2.7.11.-", "EC:2.7.11.-"),
        ("Term", "go:0003677", "GO:0003677"),
    ],
)
def test_spellings_have_one_normal_form(type, name, id):
    found = identify(Ref(type, name))
    assert found.id == id
    assert identify(Ref(type, id)) == found


def test_long_names_stay_apart_and_fit_an_index():
    one, other = (identify(Ref("Protein", "é" * 20_000 + end)).id for end in "ab")
    assert one != other
    assert len(one.encode()) < 8_000
