"""MMseqs2, at its default sensitivity."""

from credo_adapters.engines.program import Program


class Mmseqs(Program):
    preference = 20
    commands = ("mmseqs",)

    def index_command(self, threads: int) -> str:
        return "mmseqs createdb input.faa index/reference --dbtype 1"

    def search_command(self, threads: int) -> str:
        return (
            "mmseqs easy-search input.faa index/reference hits.tsv work --dbtype 1"
            f" -e {self.MAX_EVALUE} --threads {threads}"
        )
