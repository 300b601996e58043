"""The commands that hand rankings on: to other tools, and to colleagues."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from credo.database.access import FilePath
from credo.database.batches import BatchCommands
from credo.model import CredoError, TextFile
from credo.model.progress import Note, Step
from credo.model.ranking import HIT_KINDS, Ranking
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.provenance import Provenance, SeedFacts
from credo.store.seeds import Seed
from credo.store.settling import settled_state, steadily
from credo.writing import aside, replacing

if TYPE_CHECKING:
    from credo.curation.edition import Edition
    from credo.curation.exports.digest import Digest
    from credo.scoring.openings import Start

#: Each format with the score from which answers are exported.
FORMATS = {"table": 0.5, "gff3": 0.5, "gene2go": 0.5, "gaf": 0.5, "cafa": 0.0, "kgx": 0.0}
_AT_ONCE = 100


class ExportCommands(BatchCommands):
    """Both first score what is out of date, so that the versions which they state are true."""

    def export(
        self,
        format: str,
        to: FilePath | TextIO,
        *,
        batch: str | None = None,
        min_score: float | None = None,
        taxon: int | None = None,
        gff: FilePath | None = None,
    ) -> None:
        """Write the proteins' answers as `table`, `gff3`, `gene2go`, `gaf`, `cafa` or `kgx`.

        A table is TSV, unless the name `to` ends in .csv or .xlsx. `gff3` annotates the genome
        `gff`. KGX is two files, so there `to` is the start of `to`_nodes.tsv and `to`_edges.tsv.
        """
        from credo.curation.edition import Edition
        from credo.curation.exports.digest import Digest

        if (format := format.lower()) not in FORMATS:
            raise CredoError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
        path = Path(to) if isinstance(to, str | PathLike) else None
        if format == "kgx" and not path:
            raise CredoError("KGX is two files; give the start of their names with -o")
        if (format == "gff3") != (gff is not None):
            raise CredoError("the format gff3, and no other, takes the genome's file with --gff")
        genome = None if gff is None else TextFile(gff)
        if genome and path and path.exists() and path.samefile(genome.path):
            raise CredoError(f"{path} is an input, and the output would overwrite it")
        least = Settings(min_score=FORMATS[format] if min_score is None else min_score).min_score
        seeds = self._proteins(batch, are_distinct=format != "table")
        edition = Edition.of(settled_state(self._graph()))
        digests = (Digest.of(ranking, least) for ranking in self._read(seeds, HIT_KINDS))
        if format == "table":
            _write_table(digests, to, edition)
        elif genome:
            self._write_gff3(seeds, digests, genome, to, edition)
        else:
            self._write_terms(format, seeds, to, edition, least, taxon)

    def _write_gff3(
        self,
        seeds: list[Seed],
        digests: Iterable["Digest"],
        genome: TextFile,
        to: FilePath | TextIO,
        edition: "Edition",
    ) -> None:
        from credo.curation.exports.gff3 import Protein, write_gff3

        facts = Provenance(self._graph(), self._graph().state()).seeds([s.key for s in seeds])
        proteins = {
            seed.name: Protein(digest, facts[seed.key].length or 0)
            for seed, digest in zip(seeds, digests, strict=True)
        }
        with _opened(to) as out:
            write_gff3(genome, proteins, edition, out, self._progress)

    def _write_terms(
        self,
        format: str,
        seeds: list[Seed],
        to: FilePath | TextIO,
        edition: "Edition",
        least: float,
        taxon: int | None,
    ) -> None:
        from credo.curation.exports import ontology

        ids = ontology.subject_ids([seed.name for seed in seeds])
        export = ontology.Export(self._read(seeds, HIT_KINDS), ids, edition, least)
        if format == "kgx":
            start = str(to).removesuffix(".tsv")
            with _opened(f"{start}_nodes.tsv") as nodes, _opened(f"{start}_edges.tsv") as edges:
                export.kgx(nodes, edges)
            self._progress(Note(f"Wrote {start}_nodes.tsv and {start}_edges.tsv"))
            return
        with _opened(to) as out:
            if format != "gaf":
                (export.cafa if format == "cafa" else export.gene2go)(out)
                return
            taxa = {seed.name: known for seed in seeds if (known := taxon or seed.taxon)}
            if len(taxa) < len(seeds):
                unknown = ontology.UNKNOWN_TAXON
                self._progress(Note(f"Without --taxon, the taxon is {unknown} (unidentified)"))
            provenance = Provenance(self._graph(), self._graph().state())
            export.gaf(out, taxa, provenance.special_cases(ontology.PROTEIN_COMPLEX))

    def report(self, to: FilePath | TextIO, *, batch: str | None = None) -> None:
        """Write one self-contained HTML page of the proteins' answers and their evidence."""
        with _opened(to) as out:
            steadily(self._graph(), partial(self._report, batch, out))

    def _report(self, batch: str | None, out: TextIO, state: State) -> None:
        from credo.curation.report import Report

        graph, seeds = self._graph(), self._proteins(batch)
        explorer = self._explorer(Settings())
        report = Report(state, ", ".join(dict.fromkeys(seed.batch for seed in seeds)))

        def read(first: int) -> list[tuple[Ranking, "Start", SeedFacts]]:
            some = seeds[first : first + _AT_ONCE]
            starts = explorer.starts(some, state)
            facts = Provenance(graph, state).seeds(starts.keys())
            pairs = zip(some, self._read(some), strict=True)
            return [(ranking, starts[seed.key], facts[seed.key]) for seed, ranking in pairs]

        # Neo4j gives the next proteins' evidence while these ones' paths are traced.
        with ThreadPoolExecutor(1) as reader:
            ahead = reader.submit(read, 0)
            for first in range(0, len(seeds), _AT_ONCE):
                self._progress(Step("Tracing the evidence", first, len(seeds)))
                proteins, ahead = ahead.result(), reader.submit(read, first + _AT_ONCE)
                for protein in proteins:
                    report.add(*protein)
        graph.confirm(state)
        report.write(out)


def _write_table(digests: Iterable["Digest"], to: FilePath | TextIO, edition: "Edition") -> None:
    from credo.curation.exports.table import write_text, write_workbook

    path = Path(to) if isinstance(to, str | PathLike) else Path()
    if path.suffix.lower() == ".xlsx":
        with aside(path) as partial:
            write_workbook(digests, partial, edition)
        return
    with _opened(to) as out:
        write_text(digests, out, "," if path.suffix.lower() == ".csv" else "\t")


def _opened(to: FilePath | TextIO) -> AbstractContextManager[TextIO]:
    return replacing(Path(to)) if isinstance(to, str | PathLike) else nullcontext(to)
