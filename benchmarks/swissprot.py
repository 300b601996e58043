"""Writes full Swiss-Prot as a FASTA file and an annotation table, for the large benchmarks.

    apt-get download metastudent-data && dpkg -x metastudent-data*.deb PACKAGE
    python benchmarks/swissprot.py PACKAGE FOLDER

FOLDER gets `full.faa`, `full.tsv`, and every tenth protein in `tenth.faa` and `tenth.tsv`.
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

from build_samples import read_swissprot


def main(package, folder):
    sequences, functions = read_swissprot(package / "usr/share/metastudent-data/dataset_201401")
    folder.mkdir(exist_ok=True)
    for size, step in (("full", 1), ("tenth", 10)):
        chosen = sorted(sequences)[::step]
        with (
            (folder / f"{size}.faa").open("w") as fasta,
            (folder / f"{size}.tsv").open("w") as table,
        ):
            fasta.writelines(f">{protein}\n{sequences[protein]}\n" for protein in chosen)
            table.write("protein\tterm\n")
            table.writelines(f"{p}\t{term}\n" for p in chosen for term in sorted(functions[p]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
