"""What guided expansion misses, and what a query costs beyond pulling its subgraph.

    python benchmarks/queries.py guidance ORG_HS_EG_SQLITE [WORKSPACE]
    python benchmarks/queries.py latency ORG_HS_EG_SQLITE SWISSPROT_FOLDER [WORKSPACE]

Genes come from Bioconductor's org.Hs.eg.db, and SWISSPROT_FOLDER from `swissprot.py`. A WORKSPACE
folder is kept, so that the next run loads nothing.
"""

import random
import sqlite3
import statistics
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import credo
from harness import SHARED, workspace

SEEDS = 50
TOP = 20
UNLIMITED = {"max_records": 10_000_000, "max_links": 10_000_000}
GENES = """
SELECT gene_id, symbol, gene_name, 9606, group_concat(DISTINCT uniprot_id),
  coalesce(group_concat(DISTINCT omim_id), '')
FROM genes JOIN gene_info USING (_id) JOIN uniprot USING (_id) LEFT JOIN omim USING (_id)
GROUP BY _id ORDER BY _id
"""
POPULATIONS = {
    "gene": "MATCH (g:Gene)-[:ENCODES]->()-[:HAS_FUNCTION]->() "
    "RETURN DISTINCT 'Gene:symbol=' + g.symbol AS query",
    "protein": "MATCH (p:Protein) WHERE EXISTS { (p)-[:HAS_FUNCTION]->() } RETURN p.id AS query",
    "term": "MATCH (t:GoTerm) WHERE EXISTS { (t)<-[:HAS_FUNCTION]-() } RETURN t.id AS query",
    "word": "MATCH (g:Gene) UNWIND split(g.name, ' ') AS word WITH word, count(*) AS genes "
    "WHERE genes >= 20 AND word =~ '[a-z]{5,}' RETURN 'Gene:name~' + word AS query",
}
BARE_PULL = """
MATCH (start:Record {id: $id})
MATCH (start)-[:ENCODES|HAS_FUNCTION|HAS_DOMAIN|ASSOCIATED_WITH|IS_A|PART_OF*0..50]->(n)
WITH DISTINCT n
MATCH (n)-[l]->(m)
RETURN collect(n.id) AS sources, collect(m.id) AS targets, collect(l.qs * l.qr) AS chances
"""


def guidance(sqlite, folder=None):
    """Give each seed a fifth of the records that its exhaustive expansion takes."""
    human = SHARED / "benchmarks/human"
    names = ("go.obo.gz", "reference.faa.gz", "reference.gaf.gz", "domains.tsv.gz")
    with loaded(sqlite, [human / name for name in names], folder) as (db, expanded):
        print("seeds\texhaustive_records\tguided_records\ttop\tfound\tin_top")
        for name in POPULATIONS:
            totals = defaultdict(int)
            for query in sample(db, name):
                exhaustive = db.query(query, **UNLIMITED)
                records = expanded[-1]
                guided = db.query(query, **UNLIMITED | {"max_records": max(records // 5, 1)})
                totals["exhaustive"] += records
                totals["guided"] += expanded[-1]
                for kind in db.kinds():
                    for measure, count in compare(exhaustive, guided, kind).items():
                        totals[measure] += count
            shares = (f"{totals[measure] / totals['top']:.3f}" for measure in ("found", "in_top"))
            counts = (totals[measure] for measure in ("exhaustive", "guided", "top"))
            print(name, *counts, *shares, sep="\t", flush=True)


def compare(exhaustive, guided, kind):
    """`found`: ranked at all. `in_top`: in the guided top too, where a tie may stand in."""
    best = exhaustive.best(kind)
    last_rank = best[:TOP][-1].rank if best else 0
    as_good = {answer.id for answer in best if answer.rank <= last_rank}
    ranked = {answer.id for answer in guided.answers}
    return {
        "top": len(best[:TOP]),
        "found": min(len(best[:TOP]), sum(answer.id in ranked for answer in best[:TOP])),
        "in_top": min(len(best[:TOP]), sum(a.id in as_good for a in guided.best(kind)[:TOP])),
    }


def latency(sqlite, swissprot, folder=None):
    files = [
        SHARED / "benchmarks/swissprot/go.obo.gz",
        swissprot / "full.faa",
        swissprot / "full.tsv",
    ]
    with loaded(sqlite, files, folder) as (db, _):
        print("seeds\tquery_ms\tbare_ms\tmore_ms\tmore_ms_at_90%")
        for name in ("gene", "protein"):
            queries = sample(db, name, 4 * SEEDS)
            times = [timed(db, query, name) for query in queries][-SEEDS:]
            more = [ours - bare for ours, bare in times]
            medians = map(statistics.median, (*zip(*times, strict=True), more))
            figures = (*medians, statistics.quantiles(more, n=10)[-1])
            print(name, *(f"{1000 * figure:.0f}" for figure in figures), sep="\t", flush=True)
        started = time.perf_counter()
        hub = db.query("GO:0003824")
        seconds = time.perf_counter() - started
        print(f"catalytic activity\t{seconds:.1f} s\t{len(hub.answers)} answers\t{hub.stopped}")


def timed(db, query, kind):
    """The bare pull comes second and is given the id, both of which favour it."""
    started = time.perf_counter()
    id = db.query(query).best(kind)[0].id
    between = time.perf_counter()
    db.cypher(BARE_PULL, id=id)
    return between - started, time.perf_counter() - between


def sample(db, name, size=SEEDS):
    return random.Random(0).sample(
        sorted(row["query"] for row in db.cypher(POPULATIONS[name])), size
    )


@contextmanager
def loaded(sqlite, files, folder):
    """Give a graph, and a list that gets the number of records that each query expands."""
    expanded = []

    def listen(event):
        if isinstance(event, credo.Note) and "; expanded " in event.text:
            expanded.append(int(event.text.split("; expanded ")[1].split()[0].replace(",", "")))

    with workspace(folder) as command, credo.connect(command.folder, progress=listen) as db:
        genes = command.folder / "genes.tsv"
        rows = [("gene", "symbol", "name", "taxon", "protein", "phenotype")]
        rows += sqlite3.connect(sqlite).execute(GENES)
        genes.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
        db.load(*([] if db.datasets() else files), genes)
        yield db, expanded


if __name__ == "__main__":
    {"guidance": guidance, "latency": latency}[sys.argv[1]](*map(Path, sys.argv[2:]))
