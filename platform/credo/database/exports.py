"""The commands that hand rankings on: to other tools, and to colleagues."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from credo.database.access import FilePath
from credo.database.batches import BatchCommands
from credo.model import CredoError, TextFile
from credo.model.progress import Note, Step
from credo.model.ranking import HIT_KINDS, Ranking
from credo.outputs import TABLES, format_of
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.provenance import Provenance, SeedFacts
from credo.store.seeds import Seed
from credo.store.settling import settled_state, steadily

if TYPE_CHECKING:
    from credo.curation.edition import Edition
    from credo.curation.exports.digest import Digest
    from credo.scoring.openings import Start

#: Each format with the score from which answers are exported.
FORMATS = {"table": 0.5, "gff3": 0.5, "gene2go": 0.5, "gaf": 0.5, "cafa": 0.0, "kgx": 0.0}
_ENDINGS = {"table": TABLES, "gene2go": ["tsv"], "cafa": ["txt"], "kgx": ["tsv"]}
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
        if (format := format.lower()) not in FORMATS:
            raise CredoError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
        path = Path(to) if isinstance(to, str | PathLike) else None
        if format == "kgx" and not path:
            raise CredoError("KGX is two files; give the start of their names with -o")
        if (format == "gff3") != (gff is not None):
            raise CredoError("the format gff3, and no other, takes the genome's file with --gff")
        genome = None if gff is None else TextFile(gff)
        least = Settings(min_score=FORMATS[format] if min_score is None else min_score).min_score
        with ExitStack() as stack:
            start = str(to).removesuffix(".tsv")
            targets = [f"{start}_nodes.tsv", f"{start}_edges.tsv"] if format == "kgx" else [to]
            outs = [stack.enter_context(self._output(each, genome)) for each in targets]
            style = format_of(path, _ENDINGS.get(format, [format])) if path else "tsv"
            self._export(format, outs, style, batch, least, taxon, genome)
        if format == "kgx":
            self._progress(Note(f"Wrote {' and '.join(map(str, targets))}"))

    def _export(
        self,
        format: str,
        outs: list[TextIO],
        style: str,
        batch: str | None,
        least: float,
        taxon: int | None,
        genome: TextFile | None,
    ) -> None:
        from credo.curation.edition import Edition
        from credo.curation.exports.digest import Digest
        from credo.curation.exports.table import write_table

        seeds = self._proteins(batch, are_distinct=format != "table")
        edition = Edition.of(settled_state(self._graph()))
        rankings = zip(seeds, self._read(seeds, HIT_KINDS), strict=True)
        digests = (
            Digest.of(ranking, least, is_protein=not seed.fault) for seed, ranking in rankings
        )
        if format == "table":
            write_table(digests, outs[0], style, edition)
        elif genome:
            self._write_gff3(seeds, digests, genome, outs[0], edition)
        else:
            self._write_terms(format, seeds, outs, edition, least, taxon)

    def _write_gff3(
        self,
        seeds: list[Seed],
        digests: Iterable["Digest"],
        genome: TextFile,
        out: TextIO,
        edition: "Edition",
    ) -> None:
        from credo.curation.exports.gff3 import Protein, write_gff3

        facts = Provenance(self._graph(), self._graph().state()).seeds([s.key for s in seeds])
        proteins = {
            seed.name: Protein(digest, facts[seed.key].length or 0)
            for seed, digest in zip(seeds, digests, strict=True)
        }
        write_gff3(genome, proteins, edition, out, self._progress)

    def _write_terms(
        self,
        format: str,
        seeds: list[Seed],
        outs: list[TextIO],
        edition: "Edition",
        least: float,
        taxon: int | None,
    ) -> None:
        from credo.curation.exports import ontology

        ids = ontology.subject_ids([seed.name for seed in seeds])
        export = ontology.Export(self._read(seeds, HIT_KINDS), ids, edition, least)
        if format != "gaf":
            getattr(export, format)(*outs)
        else:
            taxa = {seed.name: known for seed in seeds if (known := taxon or seed.taxon)}
            if len(taxa) < len(seeds):
                unknown = ontology.UNKNOWN_TAXON
                self._progress(Note(f"Without --taxon, the taxon is {unknown} (unidentified)"))
            provenance = Provenance(self._graph(), self._graph().state())
            export.gaf(outs[0], taxa, provenance.special_cases(ontology.PROTEIN_COMPLEX))

    def report(self, to: FilePath | TextIO, *, batch: str | None = None) -> None:
        """Write one self-contained HTML page of the proteins' answers and their evidence."""
        with self._output(to) as out:
            if isinstance(to, str | PathLike):
                format_of(Path(to), ["html"])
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

    def _output(
        self, to: FilePath | TextIO, source: TextFile | None = None
    ) -> AbstractContextManager[TextIO]:
        if isinstance(to, str | PathLike):
            return self.outputs.open(Path(to), [source.path] if source else [])
        return nullcontext(to)
