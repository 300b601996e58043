"""The failures that a user can act on. Each reads as one line and carries its cause."""

import re
from collections.abc import Callable
from pathlib import Path

_PARAMETER = re.compile("\ue000(\\w+)\ue001")


def parameter(name: str) -> str:
    """Name a parameter in an error's message, for each interface to spell in its own way."""
    return f"\ue000{name}\ue001"


class CredoError(Exception):
    """Something that the user can put right; the message says what."""

    def __str__(self) -> str:
        return self.spelled(lambda name: f"`{name}`")

    def spelled(self, spell: Callable[[str], str]) -> str:
        """Give the message, with each parameter as `spell` writes it."""
        return _PARAMETER.sub(lambda found: spell(found[1]), self._message())

    def _message(self) -> str:
        return super().__str__()


class InputError(CredoError):
    """A file that cannot be read as what it is meant to be."""

    def __init__(
        self, problem: str, path: Path, line: int | None = None, value: str | None = None
    ) -> None:
        super().__init__(problem, path, line, value)
        self.problem = problem
        self.path = path
        self.line = line
        self.value = value

    def _message(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else str(self.path)
        shown = "" if self.value is None else f": {excerpt(self.value)}"
        return f"{place}: {self.problem}{shown}"


class NotFoundError(CredoError):
    """Nothing that is stored has the name that was given."""

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem + hint)
        #: The end of the message, which suggests what may have been meant.
        self.hint = hint


class ServerError(CredoError):
    """Neo4j cannot be fetched, started, reached or used."""


def excerpt(text: str, limit: int = 60) -> str:
    """Quote someone's text in a message, on one line and cut to a readable length."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
