"""Collects the strongest paths to a ranking's answers."""

import numpy as np

from credo.model.paths import Evidence, PathTable
from credo.model.ranking import PREDICTED
from credo.reference.arrays import Flags, Floats, Ints
from credo.scoring.paths import NONE
from credo.scoring.subgraph import Subgraph
from credo.simulation.compilation import compiled

#: So many paths are kept to each of the best answers of a kind, and one to any other.
PATHS = 5


class Tracer:
    """Fills one `PathTable` from the subgraphs of one seed."""

    def __init__(self) -> None:
        self.table = PathTable([], [], [], [], [], [], {})
        self._records: dict[int, int] = {}
        self._evidence: dict[Evidence, int] = {}
        #: For each hop, the path that ends with it in words, and the basis of that path.
        self._texts: list[str] = []
        self._bases: list[str] = []
        self._hop_texts: dict[tuple[int, int], str] = {}

    def trace(self, subgraph: Subgraph, answers: Ints, leaders: Ints) -> list[tuple[str, str]]:
        """Add the paths to some answers. Gives each one's strongest in words, with its basis."""
        table, facts, links = self.table, subgraph.facts, subgraph.links
        paths = subgraph.best_paths(PATHS)
        is_end = subgraph.flags(answers)[paths.node] & (paths.place == 0)
        is_end |= subgraph.flags(leaders)[paths.node]
        kept, before, chances = _hops(
            paths[:5], is_end, subgraph.probabilities, subgraph.presence, len(table.before)
        )
        edges, found = paths.edge[kept], dict[str, list[int]]()
        rests_on = facts.rests_on[subgraph.edges[edges]] if len(facts.rests_on) else edges
        table.probability.extend(chances.round(5).tolist())
        for earlier, edge, said, node, ends in zip(
            before.tolist(),
            edges.tolist(),
            rests_on.tolist(),
            subgraph.nodes[paths.node[kept]].tolist(),
            is_end[kept].tolist(),
            strict=True,
        ):
            evidence = links[edge].evidence if earlier == NONE else facts.evidence[said]
            if (record := self._records.setdefault(node, len(table.records))) == len(table.records):
                table.records.append((facts.ids[node], facts.names[node], facts.traits[node].kind))
            if (number := self._evidence.setdefault(evidence, len(table.evidence))) == len(
                table.evidence
            ):
                table.evidence.append(evidence)
            if ends:
                found.setdefault(facts.ids[node], []).append(len(table.before))
            table.before.append(earlier)
            table.record.append(record)
            table.rests_on.append(number)
            self._bases.append(
                links[edge].basis or PREDICTED if earlier == NONE else self._bases[earlier]
            )
            self._texts.append("")
        # An answer keeps the paths that it got first, if a wider subgraph is traced later.
        table.ends.update(found | {id: table.ends[id] for id in found.keys() & table.ends.keys()})
        best = (found[subgraph.ids[answer]][0] for answer in answers.tolist())
        return [(self._text(hop), self._bases[hop]) for hop in best]

    def _text(self, hop: int) -> str:
        if not self._texts[hop]:
            table = self.table
            key = record, evidence = table.record[hop], table.rests_on[hop]
            if (text := self._hop_texts.get(key)) is None:
                text = self._hop_texts[key] = table.evidence[evidence].leading_to(
                    table.records[record][0]
                )
            earlier = table.before[hop]
            self._texts[hop] = text if earlier == NONE else f"{self._text(earlier)} > {text}"
        return self._texts[hop]


@compiled
def _hops(
    paths: tuple[Ints, Ints, Ints, Ints, Ints],
    is_end: Flags,
    probabilities: Floats,
    presence: Floats,
    first: int,
) -> tuple[Ints, Ints, Floats]:
    """Pick the paths that end a hop on the way to the flagged ones.

    Gives for each the hop before it, counting from `first`, and the probability of its own hop.
    """
    node, edge, _, shorter, before = paths
    is_kept, place = is_end.copy(), np.full(len(node), NONE)
    for path in range(len(node) - 1, 0, -1):
        is_kept[before[path]] |= is_kept[path]
    kept = np.array([path for path in range(1, len(node)) if is_kept[path]])
    earlier, chances = np.empty(len(kept), np.intp), np.empty(len(kept))
    for at, path in enumerate(kept):
        place[path], earlier[at], chances[at] = (
            first + at,
            place[before[path]],
            probabilities[edge[path]],
        )
        passed = shorter[path]
        while passed != before[path]:
            chances[at] *= probabilities[edge[passed]] * presence[node[passed]]
            passed = shorter[passed]
    return kept, earlier, chances
