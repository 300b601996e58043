"""How long small jobs take through the command line, Python and Cypher, on the demo's graph.

python benchmarks/interfaces.py
"""

import statistics
import time
from functools import partial

import credo
from harness import workspace

TURNS = 7
TOP_TEN = """
MATCH (:Ranking {seed: 'p53_mouse', current: true})-[r:RANKS {kind: 'molecular_function'}]->(t)
WHERE r.specific RETURN t.id, t.name, r.score ORDER BY r.rank, t.id LIMIT 10
"""


def median_seconds(work):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(TURNS))


def main():
    with workspace(start=False) as command, credo.connect(command.folder) as db:
        print(f"demo\t{command.run('demo', command.folder)[0]:.1f}")
        queries = command.folder / "queries.faa"
        print("job\tcommand_s\tpython_s")
        for arguments, call in (
            (("annotate", queries), lambda: list(db.annotate(queries))),
            (("score", "p53_mouse"), lambda: list(db.score("p53_mouse"))),
            (("rank", "p53_mouse"), lambda: db.rank("p53_mouse")),
            (("cypher", TOP_TEN), lambda: db.cypher(TOP_TEN)),
        ):
            shell = median_seconds(partial(command.run, *arguments))
            print(f"{arguments[0]}\t{shell:.2f}\t{median_seconds(call):.3f}")


if __name__ == "__main__":
    main()
