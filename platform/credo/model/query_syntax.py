"""Reads a seed query: `Gene:symbol='BRCA1',taxon=9606`, `Protein:name~kinase` or `P04637`."""

import hashlib
import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from credo.model.claims import Attributes, Ref
from credo.model.errors import CredoError, excerpt
from credo.model.questions import Constraint, Matching
from credo.model.schema import Schema

MAX_QUERY = 2_000
_NAMES = ("name", "symbol", "synonyms", "mnemonic", "locus_tag")
_EXAMPLE = "a query looks like 'Gene:symbol=BRCA1,taxon=9606', 'Protein:name~kinase' or 'P04637'"
#: Text that is pasted from a paper has curly quotes.
_QUOTE = "['\"\u2018\u2019\u201c\u201d]"
_NEXT = r"\s*(?:,\s*(?=\w+\s*[=~])|,?\s*$)"
_CONSTRAINT = re.compile(rf"(\w+)\s*(==?|~)\s*(?:{_QUOTE}(.*?){_QUOTE}|(.*?)){_NEXT}")
_TAXON = re.compile(r"^(NCBITaxon|taxon|txid)[:_]?(?=\d+$)", re.IGNORECASE)


def clean(text: str) -> str:
    """Give the query as it is stored, which is as it was typed but for the spaces round it."""
    text = text.strip()
    if not text:
        raise CredoError(f"the query is empty; {_EXAMPLE}")
    if text.encode(errors="replace").decode() != text:
        raise CredoError("the query is not valid Unicode")
    if len(text) > MAX_QUERY:
        raise CredoError(f"a query may have at most {MAX_QUERY:,} characters")
    return text


def query_key(text: str) -> str:
    """A query that is asked again is the same seed."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def parse(text: str, schema: Schema) -> Matching | None:
    """Give a query's type and constraints, or None if it is a bare identifier or name."""
    text = " ".join(text.split())
    typed, _, rest = (part.strip() for part in text.partition(":"))
    types = {type.lower(): type for type in schema.record_types}
    type = types.get(typed.lower().replace("_", ""))
    if not re.search("[=~]", text):
        return Matching(type, (Constraint("", rest),)) if type and rest else None
    if not re.fullmatch(r"\w+", typed):
        raise CredoError(f"{excerpt(text)} names no type; {_EXAMPLE}")
    if type is None:
        raise CredoError(f"there is no type {excerpt(typed)}; {suggest(typed, types.values())}")
    constraints = []
    while rest:
        if not (found := _CONSTRAINT.match(rest)):
            raise CredoError(f"{excerpt(rest)} is not a constraint; {_EXAMPLE}")
        attribute, value = found[1].lower(), (found[3] or found[4] or "").strip()
        if not re.sub(_QUOTE, "", value):
            raise CredoError(f"{attribute} is given no value; {_EXAMPLE}")
        value = _TAXON.sub("", value) if attribute == "taxon" else value
        constraints.append(Constraint(attribute, value, found[2] == "~"))
        rest = rest[found.end() :]
    return Matching(type, tuple(constraints))


def may_match(text: str, records: Iterable[Attributes], schema: Schema) -> bool:
    """Tell whether a query may match one of some records. It errs only toward yes."""
    try:
        asked = parse(text, schema)
    except CredoError:
        return False
    constraints = asked.constraints if asked else (Constraint("", text),)
    types = [asked.type] if asked else schema.record_types

    def meets(record: Attributes, attribute: str, value: str) -> bool:
        said = " ".join(str(record.get(name, "")) for name in (attribute, *_NAMES)).lower()
        return record["id"] in meanings[value] or all(w in said for w in value.lower().split())

    meanings = {
        value: {schema.namespaces.identify(Ref(type, value)).id for type in types}
        for _, value, _ in constraints
    }
    return any(all(meets(record, *each[:2]) for each in constraints) for record in records)


def suggest(typed: str, choices: Collection[str]) -> str:
    spellings = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(typed.lower(), spellings, n=1):
        return f"did you mean {spellings[close[0]]}?"
    return f"choose from {', '.join(sorted(choices))}"
