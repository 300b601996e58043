"""Hands rankings on, to other tools and to colleagues, after scoring those that are outdated."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from typing import TextIO

from credo.annotation import Annotation
from credo.api.rankings import read
from credo.api.upkeep import ranked_proteins
from credo.export import ontology
from credo.export.gff3 import Protein, write_gff3
from credo.export.provenance import Provenance
from credo.export.report import Report
from credo.export.table import write_table
from credo.model import CredoError, TextFile
from credo.model.errors import parameter
from credo.model.progress import Note, Step
from credo.model.ranking import HIT_KINDS
from credo.options import Settings
from credo.outputs import TABLES, format_of
from credo.session import FilePath, Session
from credo.store.provenance import Origins
from credo.store.seeds import Seed
from credo.store.settling import settled_state

#: Each format with the score from which answers are exported.
FORMATS = {"table": 0.5, "gff3": 0.5, "gene2go": 0.5, "gaf": 0.5, "cafa": 0.0, "kgx": 0.0}
_ENDINGS = {"table": TABLES, "gene2go": ["tsv"], "cafa": ["txt"], "kgx": ["tsv"]}


def export(
    session: Session,
    format: str,
    to: FilePath | TextIO,
    *,
    batch: str | None = None,
    min_score: float | None = None,
    taxon: int | None = None,
    gff: FilePath | None = None,
) -> None:
    """Write the proteins' answers as `table`, `gff3`, `gene2go`, `gaf`, `cafa` or `kgx`.

    A table is TSV, unless the name `to` ends in .csv or .xlsx. `gff3` annotates the genome `gff`.
    KGX is two files, so there `to` is the start of `to`_nodes.tsv and `to`_edges.tsv.
    """
    if (format := format.lower()) not in FORMATS:
        raise CredoError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format == "kgx" and not isinstance(to, str | PathLike):
        raise CredoError(f"KGX is two files; give the start of their names with {parameter('to')}")
    if (format == "gff3") != (gff is not None):
        raise CredoError(
            f"the format gff3, and no other, takes the genome's file with {parameter('gff')}"
        )
    genome = None if gff is None else TextFile(gff)
    least = Settings(min_score=FORMATS[format] if min_score is None else min_score).min_score
    start, endings = str(to).removesuffix(".tsv"), _ENDINGS.get(format, [format])
    targets = [f"{start}_nodes.tsv", f"{start}_edges.tsv"] if format == "kgx" else [to]
    with ExitStack() as stack:
        opened = [stack.enter_context(_output(session, each, endings, genome)) for each in targets]
        (out, style), *_ = opened
        seeds = ranked_proteins(session, batch, are_distinct=format != "table")
        provenance = Provenance.of(settled_state(session.graph()))
        rankings = read(session, seeds, HIT_KINDS)
        pairs = zip(seeds, rankings, strict=True)
        annotations = ((s, Annotation.of(r, least, is_protein=not s.fault)) for s, r in pairs)
        if format == "table":
            write_table((annotation for _, annotation in annotations), out, style, provenance)
        elif genome:
            proteins = {seed.name: Protein(each, seed.length) for seed, each in annotations}
            write_gff3(genome, proteins, provenance, out, session.progress)
        else:
            ids = ontology.subject_ids([seed.name for seed in seeds])
            terms = ontology.Export(rankings, ids, provenance, least)
            if format == "gaf":
                _write_gaf(session, terms, seeds, taxon, out)
            else:
                getattr(terms, format)(*(stream for stream, _ in opened))
    if format == "kgx":
        session.progress(Note(f"Wrote {' and '.join(map(str, targets))}"))


def report(session: Session, to: FilePath | TextIO, *, batch: str | None = None) -> None:
    """Write one self-contained HTML page of the proteins' answers and their evidence."""
    with _output(session, to, ["html"]) as (out, _):
        seeds = ranked_proteins(session, batch)
        state = settled_state(session.graph())
        page = Report(Provenance.of(state), ", ".join(dict.fromkeys(s.batch for s in seeds)))
        about = Origins(session.graph(), state).seeds([seed.key for seed in seeds])
        for done, ranking in enumerate(read(session, seeds, specific=True)):
            session.progress(Step("Reading the rankings", done, len(seeds)))
            known = about.get(seeds[done].key)
            page.add(ranking, known and known.description)
        page.write(out)


def _write_gaf(
    session: Session, terms: ontology.Export, seeds: list[Seed], taxon: int | None, out: TextIO
) -> None:
    taxa = {seed.name: known for seed in seeds if (known := taxon or seed.taxon)}
    if len(taxa) < len(seeds):
        unknown = ontology.UNKNOWN_TAXON
        session.progress(Note(f"Without --taxon, the taxon is {unknown} (unidentified)"))
    origins = Origins(session.graph(), session.graph().state())
    terms.gaf(out, taxa, origins.special_cases(ontology.PROTEIN_COMPLEX))


@contextmanager
def _output(
    session: Session, to: FilePath | TextIO, formats: Sequence[str], source: TextFile | None = None
) -> Iterator[tuple[TextIO, str]]:
    """Give a stream to write to, and the one among some formats that its name asks for."""
    if not isinstance(to, str | PathLike):
        yield to, formats[0]
        return
    with session.outputs.open(Path(to), [source.path] if source else []) as stream:
        yield stream, format_of(Path(to), formats)
