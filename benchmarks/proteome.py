"""What `credo annotate --engine diamond` takes besides its search, against full Swiss-Prot.

    python benchmarks/proteome.py FOLDER PROTEOME.faa WORKSPACE [search] [plain] [scale]

FOLDER is what `swissprot.py` wrote. The workspace is kept, for the next run and for `service.py`.

search  The whole command, less the time in which a DIAMOND of its own was running. It is run on a
        server that has just started, whose Java is still compiling, and then once more.
plain   One seed at a time, a row a link, and the paper's algorithm on Python's integers
scale   4,000 and 40,000 proteins of the reference, with hits from `diamond --fast`
"""

import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

import credo
from harness import SHARED, workspace
from plain_way import seconds_a_seed


def watch(command, *arguments):
    """Give a command's seconds, DIAMOND's part of them, and the most MB that its Pythons held."""
    started = last = time.perf_counter()
    searching = peak = 0
    with command.start(*arguments) as process:
        while process.poll() is None:
            time.sleep(0.02 if last < started + 3 else 0.2)
            now = time.perf_counter()
            with suppress(psutil.Error):
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                pythons = [member for member in family if member.name() != "diamond"]
                searching += (now - last) * (len(pythons) < len(family))
                peak = max(peak, sum(member.memory_info().rss for member in pythons))
            last = now
    assert process.returncode == 0
    return time.perf_counter() - started, searching, peak >> 20


def diamond(command, fasta, hits, *options):
    started = time.perf_counter()
    files = "--db", command.folder / "reference.dmnd", "--query", fasta, "--out", hits
    limits = "--evalue", "0.001", "--max-target-seqs", "100", "--quiet"
    subprocess.run(["diamond", "blastp", *files, *limits, *options], check=True)
    return time.perf_counter() - started


def afresh(command, fasta, *options):
    with credo.connect(command.folder) as db, suppress(credo.NotFoundError):
        db.remove_batch(fasta.name)
    return watch(command, "annotate", fasta, *options, "-o", "rankings.tsv")


def scale(command, reference):
    entries = [f">q{entry}" for entry in reference.read_text().split(">")[1:]]
    drawn = random.Random(0).sample(entries, 40_000)
    for size in (4_000, 40_000):
        fasta, hits = (command.folder / f"drawn-{size}.{end}" for end in ("faa", "tsv"))
        if not hits.exists():
            fasta.write_text("".join(drawn[:size]))
            diamond(command, fasta, hits, "--fast")
        seconds, _, memory = afresh(command, fasta, "--hits", hits)
        print(f"{size:,} proteins with their hits: {seconds:.1f} s, {memory} MB", flush=True)


def main(folder, proteome, kept, *parts):
    folder, proteome = Path(folder).resolve(), Path(proteome).resolve()
    parts = parts or ("search", "plain", "scale")
    with workspace(kept) as command:
        if not (index := command.folder / "reference.dmnd").exists():
            ontology = SHARED / "benchmarks/swissprot/go.obo.gz"
            command.run("load", ontology, folder / "full.faa", folder / "full.tsv")
            making = ["diamond", "makedb", "--in", folder / "full.faa", "--db", index, "--quiet"]
            subprocess.run(making, check=True)
        # The first search builds the indexes, which is done once for a reference and is not timed.
        (first := command.folder / "first.faa").write_text(">first\nMEEPQSDPSVEPPLSQETFSDLWKLL\n")
        afresh(command, first, "--engine", "diamond")
        count = proteome.read_text().count(">")
        if "search" in parts:
            for step in ("stop", "start"):
                command.run("db", step)
            for server in ("just started", "warm"):
                total, searching, memory = afresh(command, proteome, "--engine", "diamond")
                besides = total - searching
                print(
                    f"{count:,} proteins, {server}: {besides:.1f} s besides the search, {memory} MB"
                )
            alone = diamond(command, proteome, command.folder / "hits.tsv", "--sensitive")
            print(f"Credo's DIAMOND: {searching:.1f} s, ratio {besides / searching:.3f}")
            print(f"diamond --sensitive: {alone:.1f} s, ratio {besides / alone:.3f}", flush=True)
        if {"search", "plain"} <= set(parts):
            plain = count * seconds_a_seed(command.folder, proteome, command.folder / "hits.tsv")
            print(f"The plain way: {plain:.0f} s, {plain / besides:.1f} times as long", flush=True)
        if "scale" in parts:
            scale(command, folder / "full.faa")


if __name__ == "__main__":
    main(*sys.argv[1:])
