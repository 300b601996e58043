"""HMMER's phmmer through pyhmmer: slow, but installed with Credo."""

import shutil
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from credo.model import Engine, Hit


class Phmmer(Engine):
    preference = 100

    def version(self) -> str:
        return version("pyhmmer")

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        shutil.copyfile(reference, folder / "reference.faa")

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        from pyhmmer import phmmer

        targets = _read(folder / "reference.faa")
        for hits in phmmer(_read(queries), targets, cpus=threads, E=self.MAX_EVALUE):
            for hit in hits.reported:
                yield Hit(int(hits.query.name), int(hit.name), _describe(hit))


def _read(path: Path) -> Any:
    from pyhmmer.easel import Alphabet, SequenceFile

    with SequenceFile(path, "fasta", digital=True, alphabet=Alphabet.amino()) as file:
        return file.read_block()


def _describe(hit: Any) -> dict[str, Any]:
    """As with BLAST, a hit is its best alignment: repeats do not add up."""
    domain = hit.best_domain
    alignment = domain.alignment
    pairs = zip(alignment.hmm_sequence.upper(), alignment.target_sequence.upper(), strict=True)
    length = len(alignment.hmm_sequence)
    return {
        "identity": round(100 * sum(ours == theirs for ours, theirs in pairs) / length, 1),
        "evalue": domain.i_evalue,
        "bits": round(domain.score, 1),
        "aligned": length,
        "query_start": alignment.hmm_from,
        "query_end": alignment.hmm_to,
        "target_start": alignment.target_from,
        "target_end": alignment.target_to,
    }
