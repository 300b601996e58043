"""Reads an uncertain graph from plain tables, with no schema and no database."""

import os
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from credo.model import InputError, Table, TextFile
from credo.model.table import split_tabs
from credo.simulation import UncertainGraph

_PROBABILITY = ("probability", "prob", "p", "weight", "confidence", "score")
_EDGE = (("source", "from", "src", "node1"), ("target", "to", "dst", "node2"), _PROBABILITY)
_NODE = (("node", "id", "name"), _PROBABILITY)
_NUMBER = re.compile(r"[\d.]+(e-?\d+)?", re.IGNORECASE)
_WORDS = re.compile(r"(?!(na|nan|inf|none|null)$)[^\W\d][^\d]*", re.IGNORECASE)


def read_graph(
    edges: str | os.PathLike[str],
    *,
    nodes: str | os.PathLike[str] | None = None,
    undirected: bool = False,
) -> UncertainGraph:
    """Read `source, target, probability` rows and, if given, `node, probability` rows.

    From one seed, an undirected edge is the same as an independent edge in each direction.
    """
    names: dict[str, str] = {}
    sources, targets, probabilities = [], [], array("d")
    for (source, target), probability in _rows(TextFile(edges), _EDGE):
        sources.append(names.setdefault(source, source))
        targets.append(names.setdefault(target, target))
        probabilities.append(probability)
    if not sources:
        raise InputError("the file holds no edges", TextFile(edges).path)
    if undirected:
        sources, targets, probabilities = sources + targets, targets + sources, probabilities * 2
    presence: dict[str, float] = {}
    if nodes is not None:
        file = TextFile(nodes)
        for (node,), probability in _rows(file, _NODE):
            if node not in names:
                raise file.error("no edge has this node", node)
            if presence.setdefault(node, probability) != probability:
                raise file.error("this node was given another probability above", node)
    return UncertainGraph.from_edges(sources, targets, probabilities, nodes=presence)


def _rows(file: TextFile, wanted: Sequence[Sequence[str]]) -> Iterator[tuple[list[str], float]]:
    table = _table(file, wanted)
    *ends, chance = (table.column(*names) or 0 for names in wanted)
    for row in table:
        try:
            probability = float(row[chance])
        except ValueError:
            probability = -1
        if not 0 <= probability <= 1:
            raise file.error(f"column {chance + 1} is not a probability from 0 to 1", row[chance])
        labels = [row[end] for end in ends]
        if "" in labels:
            raise file.error(f"column {ends[labels.index('')] + 1} (a node) is empty")
        yield labels, probability


def _table(file: TextFile, wanted: Sequence[Sequence[str]]) -> Table:
    """Columns go by their names or, where those are missing or unknown, by their order."""
    headless = Table.headless(file, [names[0] for names in wanted])
    if headless.delimiter == " ":
        headless = replace(headless, comment="#")
    rows = [(line, split_tabs(line.replace(headless.delimiter, "\t"))) for line in file.head]
    if table := Table.find(file, lambda names: all(names.intersection(w) for w in wanted)):
        for line, row in takewhile(lambda pair: pair[0] != table.header, rows):
            if len(row) == len(wanted) and _NUMBER.fullmatch(row[-1]):
                raise InputError("there are rows of data above the header", file.path, value=line)
        return table
    line, first = next((pair for pair in rows if not pair[0].startswith("#")), rows[0])
    cells = [cell.lower() for cell in first]
    if len(cells) != len(wanted) or not _WORDS.fullmatch(cells[-1]):
        return headless
    # The header's known names keep their meaning, and the other columns take what is left in order.
    known = [next((names[0] for names in wanted if cell in names), None) for cell in cells]
    left = iter([names[0] for names in wanted if names[0] not in known])
    named = tuple(name or next(left) for name in known)
    if not any(known) and any(set(first[:-1]) & set(row) for other, row in rows if other != line):
        return headless
    return replace(headless, names=named, header=line)
