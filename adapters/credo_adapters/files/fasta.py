"""Protein FASTA, with what its headers say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from credo.model import (
    Attributes,
    Claim,
    InputError,
    Link,
    Reader,
    Record,
    Ref,
    Skip,
    TextFile,
    standard_schema,
)
from credo.model.errors import excerpt
from credo_adapters.files.fasta_headers import describe
from credo_adapters.files.not_proteins import (
    NUCLEOTIDES,
    WORDS,
    count_bases,
    fault_of,
    fused_sequence,
    is_phrase,
    is_words,
    lost_header,
    second_sequence,
)
from credo_adapters.files.residues import MAX_RESIDUES, NOT_SEQUENCE, clean_sequence, count_stops

#: XML, BLAST's report and CD-HIT's clusters also have lines that start with ">".
_OTHER_FORMAT = re.compile(r"\s*<|[A-Z-]*BLAST[NPX]? \d|\s*>Cluster \d+\s+\d+\s+\d+(aa|nt),")
_NO_HEADER = "this sequence has no header line that starts with '>'"
#: The characters of one entry, with room for gaps and numbering.
_MAX_TEXT = 10 * MAX_RESIDUES
_PROKKA = re.compile(r"([\d.n-]*)~~~(\S*?)~~~(.*?)(?:~~~(\S*))?")


class Fasta(Reader):
    def recognises(self, file: TextFile) -> bool:
        has_header = any(line.lstrip().startswith(">") for line in file.head[:20])
        return has_header and not _OTHER_FORMAT.match("\n".join(file.head[:2]))

    def read(self, file: TextFile) -> Iterator[Claim]:
        seen: dict[str, tuple[int, int]] = {}
        #: For each kind of entry that is no protein, the line and the id of the first.
        faults: dict[str, tuple[int, str]] = {}
        proteins = residues = bases = 0
        for entry in _entries(file):
            if isinstance(entry, Skip):
                yield entry
                continue
            name, *rest = entry.header.split(maxsplit=1) or [""]
            if not name:
                raise InputError("this header has no id", file.path, entry.line)
            sequence, fault = _sequence(file, entry, name)
            first_line, fingerprint = seen.setdefault(name, (entry.line, hash(sequence)))
            if fingerprint != hash(sequence):
                problem = f"this id has a different sequence on line {first_line}"
                raise InputError(problem, file.path, entry.line, name)
            if first_line != entry.line:
                yield Skip("repeats of an id with the same sequence", name)
            elif fault:
                faults.setdefault(fault, (entry.line, name))
                place = f"line {entry.line}: {excerpt(name)}"
                yield Skip(f"entries with {fault}; each is kept only by name", place)
                yield from _claims(name, "".join(rest), {"fault": fault})
            else:
                proteins, residues = proteins + 1, residues + len(sequence)
                bases += count_bases(sequence)
                stops = "X" in sequence and count_stops("".join(entry.texts))
                said = {"sequence": sequence, "stops": stops} if stops else {"sequence": sequence}
                yield from _claims(name, "".join(rest), said)
        if not seen:
            raise InputError("this is not FASTA, as no line starts with '>'", file.path)
        if not proteins:
            found = (f"line {at} ({excerpt(id)}) has {why}" for why, (at, id) in faults.items())
            raise InputError(f"no entry is a protein: {'; '.join(found)}", file.path)
        if residues >= 20 and bases > 0.9 * residues:
            raise InputError("these are nucleotides, not proteins; translate them", file.path)


class _Entry(NamedTuple):
    line: int
    header: str
    #: The lines of its sequence, and their numbers.
    texts: list[str]
    numbers: list[int]
    has_header: bool = True


def _entries(file: TextFile) -> Iterator[_Entry | Skip]:
    """Yield each header with the lines below it. A file without a header may have its own name."""
    entry, length = None, 0
    texts: list[str] = []
    numbers: list[int] = []
    if file.sequence_name and not any(line.lstrip().startswith(">") for line in file.head):
        entry = _Entry(1, file.sequence_name, texts, numbers, has_header=False)
    for line in file:
        if not (text := line.strip()) or (first := text[0]) in ";#":
            continue
        if first == ">":
            if entry and not entry.has_header:
                raise InputError(_NO_HEADER, file.path, entry.line)
            if entry:
                yield entry
            texts, numbers, length = [], [], 0
            entry = _Entry(file.line, text[1:], texts, numbers)
        elif entry:
            texts.append(text)
            numbers.append(file.line)
            if (length := length + len(text)) > _MAX_TEXT:
                raise InputError(_too_long("".join(texts).upper()), file.path, entry.line)
        elif len(text) >= 20 and text.rstrip("*").isalpha():
            raise file.error(_NO_HEADER, text)
        else:
            yield Skip("lines before the first header", text)
    if entry:
        yield entry


def _sequence(file: TextFile, entry: _Entry, name: str) -> tuple[str, str | None]:
    """Give an entry's clean sequence and, if that is no protein, what it is instead."""

    def refusal(problem: str, at: int) -> InputError:
        return InputError(problem, file.path, entry.numbers[at], entry.texts[at])

    texts = entry.texts
    is_only_words = len(texts) == 1 and is_words(texts[0])
    # Some databases write "Sequence unavailable" in the place of one.
    if is_only_words and entry.has_header and ">" not in texts[0]:
        return "", WORDS
    lost = "if this line is a header, it has lost its '>'"
    if not entry.has_header:
        lost = "no line starts with '>', so this is neither FASTA nor one bare sequence"
    try:
        sequence = clean_sequence(joined := "".join(texts))
    except ValueError as error:
        at = next(at for at, text in enumerate(texts) if NOT_SEQUENCE.search(text))
        hint = "a header must start a line of its own" if ">" in texts[at] else lost
        raise refusal(f"{error}; {hint}", at) from None
    if len(sequence) > MAX_RESIDUES:
        raise InputError(_too_long(sequence), file.path, entry.line, name)
    fault = fault_of(name, sequence)
    if fault:
        return sequence, fault
    is_text = is_only_words or (not entry.has_header and is_phrase(texts))
    odd = 0 if is_text else lost_header(texts, start=entry.has_header)
    if odd is not None:
        raise refusal(f"this looks like a name or text, not residues; {lost}", odd)
    second = None if entry.has_header else second_sequence(texts)
    has_break = entry.numbers[-1] - entry.numbers[0] >= len(texts) or "*" in joined[:-1]
    if second := second or (has_break and fused_sequence(texts, entry.numbers)):
        raise refusal("a second sequence seems to start here; give each a '>' header", second)
    return sequence, None


def _too_long(sequence: str) -> str:
    if fault_of("", sequence) == NUCLEOTIDES:
        return "these are nucleotides, not a protein; translate them"
    return f"a protein may have at most {MAX_RESIDUES:,} residues"


def _claims(name: str, description: str, said: Attributes) -> Iterator[Claim]:
    protein = Ref("Protein", name)
    if "~~~" not in description or not (prokka := _PROKKA.fullmatch(description)):
        yield Record(protein, {**describe(name, description), **said})
        return
    enzyme, symbol, title, cog = prokka.groups()
    described = describe(name, title) | ({"symbol": symbol} if symbol else {})
    yield Record(protein, {**described, **said})
    for type, target, id in (("HAS_ACTIVITY", "Enzyme", enzyme), ("IN_COG", "Cog", cog)):
        if id and standard_schema().namespaces.recognise(id, [target]):
            yield Link(type, protein, Ref(target, id), {})
