import csv
import math

import pytest

from credo import CredoError
from credo.evaluation.judging import accretion
from evaluation.families import BRANCHES, LEAVES
from world import (
    DNA,
    FUNCTION,
    HEADER,
    KINASE,
    ONTOLOGY,
    PLAIN,
    A,
    B,
    C,
    contents,
    gaf,
    hit,
    mutant,
    protein,
)


def everything(db):
    nodes = db.cypher("MATCH (n) WHERE n:Credo OR n:Seed OR n:Ranking OR n:Batch RETURN n")
    return contents(db), sorted(map(str, nodes)), db.cypher("MATCH ()-[l]->() RETURN count(l)")


def test_the_measures_agree_with_cafaeval(db, families, write):
    from cafaeval.evaluation import cafa_eval

    parents = {leaf: {BRANCHES[n % 6]} for n, leaf in enumerate(LEAVES)}
    known = {}
    for name, leaf in families.known:
        known.setdefault(name, set()).update({leaf}, parents[leaf])
    bits = accretion(list(known.values()), parents | dict.fromkeys(BRANCHES, frozenset()))
    rows = [
        (ranking.seed, answer.id, answer.score + 1e-9)
        for ranking in families.rankings
        for answer in ranking.answers
        if answer.kind == FUNCTION
    ]
    curve, best = cafa_eval(
        str(families.ontology),
        str(write("predictions/credo.tsv", *rows).parent),
        str(write("known.txt", *families.known)),
        ia=str(write("ia.txt", *bits.items())),
        no_orphans=True,
    )
    ours = db.evaluate(families.truth)
    area = (curve["pr"] * (curve["rc"] - curve["rc"].shift(-1, fill_value=0))).sum()
    assert [ours.value(FUNCTION, name) for name in ("fmax", "smin", "aupr", "coverage")] == (
        pytest.approx(
            [best["f"]["f"].max(), curve["s_w"].min(), area, curve["cov"].max()], abs=2e-4
        )
    )
    fmax = ours.figures[0]
    assert fmax.low + 0.005 < fmax.value < fmax.high - 0.005
    assert 0.02 < ours.figures[0].high - ours.figures[0].low < 0.2


def test_a_term_adds_the_bits_that_its_parents_leave_open():
    known = [{"a", "b", "c"}, {"a", "b"}, {"a", "b"}, {"a"}, *[{"b"}] * 3]
    parents = {"a": set(), "b": set(), "c": {"a", "b"}, "d": {"c"}}
    expected = {"a": math.log2(8 / 5), "b": math.log2(8 / 7), "c": 1, "d": 1}
    assert accretion(known, parents) == pytest.approx(expected)


def test_cogs_by_hand_with_baselines_and_categories(db, write):
    db.apply_profile(PLAIN)
    cogs = [("COG0001", "EH", "one"), ("COG0002", "H", "two"), ("COG0003", "J", "three")]
    members = [(A, "COG0001"), (B, "COG0002"), (C, "COG0002")]
    db.load(write("cog.tab", *cogs), write("t.tsv", HEADER, *members))
    hits = [hit("q", A, 120), hit("q", B, 80), hit("q", C, 80), hit("r", B, 80), hit("s", A, 80)]
    queries = write("q.faa", *(f">{name}\n{protein(name)}" for name in "qrstu"))
    list(db.annotate(queries, hits=write("hits.tsv", *hits)))
    known = [("q", "COG0001"), ("r", "COG0001"), ("s", "COG0003"), ("t", "COG0099")]
    found = db.evaluate(write("truth.tsv", HEADER, *known))
    for method, top in {"Credo": 1 / 3, "best hit": 1 / 3, "DiamondScore": 0}.items():
        values = [
            found.value("cog", name, method) for name in ("top1", "top1_category", "coverage")
        ]
        assert values == pytest.approx([top, 2 / 3, 3 / 4], abs=1e-4)
    assert found.value("cog", "fmax", "best hit") == pytest.approx(2 / 7, abs=1e-4)
    # 27/44 is right; 16/44 and twice 8/9 are wrong.
    expected = (17 / 44 + 16 / 44 + 16 / 9) / 4
    assert found.value("cog", "calibration_error") == pytest.approx(expected, abs=0.01)


def test_supposing_gives_what_applying_and_unloading_do_and_changes_nothing(db, families, write):
    stored, before = db.evaluate(families.truth), everything(db)
    assert db.evaluate(families.truth, profile="default") == stored
    supposed = db.evaluate(families.truth, profile="paper", without=["IEA", "domains.tsv"])
    assert everything(db) == before
    db.apply_profile("paper")
    db.unload("domains.tsv")
    db.unload("pfam2go")
    db.load(write("reference.gaf", *(row for row in families.annotations if "IEA" not in row)))
    with pytest.raises(CredoError, match="no current ranking"):
        db.evaluate(families.truth)
    list(db.score(min_score=0.01))
    assert db.evaluate(families.truth) == supposed != stored


def test_a_hidden_protein_learns_only_from_those_that_are_not_hidden(db, write):
    # Each of the pairs has a function of its own, and so has each of the loners.
    names = [f"P1{n:04}" for n in range(30)]
    fasta = [
        f">{name}\n{protein(n // 2) if n % 2 else mutant(protein(n // 2))}"
        for n, name in enumerate(names)
    ]
    cogs = [(name, f"COG{n // 2:04}") for n, name in enumerate(names)]
    db.load(
        write("go.obo", *ONTOLOGY),
        write("ref.faa", *fasta),
        write("cogs.tsv", HEADER, *cogs),
        write("a.gaf", *(gaf(name, DNA if n % 2 else KINASE) for n, name in enumerate(names))),
        write(
            "d.tsv",
            ("protein", "domain"),
            *((name, f"PF{n // 2:05}") for n, name in enumerate(names)),
        ),
    )
    db.evaluate(hide=0.1)
    before = everything(db)
    found = db.evaluate(hide=0.4)
    assert found.figures[0].proteins == 12
    assert (found.value("cog", "top1"), found.value(FUNCTION, "fmax")) == (1, 0)
    assert 0 < found.value("cog", "coverage") < 1
    remote = db.evaluate(hide=0.4, max_identity=50)
    assert remote.value("cog", "coverage") == remote.value(FUNCTION, "coverage") == 0
    assert everything(db) == before


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({}, "either `truth`"),
        ({"hide": 5}, "between 0 and 1"),
        ({"hide": 0.5, "batch": "q"}, "not from a batch"),
        ({"hide": 0.5, "max_identity": 0}, "percentage"),
        ({"hide": 0.5, "without": ["Nobody"]}, "named 'Nobody'"),
        ({"hide": 0.5}, "none can be hidden"),
        ({"truth": "t.tsv"}, "no seeds yet"),
    ],
)
def test_what_cannot_be_judged_is_refused(db, keywords, complaint):
    db.apply_profile("default")
    with pytest.raises(CredoError, match=complaint):
        db.evaluate(**keywords)


def test_the_command_writes_a_table_and_a_plot(cli, families):
    printed = cli("evaluate", "--truth", families.truth, "--plot", "plot.svg").stdout
    rows = list(csv.DictReader(printed.splitlines(), delimiter="\t"))
    assert {row["method"] for row in rows} == {"Credo", "best hit", "DiamondScore"}
    assert f"Credo, Fmax {float(rows[0]['value']):.3f}" in (cli.folder / "plot.svg").read_text()
    assert ".png" in cli.refusal("evaluate", "--truth", families.truth, "--plot", "plot.doc")
