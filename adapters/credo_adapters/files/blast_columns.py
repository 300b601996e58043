"""The columns of BLAST's tabular output, under the names that each program gives them."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from credo.model.numbers import ThousandsError, parse_count, parse_number, parse_percent
from credo.model.table import column_name

#: Credo's name for a column, and its names in BLAST+, DIAMOND and MMseqs2 and in their comments.
_SPELLINGS = {
    "query": "qseqid qacc qaccver query|query id|query acc.|query acc.ver|query seq - id",
    "target": "sseqid sacc saccver sallseqid sallacc target subject"
    "|subject id|subject ids|subject acc.|subject acc.ver|subject seq - id",
    "identity": "pident fident identity"
    "|percent identity|% identity|percentage of identical matches",
    "aligned": "length alnlen|alignment length|align length|aln length",
    "mismatches": "mismatch mismatches|number of mismatches",
    "query_start": "qstart|q. start|start of alignment in query",
    "query_end": "qend|q. end|end of alignment in query",
    "target_start": "sstart tstart|s. start|subject start|hit start|start of alignment in subject",
    "target_end": "send tend|s. end|subject end|hit end|end of alignment in subject",
    "query_length": "qlen|query length|query sequence length",
    "target_length": "slen tlen|subject length|subject sequence length",
    "query_residues": "qseq qaln full_qseq qseq_gapped|query seq|aligned part of query sequence",
    "evalue": "evalue e-value|expect value",
    "bits": "bitscore bits|bit score",
    "title": "stitle salltitles theader|subject title|subject titles",
}
_FIELDS = {
    column_name(spelling): field
    for field, spellings in _SPELLINGS.items()
    for spelling in (field, *spellings.split("|")[0].split(), *spellings.split("|")[1:])
}
_COUNTS = (
    *("aligned", "mismatches", "query_start", "query_end", "target_start", "target_end"),
    *("query_length", "target_length"),
)
#: Programs mask residues as X, and rewrite the rare ones.
_UNMASKED = re.compile("[AC-IK-NP-TVWY]{24,80}")

STANDARD = (
    *("qseqid", "sseqid", "pident", "length", "mismatch", "gapopen"),
    *("qstart", "qend", "sstart", "send", "evalue", "bitscore"),
)


class CellError(ValueError):
    """A cell that does not hold what its column should."""

    def __init__(self, problem: str, value: str | None = None) -> None:
        self.problem = problem
        self.value = value


class Layout:
    """Where each thing stands in a row. Columns that Credo has no use for are passed over."""

    def __init__(self, names: Sequence[str], decimal_mark: str = ".") -> None:
        spelt_out = [part for name in names for part in (STANDARD if name == "std" else [name])]
        self.names = [name.strip().lower() for name in spelt_out]
        self.columns = {
            _FIELDS[name]: at
            for at, name in reversed(list(enumerate(map(column_name, self.names))))
            if name in _FIELDS
        }
        self._numbers = [
            (field, self.columns[field], parse)
            for fields, parse in (
                (("identity",), parse_percent),
                (("evalue", "bits"), partial(parse_number, decimal_mark=decimal_mark)),
                (_COUNTS, parse_count),
            )
            for field in fields
            if field in self.columns
        ]

    @property
    def names_a_pair(self) -> bool:
        return "query" in self.columns and "target" in self.columns

    @property
    def has_strength(self) -> bool:
        return "evalue" in self.columns or "bits" in self.columns

    def attributes(self, row: Sequence[str]) -> dict[str, Any]:
        """Read the numbers of a row, and check that they can be what their columns say."""
        if len(row) < len(self.names):
            raise CellError(f"{self._column(len(row))} is missing")
        found: dict[str, Any] = {}
        for field, at, parse in self._numbers:
            try:
                found[field] = parse(row[at])
            except ThousandsError as error:
                raise CellError(f"{self._column(at)} {error.PROBLEM}", row[at]) from None
            except ValueError:
                raise CellError(f"{self._column(at)} cannot have this value", row[at]) from None
        for field, impossible in (
            ("mismatches", found.pop("mismatches", 0) > found.get("aligned", float("inf"))),
            ("bits", found.get("bits", 1) < 1),
        ):
            if impossible:
                at = self.columns[field]
                raise CellError(f"{self._column(at)} cannot have this value", row[at])
        # MMseqs2 writes a fraction here, and no program reports an alignment of 1% identity.
        if found.get("identity", 100) <= 1:
            found["identity"] = round(100 * found["identity"], 3)
        if "query_residues" in self.columns:
            residues = row[self.columns["query_residues"]].replace("-", "").upper()
            if stretch := _UNMASKED.search(residues):
                found["query_residues"] = stretch[0]
        return found

    def _column(self, at: int) -> str:
        return f"column {at + 1} ({self.names[at]})"
