"""Finds the records that a seed query stands for."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from credo.model import CredoError, Ref, Schema
from credo.model.errors import excerpt
from credo.model.identifiers import Identifier
from credo.model.query_syntax import parse, suggest
from credo.model.questions import Constraint, Matching
from credo.model.records import NewLink
from credo.store.lookup import Found, Lookup

#: Asking for one of these is no misspelling, even if nothing that is loaded has it.
_USUAL = frozenset({"id", "name", "symbol", "synonyms", "taxon", "organism"})
_INTERNAL = frozenset({"ps", "pr", "dataset"})
#: The types that a bare name may be of, in the order in which they are tried.
_NAMED = ("Gene", "Protein", "GoTerm")
_GO = re.compile(r"(?:https?://\S*[/=])?GO(?:[:_ ]|%3A) ?(\d{1,7})", re.IGNORECASE | re.ASCII)
_EC = re.compile(r"E\.?C\.?[:_ ]? ?(\d(?:\.(?:n?\d+|-)){3})", re.IGNORECASE | re.ASCII)
_SUGGESTIONS = 3


class Matches(NamedTuple):
    """The links from a query to records of one type, and what its user should be told."""

    type: str
    links: list[NewLink]
    note: str | None = None
    #: Whether these are proteins that stand for one gene, and so repeat each other.
    are_one: bool = False
    #: If nothing matches, the end of the note, which suggests what may have been meant.
    hint: str = ""


class Matcher:
    def __init__(self, lookup: Lookup, schema: Schema, most: int) -> None:
        self._lookup = lookup
        self._schema = schema
        self._most = most

    def match(self, text: str) -> Matches:
        asked = parse(text, self._schema)
        if asked is None:
            return self.bare(text, sorted(self._schema.record_types))
        if not asked.constraints[0].attribute:
            return self.bare(asked.constraints[0].value, [asked.type])
        if found := self._find(asked):
            return self._matches(found)
        # UniProt gives each protein its gene's symbol, and says nothing of the gene itself.
        by_symbol = asked.type == "Gene" and any(c.attribute == "symbol" for c in asked.constraints)
        if by_symbol and (found := self._find(asked._replace(type="Protein"))):
            note = "No loaded gene matches, so proteins that do are used"
            return self._matches(found, note)._replace(are_one=True)
        return Matches(asked.type, [], self._why_none(asked))

    def bare(self, text: str, types: Sequence[str]) -> Matches:
        """Take some text for an id or, if no record has that, for a name."""
        text = " ".join(text.split())
        ids = identifiers(text, types, self._schema)
        found = self._lookup.find("Record", (), [each.id for each in ids], self._most)
        others = [each for each in found if set(types).isdisjoint(each.labels)]
        if others and others == found:
            actual = self._schema.record_type(found[0].labels)
            raise CredoError(f"{found[0].id} is a {actual}; ask for it without {types[0]}:")
        if len(found) > 1:
            meanings = " or ".join(each.id for each in found)
            raise CredoError(f"{excerpt(text)} could be {meanings}; give its prefix")
        for type, attribute in () if found else _names(types):
            if found := self._find(Matching(type, (Constraint(attribute, text),))):
                return self._matches(found, f"Taken as {type}:{attribute}={text}")
        if not found:
            what = types[0] if len(types) == 1 else "record"
            typed, colon, _ = text.partition(":")
            close = (
                get_close_matches(typed.title(), self._schema.record_types, n=1) if colon else []
            )
            hint = (
                f"; did you mean the type {close[0]}?" if close else self._suggestions(text, types)
            )
            note = f"no {what} has the id or name {excerpt(text)}{hint}"
            return Matches(types[0], [], note, hint=hint)
        return self._matches(found)

    def _suggestions(self, text: str, types: Sequence[str]) -> str:
        """Word the end of a message that offers the records with the likest names, if any."""
        like = self._lookup.resembling(text, types)

        def likeness(id: str) -> float:
            name, typed = like[id].casefold(), text.casefold()
            return SequenceMatcher(None, typed, name).ratio() + (typed in name) / 2

        best = [
            id for id in sorted(sorted(like), key=likeness, reverse=True) if likeness(id) >= 0.55
        ]
        offers = " or ".join(f"{id} {excerpt(like[id])}" for id in best[:_SUGGESTIONS])
        return f"; did you mean {offers}?" if offers else ""

    def _find(self, asked: Matching) -> list[Found]:
        keys = [c for c in asked.constraints if c.attribute == "id" and not c.partial]
        ids = [{each.id for each in identifiers(c.value, [asked.type], self._schema)} for c in keys]
        among = set.intersection(*ids) if ids else set()
        if ids and not among:
            return []
        others = [c for c in asked.constraints if c not in keys]
        return self._lookup.find(asked.type, others, among, self._most)

    def _matches(self, found: list[Found], note: str | None = None) -> Matches:
        type = self._schema.record_type(found[0].labels)
        links = [
            NewLink(
                "MATCHES",
                Identifier(id, type),
                {"source": "query", "match": grade, "confidence": self._schema.matches[grade]},
            )
            for id, _, grade in found
        ]
        return Matches(type, links, note)

    def _why_none(self, asked: Matching) -> str:
        loaded = self._lookup.attributes(asked.type)
        for attribute, _, _ in asked.constraints:
            if attribute not in (known := loaded | _USUAL):
                hint = suggest(attribute, known - _INTERNAL)
                raise CredoError(f"no {asked.type} has an attribute {excerpt(attribute)}; {hint}")
        if not loaded:
            return f"no {asked.type} matches, as none is loaded"
        if lacking := [c.attribute for c in asked.constraints if c.attribute not in loaded]:
            return f"no {asked.type} matches, as none that is loaded has a {lacking[0]}"
        hints = (hint for c in asked.constraints for hint in _hints(c))
        return "; ".join((f"no {asked.type} matches", *hints))


def _hints(constraint: Constraint) -> Iterator[str]:
    attribute, value, partial = constraint
    if attribute == "taxon" and not value.isdecimal():
        yield "a taxon is a number, such as 9606 for human"
    if attribute == "organism" and not partial:
        yield "an organism has its scientific name, as in organism~sapiens"
    if re.search(r"[\s;&]\w+\s*[=~]", value):
        yield "constraints are joined by commas"
    if re.search(r"[*%]", value):
        yield f"there are no wildcards, and {attribute}~ matches a part"


def identifiers(text: str, types: Sequence[str], schema: Schema) -> list[Identifier]:
    """List all that a name can stand for: 113705 is the number of a gene and of a disease."""
    meanings = (schema.namespaces.identify(Ref(type, _as_id(text))) for type in types)
    return list({meaning.id: meaning for meaning in meanings}.values())


def _as_id(text: str) -> str:
    """Undo what papers and sites do to an id: `GO: 3677`, `E.C. 2.7.1.11`, a term's address."""
    if go := _GO.fullmatch(text):
        return f"GO:{int(go[1]):07}"
    return f"EC:{ec[1]}" if (ec := _EC.fullmatch(text)) else text


def _names(types: Sequence[str]) -> Iterator[tuple[str, str]]:
    for type in sorted(types, key=lambda type: (*_NAMED, type).index(type)):
        yield type, "symbol" if type == "Gene" else "name"
        if type == "Protein":
            yield type, "locus_tag"
