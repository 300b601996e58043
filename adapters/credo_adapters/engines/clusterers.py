"""The programs that cluster sequences."""

from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path

from credo.model import CredoError, TextFile
from credo.model.contracts import Clusterer, Grouped
from credo_adapters.engines.program import Installed, run, scratch_folder
from credo_adapters.files.clusters.cd_hit import read_clusters


class CdHit(Installed, Clusterer):
    """The greedy rule itself. Below 70% identity it takes hours where the others take minutes."""

    commands = ("cd-hit",)

    def cluster(self, sequences: Path, *, identity: float, threads: int) -> Iterator[Grouped]:
        if identity < 40:
            raise CredoError("cd-hit needs an identity of 40% or more; choose another --engine")
        # The word sizes that CD-HIT's guide gives for each threshold.
        word = min(5, int(identity // 10) - 2)
        with scratch_folder({"input.faa": sequences}) as scratch:
            run(
                f"cd-hit -i input.faa -o out -c {identity / 100} -n {word} -d 0 -M 0 -T {threads}",
                scratch,
            )
            for representative, *members in read_clusters(TextFile(scratch / "out.clstr")):
                for member in (representative, *members):
                    yield Grouped(int(representative.name), int(member.name), member.identity)


class _Cascade(Installed, Clusterer):
    """Merges clusters in rounds, so a member may end up far from its representative."""

    @abstractmethod
    def command(self, identity: float, threads: int) -> str:
        """The command that clusters `input.faa` and writes `out_cluster.tsv`."""

    def cluster(self, sequences: Path, *, identity: float, threads: int) -> Iterator[Grouped]:
        with scratch_folder({"input.faa": sequences}) as scratch:
            # Wider groups than were asked for leave the greedy rule fewer borders to stop at.
            run(self.command(max(identity - 10, 0), threads), scratch)
            with (scratch / "out_cluster.tsv").open(encoding="ascii") as table:
                for representative, member in map(str.split, table):
                    yield Grouped(int(representative), int(member))


class Diamond(_Cascade):
    commands = ("diamond",)
    oldest = "diamond version", "2.1.2"

    def command(self, identity: float, threads: int) -> str:
        return (
            f"diamond cluster --db input.faa --out out_cluster.tsv --approx-id {identity}"
            " --member-cover 80 --cluster-steps faster_lin fast default --memory-limit 8G"
            f" --ignore-warnings --threads {threads}"
        )


class Mmseqs(_Cascade):
    commands = ("mmseqs",)

    def command(self, identity: float, threads: int) -> str:
        return (
            f"mmseqs easy-cluster input.faa out work --dbtype 1 --min-seq-id {identity / 100}"
            f" -c 0.8 --cov-mode 1 --cluster-mode 2 --threads {threads}"
        )
