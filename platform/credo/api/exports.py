"""Hands rankings on, to other tools and to colleagues, after scoring those that are outdated."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from os import PathLike
from pathlib import Path
from typing import TextIO

from credo.api.exporter import OF_GENOMES, Exporter
from credo.genome.locus_tags import checked_prefix
from credo.model import CredoError, TextFile
from credo.model.errors import parameter
from credo.model.progress import Note
from credo.options import Settings
from credo.outputs import TABLES, format_of
from credo.session import FilePath, Session

#: Each format with the score from which answers are exported.
FORMATS = dict.fromkeys(("table", "faa", *OF_GENOMES, "gene2go", "gaf"), 0.5)
FORMATS |= {"cafa": 0.0, "kgx": 0.0, "all": 0.5}
_ENDINGS = {"table": TABLES, "gene2go": ["tsv"], "cafa": ["txt"], "kgx": ["tsv"]}
#: The files of the usual set, by their endings.
_USUAL = {"tsv": "table", "faa": "faa", "html": "report"}
_USUAL_OF_GENOMES = {"gff3": "gff3", "gbff": "genbank", "embl": "embl", "tbl": "tbl", "fna": "fna"}
_OF_INPUTS = re.compile(
    r"(?i)(?:\.(?:f(?:a|n|aa|na|asta|as|sa)|pep|gb\w*|embl|g[ft]f3?|tsv|txt|gz|bz2|xz|zst))+$"
)


def export(
    session: Session,
    format: str,
    to: FilePath | TextIO,
    *,
    batch: str | None = None,
    min_score: float | None = None,
    taxon: int | None = None,
    gff: FilePath | None = None,
    fill_product: bool = False,
    locus_tag: str | None = None,
) -> None:
    """Write the proteins' answers as `table`, `faa`, `gene2go`, `gaf`, `cafa` or `kgx`.

    A batch that came as a genome can also be `gff3`, `genbank`, `embl`, `tbl` or `fna`, with
    `locus_tag` as the prefix of new tags. Given a file as `gff`, `gff3` adds to that instead and,
    with `fill_product`, names the CDS that have no name.

    A table is TSV, unless the name `to` ends in .csv or .xlsx. KGX is two files, so there `to` is
    the start of `to`_nodes.tsv and `to`_edges.tsv. `all` writes the usual set into the folder `to`.
    """
    if (format := format.lower()) not in FORMATS:
        raise CredoError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format == "kgx" and not isinstance(to, str | PathLike):
        raise CredoError(f"KGX is two files; give the start of their names with {parameter('to')}")
    if gff is not None and format != "gff3":
        raise CredoError(f"the format gff3, and no other, takes a file with {parameter('gff')}")
    if fill_product and gff is None:
        raise CredoError(f"{parameter('fill_product')} is for a file given with {parameter('gff')}")
    if locus_tag and (gff or format not in ("table", "faa", "all", *OF_GENOMES)):
        raise CredoError(f"this file has no new locus tags; leave out {parameter('locus_tag')}")
    least = Settings(min_score=FORMATS[format] if min_score is None else min_score).min_score
    exporter = Exporter(session, batch, least, checked_prefix(locus_tag), taxon)
    if format == "all":
        return _export_all(session, exporter, to)
    genome = None if gff is None else TextFile(gff)
    start, endings = str(to).removesuffix(".tsv"), _ENDINGS.get(format, [format])
    targets = [f"{start}_nodes.tsv", f"{start}_edges.tsv"] if format == "kgx" else [to]
    with ExitStack() as stack:
        opened = [stack.enter_context(_output(session, each, endings, genome)) for each in targets]
        (out, style), *_ = opened
        if genome:
            exporter.decorated(genome, out, fill_product=fill_product)
        elif format == "table":
            exporter.table(out, style)
        else:
            getattr(exporter, format)(*(stream for stream, _ in opened))
    if format == "kgx":
        session.progress(Note(f"Wrote {' and '.join(map(str, targets))}"))
    return None


def report(session: Session, to: FilePath | TextIO, *, batch: str | None = None) -> None:
    """Write one self-contained HTML page of the proteins' answers and their evidence."""
    with _output(session, to, ["html"]) as (out, _):
        Exporter(session, batch, FORMATS["table"]).report(out)


def _export_all(session: Session, exporter: Exporter, folder: FilePath | TextIO) -> None:
    """Write the usual set of files, each named after the batch. If one fails, none is replaced."""
    if not isinstance(folder, str | PathLike):
        raise CredoError(f"these are several files; name their folder with {parameter('out_dir')}")
    stem = (
        re.sub(r"[^\w.+-]+", "_", _OF_INPUTS.sub("", exporter.only_batch.name)).strip(".")
        or "credo"
    )
    formats = _USUAL | (_USUAL_OF_GENOMES if exporter.is_genome else {})
    if not exporter.has_sequences:
        del formats["faa"]
    Path(folder).mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        streams = {
            format: stack.enter_context(session.outputs.open(Path(folder, f"{stem}.{ending}")))
            for ending, format in formats.items()
        }
        # The report reads all of each ranking, and the other files then need none again.
        exporter.report(streams.pop("report"))
        for format, out in streams.items():
            getattr(exporter, format)(out)
    named = sum(annotation.is_named for annotation in exporter.annotations)
    session.progress(Note(f"Named {named:,} of {len(exporter.seeds):,} proteins"))
    session.progress(Note(f"Wrote {Path(folder, stem)}.{{{','.join(formats)}}}"))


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
