"""InterProScan's XML and JSON. They make the claims of its TSV, which is a mapping."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from credo.model import Attributes, Claim, Link, Origin, Reader, Record, Ref, Skip, TextFile
from credo.model.numbers import parse_count, parse_number
from credo_adapters.files.alignments import best_alignments
from credo_adapters.files.evidence import CURATED
from credo_adapters.files.json_stream import json_start, read_items
from credo_adapters.files.xml_stream import Element, elements, local_name, root_name

_VERSION = re.compile(r'interproscan-version"?\s*[=:]\s*["\']([^"\']+)')
_REGIONS = re.compile(r"coils|mobidb|phobius|signalp|(deep)?tmhmm|tmbed", re.IGNORECASE)
_ROOTS = ("protein-matches", "nucleotide-sequence-matches")


class _Match(NamedTuple):
    library: str
    #: The accession and name of the signature and, if it is integrated, of its InterPro entry.
    families: list[tuple[str, str | None]]
    terms: list[str]
    #: Each has a `start` and an `end`, and may have its own or the match's `evalue`.
    locations: list[dict[str, Any]]


class InterProScanXml(Reader):
    def recognises(self, file: TextFile) -> bool:
        root = root_name(file)
        return root in _ROOTS or (root == "results" and _origin(file).release is not None)

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield _origin(file)
        for element in elements(file, ["protein", "nucleotide-sequence"]):
            if local_name(element.tag) == "protein":
                try:
                    names = [_name(xref.attrib) for xref in element.iterchildren("{*}xref")]
                    matches = list(map(_xml_match, element.iterfind("{*}matches/*")))
                    yield from _claims(names, matches, _xml_sequence(element))
                except KeyError as error:
                    raise file.error(f"a part of this protein lacks {error}") from None
                except ValueError as error:
                    raise file.error("this protein has a wrong value", str(error)) from None


class InterProScanJson(Reader):
    def recognises(self, file: TextFile) -> bool:
        start = json_start(file)
        return '"interproscan-version"' in start or '"signatureLibraryRelease"' in start

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield _origin(file)
        path = "item" if json_start(file).lstrip().startswith("[") else "results.item"
        yield from read_items(file, path, "the result", _json_claims)


def _origin(file: TextFile) -> Origin:
    version = _VERSION.search("".join(file.head[:10]))
    return Origin("InterProScan", version[1] if version else None)


def _xml_sequence(protein: Element) -> Attributes:
    sequence = protein.find("{*}sequence")
    return {} if sequence is None else _sequence(sequence.text, sequence.get("md5"))


def _sequence(residues: str | None, md5: str | None) -> Attributes:
    """Give what a result states of the sequence that was scanned."""
    stated = {
        "query_length": len("".join((residues or "").split())),
        "query_checksum": (md5 or "").lower(),
    }
    return {name: value for name, value in stated.items() if value}


def _xml_match(match: Element) -> _Match:
    if (signature := match.find("{*}signature")) is None:
        raise KeyError("signature")
    library = signature.find("{*}signature-library-release")
    return _Match(
        "" if library is None else library.get("library", ""),
        [
            (family.attrib["ac"], family.get("desc") or family.get("name"))
            for family in (signature, *signature.iterchildren("{*}entry"))
        ],
        [term.attrib["id"] for term in match.iter("{*}go-xref")],
        [
            {"evalue": match.get("evalue"), **location.attrib}
            for location in match.iterfind("{*}locations/*")
        ],
    )


def _json_claims(result: dict[str, Any]) -> Iterator[Claim]:
    frames = result.get("openReadingFrames")
    for protein in [result] if frames is None else [frame["protein"] for frame in frames]:
        names, matches = map(_name, protein["xref"]), map(_json_match, protein["matches"])
        stated = _sequence(protein.get("sequence"), protein.get("md5"))
        yield from _claims(list(names), list(matches), stated)


def match_claims(names: list[str], matches: list[dict[str, Any]]) -> Iterator[Claim]:
    """Give what the matches of a JSON result say of the proteins that share it."""
    return _claims(names, list(map(_json_match, matches)), {})


def _json_match(match: dict[str, Any]) -> _Match:
    signature = match["signature"]
    entry = signature.get("entry") or {}
    return _Match(
        signature["signatureLibraryRelease"]["library"],
        [
            (family["accession"].strip(), family.get("description") or family.get("name"))
            for family in (signature, entry)
            if family
        ],
        [term["id"] for holder in (entry, match) for term in holder.get("goXRefs") or ()],
        [{"evalue": match.get("evalue"), **location} for location in match["locations"]],
    )


def _name(xref: Any) -> str:
    """Name a reading frame as the TSV does, after the nucleotide sequence that it lies in."""
    name: str = xref["id"].strip()
    source = re.match(r"orf\d+ source=(\S+)", xref.get("name") or "")
    return f"{source[1]}_{name}" if source else name


def _claims(names: list[str], matches: list[_Match], sequence: Attributes) -> Iterator[Claim]:
    """Identical sequences share one result, and each of them has all its matches."""
    if not names:
        raise KeyError("xref")
    for name in names:
        if not matches:
            yield Skip("proteins without a match", name)
        yield from best_alignments(_matched(Ref("Protein", name), matches, sequence))


def _matched(protein: Ref, matches: Iterable[_Match], sequence: Attributes) -> Iterator[Claim]:
    for match in matches:
        if _REGIONS.match(match.library):
            yield Skip("predicted regions, which are not families", match.families[0][0])
            continue
        for accession, name in match.families:
            yield Record(Ref("Domain", accession), {"name": name} if name else {})
            for location in match.locations or [{}]:
                said = {**_numbers(location), **sequence}
                yield Link("HAS_DOMAIN", protein, Ref("Domain", accession), said)
        for term in match.terms:
            yield Link(
                "HAS_FUNCTION", protein, Ref("GoTerm", term), {"evidence": "IEA", **sequence}
            )


def _numbers(location: dict[str, Any]) -> dict[str, Any]:
    fields = (
        ("evalue", "evalue", parse_number),
        ("query_start", "start", parse_count),
        ("query_end", "end", parse_count),
    )
    found = {
        name: parse(str(v)) for name, key, parse in fields if (v := location.get(key)) is not None
    }
    return found | CURATED
