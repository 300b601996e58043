"""What a user hands in as a batch: proteins, a genome, or only another program's results."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from credo.model import TextFile, standard_schema
from credo.model.annotation import Locus
from credo.model.nomenclature import gene_symbol
from credo.model.progress import Note, Progress, Tally, silent
from credo.pipeline.queries import Query, read_queries
from credo.pipeline.results import queries_of_results

if TYPE_CHECKING:
    from credo.genome.features import Contig, Feature
    from credo.genome.reading import Genome


@dataclass(frozen=True)
class Submission:
    """All that decides what a batch's seeds are."""

    #: The file of its proteins or its DNA. Without one, its proteins are those that `hits` name.
    file: TextFile | None
    hits: Sequence[TextFile] = ()
    engine: str | None = None
    taxon: int | None = None
    #: Whether the seeds are searched for, as they are unless their hits are given.
    is_searched: bool = True
    #: How to read `file`, if it is of DNA.
    genome: "Genome | None" = None
    #: The checksum of the file of vectors that came with them.
    vectors: str | None = None
    #: Whether `file` is a temporary copy of what was typed or piped.
    is_pasted: bool = False
    threads: int = 1

    @property
    def path(self) -> Path:
        """That of the file after which the batch is named."""
        return (self.file or self.hits[0]).path

    @property
    def further_files(self) -> list[TextFile]:
        return [*self.hits, *(self.genome.gff if self.genome else ())]

    def queries(
        self, progress: Progress = silent, keep: "Callable[[Contig], None]" = lambda contig: None
    ) -> Iterator[Query]:
        """Yield its proteins. Each contig of a genome is handed to `keep`."""
        broken = Tally()
        for query in self._read(progress, keep):
            if query.stops:
                broken.add("proteins with a stop inside, which are flagged", query.name)
            yield query
        for line in broken:
            progress(Note(f"{self.path}: {line}"))

    def to_search(self) -> dict[str, str]:
        """Give the sequences by name, if they are to be searched for."""
        return {
            query.name: query.sequence for query in (self.queries() if self.is_searched else ())
        }

    def digest(self) -> str:
        further = [(file.path.name, file.sha256(), file.columns) for file in self.further_files]
        choices = self.engine, self.taxon, self.is_searched, self.vectors
        genome = self.genome
        of_genes = genome and (genome.genetic_code, genome.is_metagenome, genome.prefix)
        made_from = (
            self.file and self.file.sha256(),
            further,
            choices,
            of_genes,
            version("credo-graph"),
        )
        return hashlib.sha256(repr(made_from).encode()).hexdigest()

    def _read(self, progress: Progress, keep: "Callable[[Contig], None]") -> Iterator[Query]:
        if not self.file:
            yield from queries_of_results(self.hits)
        elif not self.genome:
            yield from read_queries(self.file, progress)
        else:
            for contig, proteins in self.genome.read(progress, self.threads):
                yield from (_query(cds, locus) for cds, locus in proteins)
                keep(contig)


def _query(cds: "Feature", locus: Locus) -> Query:
    residues, namespaces = cds.translation or "", standard_schema().namespaces
    numbers = (
        namespaces.recognise(each, ["Enzyme"]) for each in cds.qualifiers.get("EC_number", ())
    )
    return Query(
        cds.protein or "",
        residues.replace("*", "X"),
        cds.first("product") or None,
        stops=residues.count("*"),
        locus=locus,
        symbol=gene_symbol(cds.first("gene")) and re.sub(r"_\d+$", "", cds.first("gene")),
        enzymes=[each.id for each in numbers if each and each.type == "Enzyme"],
        aliases=cds.aliases,
    )
