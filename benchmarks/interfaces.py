"""How long each command takes from the shell, from Python and over HTTP.

    python benchmarks/interfaces.py                      # on the demo
    python benchmarks/interfaces.py WORKSPACE BATCH      # on what `proteome.py` has left

One seed's jobs take the first protein that has a function, and the others the whole batch. Chores
change the graph or take long, so each is run once, from the shell.
"""

import statistics
import subprocess
import sys
import time
from itertools import count
from typing import NamedTuple

import requests

import credo
from harness import workspace

TURNS = 5
#: A job is not repeated once it has taken so many seconds in all.
ENOUGH = 6


class Job(NamedTuple):
    name: str
    #: Each is a function, since a batch that is made again needs a new name.
    arguments: object
    call: object
    request: object = None


def median_seconds(work, turns=TURNS):
    times = []
    while len(times) < turns and sum(times) < ENOUGH:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def jobs(db, ask, folder, batch):
    ranking = next(r for r in db.rankings(batch=batch) if r.best("molecular_function"))
    seed, term = ranking.seed, ranking.best("molecular_function")[0].id
    hit, about = ranking.best("protein")[0].id, {"seed": seed, "batch": batch}
    (row,) = db.cypher(
        "MATCH (s:Seed {name: $seed, batch: $batch}) RETURN s.sequence AS s", **about
    )
    (one := folder / "one.faa").write_text(f">one\n{row['s']}\n")
    names = (f"timed-{time.time()}-{number}" for number in count())

    def submit(**job):
        id = ask("POST", "/jobs", json=job | {"name": next(names)})["id"]
        while ask("GET", f"/jobs/{id}")["state"] == "pending":
            time.sleep(0.02)
        return ask("GET", "/rankings", params={"batch": id})

    def pages():
        for offset in count(0, 200):
            if not ask("GET", "/rankings", params={"batch": batch, "offset": offset, "limit": 200}):
                return

    def of_batch(*words):
        return lambda: (*words, "--batch", batch)

    yield Job(
        "annotate one protein",
        lambda: ("annotate", one, "--batch", next(names)),
        lambda: list(db.annotate(one, batch=next(names))),
        lambda: submit(fasta=one.read_text()),
    )
    yield Job(
        "query a protein", lambda: ("query", hit), lambda: db.query(hit), lambda: submit(query=hit)
    )
    yield Job(
        "query a term", lambda: ("query", term), lambda: db.query(term), lambda: submit(query=term)
    )
    yield Job(
        "expand a query",
        lambda: ("expand", hit, hit, "--batch", "seed-queries"),
        lambda: db.expand(hit, hit, batch="seed-queries"),
    )
    yield Job("score a seed", of_batch("score", seed), lambda: list(db.score(seed, batch=batch)))
    yield Job(
        "rank a seed",
        of_batch("rank", seed),
        lambda: db.rank(seed, batch=batch),
        lambda: ask("GET", "/rankings", params=about),
    )
    yield Job(
        "explain",
        of_batch("explain", seed, term),
        lambda: db.explain(seed, term, batch=batch),
        lambda: ask("GET", "/explanation", params=about | {"answer": term}),
    )
    yield Job(
        "verdict",
        of_batch("verdict", "accept", seed, term),
        lambda: db.accept(seed, term, batch=batch),
        lambda: ask("POST", "/verdicts", json=about | {"decision": "accept", "record": term}),
    )
    yield Job(
        "cypher best-functions",
        lambda: ("cypher", "best-functions", "-p", f"seed={seed}"),
        lambda: db.cypher("best-functions", seed=seed),
    )
    yield Job(
        "verdict list", lambda: ("verdict", "list"), db.verdicts, lambda: ask("GET", "/verdicts")
    )
    yield Job("browse", of_batch("browse", seed, "--no-open"), lambda: db.browse(seed, batch=batch))
    yield Job("datasets", lambda: ("datasets",), db.datasets)
    yield Job("batch list", lambda: ("batch", "list"), db.batches, lambda: ask("GET", "/jobs"))
    yield Job("batch summary", lambda: ("batch", "summary", batch), lambda: db.summary(batch))
    yield Job("rank the batch", of_batch("rank"), lambda: list(db.rankings(batch=batch)), pages)
    yield Job("diff", of_batch("diff"), lambda: db.diff(batch=batch))
    for format in ("table", "gaf"):
        yield Job(
            f"export {format}",
            of_batch("export", format),
            lambda format=format: db.export(format, folder / "out", batch=batch),
        )
    yield Job(
        "report", of_batch("report", "-o", "out"), lambda: db.report(folder / "out", batch=batch)
    )


def chores(folder, batch, is_demo):
    (folder / "terms.tsv").write_text("protein\tterm\nP04637\tGO:0003677\n")
    (folder / "graph.dump").unlink(missing_ok=True)
    yield "trust", "sensitivity", "--batch", batch, "--max-seeds", 5
    yield "evaluate", "--hide", 0.01 if is_demo else 0.0002
    yield "trust", "fit", "--hide", 0.01 if is_demo else 0.0002
    yield "load", "terms.tsv"
    yield "unload", "terms.tsv"
    yield "trust", "apply", "paper"
    yield "trust", "apply", "default"
    yield "score", "--outdated", "--batch", batch
    yield "diff", "--batch", batch
    if is_demo:  # `clusters.py` times these on a large reference.
        yield ("cluster",)
        yield "search", "queries.faa"
        yield "unload", "clusters"
    yield "db", "dump", "graph.dump"
    yield "db", "restore", "graph.dump", "--replace"


def time_help(command):
    bare = [sys.executable, "-c", "import typer, rich.console"]
    ours = median_seconds(lambda: command.run("--help"), 21)
    theirs = median_seconds(lambda: subprocess.run(bare, check=True), 21)
    print(
        f"--help {ours:.3f} s, importing typer and rich {theirs:.3f} s: {ours / theirs:.2f} times"
    )


def main(kept=None, batch="queries.faa"):
    with workspace(kept, start=False) as command, credo.connect(command.folder) as db:
        time_help(command)
        if not kept:
            print(f"demo\t{command.run('demo', command.folder)[0]:.1f}")
        with command.serving() as (_, address, header), requests.Session() as session:
            session.headers, session.trust_env = header, False

            def ask(method, path, **options):
                reply = session.request(method, address + path, **options)
                reply.raise_for_status()
                return reply.json()

            print("job\tcommand_s\tpython_s\thttp_s")
            for job in jobs(db, ask, command.folder, batch):
                forms = (lambda job=job: command.run(*job.arguments()), job.call, job.request)
                times = (f"{median_seconds(form):.3f}" for form in forms if form)
                print(job.name, *times, sep="\t", flush=True)
        for made in db.batches():
            if made.name.startswith("timed-"):
                db.remove_batch(made.name)
        for chore in chores(command.folder, batch, is_demo=not kept):
            print(" ".join(map(str, chore)), f"{command.run(*chore)[0]:.1f}", sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
