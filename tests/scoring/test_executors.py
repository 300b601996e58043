"""A batch gives the same rankings however it is shared out, interrupted or repeated."""

import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import credo
from credo.pipeline import executors, hits
from genome.genome import load_reference
from world import HEADER, KINASE, A, B, C, hit, mutant, protein

SCORED = "MATCH (r:Ranking) RETURN r.seed AS seed, toString(r.scored) AS scored ORDER BY seed"


@pytest.fixture
def proteome(db, write):
    load_reference(db, write)
    sequences = (mutant(protein((A, B, C)[n % 3], 100), n / 1000) for n in range(320))
    return write("proteome.faa", *(f">p{n}\n{sequence}" for n, sequence in enumerate(sequences)))


def answers(rankings):
    return [(ranking.seed, ranking.answers) for ranking in rankings]


def test_processes_and_blocks_give_what_one_thread_does(db, proteome, monkeypatch):
    expected = answers(db.annotate(proteome, threads=1))
    assert sum(bool(found) for _, found in expected) == 320
    monkeypatch.setattr(executors, "BLOCK", 150)
    monkeypatch.setattr(executors, "_SEEDS_A_PROCESS", 100)
    assert answers(db.annotate(proteome, threads=2, batch="shared out")) == expected


def test_a_second_run_goes_on_where_the_first_stopped(db, proteome, write):
    stopped = db.annotate(proteome, threads=1)
    first = next(stopped)
    stopped.close()
    done = db.cypher(SCORED)
    assert 0 < len(done) < 320
    rankings = list(db.annotate(proteome))
    assert (len(rankings), rankings[0]) == (320, first)
    assert all(row in db.cypher(SCORED) for row in done[:3])
    assert {ranking.trials for ranking in db.annotate(proteome, trials=512)} == {512}
    db.load(write("terms.tsv", HEADER, (B, KINASE)))
    assert list(db.annotate(proteome, trials=512)) == list(db.score(trials=512))


def test_hits_are_read_in_pieces_and_in_any_order(db, proteome, write, monkeypatch):
    rows = [hit(f"p{n}", target, 50 + n) for target in (A, B) for n in range(9)]
    expected = answers(db.annotate(proteome, hits=write("h.tsv", *sorted(rows)), trials=512))
    monkeypatch.setattr(hits, "_PIECE", 4)
    assert answers(db.annotate(proteome, hits=write("h.tsv", *rows), trials=512)) == expected


def test_dask_gives_the_same_though_a_worker_is_killed(db, proteome, tmp_path):
    from distributed import Client

    expected = answers(db.annotate(proteome))
    dask, file = Path(sys.executable).with_name("dask"), tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            common = "--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", file
            process = stack.enter_context(
                subprocess.Popen([dask, *arguments, *common], stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        alone = "--no-nanny", "--nthreads", "1", "--dashboard-address", "127.0.0.1:0"
        workers = [start("worker", *alone, "--name", name) for name in "01"]
        client = stack.enter_context(Client(scheduler_file=file, set_as_default=False))
        client.wait_for_workers(2, timeout=120)

        def kill_one_at_work(event):
            while event == credo.Step("Scoring", 0, 320) and workers[0].poll() is None:
                if all(client.processing().values()):
                    time.sleep(0.5)
                    workers[0].kill()
                    workers[0].wait()

        with credo.connect(db.workspace.path, progress=kill_one_at_work) as driver:
            found = driver.annotate(proteome, batch="dask", scheduler=client.scheduler.address)
            assert answers(found) == expected
        assert workers[0].returncode == -9
    assert answers(db.rankings(batch="dask")) == expected


def test_a_scheduler_that_is_not_there_costs_no_batch(db, proteome, write, monkeypatch):
    monkeypatch.setattr("credo.pipeline.distributed._PATIENCE", 0.2)
    with pytest.raises(credo.CredoError, match="cannot reach a Dask scheduler"):
        db.annotate(proteome, scheduler="127.0.0.1:1")
    assert db.batches() == []


def test_where_records_come_from_changes_no_ranking(db, proteome, monkeypatch):
    expected = answers(db.annotate(proteome, trials=512))
    monkeypatch.setattr("credo.pipeline.scorer.MAX_PULLED", 0)
    assert answers(db.score(trials=512)) == expected


def test_a_batch_follows_loads_beliefs_and_edits_in_browser(db, proteome, write):
    def edit():
        list(db.graph().connection.stream("MATCH ()-[l:HAS_FUNCTION]->() SET l.qr = 0.3", {}))

    seen = [answers(db.annotate(proteome, trials=512))]
    for change in (
        lambda: db.load(write("more.tsv", HEADER, (A, KINASE), (B, KINASE))),
        lambda: db.believe(KINASE, 0.5, subject=A),
        edit,
    ):
        change()
        seen.append(answers(db.score(trials=512)))
        assert seen[-1] != seen[-2]


def test_pages_of_rankings_join_up(db, proteome, write):
    list(db.annotate(proteome, hits=write("h.tsv", hit("p1", A, 99))))
    list(db.annotate(write("another.faa", ">x", protein(A, 100))))
    whole = list(db.rankings())
    pages = [list(db.rankings(start=start, stop=start + 150)) for start in (0, 150, 300, 10**30)]
    assert [len(page) for page in pages] == [150, 150, 21, 0]
    assert [ranking for page in pages for ranking in page] == whole
    assert [ranking.seed for ranking in whole[:3]] == ["x", "p0", "p1"]
    assert list(db.rankings(batch="proteome", start=319)) == whole[-1:]
