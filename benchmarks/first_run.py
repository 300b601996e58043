"""Rehearses the README's lines for one's own proteins, on a synthetic Swiss-Prot of full size.

    python benchmarks/first_run.py FOLDER PROTEINS [--python PYTHON] [--workspace KEPT] [--alone]

FOLDER is what synthetic_swissprot.py wrote, and is served on loopback. PYTHON is that of a fresh
install. Then, unless `--alone`, the same files are loaded the usual way, by UNWIND and MERGE. Both
servers have the heap and the page cache that Neo4j would get on a machine of 8 GB.
"""

import argparse
import os
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import credo
from credo.server.jars import VERSION, cache_folder
from harness import workspace
from load import usual_way


class Provider(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.rpartition("/")[2])

    def log_message(self, *_):
        pass


def start_small(command):
    """A quarter of 8 GB is the heap, and Neo4j gives half of the rest to its page cache."""
    server = credo.connect(command.folder).server
    server.workspace.create()
    (server.home.path / "conf").mkdir(parents=True, exist_ok=True)
    (server.home.path / "conf/extra.conf").write_text("server.memory.pagecache.size=3g\n")
    command.run("db", "start")


def gigabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e9


def rehearse(command, proteins):
    """Print the time and memory of each line, and give the seconds of the fetch."""
    first = proteins.read_text().split()[0][1:]
    lines = [
        ("fetch", "swissprot"),
        ("annotate", proteins, "-o", "rankings.tsv"),
        ("export", "table", "-o", "proteins.xlsx"),
        ("explain", first, "DNA binding"),
    ]
    times = []
    for line in lines:
        seconds, megabytes = command.run(*line)
        times.append(seconds)
        disk = gigabytes(command.folder / ".credo")
        print(
            f"{line[0]}: {seconds:.1f} s, {megabytes:.0f} MB of Python, {disk:.1f} GB", flush=True
        )
    return times[0]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("proteins", type=Path)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--workspace", type=Path)
    parser.add_argument("--alone", action="store_true")
    options = parser.parse_args()
    provider = ThreadingHTTPServer(("127.0.0.1", 0), partial(Provider, directory=options.folder))
    Thread(target=provider.serve_forever, daemon=True).start()
    with TemporaryDirectory(prefix="credo-") as cache:
        Path(cache, jars := f"neo4j-{VERSION}").symlink_to(cache_folder() / jars)
        os.environ["CREDO_CACHE"] = cache
        os.environ["CREDO_DATA_URL"] = f"http://127.0.0.1:{provider.server_port}"
        os.environ["JAVA_TOOL_OPTIONS"] = "-XX:MaxRAM=8g"
        with workspace(options.workspace, start=False, python=options.python) as command:
            start_small(command)
            ours = rehearse(command, options.proteins.resolve())
            with credo.connect(command.folder) as db:
                datasets = sorted(db.datasets(), key=lambda dataset: dataset["loaded"])
        print(*(f"{sum(d[what] for d in datasets):,} {what}" for what in ("records", "links")))
        if not options.alone:
            with workspace(start=False) as command:
                start_small(command)
                started = time.perf_counter()
                paths = [options.folder / dataset["name"] for dataset in datasets]
                with credo.connect(command.folder) as db:
                    db.datasets()
                    usual_way(db.server.start(), paths)
                usual = time.perf_counter() - started
            print(f"the usual way: {usual:.1f} s, {usual / ours:.2f} times as long")


if __name__ == "__main__":
    main()
