"""`credo load` beside the usual way, UNWIND and MERGE in batches of 10,000.

    python benchmarks/load.py FOLDER [tenth] [full]

FOLDER is what swissprot.py wrote. Both ways use the same readers, identifiers and metrics, and
each gets a server of its own that has been warmed by loading the demo's data. For "empty" that
data is then removed, and for "used" it stays.
"""

import sys
import time
from collections import defaultdict
from functools import cache
from importlib.resources import files
from pathlib import Path

import neo4j

import credo
from credo.model import Link, Record, TextFile, standard_schema
from credo.plugins import find_reader
from harness import workspace

BATCH = 10_000
SAMPLES = sorted(str(path) for path in files("credo_cli").joinpath("samples").glob("*.gz"))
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


def measure(way, paths, used):
    with workspace() as command, credo.connect(command.folder) as db:
        warmed = db.load(*SAMPLES)
        if way == "usual":
            usual_way(db.server.start(), SAMPLES)
            db.cypher("MATCH ()-[link]->() WHERE link.dataset IS NULL AND link.qs >= 0 DELETE link")
        if not used:
            for report in warmed:
                db.unload(report.dataset)
        if way == "credo":
            return command.run("load", *paths)
        started = time.perf_counter()
        usual_way(db.server.start(), paths)
        return time.perf_counter() - started, None


def main(folder, sizes):
    print("size\tdatabase\tusual_s\tcredo_s\tratio\tcredo_MB")
    for size in sizes or ("tenth", "full"):
        paths = [folder / f"{size}.faa", folder / f"{size}.tsv"]
        for used in (False, True):
            (usual, _), (ours, memory) = (measure(way, paths, used) for way in ("usual", "credo"))
            database = "used" if used else "empty"
            print(
                f"{size}\t{database}\t{usual:.1f}\t{ours:.1f}\t{usual / ours:.2f}\t{memory:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
