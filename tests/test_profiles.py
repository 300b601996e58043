import pytest

from credo import InputError, Profile
from credo.model import standard_schema
from credo.trust.evidence import CURATED, EXPERIMENTAL
from world import PLAIN

DEFAULT, PAPER, ROUND = map(Profile.read, ("default", "paper", PLAIN))
GO_CODES = "EXP IDA IPI IMP IGI IEP HTP HDA HMP HGI HEP IBA IBD IKR IRD ISS ISO ISA ISM IGC RCA TAS NAS IC ND IEA"  # noqa: E501


@pytest.mark.parametrize(
    ("profile", "type", "attributes", "expected"),
    [
        (ROUND, "SIMILAR_TO", {"bits": 40.0}, 0.5),
        (ROUND, "SIMILAR_TO", {"bits": 80.0, "evalue": 1e-9}, 8 / 9),
        (ROUND, "SIMILAR_TO", {"evalue": 0.0}, 1),
        (ROUND, "SIMILAR_TO", {"bits": 80.0, "evalue": 1.0}, 0),
        (ROUND, "HAS_FUNCTION", {"evidence": "IBA"}, 0.9),
        (ROUND, "HAS_FUNCTION", {"evidence": "IEA"}, 0.5),
        (ROUND, "HAS_FUNCTION", {"evidence": "ND"}, 0),
        (ROUND, "HAS_FUNCTION", {}, 1),
        (ROUND, "INTERACTS_WITH", {"confidence": 0.4}, 0.4),
        (PAPER, "SIMILAR_TO", {"evalue": 1e-50}, 0.25),
        (PAPER, "SIMILAR_TO", {"evalue": 0.0}, 1),
        (PAPER, "SIMILAR_TO", {"evalue": 1e-300}, 1),
        (PAPER, "SIMILAR_TO", {"evalue": 10.0}, 0),
        (PAPER, "HAS_FUNCTION", {"evidence": "IEA"}, 0.3),
        (PAPER, "HAS_FUNCTION", {"evidence": "IDA", "qualifier": "contributes_to"}, 0),
        (PAPER, "Gene", {"status": "provisional"}, 0.7),
    ],
)
def test_metrics_are_those_of_the_design_and_the_paper(profile, type, attributes, expected):
    assert profile.metrics(type, attributes).own == pytest.approx(expected)


@pytest.mark.parametrize("profile", [DEFAULT, PAPER])
def test_every_go_code_has_a_value_and_others_are_reported(profile):
    codes = [*GO_CODES.split(), "XYZ"]
    assert [c for c in codes if profile.metrics("HAS_FUNCTION", {"evidence": c}).unknown] == ["XYZ"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[links\n", "line 2"),
        (
            "links.SIMILAR_TO.qs = 1.5",
            "links.SIMILAR_TO.qs: Input should be less than or equal to 1",
        ),
        ("links.SIMILAR_TO.qs = nan", "links.SIMILAR_TO.qs"),
        ("links.SIMILAR.qs = 1", "no link type named 'SIMILAR'"),
        ("rivals.transfer.donor.lag.other = 99.0", "rivals.transfer.donor.lag"),
        ("rivals.transfer.passing.crowd.process = 1", "no kind of answer named 'process'"),
        ("links.SIMILAR_TO.qz = 1", "links.SIMILAR_TO.qz"),
        ("links.SIMILAR_TO.qr = 'steep'", "no scale named 'steep'"),
        ("scales.a = {shape = 'ramp', attribute = 'x', full = 1, missing = 'a'}", "fallback"),
    ],
)
def test_a_faulty_profile_is_refused_with_its_key(write, text, complaint):
    with pytest.raises(InputError, match=complaint):
        Profile.read(write("mine.toml", "name = 'mine'", text)).check(standard_schema())


def test_by_default_experiment_never_counts_for_less_than_inference():
    value = {c: DEFAULT.metrics("HAS_FUNCTION", {"evidence": c}).own for c in GO_CODES.split()}
    assert value.keys() == CURATED | {"IEA", "ND"}
    assert min(value[code] for code in EXPERIMENTAL) == max(value.values()) > value["IEA"]


@pytest.mark.parametrize("type", ["SIMILAR_TO", "HAS_DOMAIN", "IN_COG"])
def test_an_alignment_that_no_scale_rates_is_not_certain(type):
    profile = Profile.read("default")
    assert profile.metrics(type, {"identity": 12}).own == 0.1
    assert profile.metrics(type, {"identity": 12, "evalue": 1e-30}).own > 0.99


def test_a_profile_with_the_former_rules_of_transfer_keeps_all_else_and_its_text():
    former = PLAIN.read_text().replace("[records]", "[rivals.transfer]\ndecay = 3.5\n[records]")
    upgraded = Profile(former.replace("TrEMBL = 0.8", "TrEMBL = 0.3"))
    assert upgraded.rivals.transfer.passing == Profile.read("default").rivals.transfer.passing
    assert upgraded.metrics("Protein", {"source": "TrEMBL"}).source == 0.3
    assert "# decay = 3.5" in upgraded.text and Profile(upgraded.text).text == upgraded.text
