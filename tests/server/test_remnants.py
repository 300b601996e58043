"""What a dump leaves out. Each test cleans its graph as a dump does the copy that it reads."""

import zlib

import pytest

from credo.admin.dumping import clean_contents
from credo.batches import STAGED
from credo.model.questions import Resembling
from credo.store.seeds import Batch, Seeds
from credo.store.staging import retire
from curation.case import GAF, PA, PB, annotate, load_case
from replay import replay
from server.graphs import everything
from world import DNA, KINASE, PROTEIN_KINASE, A, gaf, mutant, protein, scores

SECRET = "Q99999"


def dumped(db):
    """The text of a dump, with that of the snapshots, which are packed once more."""
    text = b"".join(clean_contents(db.graph()))
    for row in db.graph().connection.stream("MATCH (s:Snapshot) RETURN s.before, s.now", {}):
        text += b"".join(map(zlib.decompress, filter(None, row)))
    return text.decode(errors="replace")


@pytest.fixture
def case(db, write):
    """The seed `mine` has a searched hit, and a verdict, that rest on a private protein."""
    load_case(db, write)
    db.load(write("private.faa", f">sp|{SECRET}|X Unpublished enzyme", protein(7)))
    db.load(write("private.gaf", GAF, gaf(SECRET, KINASE), gaf(A, KINASE, "IMP")))
    annotate(db, write)
    list(db.annotate(write("mine.faa", ">mine", mutant(protein(7))), engine="phmmer", rng=5))
    db.accept("mine", KINASE, why="assay")
    db.accept("q", KINASE)
    db.query("Protein:name~Unpublished")
    list(db.score(outdated=True))
    return db


def test_nothing_is_left_out_if_nothing_was_removed(case):
    before = everything(case)
    assert SECRET in dumped(case)
    assert everything(case) == before


@pytest.mark.parametrize("is_rescored", [False, True])
def test_nothing_of_an_unloaded_dataset_is_left(case, is_rescored):
    case.unload("private.faa")
    if is_rescored:
        case.unload("private.gaf")
        list(case.score(rng=5))
    else:
        # As a killed `unload` leaves it.
        retire(case.graph(), [d["key"] for d in case.datasets() if d["name"] == "private.gaf"])
    verdicts, text = case.verdicts(), dumped(case)
    for gone in (SECRET, protein(7), "Unpublished enzyme", "private.", "IMP"):
        assert gone not in text
    ranking = case.rank("mine")
    assert ranking.current == bool(ranking.answers) == is_rescored
    assert is_rescored or "no longer loaded" in ranking.note

    diff = case.diff()
    assert not diff.changes and case.verdicts() == verdicts
    assert {(r.verdict.seed, *r.lost) for r in diff.reviews} == {
        (seed, "evidence that is no longer loaded") for seed in ("mine", "q")
    }
    assert not any(review.gained for review in diff.reviews)
    assert scores(case.rank("mine"))[KINASE] == 1 and PROTEIN_KINASE in scores(case.rank("q"))
    assert case.cypher("MATCH (r:Ranking {seed: 'mine'}) RETURN r.rng AS rng") == [{"rng": 5}]


def test_supplied_hits_outlive_their_targets_and_searched_ones_are_found_again(case, tmp_path):
    before = {seed: scores(case.rank(seed), "protein") for seed in ("q", "mine")}
    assert PB in before["q"] and before["mine"]
    files = "p.faa", "b.gaf", "private.faa"
    for name in files:
        case.unload(name)
    assert "Mus musculus" not in dumped(case)
    case.load(*(tmp_path / name for name in files))
    case.diff()
    assert {seed: scores(case.rank(seed), "protein") for seed in before} == before


def test_a_ranking_that_only_a_load_has_outdated_stays_for_diff(case, write):
    case.load(write("more.gaf", GAF, gaf(A, DNA)))
    before = case.rank("q")
    dumped(case)
    assert case.rank("q") == before and not before.current
    assert DNA in {change.id for change in case.diff("q").changes}


def test_nothing_of_a_batch_that_is_half_removed_or_half_stored_is_left(case):
    seeds = Seeds(case.graph())
    seeds.mark(Batch("mine.faa", "mine.faa", complete=False))
    seeds.create([{"key": "x-0", "name": "x", "batch": f"q.faa{STAGED}", "sequence": protein(8)}])
    case.cypher("MATCH (v:Verdict) REMOVE v.batch")
    text = dumped(case)
    assert not any(gone in text for gone in (mutant(protein(7)), protein(8), "mine.faa"))
    assert case.cypher("MATCH (v:Verdict) WHERE v.grounds IS NULL RETURN v.why AS why") == [
        {"why": "assay"}
    ]
    assert case.rank("q").current and PA in scores(case.rank("q"), "protein")


def test_a_batch_that_was_taking_its_old_versions_place_takes_it(case):
    seeds = Seeds(case.graph())
    seeds.create([{"key": "x-0", "name": "new", "batch": f"q.faa{STAGED}", "sequence": protein(8)}])
    seeds.mark(Batch("q.faa", "q.faa", False, "digest", "x", 1))
    assert protein(1) not in dumped(case)
    assert [ranking.seed for ranking in case.rankings(batch="q.faa")] == ["new"]


def test_live_replies_go_with_the_sequence_that_they_are_on(db, write, tmp_path, monkeypatch):
    from credo.live import Live

    kept, removed, unknown = (protein(number, 100) for number in (11, 12, 13))
    load_case(db, write)
    annotate(db, write, sequence=kept)
    with replay(tmp_path) as services:
        for name, value in services.environment.items():
            monkeypatch.setenv(name, value)
        services.homologs = {kept: [("P00008", 40, 30, 50, 1)], removed: [(SECRET, 40, 30, 50, 1)]}
        live = Live(db.graph(), max_requests=100, sources=["ncbi-blast"])
        live.ask(list(map(Resembling, (kept, removed, unknown))))
    list(db.score())
    assert all(held in str(everything(db)) for held in (removed, unknown, SECRET))
    text = dumped(db)
    assert not [gone for gone in (removed, unknown, SECRET) if gone in text]
    assert "P00008" in text and db.rank("q").current
    assert [d["replies"] for d in db.datasets() if d.get("live")] == [1]
    db.unload("live")
    assert "P00008" not in dumped(db)
