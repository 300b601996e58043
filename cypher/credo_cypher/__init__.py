"""Every query that Credo sends to Neo4j, one to a `.cypher` file."""

import re
from functools import cache
from importlib.resources import files

_INCLUDE = re.compile(r"^// include (\S+)\n", re.MULTILINE)
_NAMES = re.compile(r"[A-Za-z]\w*([|:][A-Za-z]\w*)*", re.ASCII)


@cache
def query(name: str, /, **types: str) -> str:
    """Read a query such as `datasets/links`.

    Cypher takes no parameter for a label or a link type, so a query has a placeholder like
    `__TYPE__` there, which the keyword `type` fills in. A line `// include NAME` stands for
    another file.
    """
    text = _INCLUDE.sub(lambda line: query(line[1]), text_of(f"{name}.cypher"))
    for placeholder, names in types.items():
        if not _NAMES.fullmatch(names):
            raise ValueError(f"not a label or a link type: {names!r}")
        text = text.replace(f"__{placeholder.upper()}__", names)
    return text


def text_of(path: str) -> str:
    return files(__name__).joinpath(path).read_text("utf-8")


def names_in(folder: str) -> list[str]:
    return sorted(
        file.name.removesuffix(".cypher") for file in (files(__name__) / folder).iterdir()
    )
