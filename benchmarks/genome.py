"""From contigs to all files, beside Prokka, with what NCBI's programs say of each one's.

    apt-get install prokka ncbi-tools-bin genometools
    python benchmarks/genome.py GENOME.fna...

Both get Prokka's three genus databases as their only proteins, and all cores. Prokka calls no RNA
genes here, as Credo calls none. Neither's time includes loading or indexing the reference.
"""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from Bio import SeqIO

from credo.cores import available_threads
from harness import workspace

GENERA = sorted(Path("/usr/share/prokka/db/genus").iterdir())


def run(folder, *command):
    """Run a program, and give its seconds."""
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def judge(folder, fasta, table):
    """Give the validator's errors, but for the missing paper, and the count of suspect names."""
    (checks := folder / "checks").mkdir()
    shutil.copy(folder / fasta, checks / "g.fsa")
    shutil.copy(folder / table, checks / "g.tbl")
    source = "[organism=unidentified bacterium][gcode=11]"
    run(
        checks, "tbl2asn", "-i", "g.fsa", "-M", "n", "-a", "r10k", "-l", "paired-ends", "-j", source
    )
    run(checks, "asnval", "-i", "g.sqn", "-o", "errors")
    run(checks, "asndisc", "-i", "g.sqn", "-o", "names", "-e", "SUSPECT_PRODUCT_NAMES")
    errors = re.findall(r"valid \[(?!SEQ_DESCR.NoPubFound)(\S+)\]", (checks / "errors").read_text())
    suspect = re.search(r"SUSPECT_PRODUCT_NAMES:(\d+)", (checks / "names").read_text())
    return len(errors), ",".join(sorted(set(errors))) or "-", suspect[1] if suspect else 0


def check_reading(folder):
    """Fail unless GenomeTools takes the GFF3, and Biopython reads back the same proteins."""
    run(folder, "gt", "gff3validator", "-typecheck", "so", "g.gff3")
    proteins = [str(entry.seq) for entry in SeqIO.parse(folder / "g.faa", "fasta")]
    for ending, format in (("gbff", "genbank"), ("embl", "embl")):
        features = (
            f for entry in SeqIO.parse(folder / f"g.{ending}", format) for f in entry.features
        )
        assert [t for f in features for t in f.qualifiers.get("translation", ())] == proteins


def main(*genomes):
    print("genome\tprogram\tseconds\terrors\tkinds\tsuspect_names")
    with workspace() as command:
        folder = command.folder
        (reference := folder / "db/kingdom/Bacteria/sprot").parent.mkdir(parents=True)
        reference.write_text("".join(path.read_text() for path in GENERA))
        run(folder, "makeblastdb", "-dbtype", "prot", "-in", reference)
        command.run("load", reference)
        command.run("annotate", "--sequence", "MSKEKFERTKPHVNVGTIGHVDHGKTTLTAAI", "-o", "index.tsv")
        for path in (Path(genome).resolve() for genome in genomes):
            options = (
                "--dbdir",
                folder / "db",
                "--cpus",
                available_threads(),
                "--norrna",
                "--notrna",
            )
            theirs, ours = folder / f"prokka-{path.stem}", folder / f"credo-{path.stem}"
            seconds = run(
                folder,
                "prokka",
                *options,
                "--compliant",
                "--centre",
                "X",
                "--outdir",
                theirs,
                "--prefix",
                "g",
                path,
            )
            print(
                path.name,
                "Prokka",
                f"{seconds:.1f}",
                *judge(theirs, "g.fsa", "g.tbl"),
                sep="\t",
                flush=True,
            )
            for state in ("running", "stopped"):
                if state == "stopped":
                    command.run("db", "stop")
                shutil.rmtree(ours, ignore_errors=True)
                seconds, _ = command.run(
                    "annotate", path, "--batch", "g", "--locus-tag", "ABC", "--out-dir", ours
                )
                check_reading(ours)
                print(
                    path.name,
                    f"Credo, Neo4j {state}",
                    f"{seconds:.1f}",
                    *judge(ours, "g.fna", "g.tbl"),
                    sep="\t",
                    flush=True,
                )
                command.run("batch", "remove", "g")


if __name__ == "__main__":
    main(*sys.argv[1:])
