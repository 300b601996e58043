"""How long the index, a proteome and one protein take."""

import random
import time
import tracemalloc
from statistics import median

import requests

import credo
from search.bench import THREADS, build, read, search, timed, write
from search.quality import recall
from sets import SETS


def index(bench):
    def of_mmseqs():
        bench.run("mmseqs createdb numbered.faa mmseqs")
        bench.run(f"mmseqs createindex mmseqs work --threads {THREADS}")

    folder, ours = timed(build, bench.folder / "numbered.faa", bench.folder / "builtin")
    size = sum(path.stat().st_size for path in folder.iterdir()) / 1e9
    print(f"index: {ours:.1f} s, {size:.2f} GB; MMseqs2 {timed(of_mmseqs)[1]:.1f} s")
    seconds, memory = bench.command.run("annotate", "--sequence", "MEEPQSDPSVEPPLSQETFSDLWKLL")
    print(f"the first annotate, which reads the sequences too: {seconds:.1f} s, {memory:.0f} MB")


def proteomes(bench):
    """A few queries go first, so that each index is in memory and the server is warm."""
    for name, path in bench.proteomes.items():
        sequences = list(read(path).values())
        some = write(bench.folder / "queries.faa", (each[1:] for each in sequences[::4]))
        bench.command.run("annotate", some, "--batch", "warming", "-o", "rankings.tsv")
        bench.command.run("batch", "remove", "warming")
        whole, memory = bench.command.run("annotate", path, "--batch", name, "-o", f"{name}.tsv")
        bench.command.run("batch", "remove", name)
        bench.mmseqs()
        search(bench.folder / "builtin", sequences[::4])
        write(some, sequences)
        ours, seconds = timed(search, bench.folder / "builtin", sequences)
        of_mmseqs, theirs = timed(bench.mmseqs)[1], bench.hits()
        of_diamond, wanted = timed(bench.diamond)[1], bench.hits()
        ratio = min(of_mmseqs, of_diamond) / seconds
        print(f"{name}: Credo {seconds:.1f} s, {ratio:.2f} times as fast; {recall(ours, wanted)}")
        print(f"  MMseqs2 {of_mmseqs:.1f} s; {recall(theirs, wanted)}")
        print(f"  DIAMOND {of_diamond:.1f} s; {len(wanted)} with a hit")
        print(f"  credo annotate {whole:.1f} s, {memory:.0f} MB", flush=True)


def one_protein(bench):
    """Each interface gets proteins of its own, and MMseqs2 searches for each of them too."""
    drawn = iter(random.Random(0).sample(list(read(bench.proteomes["Synechocystis"]).values()), 90))

    def compare(label, annotate):
        times = []
        for _ in range(30):
            fasta = write(bench.folder / "queries.faa", [next(drawn)])
            times.append((timed(annotate, fasta)[1], timed(bench.mmseqs)[1]))
        ours, theirs = map(median, zip(*times[5:], strict=True))
        print(f"one protein, {label}: {ours:.3f} s, MMseqs2 {theirs:.3f} s, {ours / theirs:.2f}")

    def name():
        return f"one-{time.time()}"

    def submit(fasta):
        job = http.post(f"{address}/jobs", json={"fasta": fasta.read_text(), "name": name()}).json()
        while http.get(f"{address}/jobs/{job['id']}").json()["state"] == "pending":
            time.sleep(0.02)

    with credo.connect(bench.folder) as db:
        compare("Python", lambda fasta: list(db.annotate(fasta, batch=name())))
    compare("command", lambda fasta: bench.command.run("annotate", fasta, "--batch", name()))
    with bench.command.serving() as (_, address, header), requests.Session() as http:
        http.headers.update(header)
        compare("service", submit)


def growth(bench):
    """The larger reference adds shuffled copies, and the longer query is ten times the shorter."""
    human, rng = list(read(SETS["human"].file("reference.faa.gz")).values()), random.Random(0)
    queries = list(read(SETS["human"].file("queries.faa.gz")).values())
    for times in (1, 10):
        more = ("".join(rng.sample(each, len(each))) for each in human * (times - 1))
        fasta = write(bench.folder / "grown.faa", [*human, *more])
        folder, built = timed(build, fasta, bench.folder / "grown")
        size = sum(path.stat().st_size for path in folder.iterdir()) >> 20
        searched = timed(search, folder, queries)[1]
        print(f"human x {times}: index {built:.1f} s, {size} MB; search {searched:.1f} s")
    titin = max(read(bench.folder / "numbered.faa").values(), key=len)
    for query in (titin[: len(titin) // 10], titin):
        tracemalloc.start()
        seconds = timed(search, bench.folder / "builtin", [query])[1]
        peak = tracemalloc.get_traced_memory()[1] >> 20
        tracemalloc.stop()
        print(f"titin, {len(query):,} residues: {seconds:.2f} s, {peak} MB")
