"""DIAMOND, in its sensitive mode."""

from credo_adapters.engines.program import Program


class Diamond(Program):
    preference = 10
    commands = ("diamond",)

    def index_command(self, threads: int) -> str:
        return f"diamond makedb --in input.faa --db index/reference --threads {threads}"

    def search_command(self, threads: int) -> str:
        # Left to itself DIAMOND picks its algorithm by the number of queries, and the hits differ.
        return (
            "diamond blastp --query input.faa --db index/reference --out hits.tsv --sensitive"
            f" --algo 0 --evalue {self.MAX_EVALUE} --max-target-seqs {self.MAX_HITS}"
            f" --ignore-warnings --threads {threads}"
        )
