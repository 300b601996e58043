"""Reads an uncertain graph from plain tables, with no schema and no database."""

import os
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from credo.model import InputError, Table, TextFile
from credo.model.dialect import split_cells
from credo.model.numbers import as_programs_write, parse_probability
from credo.model.progress import Note, Progress, Tally, silent
from credo.model.unread import UnreadColumns
from credo.simulation import UncertainGraph

_PROBABILITY = ("probability", "prob", "p", "weight", "confidence", "score")
_EDGE = (("source", "from", "src", "node1"), ("target", "to", "dst", "node2"), _PROBABILITY)
_NODE = (("node", "id", "name"), _PROBABILITY)
_NUMBER = re.compile(r"[\d.,]+(e[-+]?\d+|%)?", re.IGNORECASE)
_WORDS = re.compile(r"(?!(na|nan|inf|none|null)$)[^\W\d][^\d]*", re.IGNORECASE)

#: The nodes that a row names, and its probability.
_Row = tuple[list[str], float]


def read_graph(
    edges: str | os.PathLike[str],
    *,
    nodes: str | os.PathLike[str] | None = None,
    undirected: bool = False,
    progress: Progress = silent,
) -> UncertainGraph:
    """Read `source, target, probability` rows and, if given, `node, probability` rows.

    From one seed, an undirected edge is the same as an independent edge in each direction.
    `progress` is told what is passed over.
    """
    names: dict[str, str] = {}
    sources, targets, probabilities = [], [], array("d")
    file = TextFile(edges)
    rows = _rows(file, _EDGE, progress)
    for (source, target), probability in _unmirrored(file, rows, progress) if undirected else rows:
        sources.append(names.setdefault(source, source))
        targets.append(names.setdefault(target, target))
        probabilities.append(probability)
    if not sources:
        raise InputError("the file holds no edges", file.path)
    for name in names:
        if name.endswith("0") and (whole := as_programs_write(name)) != name and whole in names:
            problem = f"a node is written both as {whole} and like this; write it in one way"
            raise InputError(problem, file.path, value=name)
    if undirected:
        sources, targets, probabilities = sources + targets, targets + sources, probabilities * 2
    presence: dict[str, float] = {}
    if nodes is not None:
        file = TextFile(nodes)
        for (node,), probability in _rows(file, _NODE, progress):
            if node not in names:
                raise file.error("no edge has this node", node)
            if presence.setdefault(node, probability) != probability:
                raise file.error("this node was given another probability above", node)
    return UncertainGraph.from_edges(sources, targets, probabilities, nodes=presence)


def _unmirrored(file: TextFile, rows: Iterable[_Row], progress: Progress) -> Iterator[_Row]:
    """Drop each row that gives an earlier one's edge in the other direction.

    Rows in one direction are parallel edges, and each of them may have its own mirror.
    """
    unmatched: dict[tuple[str, str, float], list[int]] = {}
    mirrors = 0
    for (source, target), probability in rows:
        if source != target and (lines := unmatched.get((target, source, probability))):
            lines.pop()
            mirrors += 1
        else:
            unmatched.setdefault((source, target, probability), []).append(file.line)
            yield [source, target], probability
    left: dict[tuple[str, str], tuple[float, int]] = {}
    for (source, target, probability), lines in unmatched.items():
        if lines and source != target:
            if other := left.get((target, source)):
                problem = (
                    f"line {other[1]} gives this undirected edge the probability {other[0]:g};"
                    " keep one of the rows, or read the edges as directed"
                )
                raise InputError(problem, file.path, lines[0], f"{source} {target} {probability:g}")
            left[source, target] = probability, lines[0]
    if mirrors:
        progress(Note(f"{file.path}: edges listed in both directions, counted once: {mirrors:,}"))


def _rows(file: TextFile, wanted: Sequence[Sequence[str]], progress: Progress) -> Iterator[_Row]:
    table = _table(file, wanted)
    *ends, chance = (table.column(*names) or 0 for names in wanted)
    unread = UnreadColumns(file, table.names, [*ends, chance])
    for row in unread.checked(table):
        try:
            probability = parse_probability(row[chance])
        except ValueError:
            problem = f"column {chance + 1} is not a probability from 0 to 1"
            raise file.error(problem, row[chance]) from None
        labels = [row[end] for end in ends]
        if "" in labels:
            raise file.error(f"column {ends[labels.index('')] + 1} (a node) is empty")
        yield labels, probability
    skipped = Tally()
    for skip in (*table.title_skips(), *unread.skips()):
        skipped.add(*skip)
    for line in skipped:
        progress(Note(f"{file.path}: skipped {line}"))


def _table(file: TextFile, wanted: Sequence[Sequence[str]]) -> Table:
    """Columns go by their names or, where those are missing or unknown, by their order."""
    headless = Table.headless(file, [names[0] for names in wanted])
    if headless.delimiter == " ":
        headless = replace(headless, comment="#")
    mark = headless.delimiter
    rows = [(line, split_cells(line.rstrip(f"{mark} "), mark)) for line in file.head]
    if table := Table.find(file, lambda names: all(names.intersection(w) for w in wanted)):
        for line, row in takewhile(lambda pair: pair[0] != table.header, rows):
            if (
                len(row) == len(wanted)
                and _NUMBER.fullmatch(row[-1])
                and line not in headless.title
            ):
                raise InputError("there are rows of data above the header", file.path, value=line)
        return table
    below = (pair for pair in rows if not pair[0].startswith("#") and pair[0] not in headless.title)
    line, first = next(below, rows[0])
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
