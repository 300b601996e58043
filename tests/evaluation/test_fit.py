import numpy as np
import pytest

from credo import CredoError, Profile
from credo.evaluation.closed_form import Weights
from credo.trust.values import changed, numbers
from world import DNA, FUNCTION, KINASE, ONTOLOGY, PLAIN, A, B, gaf, hit, near, protein, scores

IDA, IEA = (("scales", "evidence", "values", code) for code in ("IDA", "IEA"))
PASSING = "rivals", "transfer", "passing"


def test_the_closed_form_is_what_the_simulation_estimates_under_other_values(db, families, write):
    (examples,) = db.examples(families.truth)
    other = changed(
        db.profile(),
        {IEA: 0.3, ("scales", "homology", "half"): 70.0, (*PASSING, "outvoted", "function"): -2.0},
    )
    exact = {name: {} for name in examples.names}
    for number, id, score in zip(*examples.answers, examples.score(other).score, strict=True):
        exact[examples.names[number]][id] = score
    db.apply_profile(write("other.toml", other.text))
    for ranking in db.score(min_score=0, precision=0.003):
        simulated = dict.fromkeys(exact[ranking.seed], 0) | scores(ranking)
        assert simulated == near(exact[ranking.seed])


def test_the_slopes_are_those_of_the_scores(db, families):
    (examples,) = db.examples(families.truth)
    scored, transfer = examples.differentiable(db.profile()), db.profile().rivals.transfer
    weights = Weights(
        *(np.array(transfer.weights(part, FUNCTION) or []) for part in Weights._fields)
    )
    rng = np.random.default_rng(0)
    step = Weights(*(1e-6 * rng.normal(size=len(each)) for each in weights))
    (before, back), (after, _) = scored(weights), scored(Weights(*map(np.add, weights, step)))
    slopes = rng.normal(size=len(before))
    assert sum(map(np.dot, back(slopes), step)) == pytest.approx(
        slopes @ (after - before), rel=1e-3
    )


def test_a_fit_learns_that_electronic_annotations_mislead(db, cli, families):
    done = cli("trust", "fit", "--truth", families.truth, "-o", "mine.toml")
    fitted, start = Profile.read(cli.folder / "mine.toml"), db.profile()
    assert (fitted.name, start.name) == ("mine", "default")
    assert numbers(fitted)[IEA] < 0.6 < numbers(fitted)[IDA]
    tas = ("scales", "evidence", "values", "TAS")
    assert numbers(fitted)[tas] == min(numbers(start)[tas], numbers(fitted)[IDA])
    assert "# No curator has checked a TrEMBL entry." in fitted.text
    kind, measure, before, after, *_, proteins = done.stdout.splitlines()[1].split("\t")
    assert (kind, measure, proteins) == (FUNCTION, "fmax", "22")
    assert float(after) > float(before) and "credo trust apply mine.toml" in done.stderr


def test_a_fit_is_refused_where_it_could_not_learn(db, families, write):
    with pytest.raises(CredoError, match="homologs are no rivals"):
        db.fit_profile(families.truth, profile="paper")
    with pytest.raises(CredoError, match="needs 30 annotated proteins"):
        db.fit_profile(write("few.tsv", ("protein", "term"), *families.known[:9]))


def test_sensitivity_names_the_values_that_matter_and_no_others(db, write):
    db.apply_profile(PLAIN)
    db.load(write("go.obo", *ONTOLOGY), write("a.gaf", gaf(A, DNA), gaf(B, KINASE, "IEA")))
    hits = write("hits.tsv", hit("q", A, 400), hit("q", B, 480), hit("r", A, 4000))
    list(db.annotate(write("q.faa", ">q", protein(0), ">r", protein(1)), hits=hits))
    found = {row.key.rpartition(".")[2]: row for row in db.sensitivity("q")}
    assert found.keys() == {"IDA", "IEA", "enables", "unknown", "half", "power"}
    # The two are the donor with probabilities of 0.366 and 0.633, so 0.330 stands against 0.317.
    row = found["IEA"]
    assert (row.lower, row.higher, row.max_change, row.answer) == (0.4, 0.6, near(0.063), KINASE)
    assert (row.upset, found["half"].upset) == (0.5, 0)
    assert "IEA" not in {row.key.rpartition(".")[2] for row in db.sensitivity("r")}
    assert db.rank("q").current
