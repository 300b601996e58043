"""`credo load` beside the usual way, UNWIND and MERGE in batches of 10,000.

    python benchmarks/load.py FOLDER

FOLDER is what swissprot.py wrote. Both ways use the same readers, identifiers and metrics. Each
gets servers of its own, which it warms with a first load of the tenth. Then it loads the tenth
and the whole into an emptied database, and the whole into one that still holds the tenth.
"""

import sys
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

import neo4j

import credo
from credo.model import Link, Record, TextFile, standard_schema
from credo.plugins import find_reader
from harness import workspace

BATCH = 10_000
EMPTY_LINKS = "MATCH ()-[l]->() CALL (l) { DELETE l } IN TRANSACTIONS OF 20000 ROWS"
EMPTY_NODES = "MATCH (n:Record|Dataset) DELETE n"
RECORDS = "UNWIND $rows AS row MERGE (r:Record {id: row.id}) SET r:%s, r += row.properties"
LINKS = """
UNWIND $rows AS row
MERGE (a:Record {id: row.subject}) MERGE (b:Record {id: row.target})
MERGE (a)-[link:%s]->(b) SET link += row.properties
"""


def usual_way(address, paths):
    identify, profile = cache(standard_schema().namespaces.identify), credo.Profile.read("default")
    batches = defaultdict(list)
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        for file in map(TextFile, paths):
            for claim in find_reader(file)[1].read(file):
                if isinstance(claim, Record):
                    id, type = identify(claim.ref)
                    statement, names, row = RECORDS % type, ("ps", "pr"), {"id": id}
                elif isinstance(claim, Link):
                    type, ends = claim.type, (identify(claim.subject).id, identify(claim.target).id)
                    statement, names = LINKS % type, ("qs", "qr")
                    row = dict(zip(("subject", "target"), ends, strict=True))
                else:
                    continue
                metrics = dict(zip(names, profile.metrics(type, claim.attributes), strict=False))
                row["properties"] = {"source": file.path.name, **claim.attributes, **metrics}
                batches[statement].append(row)
                if len(batches[statement]) == BATCH:
                    driver.execute_query(statement, rows=batches.pop(statement))
            while batches:
                statement, rows = batches.popitem()
                driver.execute_query(statement, rows=rows)


def load(way, command, db, paths):
    """Give the seconds, and for Credo's command its peak megabytes."""
    if way == "credo":
        return command.run("load", *paths)
    started = time.perf_counter()
    usual_way(db.server.start(), paths)
    return time.perf_counter() - started, None


def measure(way, tenth, full):
    with workspace() as command, credo.connect(command.folder) as db:
        load(way, command, db, tenth)
        used = load(way, command, db, full)
    with workspace() as command, credo.connect(command.folder) as db:
        figures = []
        for paths in (tenth, tenth, full):
            db.cypher(EMPTY_LINKS)
            db.cypher(EMPTY_NODES)
            figures.append(load(way, command, db, paths))
    return [*figures[1:], used]


def main(folder):
    sizes = [[folder / f"{size}.faa", folder / f"{size}.tsv"] for size in ("tenth", "full")]
    results = [measure(way, *sizes) for way in ("credo", "usual")]
    print("load\tusual_s\tcredo_s\tratio\tcredo_MB")
    cases = ("tenth, empty", "full, empty", "full, used")
    for case, (ours, memory), (usual, _) in zip(cases, *results, strict=True):
        print(f"{case}\t{usual:.1f}\t{ours:.1f}\t{usual / ours:.2f}\t{memory:.0f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
