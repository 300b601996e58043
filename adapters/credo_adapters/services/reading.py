"""What the services share: replies read as files, and questions taken apart."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from credo.model import Claim, Link, Reader, Ref, TextFile
from credo.model.questions import About, Matching, Question, Resembling
from credo.model.services import Web, sequence_ref

#: Human ubiquitin, which every sequence search knows.
UBIQUITIN = Resembling(
    "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG"
)


@contextmanager
def as_file(text: str) -> Iterator[TextFile]:
    with TemporaryDirectory(prefix="credo-") as folder:
        path = Path(folder, "reply")
        path.write_text(text, "utf-8")
        yield TextFile(path)


def read_as_file(reader: Reader, text: str) -> list[Claim]:
    with as_file(text) as file:
        return list(reader.read(file))


def accession(question: Question, prefix: str, *steps: str) -> str | None:
    """Give the accession asked about, if it is of this database and wants one of any `steps`."""
    if not isinstance(question, About) or (steps and question.steps.isdisjoint(steps)):
        return None
    database, _, rest = question.id.partition(":")
    return rest if database == prefix else None


def search_terms(question: Question, type: str, forms: Mapping[str, tuple[str, str]]) -> list[str]:
    """Put each constraint in the form for an exact or for a partial value of its attribute.

    What a source cannot search by is left to the graph, but a taxon alone selects too much.
    """
    if not isinstance(question, Matching) or question.type != type:
        return []
    known = [c for c in question.constraints if c.attribute in forms and _phrase(c.value)]
    if all(c.attribute in ("taxon", "organism") for c in known):
        return []
    return sorted(forms[c.attribute][c.partial].format(_phrase(c.value)) for c in known)


def _phrase(value: str) -> str:
    """Keep what a user typed from being taken for a query's operators."""
    text = " ".join(re.sub(r'["\\\[\]*?]', " ", value).split())
    is_word = text.isalnum() and text.upper() not in ("AND", "OR", "NOT")
    return text if is_word or not text else f'"{text}"'


def note_cut(web: Web, what: str, taken: int, total: int) -> None:
    if total > taken:
        web.cut(f"took the first {taken:,} of {total:,} {what}")


def present(**attributes: Any) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if value not in (None, "", [])}


def fasta(sequences: Iterable[str]) -> str:
    """A sequence is sent under its checksum, and so its name stays with the user."""
    return "".join(f">{sequence_ref(s).name}\n{s}\n" for s in sequences)


def homolog(sequence: str, target: Ref, length: int | None, alignment: Mapping[str, Any]) -> Link:
    """A protein of the very sequence is a match, and no homolog."""
    is_whole = length == len(sequence) == alignment.get("aligned")
    type = "MATCHES" if is_whole and alignment.get("identity") == 100 else "SIMILAR_TO"
    return Link(type, sequence_ref(sequence), target, alignment)
