"""NCBI's BLAST+."""

from credo_adapters.engines.program import Program


class Blast(Program):
    preference = 30
    commands = ("makeblastdb", "blastp")

    def index_command(self, threads: int) -> str:
        return "makeblastdb -in input.faa -dbtype prot -out index/reference"

    def search_command(self, threads: int) -> str:
        return (
            "blastp -query input.faa -db index/reference -out hits.tsv -outfmt 6"
            f" -evalue {self.MAX_EVALUE} -max_target_seqs {self.MAX_HITS} -num_threads {threads}"
        )
