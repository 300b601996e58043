"""The queries that curators run by name. Each file's opening comment documents it."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from credo.model import CredoError
from credo.model.errors import excerpt
from credo.store.connection import Rows
from credo.store.graph import Graph
from credo_cypher import names_in, query

_PARAMETER = re.compile(r'// \$(\w+)(?: = ("[^"]*"|[\w.]+))?: (.*?(?:such as (".*"))?)$', re.M)


class NamedQuery(NamedTuple):
    name: str
    about: str
    #: What each parameter means.
    parameters: dict[str, str]
    defaults: dict[str, Any]
    #: Values that find something in the demo, for the parameters that have no default.
    examples: dict[str, Any]
    text: str

    def complete(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A number that is typed as text and is none would silently match nothing."""
        for name, value in given.items():
            if name not in self.parameters:
                known = ", ".join(self.parameters) or "none"
                raise CredoError(f"{self.name} has no parameter {excerpt(name)}; it has {known}")
            is_number = isinstance(self.defaults.get(name), int | float)
            if is_number and not re.fullmatch(r"\d+\.?\d*|\.\d+", str(value)):
                raise CredoError(f"{name} must be a number, and is {excerpt(str(value))}")
        for name in self.examples.keys() - given.keys():
            raise CredoError(f"{self.name} needs its parameter {name}: {self.parameters[name]}")
        return {**self.defaults, **given}


@cache
def library() -> dict[str, NamedQuery]:
    return {name: _read(name) for name in names_in("library")}


def find_query(text: str) -> NamedQuery | None:
    """No statement is one word, so that must be a name."""
    if not re.fullmatch(r"[\w-]+", text := text.strip()):
        return None
    if found := library().get(text.lower().replace("_", "-")):
        return found
    hint = "".join(f"did you mean {name}? " for name in get_close_matches(text, library(), n=1))
    raise CredoError(f"no query is named {excerpt(text)}; {hint}`credo cypher` lists them")


def run_named(graph: Graph, name: str, **parameters: Any) -> Rows:
    return graph.connection.run(f"library/{name}", None, **library()[name].complete(parameters))


def _read(name: str) -> NamedQuery:
    text = query(f"library/{name}")
    found = _PARAMETER.findall(text)
    return NamedQuery(
        name,
        text.partition("\n")[0].removeprefix("// "),
        {parameter: meaning for parameter, _, meaning, _ in found},
        {parameter: json.loads(default) for parameter, default, _, _ in found if default},
        {parameter: json.loads(example) for parameter, _, _, example in found if example},
        text,
    )
