"""One row a protein, as text or as a workbook."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from credo.cells import spreadsheet_text
from credo.export.provenance import Provenance
from credo.model.annotation import KINDS, Annotation, Homolog
from credo.model.ranking import Answer
from credo.workbooks import Cell, write_workbook

_HEADINGS = {"enzyme": "ec", "kegg_ortholog": "ko"}
#: These kinds are given by id, and their names have columns of their own.
_NUMBERED = ("enzyme", "cog", "cog_category", "kegg_ortholog")
COLUMNS = (
    "protein",
    *(
        column
        for name in ("product", "gene", *(_HEADINGS.get(kind, kind) for kind in KINDS))
        for column in (name, f"{name}_score")
    ),
    "batch",
    *(f"{_HEADINGS.get(kind, kind)}_name" for kind in _NUMBERED),
    *("flags", "description", "best_hit", "best_hit_name", "identity", "coverage", "hit_coverage"),
    *("locus_tag", "contig", "start", "end", "strand"),
)
_MONTHS = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
#: What a spreadsheet would turn into a date or another number: SEPT7, 1-Mar, 007, 2310009E13.
_CONVERTED = re.compile(
    rf"(\d+[-/ ]?)?({_MONTHS}|oct(ober)?|nov(ember)?|dec(ember)?)([-/ ]?\d+|(?(1)|(?!)))"
    r"|0\d+|\d{12,}|\d+E\d+|\d+([-/.:]\d+)+|true|false",
    re.IGNORECASE,
)


def write_table(
    annotations: Iterable[Annotation], out: TextIO, format: str, provenance: Provenance
) -> None:
    """Write a row for each protein, as `tsv`, `csv` or `xlsx`."""
    rows = map(_cells, annotations)
    if format == "xlsx":
        wide = (
            "product",
            "description",
            "molecular_function",
            "biological_process",
            "cellular_component",
        )
        widths = {name: 48 if name in wide or name.endswith("_name") else 18 for name in COLUMNS}
        about = f"Predicted on {provenance.day} by {provenance}"
        write_workbook(out.buffer, "Proteins", widths, rows, about)
        return
    writer = csv.writer(out, delimiter="," if format == "csv" else "\t", lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in rows:
        writer.writerow(_guarded(cell) if isinstance(cell, str) else cell for cell in row)


def _cells(annotation: Annotation) -> list[Cell]:
    cells: list[Cell] = [annotation.seed]
    for text, score, _ in (annotation.product, annotation.gene or (None, None, None)):
        cells += text, score and round(score, 2)
    for kind, answers in annotation.answers.items():
        scores = [round(answer.score, 2) for answer in answers if answer.score]
        cells.append("; ".join(_worded(kind, answer) for answer in answers) or None)
        cells.append("; ".join(map(str, scores)) if scores[1:] else next(iter(scores), None))
    names = (_names(annotation.answers[kind]) for kind in _NUMBERED)
    cells += annotation.batch, *names, "; ".join(annotation.flags) or None, annotation.description
    place = (
        (at.locus_tag, at.contig, at.start, at.end, at.strand)
        if (at := annotation.locus)
        else [None] * 5
    )
    return [*cells, *_of_hit(annotation.best_hit), *place]


def _of_hit(hit: Homolog | None) -> list[Cell]:
    """Give a hit's id and name, and in percent its identity and the aligned share of each."""
    if not hit:
        return [None] * 5
    aligned = hit.alignment
    is_placed = aligned.query_range or hit.identity == 100
    shares = (
        round(100 * share) if is_placed else None for share in (aligned.of_query, aligned.of_target)
    )
    return [
        hit.id,
        hit.name if hit.name != hit.id else None,
        round(hit.identity, 1) or None,
        *shares,
    ]


def _names(answers: list[Answer]) -> str | None:
    """Give the names in the order of the ids, with a dash for one that no source gives."""
    names = [answer.name if answer.is_named else "-" for answer in answers]
    return "; ".join(names) if set(names) - {"-"} else None


def _worded(kind: str, answer: Answer) -> str:
    """An EC number keeps its prefix, without which some spreadsheets take it for a date."""
    if answer.id.startswith("GO:"):
        return f"{answer.name} ({answer.id})" if answer.is_named else answer.id
    return answer.id if kind == "enzyme" else answer.id.partition(":")[2]


def _guarded(text: str) -> str:
    return f"'{text}" if _CONVERTED.fullmatch(text) else spreadsheet_text(text)
