"""Threads that share one database, and scoring beside a stream of verdicts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import credo
from credo.pipeline.scorer import Scorer
from curation.case import annotate, load_case
from world import DNA, HEADER, KINASE, PROTEIN_KINASE, A, B, hit, protein, scores


def test_threads_may_share_one_database(db, project, write):
    load_case(db, write)

    def work(number):
        shared.load(write(f"{number}.tsv", HEADER, (f"Q0000{number}", DNA)))
        hits = write(f"hits-{number}.tsv", hit(f"s{number}", A, 120))
        (ranking,) = shared.annotate(
            write(f"{number}.faa", f">s{number}", protein(number)), hits=hits
        )
        shared.accept(ranking.seed, DNA)
        return scores(ranking).keys() >= {KINASE}

    with credo.connect(project) as shared, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [True] * 8
        assert work(8)
    assert [scores(ranking)[DNA] for ranking in db.score()] == [1] * 9


@pytest.fixture
def overtaking(db, project, write, monkeypatch):
    """Give a verdict, which nobody else acts on, just before each write of rankings."""
    load_case(db, write)
    annotate(db, write)
    write_rankings, attempts = Scorer._write, []

    def install(give):
        def overtaken(scorer, state, results, is_final):
            attempts.append(len(results))
            with credo.connect(project) as other:
                other.on_verdict = lambda: None
                give(other, len(attempts))
            return write_rankings(scorer, state, results, is_final)

        monkeypatch.setattr(Scorer, "_write", overtaken)
        return attempts

    return install


def test_only_the_seed_that_a_verdict_overtakes_is_scored_again(db, overtaking):
    attempts = overtaking(lambda other, count: count == 1 and other.reject("q", PROTEIN_KINASE))
    rankings = list(db.score())
    assert attempts == [2, 1]
    assert rankings == list(db.rankings())
    assert rankings[0].current and PROTEIN_KINASE not in scores(rankings[0])


def test_an_endless_stream_of_verdicts_does_not_hold_scoring_up(db, overtaking):
    attempts = overtaking(lambda other, count: other.believe(B, 1 / count))
    rankings = list(db.score())
    assert attempts == [2, 1, 1]
    assert [ranking.current for ranking in rankings] == [False, True]
    assert rankings == list(db.rankings())
