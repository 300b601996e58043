"""DIAMOND, in its sensitive mode."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from credo.model import Hit
from credo.model.contracts import Part
from credo_adapters.engines.program import Program, run

# Left to itself DIAMOND picks its algorithm by the number of queries, and the hits differ. Indexing
# the queries in one chunk is the fastest, and small blocks bound the memory that this takes.
_BLASTP = "diamond blastp --algo 1 --index-chunks 1 --block-size 0.5 --ignore-warnings"
#: DIAMOND judges a seed by the 48 letters round it, even where those run into the next sequence.
#: With this on each side of every sequence, its neighbours in the file change none of its hits.
_SPACER = b">spacer\n" + b"X" * 32 + b"\n"


class Diamond(Program):
    commands = ("diamond",)
    oldest = "diamond version", "2.0.10"

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        """`makedb` refuses a file if one of its first ten sequences looks like DNA."""
        with TemporaryDirectory(prefix="credo-") as scratch:
            with (
                reference.open("rb") as entries,
                (led := Path(scratch, "led.faa")).open("wb") as file,
            ):
                file.write(b">spacer\nX\n" * 10)
                shutil.copyfileobj(entries, file)
            super().index(led, folder, threads=threads)

    def index_command(self, threads: int) -> str:
        return f"diamond makedb --in input.faa --db index/reference --threads {threads}"

    def search_command(self, threads: int) -> str:
        return (
            f"{_BLASTP} --query input.faa --db index/reference --out hits.tsv --sensitive"
            f" --evalue {self.MAX_EVALUE} --max-target-seqs {self.MAX_HITS} --threads {threads}"
        )

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        with TemporaryDirectory(prefix="credo-") as scratch:
            _space_out(queries, spaced := Path(scratch, "queries.faa"))
            yield from super().search(spaced, folder, threads=threads)

    def compare_in(
        self, scratch: Path, part: Part, evalue: float, quick: bool, threads: int
    ) -> None:
        _space_out(scratch / "input.faa", scratch / "queries.faa")
        _space_out(part.fasta, scratch / "targets.faa")
        # With ranking, or a limit on targets, a pair's fate would depend on the other targets.
        run(
            f"{_BLASTP} --query queries.faa --db targets.faa --out hits.tsv --no-ranking"
            f" --max-target-seqs 0 --evalue {evalue} --dbsize {part.residues}"
            f" --threads {threads} {'' if quick else '--sensitive'}",
            scratch,
        )


def _space_out(fasta: Path, spaced: Path) -> None:
    with fasta.open("rb") as lines, spaced.open("wb") as file:
        file.writelines(_SPACER + line if line.startswith(b">") else line for line in lines)
        file.write(_SPACER)
