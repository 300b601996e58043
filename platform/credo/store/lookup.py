"""Finds records by what they say, rather than by a link."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from credo.model.progress import Step
from credo.model.questions import Constraint
from credo.store.connection import QueryError, Rows
from credo.store.graph import Graph, State
from credo.store.records import link_types

GRADES = ("exact", "other case", "synonym", "partial", "part of a synonym")
#: The attributes in the text index, each with those that count as its synonyms.
_INDEXED: dict[str, tuple[str, ...]] = {
    "symbol": ("synonyms", "locus_tag"),
    "name": ("synonyms", "symbol", "mnemonic"),
    "synonyms": (),
    "mnemonic": (),
    "locus_tag": (),
}
#: Lucene splits no run of these, and cuts words at 255 characters.
_PIECE = re.compile(r"[A-Za-z0-9]{1,100}")


#: Words that begin with so many of the same letters may be forms of one: glycolysis, glycolytic.
_STEM = 6


class Found(NamedTuple):
    id: str
    labels: list[str]
    grade: str


class Namesake(NamedTuple):
    id: str
    is_gene: bool
    other: str
    same_taxon: bool


class Lookup:
    def __init__(self, graph: Graph, state: State) -> None:
        self._graph = graph
        self._datasets = state.keys

    def find(
        self, type: str, constraints: Sequence[Constraint], ids: Collection[str], most: int
    ) -> list[Found]:
        """Give the best matches among `ids` or, without any, among all records of the type."""
        searches = [] if ids else [s for s in map(_search, constraints) if s]
        ((rows,),) = self._with_text_index(
            "explorations/match",
            {"type": type},
            ids=list(ids),
            searches=[" AND ".join(searches)] if searches else [],
            scans=[] if ids or searches else [True],
            constraints=[
                {
                    "attribute": attribute,
                    "value": value,
                    "words": value.split() if partial else None,
                    "otherwise": _INDEXED.get(attribute, ()),
                }
                for attribute, value, partial in constraints
            ],
            most=most,
        )
        return [Found(id, labels, GRADES[grade]) for id, labels, grade in rows]

    def terms_named(self, name: str) -> list[str]:
        """Find GO's terms by name. They are few, so that need not wait for the text index."""
        run = self._graph.connection.run
        return [id for (id,) in run("explorations/terms_named", name=name, datasets=self._datasets)]

    def resembling(self, text: str, types: Collection[str]) -> dict[str, str]:
        """Find records whose names have words like those of `text`, and give each its name."""
        words = [word.lower() for word in _PIECE.findall(text) if not word.isdecimal()][:10]
        loose = " ".join(f"{word}~ {word[:_STEM]}*" if word[3:] else word for word in words)
        if not loose:
            return {}
        search = f"name:({loose}) OR synonyms:({loose})"
        rows = self._with_text_index(
            "explorations/resembling", {}, search=search, types=list(types)
        )
        return {row["id"]: row["name"] for row in rows}

    def namesakes(self, ids: Collection[str]) -> list[Namesake]:
        rows = self._with_text_index("explorations/namesakes", {}, ids=list(ids))
        return [Namesake(*row) for row in rows]

    def attributes(self, type: str) -> set[str]:
        return set(self._graph.connection.run("explorations/attributes", {"type": type})[0][0])

    def degrees(self, ids: Collection[str], steps: Collection[str]) -> dict[str, int]:
        rows = self._graph.connection.run("explorations/degrees", link_types(steps), ids=list(ids))
        return {row["id"]: row["links"] for row in rows}

    def denied_above(self, terms: Collection[str], upward: Collection[str]) -> dict[str, list[str]]:
        """List for each term the ones at or above it that some record denies, aliases included."""
        types = {"upward": "|".join(sorted(upward))}
        rows = self._graph.connection.run("explorations/denied_above", types, ids=list(terms))
        return {row["id"]: row["denied"] for row in rows}

    def _with_text_index(self, name: str, types: dict[str, str], /, **parameters: Any) -> Rows:
        run = self._graph.connection.run
        try:
            return run(name, types, datasets=self._datasets, **parameters)
        except QueryError as error:
            if not error.code.endswith("ProcedureCallFailed"):
                raise
        self._graph.progress(Step("Indexing names"))
        self._graph.ensure_indexes("explorations/text_index")
        return run(name, types, datasets=self._datasets, **parameters)


def _search(constraint: Constraint) -> str | None:
    """Word a Lucene query that finds every record which may meet a constraint."""
    attribute, value, partial = constraint
    if attribute not in _INDEXED or not (pieces := _PIECE.findall(value)):
        return None
    if partial:
        terms = "(" + " AND ".join(f"*{piece.lower()}*" for piece in pieces[:10]) + ")"
    else:
        terms = '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'
    return "(" + " OR ".join(f"{name}:{terms}" for name in (attribute, *_INDEXED[attribute])) + ")"
