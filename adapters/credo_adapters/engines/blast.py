"""NCBI's BLAST+."""

from pathlib import Path

from credo.model.contracts import Part
from credo_adapters.engines.program import Program, run


class Blast(Program):
    commands = ("makeblastdb", "blastp")

    def index_command(self, threads: int) -> str:
        return "makeblastdb -in input.faa -dbtype prot -out index/reference"

    def search_command(self, threads: int) -> str:
        return (
            "blastp -query input.faa -db index/reference -out hits.tsv -outfmt 6"
            f" -evalue {self.MAX_EVALUE} -max_target_seqs {self.MAX_HITS} -num_threads {threads}"
        )

    def compare_in(
        self, scratch: Path, part: Part, evalue: float, quick: bool, threads: int
    ) -> None:
        run("makeblastdb -in part.faa -dbtype prot -out part", scratch)
        run(
            f"blastp -query input.faa -db part -out hits.tsv -outfmt 6 -evalue {evalue}"
            f" -dbsize {part.residues} -max_target_seqs {part.sequences} -num_threads {threads}",
            scratch,
        )
