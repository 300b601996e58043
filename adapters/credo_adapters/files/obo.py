"""Ontologies in OBO format 1.2 and 1.4."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import Claim, InputError, Link, Origin, Reader, Record, Ref, Skip, TextFile

_Tags = dict[str, list[str]]

_RELATIONS = {
    "is_a": "IS_A",
    **dict.fromkeys(("part_of", "BFO:0000050"), "PART_OF"),
    **dict.fromkeys(("in_taxon", "only_in_taxon", "RO:0002160", "RO:0002162"), "ONLY_IN_TAXON"),
    **dict.fromkeys(("never_in_taxon", "RO:0002161"), "NEVER_IN_TAXON"),
}
_IDENTIFIER_TAGS = frozenset({"id", "is_a", "alt_id", "replaced_by", "union_of"})
_TRAILER = re.compile(r'(\s+\{[^{}]*="[^{}]*\})?(\s+!(\s.*)?)?$')
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "W": " "}


class Obo(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(line.startswith(("format-version:", "[Term]")) for line in file.head)

    def read(self, file: TextFile) -> Iterator[Claim]:
        stanzas = _stanzas(file)
        _, _, header = next(stanzas)
        ontology = _first(header, "ontology")
        yield Origin(
            ontology and re.split(r"[/.]", ontology)[0].upper(), _first(header, "data-version")
        )
        for line, kind, tags in stanzas:
            if kind != "Term":
                continue
            if len(tags.get("id", ())) != 1:
                raise InputError("a term must have exactly one id", file.path, line)
            term = Ref("Term", tags["id"][0])
            attributes = _describe(tags, _first(header, "default-namespace"))
            if term.name.startswith("NCBITaxon:") and "name" in attributes:
                # The taxonomy's ontology tells namesakes apart, as in `Mus <genus>`.
                attributes["name"] = attributes["name"].partition(" <")[0]
            if attributes:
                yield Record(term, attributes)
            yield from _aliases(term, tags, obsolete="obsolete" in attributes)
            yield from _parents(term, tags)


def _stanzas(file: TextFile) -> Iterator[tuple[int, str, _Tags]]:
    """Yield the header, and then each stanza, with its first line and its kind."""
    start, kind = 1, ""
    tags: _Tags = {}
    for line in file:
        text = line.strip()
        if not text or text[0] == "!":
            continue
        if text[0] == "[":
            yield start, kind, tags
            start, kind, tags = file.line, text[1:].partition("]")[0], {}
            continue
        tag, colon, value = text.partition(":")
        if not colon or not tag[:1].isalpha():
            raise file.error("this is not of the form 'tag: value'", text)
        # A general class inclusion holds only in some taxa or cells, and not of the term as such.
        if tag in ("is_a", "relationship") and "gci_relation=" in value:
            tag, value = "relationship", "gci_relation any"
        if tag == "property_value" and _RELATIONS.get(value.strip().partition(" ")[0]):
            tag = "relationship"
        if tag in _IDENTIFIER_TAGS or tag == "relationship":
            words = value.partition("!")[0].split()[: 2 if tag == "relationship" else 1]
            if len(words) < (2 if tag == "relationship" else 1):
                raise file.error(f"{tag} names no term", text)
            value = " ".join(words)
        tags.setdefault(tag, []).append(value.strip())
    yield start, kind, tags


def _describe(tags: _Tags, default_namespace: str | None) -> dict[str, Any]:
    found = {
        "name": _first(tags, "name"),
        "namespace": _first(tags, "namespace") or default_namespace,
        "definition": next(_quoted(tags, "def"), None),
        "synonyms": list(_quoted(tags, "synonym")),
        "subsets": [_plain(subset) for subset in tags.get("subset", ())],
        "obsolete": (_first(tags, "is_obsolete") or "").lower() == "true",
    }
    return {key: value for key, value in found.items() if value}


def _aliases(term: Ref, tags: _Tags, *, obsolete: bool) -> Iterator[Claim]:
    for alias in tags.get("alt_id", ()):
        yield Link("SAME_AS", Ref("Term", alias), term, {})
    if not obsolete:
        return
    match tags.get("replaced_by", []):
        case [successor]:
            yield Link("SAME_AS", term, Ref("Term", successor), {})
        case []:
            yield Skip("obsolete terms with no replacement, which are never ranked", term.name)
        case _:
            yield Skip("obsolete terms with several replacements, none certain", term.name)


def _parents(term: Ref, tags: _Tags) -> Iterator[Claim]:
    relations = [f"is_a {parent}" for parent in tags.get("is_a", ())]
    for relation, other in map(str.split, relations + tags.get("relationship", [])):
        if relation in _RELATIONS and other == term.name and other.startswith("NCBITaxon:"):
            yield Skip("statements that a taxon is in itself", other)
        elif relation in _RELATIONS:
            yield Link(_RELATIONS[relation], term, Ref("Term", other), {})
        else:
            yield Skip("relations other than is_a and part_of", relation)
    for member in tags.get("union_of", ()) if term.name.startswith("NCBITaxon") else ():
        yield Link("IS_A", Ref("Term", member), term, {})


def _first(tags: _Tags, tag: str) -> str | None:
    return _plain(tags[tag][0]) if tag in tags else None


def _plain(value: str) -> str:
    return _unescape(_TRAILER.sub("", value) if "!" in value or "{" in value else value)


def _quoted(tags: _Tags, tag: str) -> Iterator[str]:
    return (_unescape(text[1]) for value in tags.get(tag, ()) if (text := _QUOTED.match(value)))


def _unescape(text: str) -> str:
    return (
        _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text) if "\\" in text else text
    )
