"""HMMER's --tblout and --domtblout, of hmmscan, hmmsearch, phmmer and jackhmmer.

Which column holds the protein depends on the program, which only the file's last lines name.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from credo.model import Claim, Link, Origin, Reader, Record, Ref, Skip, TextFile
from credo.model.dialect import TITLE, delimiter_of, split_cells, title_of
from credo.model.numbers import as_programs_write, parse_count, parse_number, parse_signed
from credo_adapters.files.alignments import best_alignments, family, is_family
from credo_adapters.files.evidence import CURATED, UNJUDGED

_NUMBER = r" +-?\d[-+.\deE]*"
_SEQUENCE_ROW = re.compile(rf"\S+(?: +\S+){{3}}(?:{_NUMBER}){{7}}(?: +\d+){{7}}(?: |$)")
_DOMAIN_ROW = re.compile(rf"\S+ +\S+ +\d+ +\S+ +\S+ +\d+(?:{_NUMBER}){{16}}(?: |$)")
_HEADER = re.compile(r"# *target name +accession +(tlen +)?query name")
_FOOTER = re.compile(r"^# (Program|Version|Option settings): +(.*)", re.MULTILINE)
_PROGRAMS = ("hmmscan", "hmmsearch", "phmmer", "jackhmmer")


_Numbers = dict[str, tuple[int, Callable[[str], Any]]]
_OF_SEQUENCE: _Numbers = {"evalue": (4, parse_number), "bits": (5, parse_signed)}
#: A domain is judged by its own e-value, as a strong sequence may also have worthless domains.
_OF_DOMAIN: _Numbers = {"evalue": (12, parse_number), "bits": (13, parse_signed)}


class Hmmer(Reader):
    def recognises(self, file: TextFile) -> bool:
        return _is_table(_spaced(file, file.head[:10]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        pieces = file.blocks() if _is_table(file.head[:10]) else _spaced(file, file)
        footers = [found for piece in pieces for found in _FOOTER.findall(piece)]
        programs = sorted({value.strip() for key, value in footers if key == "Program"})
        if len(programs) > 1:
            raise file.error(f"the results of {' and '.join(programs)} need separate files")
        if programs and programs[0] not in _PROGRAMS:
            raise file.error("these are hits to nucleotides, not to proteins", programs[0])
        options = [value for key, value in footers if key == "Option settings"]
        is_curated = bool(options) and all(re.search("--cut_(ga|tc)", line) for line in options)
        yield Origin("HMMER", dict(footers).get("Version", "").partition(" ")[0] or None)
        yield from best_alignments(_hits(file, "".join(programs), CURATED if is_curated else {}))


def _is_table(lines: Iterable[str]) -> bool:
    return any(form.match(line) for line in lines for form in (_HEADER, _SEQUENCE_ROW, _DOMAIN_ROW))


def _spaced(file: TextFile, lines: Iterable[str]) -> Iterable[str]:
    """Put back the spaces at which a spreadsheet has cut the lines into cells."""
    if _is_table(file.head[:10]):
        return lines
    delimiter = delimiter_of(file)
    return (" ".join(map(as_programs_write, split_cells(line, delimiter))) for line in lines)


def _hits(file: TextFile, program: str, marks: dict[str, str]) -> Iterator[Claim]:
    by_domain = any(map(_DOMAIN_ROW.match, _spaced(file, file.head)))
    width, query_at = (22, 3) if by_domain else (18, 2)
    described = set()
    is_saved = not _is_table(file.head[:10])
    title = set(_spaced(file, title_of(file, delimiter_of(file)))) if is_saved else ()
    for line in _spaced(file, file):
        if not (row := line.split(maxsplit=width)) or row[0].startswith("#"):
            continue
        if line in title:
            yield Skip(TITLE, line.strip())
            continue
        if len(row) < width:
            raise file.error(f"column {len(row) + 1} is missing")
        if not (_DOMAIN_ROW if by_domain else _SEQUENCE_ROW).match(" ".join(row[:width])):
            raise file.error("the columns of this row are not those of HMMER's table", line.strip())
        target, query = row[:2], row[query_at : query_at + 2]
        program = program or _infer_program(file, target, query)
        attributes = _numbers(file, row, _columns(program) if by_domain else _OF_SEQUENCE)
        if program in ("phmmer", "jackhmmer"):
            yield Link(
                "SIMILAR_TO", Ref("Protein", query[0]), Ref("Protein", target[0]), attributes
            )
            continue
        protein, (name, accession) = (query, target) if program == "hmmscan" else (target, query)
        type, profile = family(name if accession == "-" else accession)
        if type == "IN_ORTHOLOG":
            # Its profile has only the id for a name, and a threshold that HMMER's table lacks.
            attributes |= marks or UNJUDGED
        elif profile not in described:
            described.add(profile)
            yield Record(profile, {"symbol": name, "name": name})
        yield Link(type, Ref("Protein", protein[0]), profile, attributes | marks)


def _columns(program: str) -> _Numbers:
    """Give the numbers of --domtblout. The model's range comes first; phmmer's is the query."""
    ends = ["query_start", "query_end", "target_start", "target_end"]
    places = (17, 18, 15, 16) if program.startswith("hmm") else (15, 16, 17, 18)
    counts = dict(zip(ends, places, strict=True))
    counts["query_length"] = 2 if program == "hmmsearch" else 5
    if not program.startswith("hmm"):
        counts["target_length"] = 2
    return _OF_DOMAIN | {name: (at, parse_count) for name, at in counts.items()}


def _numbers(file: TextFile, row: list[str], columns: _Numbers) -> dict[str, Any]:
    found = {}
    for name, (at, parse) in columns.items():
        try:
            found[name] = parse(row[at])
        except ValueError:
            raise file.error(f"column {at + 1} ({name}) cannot have this value", row[at]) from None
    return found


def _infer_program(file: TextFile, target: list[str], query: list[str]) -> str:
    """HMMER 3.0 writes no footer. Only profiles have accessions, if the sequences were FASTA."""
    for is_profile in (lambda side: any(map(is_family, side)), lambda side: side[1] != "-"):
        if is_profile(target) != is_profile(query):
            return "hmmscan" if is_profile(target) else "hmmsearch"
    raise file.error(
        "nothing tells the profile from the protein; add a line '# Program: hmmscan', or"
        " hmmsearch or phmmer"
    )
