"""MMseqs2, at its default sensitivity."""

from pathlib import Path

from credo.model.contracts import Part
from credo_adapters.engines.program import Program, run, scratch_folder

_FORMAT = (
    "--format-output query,target,pident,alnlen,mismatch,gapopen,qstart,qend,tstart,tend,"
    "evalue,bits"
)


class Mmseqs(Program):
    commands = ("mmseqs",)

    def index_command(self, threads: int) -> str:
        return "mmseqs createdb input.faa index/reference --dbtype 1"

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        super().index(reference, folder, threads=threads)
        with scratch_folder({"index": folder}) as scratch:
            run(f"mmseqs createindex index/reference work --threads {threads}", scratch)

    def search_command(self, threads: int) -> str:
        return (
            "mmseqs easy-search input.faa index/reference hits.tsv work --dbtype 1 -a"
            f" --db-load-mode 2 -e {self.MAX_EVALUE} --threads {threads}"
        )

    def compare_in(
        self, scratch: Path, part: Part, evalue: float, quick: bool, threads: int
    ) -> None:
        # MMseqs2 cannot be told a database's size. So the part gives the candidates, and they are
        # aligned as entries of the whole. Unshuffled, an entry's key is its number.
        with part.fasta.open("rb") as fasta:
            (scratch / "keys").write_bytes(b"".join(line[1:] for line in fasta if line[:1] == b">"))
        for step in (
            "createdb input.faa queries --dbtype 1",
            "createdb whole.faa whole --dbtype 1 --shuffle 0",
            "createsubdb keys whole part",
            f"prefilter queries part pairs -s 5.7 --max-seqs {part.sequences} --threads {threads}",
            f"align queries whole pairs found -a -e {evalue} --threads {threads}",
            f"convertalis queries whole found hits.tsv {_FORMAT} --threads {threads}",
        ):
            run(f"mmseqs {step}", scratch)
