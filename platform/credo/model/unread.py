"""The columns of a table that its reader has no use for. None is dropped in silence."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from credo.model.claims import Skip
from credo.model.errors import excerpt
from credo.model.progress import Tally
from credo.model.text import TextFile

#: Truth values in lower case. A spreadsheet saves them in the language of its user.
TRUE = frozenset(
    {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "sant", "истина"}
    | {"1", "yes", "ja", "oui", "sí", "si"}
)
FALSE = frozenset(
    {"false", "falsch", "faux", "falso", "onwaar", "fałsz", "falskt", "ложь"}
    | {"0", "no", "nein", "non"}
)
#: What a cell of a column such as NOT says, in lower case, where the row stands.
AFFIRMING = FALSE | {"", "-", "n", "f", "0.0"}

_DENYING_NAME = re.compile(
    r"((is|go|annotation|qualifier)_?)?"
    r"(not|negated?|negation|negative|denied|excluded?|rejected|retracted|withdrawn|false_positive)"
    r"(_?(qualifier|flag|annotation|annotated|result))?"
)
_DENYING_CELL = re.compile(
    r"(\w+\s*\|\s*)?NOT(\s*\|\s*\w+|[\s_:,-]+(RO:\d+|enables|"
    r"(involved|located|is.active).in|part.of|contributes.to|colocalizes.with|acts.upstream.of.*))?",
    re.IGNORECASE,
)


class UnreadColumns:
    """Names the columns that are not read, and refuses a row that one of them denies."""

    def __init__(self, file: TextFile, names: Sequence[str], read: Collection[int | None]) -> None:
        self._file = file
        self._names = names
        self.places = [at for at in range(len(names)) if at not in read]
        self._denying = {at for at in self.places if is_denying(names[at])}
        #: A column with neither a name nor a value is only a separator at the end of each row.
        self._present = {at for at in self.places if names[at]}

    def checked(self, rows: Iterable[list[str]]) -> Iterator[list[str]]:
        for row in rows:
            self.check(row)
            yield row

    def check(self, row: Sequence[str]) -> None:
        for at in self.places:
            if cell := row[at].strip():
                self._present.add(at)
                is_marked = at in self._denying and cell.lower() not in AFFIRMING
                if is_marked or _DENYING_CELL.fullmatch(cell):
                    problem = (
                        f"column {at + 1} ({self._names[at]}) seems to deny this row, but is not"
                        " read; remove such rows, or give the column a meaning in a mapping"
                    )
                    raise self._file.error(problem, cell)

    def skips(self) -> list[Skip]:
        """Name each column, once the rows have been checked."""
        names = [self._names[at] or f"column {at + 1}" for at in sorted(self._present)]
        # A report shows only a few examples of a reason.
        listed = f" ({', '.join(map(excerpt, names))})" if len(names) > Tally.EXAMPLES else ""
        return [Skip(f"columns that are not read{listed}", name) for name in names]


def is_denying(name: str) -> bool:
    return _DENYING_NAME.fullmatch(name) is not None
