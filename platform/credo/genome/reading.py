"""Reads a genome from what people have: contigs, GenBank or EMBL, or gene models with DNA."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from credo.genome.calling import LARGEST_GENOME, NEEDS_MODELS, caller_for, wrapped
from credo.genome.census import Census
from credo.genome.dna import read_dna
from credo.genome.features import BACTERIAL, STANDARD, Contig, Feature
from credo.genome.flat_files import read_flat
from credo.genome.formats import flat_format, is_dna, is_gff
from credo.genome.gene_models import GeneModels
from credo.genome.gff_lines import Row, read_lines
from credo.genome.locus_tags import checked_prefix, numbered, prefix_for
from credo.genome.translation import CODES, code_of
from credo.model import CredoError, InputError, TextFile
from credo.model.annotation import Locus
from credo.model.errors import excerpt, parameter
from credo.model.progress import Note, Progress, Step, Tally

_OLD_ID = re.compile(r"^(?:gi\|\d+\|)?(?:ref|gb|emb|dbj)\|([^|]+)\|.*")


@dataclass(frozen=True)
class Genome:
    """A file with DNA, and what its user says of it."""

    file: TextFile
    #: Its features, if they are in files of their own.
    gff: Sequence[TextFile] = ()
    genetic_code: int | None = None
    is_metagenome: bool = False
    #: Of its locus tags. Without one, genes keep the tags that they came with.
    prefix: str | None = None
    is_eukaryote: bool = False

    def __post_init__(self) -> None:
        checked_prefix(self.prefix)
        if self.genetic_code is not None and self.genetic_code not in CODES:
            raise CredoError(f"NCBI has no genetic code {self.genetic_code}; bacteria have 11")
        for file in (file for file in self.gff if not is_gff(file)):
            raise InputError(
                "this is neither GFF3 nor GTF. It begins", file.path, value=file.head[0]
            )
        if self.gff and not is_dna(self.file):
            problem = f"with {parameter('gff')}, this must be the genome's DNA, as FASTA"
            raise InputError(problem, self.file.path)

    def read(
        self, progress: Progress, threads: int
    ) -> Iterator[tuple[Contig, list[tuple[Feature, Locus]]]]:
        """Yield each contig, finished, with those of its CDS that have proteins."""
        given = self._given(left := Tally())
        if not (sample := _sample(given)):
            problem = (
                f"it has no DNA; annotate the FASTA file, and give this with {parameter('gff')}"
            )
            raise InputError(problem, self.file.path)
        prefix = self.prefix or prefix_for(sample[0].dna)
        contigs: Iterator[Contig] = chain(sample, given)
        if self._has_genes():
            how, contigs = "as given", self._with_code(sample, contigs)
        elif self.is_eukaryote:
            raise CredoError(NEEDS_MODELS)
        else:
            progress(Step("Calling genes"))
            caller = caller_for(sample, self.genetic_code, is_metagenome=self.is_metagenome)
            how, contigs = f"called {caller.manner}", caller.call(contigs, threads)
        census = Census(self._of_genes, left)
        for contig, genes in numbered(map(_tidied, contigs)):
            yield contig, list(census.proteins(contig, genes, prefix, is_forced=bool(self.prefix)))
            progress(Step("Reading the genes", census.count))
        for line in census.conclusion(how):
            progress(Note(f"{self.file.path}: {line}"))

    def _given(self, left: Tally) -> Iterator[Contig]:
        if format := flat_format(self.file):
            return read_flat(self.file, format, left)
        contigs = read_dna(self.file, after_features=is_gff(self.file))
        for models in self._models:
            contigs = _with_models(models, contigs)
        return contigs

    @property
    def _models(self) -> Sequence[TextFile]:
        return [self.file] if is_gff(self.file) else self.gff

    @property
    def _of_genes(self) -> TextFile:
        return next(iter(self._models), self.file)

    def _has_genes(self) -> bool:
        """Look through copies, as the files themselves are being read."""
        if flat_format(self.file):
            return any(
                line.startswith(("     CDS  ", "FT   CDS  ")) for line in TextFile(self.file.path)
            )
        rows = (row for file in self._models for _, row in read_lines(TextFile(file.path)))
        return any(row and row.type == "CDS" for row in rows)

    def _with_code(self, sample: list[Contig], contigs: Iterable[Contig]) -> Iterator[Contig]:
        """Give each contig the code that its genes state, the user's, or the one that fits."""
        products = (each for contig in sample for gene in contig.features for each in gene.children)
        is_spliced = any(each.key == "mRNA" and len(each.parts) > 1 for each in products)
        # In GenBank and EMBL, a CDS that states no code has the standard one.
        usual = STANDARD if self.is_eukaryote or is_spliced or not self._models else BACTERIAL
        code = self.genetic_code or code_of(sample, usual)
        for contig in contigs:
            stated = Counter(cds.first("transl_table") for _, cds in contig.coding())
            for each in (x for x in stated if x and not (x.isdigit() and int(x) in CODES)):
                raise InputError("NCBI has no such genetic code", self._of_genes.path, value=each)
            commonest = "" if self.genetic_code else max(stated, key=stated.__getitem__, default="")
            contig.code = int(commonest or code)
            yield contig


def _sample(contigs: Iterator[Contig]) -> list[Contig]:
    """Take the first contigs, which are all of a prokaryote's."""
    sample, size = [], 0
    for contig in contigs:
        sample.append(contig)
        if (size := size + len(contig.dna)) > LARGEST_GENOME:
            break
    return sample


def _with_models(models: TextFile, contigs: Iterable[Contig]) -> Iterator[Contig]:
    rows = defaultdict[str, list[Row]](list)
    for row in filter(None, (row for _, row in read_lines(models))):
        rows[row.contig].append(row)
    names: list[str] = []
    for contig in contigs:
        own, size = rows.pop(contig.name, []), len(contig.dna)
        contig.is_circular |= any(row.first("Is_circular") == "true" for row in own)
        for row in own:
            if row.part.start > size or row.part.end > size * (1 + contig.is_circular):
                problem = (
                    f"the DNA is another assembly's, as this lies beyond the {size:,} bases of"
                )
                raise InputError(problem, models.path, row.line, contig.name)
        features = GeneModels(own).features()
        for feature in (each for top in features for each in top.walk()):
            feature.parts = [piece for part in feature.parts for piece in wrapped(part, size)]
        contig.features += features
        names = names or [contig.name]
        yield contig
    if rows and names:
        row = min((own[0] for own in rows.values()), key=lambda row: row.line)
        problem = f"the DNA, whose first contig is {excerpt(names[0])}, has no contig of this name"
        raise InputError(problem, models.path, row.line, row.contig)


def _tidied(contig: Contig) -> Contig:
    """Sort its features, and drop the bars of an old id, with which NCBI takes it for its own."""
    contig.name = _OLD_ID.sub(r"\1", contig.name)
    contig.features.sort(key=lambda each: (each.start if each.is_in_order else each.end, -each.end))
    return contig
