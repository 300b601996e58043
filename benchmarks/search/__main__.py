"""Credo's own search beside DIAMOND and MMseqs2, on full Swiss-Prot.

    PYTHONPATH=benchmarks python -m search SWISSPROT SYNECHOCYSTIS.faa FOLDER [PART...]

SWISSPROT is what `swissprot.py` wrote, and the proteome is among COGclassifier's examples. FOLDER
keeps the workspace and the indexes. The reference lacks 3,000 human proteins and the queries of the
swissprot set. The parts are `index`, `proteomes`, `one`, `fmax`, `false` and `growth`.
"""

import sys
from pathlib import Path

from harness import workspace
from search import quality, speed
from search.bench import Bench

PARTS = {
    "index": speed.index,
    "proteomes": speed.proteomes,
    "one": speed.one_protein,
    "fmax": quality.fmax_by_engine,
    "false": quality.false_hits,
    "growth": speed.growth,
}


def main(swissprot, proteome, folder, *parts):
    with workspace(folder) as command:
        bench = Bench(command, Path(swissprot).resolve(), Path(proteome).resolve())
        for part in parts or PARTS:
            PARTS[part](bench)
            sys.stdout.flush()


main(*sys.argv[1:])
