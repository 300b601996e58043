"""HMMER through pyhmmer, which is installed with Credo."""

import re
import shutil
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from credo.model import Engine, Hit
from credo.model.contracts import Part, PartEngine
from credo_adapters.files.evidence import CURATED

_GAP = re.compile(r"[-.]+")


class _Hmmer(Engine):
    def version(self) -> str:
        return version("pyhmmer")


class Phmmer(_Hmmer, PartEngine):
    """Finds homologs. It is sensitive but slow."""

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        shutil.copyfile(reference, folder / "reference.faa")

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        for hit, _ in _homologs(queries, folder / "reference.faa", cpus=threads, E=self.MAX_EVALUE):
            yield hit

    def compare(
        self, queries: Path, part: Part, hits: Path, *, evalue: float, quick: bool, threads: int
    ) -> None:
        with hits.open("w", encoding="ascii") as table:
            for (query, target, said), alignment in _homologs(
                queries, part.fasta, cpus=threads, E=evalue, Z=part.sequences
            ):
                ours, theirs = alignment.hmm_sequence.upper(), alignment.target_sequence.upper()
                gaps = _GAP.findall(f"{ours} {theirs}")
                mismatches = sum(map(str.__ne__, ours, theirs)) - sum(map(len, gaps))
                row = [query, target, said["identity"], said["aligned"], mismatches, len(gaps)]
                row += [
                    said[f"{of}_{end}"] for of in ("query", "target") for end in ("start", "end")
                ]
                table.write("\t".join(map(str, (*row, said["evalue"], said["bits"]))) + "\n")


class Hmmscan(_Hmmer):
    """Finds families, at each one's gathering threshold or, if it has none, by e-value."""

    target = "hmm"

    def index(self, reference: Path, folder: Path, *, threads: int) -> None:
        from pyhmmer.hmmer import hmmpress
        from pyhmmer.plan7 import HMMFile

        def numbered(curated: bool) -> Iterator[Any]:
            with HMMFile(reference) as library:
                for number, hmm in enumerate(library):
                    if hmm.cutoffs.gathering_available() == curated:
                        hmm.name, hmm.accession = str(number), None
                        yield hmm

        with reference.open("rb") as lines:
            tags = Counter(line[:2] for line in lines if line.startswith((b"GA ", b"//")))
        if tags[b"GA"]:
            hmmpress(numbered(curated=True), folder / "curated")
        if tags[b"GA"] < tags[b"//"]:
            hmmpress(numbered(curated=False), folder / "plain")
        (folder / "size").write_text(str(tags[b"//"]))

    def search(self, queries: Path, folder: Path, *, threads: int) -> Iterator[Hit]:
        from pyhmmer import hmmsearch
        from pyhmmer.plan7 import HMMPressedFile

        sequences = _sequences(queries)
        # With the library's size as Z, e-values are hmmscan's, whatever the number of queries.
        size = int((folder / "size").read_text())
        limits: dict[str, Any] = {
            "curated": {"bit_cutoffs": "gathering"},
            "plain": {"E": self.MAX_EVALUE},
        }
        for part, limit in limits.items():
            if not (folder / f"{part}.h3f").exists():
                continue
            with HMMPressedFile(folder / part) as profiles:
                for hits in hmmsearch(
                    profiles, sequences, cpus=threads, Z=size, domZ=size, **limit
                ):
                    for hit in hits.reported:
                        if hit.domains.reported:
                            figures: dict[str, Any] = {
                                "evalue": hit.evalue,
                                "bits": round(hit.score, 1),
                            }
                            figures |= CURATED if part == "curated" else {}
                            figures |= _ranges(
                                hit.best_domain.alignment, hmm="target", sequence="query"
                            )
                            yield Hit(int(hit.name), int(str(hits.query.name)), figures)


def _homologs(queries: Path, targets: Path, **options: Any) -> Iterator[tuple[Hit, Any]]:
    from pyhmmer import phmmer

    for hits in phmmer(_sequences(queries), _sequences(targets), **options):
        for hit in hits.reported:
            # As with BLAST, a hit is its best alignment: repeats do not add up.
            domain = hit.best_domain
            ours, theirs = domain.alignment.hmm_sequence, domain.alignment.target_sequence
            same = sum(a == b for a, b in zip(ours.upper(), theirs.upper(), strict=True))
            figures = {"evalue": domain.i_evalue, "bits": round(domain.score, 1)}
            figures |= {"identity": round(100 * same / len(ours), 1), "aligned": len(ours)}
            figures |= _ranges(domain.alignment, hmm="query", sequence="target")
            yield Hit(int(hits.query.name), int(hit.name), figures), domain.alignment


def _sequences(path: Path) -> Any:
    from pyhmmer.easel import Alphabet, SequenceFile

    with SequenceFile(path, "fasta", digital=True, alphabet=Alphabet.amino()) as file:
        return file.read_block()


def _ranges(alignment: Any, *, hmm: str, sequence: str) -> dict[str, int]:
    return {
        f"{hmm}_start": alignment.hmm_from,
        f"{hmm}_end": alignment.hmm_to,
        f"{sequence}_start": alignment.target_from,
        f"{sequence}_end": alignment.target_to,
    }
