"""What Credo adds to Neo4j Browser: a style sheet, a guide to the library, and a way in."""

import html
import json
import shlex
from collections.abc import Collection
from string import Template

from credo.store.library import NamedQuery, library
from credo_cypher import query, text_of


def pages() -> dict[str, str]:
    """Give the content of each file, by name."""
    found = {name: text_of(f"browser/{name}") for name in ("open.html", "open.js", "style.grass")}
    slides = "".join(map(_slide, library().values()))
    guide = Template(text_of("browser/guide.html")).substitute(count=len(library()), slides=slides)
    return found | {"guide.html": guide}


def drawing(seed: str, ids: Collection[str]) -> str:
    """Word the statement that draws a seed, given by its key, with some records."""
    literals = {"key": _literal(seed), "ids": f"[{', '.join(map(_literal, sorted(ids)))}]"}
    return Template(query("browser/draw").strip()).substitute(literals)


def _literal(value: object) -> str:
    """JSON's text is Cypher's, except that Cypher reads a \\u even after an escaped backslash."""
    return json.dumps(value).replace("\\\\", "\\u005C\\u005C")


def _slide(named: NamedQuery) -> str:
    values = named.examples | named.defaults
    said = {
        "name": named.name,
        "about": named.about,
        "parameters": "{" + ", ".join(f"{k}: {_literal(v)}" for k, v in values.items()) + "}",
        "text": named.text.partition("\n")[2].strip(),
        "options": "".join(f" -p {shlex.quote(f'{k}={v}')}" for k, v in named.examples.items()),
    }
    template = Template(text_of("browser/slide.html"))
    return template.substitute({name: html.escape(text) for name, text in said.items()})
