"""GO's mappings of other databases: pfam2go, interpro2go, ec2go, cog2go and their kin."""

import re
from collections.abc import Iterator

from credo.model import Claim, Link, Origin, Reader, Ref, Skip, TextFile, standard_schema
from credo_adapters.files.alignments import named_family

#: Names on both sides may hold ">", but only a term's name follows " > GO:".
_MAPPING = re.compile(r"([\w-]+:\S+) (?:(.*?) )?> GO:(?:.* ; (GO:\d{7})|\.)")
_DATE = re.compile(r"!\s*(?:version date|date|Generated on):? (?:\$Date: )?(\d{4}[-/]\d\d[-/]\d\d)")
_CLASS = re.compile(r"EC:\d(\.\d+){0,2}")
_TYPES = ("Domain", "Cog", "Enzyme")
_UNCLASSIFIED = "terms of single enzymes that are filed under a partial EC number"
#: GO itself gives this code to what a protein gets through such a mapping.
_INFERRED = {"evidence": "IEA"}


class External2Go(Reader):
    def recognises(self, file: TextFile) -> bool:
        return any(" > GO:" in line and _MAPPING.fullmatch(line.strip()) for line in file.head)

    def read(self, file: TextFile) -> Iterator[Claim]:
        yield Origin("external2go", next((d[1] for d in map(_DATE.match, file.head) if d), None))
        partial: dict[Ref, list[Link]] = {}
        has_classes, previous = False, None
        for name, label, term in _mappings(file):
            subject = _subject(name, label)
            if not term or not subject:
                yield Skip("lines that map no domain, COG or enzyme to a term", name)
                continue
            link = Link("HAS_FUNCTION", subject, Ref("GoTerm", term), _INFERRED)
            has_classes = has_classes or bool(_CLASS.fullmatch(name))
            if name.endswith(".-"):
                partial.setdefault(subject, []).append(link)
                continue
            if subject != previous and subject.type == "Domain" and label:
                yield from named_family(subject, label)
            previous = subject
            yield link
        # What one enzyme that is filed under 1.-.-.- does is not what all of class 1 do.
        for subject, links in partial.items():
            is_class = len(links) == 1 and not has_classes
            yield from links if is_class else [Skip(_UNCLASSIFIED, subject.name)] * len(links)


def _mappings(file: TextFile) -> Iterator[tuple[str, str, str]]:
    for line in map(str.strip, file):
        if mapping := _MAPPING.fullmatch(line):
            yield mapping[1], mapping[2] or "", mapping[3] or ""
        elif line and not line.startswith(("!", "Elapsed:")):
            raise file.error("this is not of the form 'Database:id > GO:name ; GO:0000000'", line)


def _subject(name: str, label: str) -> Ref | None:
    # In cog2go, a label in capitals is one pathway within the category.
    if re.fullmatch(r"COG:[A-Z]", name):
        return None if label.isupper() else Ref("CogCategory", name[-1])
    if _CLASS.fullmatch(name):
        name += ".-" * (3 - name.count("."))
    known = standard_schema().namespaces.recognise(name, ())
    return Ref(known.type, known.id) if known and known.type in _TYPES else None
