"""The XML of BLAST, PSI-BLAST, RPS-BLAST and DIAMOND (-outfmt 5), and XML2 (-outfmt 16)."""

import re
from collections.abc import Iterator
from typing import Any

from credo.model import Claim, Reader, TextFile
from credo.model.numbers import parse_count, parse_number
from credo_adapters.files.alignments import best_alignments, check_program, deflines, hit
from credo_adapters.files.xml_stream import Element, elements, local_name, root_name

#: The first XML prefixes each name with its parent's, as in Hsp_evalue. Otherwise they agree.
_HEADINGS = ("program", "query-ID", "query-def", "query-len")
_WANTED = [
    *(f"{parent}_{name}" for parent in ("BlastOutput", "Iteration") for name in _HEADINGS),
    *("program", "query-id", "query-title", "query-len"),
    *("Hit", "Iteration", "BlastOutput2", "include"),
]
_PLACEHOLDER = re.compile(r"(lcl\|)?(Query_\d+|Subject_\d+|QUERY)|lcl\|\d+_0|gnl\|BL_ORD_ID\|\d+")
_NO_TITLE = ("No definition line", "unnamed protein product")
_COUNTS = {
    "query_start": "query-from",
    "query_end": "query-to",
    "target_start": "hit-from",
    "target_end": "hit-to",
    "query_length": "query-len",
    "target_length": "hit-len",
}


class BlastXml(Reader):
    def recognises(self, file: TextFile) -> bool:
        return root_name(file) in ("BlastOutput", "BlastXML2", "BlastOutput2")

    def read(self, file: TextFile) -> Iterator[Claim]:
        return best_alignments(alignments(file, lengths=True))


def alignments(file: TextFile, *, lengths: bool = False) -> Iterator[Claim]:
    """Yield every alignment, and with `lengths` the lengths that the file states."""
    query = query_length = ""
    for element in elements(file, _WANTED):
        text = (element.text or "").strip()
        match _name(element).lower():
            case "program":
                check_program(file, text)
            case "query-id":
                query, query_length = text, ""
            case "query-len":
                query_length = text
            case "query-def" | "query-title":
                query, _ = _real_name(query, text)
            case "include":
                raise file.error("this only lists other files; load those", element.get("href"))
            case "hit":
                targets = list(_targets(element))
                if not query or not targets or not all(name for name, _ in targets):
                    raise file.error("this hit's query or subject has no id")
                stated = {"query-len": query_length, "hit-len": _fields(element).get("len", "")}
                shared = {name: text for name, text in stated.items() if text and lengths}
                for hsp in element.iter("{*}Hsp"):
                    attributes = _numbers(file, _fields(hsp) | shared)
                    for name, title in targets:
                        yield from hit(query, name, title, attributes)


def _targets(element: Element) -> Iterator[tuple[str, str]]:
    """A database keeps identical sequences as one, and a hit then lists them all."""
    for described in list(element.iter("{*}HitDescr")) or [element]:
        fields = _fields(described)
        title = fields.get("title") or fields.get("def", "")
        yield from deflines(*_real_name(fields.get("id", ""), title))


def _real_name(id: str, title: str) -> tuple[str, str]:
    """BLAST numbers the sequences whose ids it did not parse, and leaves those in the title."""
    if not _PLACEHOLDER.fullmatch(id) or not title or title.startswith(_NO_TITLE):
        return id, title
    name, *rest = title.split(maxsplit=1)
    return name, "".join(rest)


def _numbers(file: TextFile, fields: dict[str, str]) -> dict[str, Any]:
    try:
        found: dict[str, Any] = {
            "evalue": parse_number(fields["evalue"]),
            "bits": parse_number(fields["bit-score"]),
            **{key: parse_count(fields[name]) for key, name in _COUNTS.items() if name in fields},
        }
        if "identity" in fields and (aligned := parse_count(fields.get("align-len", "0"))):
            found["aligned"] = aligned
            found["identity"] = round(100 * parse_count(fields["identity"]) / aligned, 3)
    except KeyError as error:
        raise file.error(f"an alignment of this hit lacks {error}") from None
    except ValueError as error:
        raise file.error("an alignment of this hit has a wrong number", str(error)) from None
    return found


def _fields(element: Element) -> dict[str, str]:
    return {_name(child): (child.text or "").strip() for child in element}


def _name(element: Element) -> str:
    return local_name(element.tag).rpartition("_")[2]
