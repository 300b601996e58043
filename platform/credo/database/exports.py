"""The commands that hand rankings on: to other tools, and to colleagues."""

from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TextIO

from credo.database.access import FilePath
from credo.database.rankings import RankingCommands
from credo.model import CredoError
from credo.model.errors import excerpt
from credo.model.progress import Note, Step
from credo.scoring.batches import Batches
from credo.scoring.settings import Settings
from credo.store.graph import State
from credo.store.provenance import Provenance
from credo.store.seeds import Seed
from credo.store.settling import settled_state, steadily
from credo.writing import replacing

#: Each format with the score from which answers are exported. Only GAF cannot state the score.
FORMATS = {"gaf": 0.5, "cafa": 0.0, "kgx": 0.0}
_AT_ONCE = 100


class ExportCommands(RankingCommands):
    """Both first score what is out of date, so that the versions which they state are true."""

    def export(
        self,
        format: str,
        to: FilePath | TextIO,
        *,
        batch: str | None = None,
        min_score: float | None = None,
        taxon: int | None = None,
    ) -> None:
        """Write the proteins' answers as `gaf`, `cafa` or `kgx`.

        KGX is two files, so there `to` is the start of their names: `to`_nodes.tsv and _edges.tsv.
        """
        from credo.curation.edition import Edition
        from credo.curation.exports import PROTEIN_COMPLEX, UNKNOWN_TAXON, Export, subject_ids

        if (format := format.lower()) not in FORMATS:
            raise CredoError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
        if format == "kgx" and not isinstance(to, str | PathLike):
            raise CredoError("KGX is two files; give the start of their names with -o")
        least = Settings(min_score=FORMATS[format] if min_score is None else min_score).min_score
        seeds = self._proteins(batch)
        names = Counter(seed.name for seed in seeds)
        if names.total() > len(names):
            name = excerpt(names.most_common()[0][0])
            raise CredoError(f"several seeds are named {name}; choose one --batch")
        state = settled_state(self._graph())
        export = Export(self._read(seeds), subject_ids(names), Edition.of(state), least)
        if format == "kgx":
            start = str(to).removesuffix(".tsv")
            with _opened(f"{start}_nodes.tsv") as nodes, _opened(f"{start}_edges.tsv") as edges:
                export.kgx(nodes, edges)
            self._progress(Note(f"Wrote {start}_nodes.tsv and {start}_edges.tsv"))
            return
        with _opened(to) as out:
            if format == "cafa":
                export.cafa(out)
                return
            if taxon is None:
                self._progress(
                    Note(f"Without --taxon, the taxon is {UNKNOWN_TAXON} (unidentified)")
                )
            complexes = Provenance(self._graph(), state).special_cases(PROTEIN_COMPLEX)
            export.gaf(out, taxon or UNKNOWN_TAXON, complexes)

    def report(self, to: FilePath | TextIO, *, batch: str | None = None) -> None:
        """Write one self-contained HTML page of the proteins' answers and their evidence."""
        with _opened(to) as out:
            steadily(self._graph(), partial(self._report, batch, out))

    def _report(self, batch: str | None, out: TextIO, state: State) -> None:
        from credo.curation.report import Report

        graph, seeds = self._graph(), self._proteins(batch)
        explorer = self._explorer(Settings())
        report = Report(state, ", ".join(dict.fromkeys(seed.batch for seed in seeds)))
        for first in range(0, len(seeds), _AT_ONCE):
            self._progress(Step("Tracing the evidence", first, len(seeds)))
            some = seeds[first : first + _AT_ONCE]
            starts = explorer.starts(some, state)
            facts = Provenance(graph, state).seeds(starts.keys())
            for seed, ranking in zip(some, self._read(some), strict=True):
                report.add(ranking, starts[seed.key], facts[seed.key])
        graph.confirm(state)
        report.write(out)

    def _proteins(self, batch: str | None) -> list[Seed]:
        """List the seeds that are sequences, each with a current ranking."""
        self._take_up_drafts()
        graph = self._graph()
        seeds = Batches(graph, self.workspace).find([], batch)
        facts = Provenance(graph, settled_state(graph)).seeds([s.key for s in seeds if s.explored])
        seeds = [seed for seed in seeds if not (seed.explored and facts[seed.key].query)]
        if not seeds:
            raise CredoError("no protein has been annotated here; `credo annotate` does that")
        self._bring_up_to_date([seed for seed in seeds if not seed.current])
        return [seed._replace(current=True) for seed in seeds]


def _opened(to: FilePath | TextIO) -> AbstractContextManager[TextIO]:
    return replacing(Path(to)) if isinstance(to, str | PathLike) else nullcontext(to)
