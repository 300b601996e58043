"""The named ways in which a cell's text becomes a value. Each raises ValueError at bad text."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from credo.model import standard_schema
from credo.model.nomenclature import gene_symbol
from credo.model.numbers import (
    as_programs_write,
    parse_count,
    parse_number,
    parse_percent,
    parse_probability,
    parse_signed,
)
from credo.model.unread import AFFIRMING, FALSE, TRUE
from credo_adapters.files.evidence import evidence_code, read_qualifier
from credo_adapters.files.residues import clean_sequence

_TAXON = re.compile(r"(?:taxon:|NCBITaxon:)?(\d{1,9})(?:\|.*)?", re.IGNORECASE)
_KEGG = ("KeggOrtholog", "KeggPathway")
_TRUTHS = dict.fromkeys(TRUE, True) | dict.fromkeys(FALSE, False)
_DENYING = TRUE | {"not", "y", "t", "1.0", "x"}


class Converter(NamedTuple):
    convert: Callable[..., Any]
    #: What an error says that the cell is not.
    expected: str = "text"
    #: Whether `convert` also takes the table's decimal mark, as its numbers may reach 1,000.
    takes_mark: bool = False


def _integer(text: str) -> int:
    return -parse_count(text[1:]) if text[0] == "-" else parse_count(text)


def _boolean(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise ValueError(text)
    return _TRUTHS[text.lower()]


def _negation(text: str) -> bool:
    if text.lower() not in _DENYING | AFFIRMING:
        raise ValueError(text)
    return text.lower() in _DENYING


def _taxon(text: str) -> int:
    """A second taxon, in a GAF, is the host's."""
    if not (taxon := _TAXON.fullmatch(as_programs_write(text))):
        raise ValueError(text)
    return int(taxon[1])


def _term(text: str) -> str:
    """Seven digits alone could be anything, so a GO id must say that it is one."""
    schema = standard_schema()
    known = schema.namespaces.recognise(text, ("GoTerm", "Cog", "Enzyme", "Domain", *_KEGG))
    if not known or text.isdigit() or known.type in ("Protein", "Gene", "CogCategory"):
        raise ValueError(text)
    return known.id


def _family(text: str) -> str:
    """A family that no known database has keeps its name."""
    known = standard_schema().namespaces.recognise(text, ("Domain", "Cog"))
    return _term(text) if known else text


CONVERTERS = {
    "text": Converter(str),
    "lower": Converter(str.lower),
    "integer": Converter(_integer, "a whole number"),
    "number": Converter(parse_signed, "a number", takes_mark=True),
    "evalue": Converter(parse_number, "an e-value", takes_mark=True),
    "percent": Converter(parse_percent, "a percentage"),
    "probability": Converter(parse_probability, "a probability from 0 to 1"),
    "boolean": Converter(_boolean, "true or false"),
    "negation": Converter(_negation, "NOT, yes, true, 1 or x; or else no, false, 0 or empty"),
    "taxon": Converter(_taxon, "a taxon number"),
    "sequence": Converter(clean_sequence, "a protein sequence"),
    "term": Converter(_term, "a GO, COG, EC or KEGG id"),
    "family": Converter(_family, "a domain or a COG"),
    "symbol": Converter(gene_symbol),
    "evidence": Converter(evidence_code),
    "relation": Converter(lambda text: read_qualifier(text)[1] or None),
    "denial": Converter(lambda text: read_qualifier(text)[0]),
}

#: Trust profiles and rankings compute with these attributes, so their types are not a choice.
IMPLIED = {
    **dict.fromkeys(("name", "symbol", "source"), "text"),
    **dict.fromkeys(("query_start", "query_end", "target_start", "target_end"), "integer"),
    **dict.fromkeys(("query_length", "target_length", "least_length"), "integer"),
    "query_checksum": "lower",
    "evalue": "evalue",
    "bits": "number",
    "identity": "percent",
    "confidence": "probability",
    "taxon": "taxon",
    "sequence": "sequence",
    "evidence": "evidence",
    "status": "lower",
}
