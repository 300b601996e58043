"""Gathers what each format needs from the graph, once for any number of files."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TextIO

from credo.api.annotations import annotations_of
from credo.api.rankings import read
from credo.api.upkeep import check_distinct, ranked_proteins
from credo.export import ontology
from credo.export.archive import VERSIONED, annotated
from credo.export.decoration import Annotated, decorate
from credo.export.fasta import write_entry, write_faa, write_fna
from credo.export.feature_table import write_tbl
from credo.export.gaf import PROTEIN_COMPLEX, UNKNOWN_TAXON, Gaf, Subject
from credo.export.gff3 import write_gff3
from credo.export.provenance import Provenance
from credo.export.report import Report
from credo.export.table import write_table
from credo.genome.features import Contig
from credo.genome.locus_tags import locus_tag
from credo.genome.packing import unpack
from credo.model import CredoError, TextFile
from credo.model.annotation import Annotation
from credo.model.errors import parameter
from credo.model.identifiers import prefix_of
from credo.model.progress import Note
from credo.model.ranking import HIT_KINDS
from credo.portions import portions
from credo.reference.organisms import Organisms
from credo.session import Session
from credo.store.genomes import Genomes
from credo.store.provenance import Origins
from credo.store.records import Records
from credo.store.seeds import Batch, Seed, Seeds
from credo.store.settling import settled_state
from credo.store.verdicts import by_seed, read_verdicts

#: The formats that need a batch's DNA.
OF_GENOMES = ("gff3", "genbank", "embl", "tbl", "fna")
_AT_ONCE = 2_000


@dataclass
class Exporter:
    """Writes the proteins of one batch, or of all. It has a method for each format."""

    session: Session
    batch: str | None
    min_score: float
    #: Of new locus tags.
    prefix: str | None = None
    #: For a GAF, in place of the batch's own.
    taxon: int | None = None

    def table(self, out: TextIO, style: str = "tsv") -> None:
        self._check_prefix()
        write_table(map(self._retagged, self.annotations), out, style, self._provenance)

    def report(self, out: TextIO) -> None:
        title = ", ".join(dict.fromkeys(seed.batch for seed in self.seeds))
        page = Report(self._provenance, title)
        self.annotations = annotations_of(self.session, self.seeds, self.min_score, page.add)
        page.write(map(self._retagged, self.annotations), out)

    def faa(self, out: TextIO) -> None:
        self._check_prefix()
        if len({seed.batch for seed in self._distinct}) == 1 and self.is_genome:
            return write_faa(self._contigs(), out)
        if not self.has_sequences:
            raise CredoError("these proteins came without their sequences")
        for some in portions(zip(self.seeds, self.annotations, strict=True), _AT_ONCE):
            sequences = Seeds(self.session.graph()).sequences([seed.key for seed, _ in some])
            for seed, annotation in some:
                if sequences[seed.key]:
                    write_entry(out, seed.name, annotation.product.text, sequences[seed.key])
        return None

    def fna(self, out: TextIO) -> None:
        write_fna(self._stored(), out)

    def gff3(self, out: TextIO) -> None:
        write_gff3(self._contigs(), self._stored(), self._by_name, self._provenance, out)

    def decorated(self, gff: TextFile, out: TextIO, *, fill_product: bool) -> None:
        proteins = {s.name: Annotated(self._by_name[s.name], s.length) for s in self._distinct}
        decorate(
            gff, proteins, self._provenance, out, self.session.progress, fill_product=fill_product
        )

    def genbank(self, out: TextIO, format: str = "genbank") -> None:
        from credo.export.flat_files import write_flat

        write_flat(self._contigs(), out, format, self._provenance)

    def embl(self, out: TextIO) -> None:
        self.genbank(out, "embl")

    def tbl(self, out: TextIO) -> None:
        write_tbl(self._contigs(), out)

    def gaf(self, out: TextIO) -> None:
        seeds, graph = self._distinct, self.session.graph()
        if not (self.taxon or all(seed.taxon for seed in seeds)):
            self.session.progress(
                Note(f"No taxon was given, so it is {UNKNOWN_TAXON} (unidentified)")
            )
        state, records = graph.state(), Records(graph, graph.state())
        latest = {v.matter: v for v in read_verdicts(graph, state) if not v.withdrawn}
        cited = by_seed(v for v in latest.values() if v.is_for_gaf)
        terms = records.present({verdict.record for own in cited.values() for verdict in own})
        aspects = {term.id: term.namespace or "" for term in records.pull(sorted(terms), ())}
        complexes = Origins(graph, state).special_cases(PROTEIN_COMPLEX)
        gaf = Gaf(out, self._provenance, self.min_score, complexes, aspects)
        ids, annotations = ontology.subject_ids([seed.name for seed in seeds]), self.annotations
        gaf.write_header()
        rankings = read(self.session, seeds, HIT_KINDS)
        for seed, ranking, annotation in zip(seeds, rankings, annotations, strict=True):
            own = seed.own_verdicts(cited.get(seed.name, ()))
            taxon = self.taxon or seed.taxon or UNKNOWN_TAXON
            gaf.write(Subject(ids[seed.name], taxon, ranking, annotation, own))

    def gene2go(self, out: TextIO) -> None:
        self._terms.gene2go(out)

    def cafa(self, out: TextIO) -> None:
        self._terms.cafa(out)

    def kgx(self, nodes: TextIO, edges: TextIO) -> None:
        self._terms.kgx(nodes, edges)

    @cached_property
    def seeds(self) -> list[Seed]:
        return ranked_proteins(self.session, self.batch)

    @cached_property
    def annotations(self) -> list[Annotation]:
        return annotations_of(self.session, self.seeds, self.min_score)

    @cached_property
    def only_batch(self) -> Batch:
        names = list(dict.fromkeys(seed.batch for seed in self.seeds))
        if names[1:]:
            raise CredoError(
                f"these files hold one batch; give {parameter('batch')}: {', '.join(names[:20])}"
            )
        return Seeds(self.session.graph()).batches(names)[0]

    @cached_property
    def is_genome(self) -> bool:
        return bool(Genomes(self.session.graph()).size(self.only_batch))

    @cached_property
    def has_sequences(self) -> bool:
        """Whether the proteins came with sequences, and not only as another program's results."""
        keys = [seed.key for seed in self.seeds if seed.is_identified][:_AT_ONCE]
        return any(Seeds(self.session.graph()).sequences(keys).values())

    @cached_property
    def _distinct(self) -> list[Seed]:
        check_distinct(self.seeds)
        return self.seeds

    @cached_property
    def _by_name(self) -> dict[str, Annotation]:
        """Give the annotations by seed. Each names its donor with the version that was loaded."""
        graph, donors = (
            self.session.graph(),
            {each.product.source or "" for each in self.annotations},
        )
        versions = Origins(graph, graph.state()).versions(
            [id for id in donors if prefix_of(id) in VERSIONED]
        )
        return {
            a.seed: a._replace(
                product=a.product._replace(source=versions.get(id := a.product.source or "", id))
            )
            for a in self.annotations
        }

    @cached_property
    def _provenance(self) -> Provenance:
        return Provenance.of(settled_state(self.session.graph()))

    @property
    def _terms(self) -> ontology.Export:
        ids = ontology.subject_ids([seed.name for seed in self._distinct])
        rankings = read(self.session, self.seeds, HIT_KINDS)
        return ontology.Export(rankings, ids, self._provenance, self.min_score)

    def _contigs(self) -> Iterator[Contig]:
        return annotated(self._stored(), self._by_name, self.prefix)

    def _stored(self) -> Iterator[Contig]:
        if not self.is_genome:
            raise CredoError(
                f"the batch {self.only_batch.name} came without DNA; annotate the genome itself, or"
                f" add to its GFF3 file with the format gff3 and {parameter('gff')}"
            )
        stored = unpack(Genomes(self.session.graph()).blocks(self.only_batch))
        return map(self._with_organism, stored)

    @cached_property
    def _organism(self) -> dict[str, list[str]]:
        graph, taxon = self.session.graph(), self.seeds[0].taxon
        name = taxon and Organisms(graph, graph.state()).scientific_name(taxon)
        return {"organism": [name], "db_xref": [f"taxon:{taxon}"]} if name else {}

    def _with_organism(self, contig: Contig) -> Contig:
        contig.source = self._organism | contig.source
        return contig

    def _check_prefix(self) -> None:
        if self.prefix and not self.is_genome:
            raise CredoError(
                f"{parameter('locus_tag')} is for a genome's DNA, and these are proteins"
            )

    def _retagged(self, annotation: Annotation) -> Annotation:
        if not (self.prefix and (locus := annotation.locus)):
            return annotation
        return annotation._replace(
            locus=locus._replace(locus_tag=locus_tag(self.prefix, locus.gene_number))
        )
