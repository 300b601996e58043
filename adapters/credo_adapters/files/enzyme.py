"""ENZYME's nomenclature: `enzyme.dat` for whole EC numbers, and `enzclass.txt` for partial ones."""

import re
from collections.abc import Iterator

from credo.model import Claim, Link, Origin, Reader, Record, Ref, TextFile
from credo_adapters.files.flat_entries import flat_entries, unwrapped

_NUMBER = re.compile(r"\d\.\d+\.\d+\.n?\d+")
_ID = re.compile(rf"ID   ({_NUMBER.pattern})\s*$", re.MULTILINE)
#: A name, or a reaction, goes on to the line that ends in a full stop.
_FIELD = re.compile(r"^(DE|AN|CA)   ((?:.*[^.\n]\n(?=\1))*.*)", re.MULTILINE)
_CLASS = re.compile(r"(\d)\. ?(\d+|-)\. ?(\d+|-)\.- +(.*)")
_RELEASE = re.compile(r"(?:CC   Release of|Release:) +(\S+)")


class Enzymes(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(map(_ID.match, file.head))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield _origin(file)
        for text in flat_entries(file, "ID   "):
            if id := _ID.match(text):
                yield _enzyme(file, Ref("Enzyme", f"EC:{id[1]}"), text)
            elif not text.startswith("CC"):
                raise file.error("this is no entry of ENZYME", text.partition("\n")[0])


class EnzymeClasses(Reader):
    """Names a class with those above it, as `With a quinone as acceptor` says little alone."""

    def recognises(self, file: TextFile) -> bool:
        return any(map(_CLASS.match, file.head))

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield _origin(file)
        names: dict[tuple[str, ...], str] = {}
        last: tuple[str, ...] = ()
        for line in file:
            if found := _CLASS.match(line):
                last = tuple(digit for digit in found.groups()[:3] if digit != "-")
                names[last] = found[4].strip()
            elif last and not names[last].endswith("."):
                names[last] += f" {line.strip()}"
        for digits in names:
            parts = (names.get(digits[:depth]) for depth in range(1, len(digits) + 1))
            name = ", ".join(part[0].lower() + part[1:].rstrip(". ") for part in parts if part)
            number = ".".join((*digits, "-", "-", "-")[:4])
            yield Record(Ref("Enzyme", f"EC:{number}"), {"name": name})


def _origin(file: TextFile) -> Origin:
    return Origin(
        "ENZYME", next((found[1] for found in map(_RELEASE.match, file.head) if found), None)
    )


def _enzyme(file: TextFile, enzyme: Ref, text: str) -> Claim:
    """A number that was transferred to one other is its alias. One that was split stays itself."""
    fields: dict[str, list[str]] = {"DE": [], "AN": [], "CA": []}
    for code, lines in _FIELD.findall(re.sub(r" +\n", "\n", text)):
        fields[code].append(unwrapped(lines).removesuffix("."))
    if not (name := " ".join(fields["DE"])):
        raise file.error("this entry has no DE line", enzyme.name)
    if name.startswith("Deleted entry"):
        return Record(enzyme, {"name": "deleted entry", "obsolete": True})
    if name.startswith("Transferred entry"):
        successors = [f"EC:{number}" for number in _NUMBER.findall(name)]
        if len(successors) == 1:
            return Link("SAME_AS", enzyme, Ref("Enzyme", successors[0]), {})
        return Record(enzyme, {"name": f"now {' or '.join(successors)}"})
    said = {"name": name, "synonyms": fields["AN"], "reactions": fields["CA"]}
    return Record(enzyme, {key: value for key, value in said.items() if value})
