"""The ways from a record to others: keys forward, keys backward, and a shared symbol."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from credo.model.identifiers import ASKED, prefix_of
from credo.model.records import DENIAL, Pulled, PulledLink
from credo.model.routes import BACKWARD
from credo.reference.view import View
from credo.store.graph import Graph, State
from credo.store.lookup import Lookup


class Neighbours:
    """Pulls records for a query, with the links that are worked out and not stored."""

    def __init__(self, graph: Graph, state: State, view: View) -> None:
        self.view = view
        self.records = view.records
        self.lookup = Lookup(graph, state)
        self.upward = state.schema.upward_links
        self._state = state
        self._terms: dict[str, Pulled] = {}

    def pull(self, ids: list[str], steps: Collection[str], most: int) -> Iterator[Pulled]:
        """Fetch records with their `most` likeliest links, and the denials that bear on those."""
        if self.upward == steps:
            self.read_ahead(ids)
            return (self._terms[id] for id in ids)
        denials = {step.replace("HAS_FUNCTION", DENIAL) for step in steps}
        pulled = list(self.view.pull(ids, denials.union(steps), most))
        joins = self._joins(pulled, steps)
        return (
            record._replace(links=record.links + joins[record.id]) if record.id in joins else record
            for record in pulled
        )

    def read_ahead(self, terms: Collection[str]) -> None:
        """Read all that lies above some terms, as a query for each level would cost far more."""
        if unread := set(terms).difference(self._terms):
            above = unread.union(self.records.above(unread, self.upward)).difference(self._terms)
            self._terms.update((t.id, t) for t in self.view.pull(sorted(above), self.upward))

    def has_read(self, terms: Collection[str]) -> bool:
        return all(term in self._terms for term in terms)

    def denials_above(self, terms: Collection[str]) -> dict[str, list[PulledLink]]:
        """Give each term its ancestors' denials: what lacks a function lacks its special cases."""
        above = self.lookup.denied_above(terms, self.upward)
        denied = sorted(set().union(*above.values()))
        links = {term.id: term.links for term in self.view.pull(denied, [BACKWARD + DENIAL])}
        return {term: [link for id in ids for link in links[id]] for term, ids in above.items()}

    def _joins(self, pulled: list[Pulled], steps: Collection[str]) -> dict[str, list[PulledLink]]:
        """Link genes and proteins that have one symbol. Such links are worked out, not stored."""
        sides = {"ENCODES": "Gene", "<ENCODES": "Protein"}
        types = {type for step, type in sides.items() if step in steps}
        ids = [record.id for record in pulled if not types.isdisjoint(record.labels)]
        joins: dict[str, list[PulledLink]] = defaultdict(list)
        for id, is_gene, other, same_taxon in self.lookup.namesakes(ids) if ids else ():
            match = "same symbol and taxon" if same_taxon else "same symbol"
            gene, protein = (id, other) if is_gene else (other, id)
            said = {"match": match, "confidence": self._state.schema.matches[match]}
            ends = {"source": "symbol", "from": prefix_of(gene), "to": prefix_of(protein)}
            qs, qr, _ = self._state.profile.metrics("ENCODES", said | ends)
            step = "ENCODES" if is_gene else "<ENCODES"
            joins[id].append((step, other, qs * qr, match, None, None, "symbol", None))
        return joins


def without_sequences(record: Pulled) -> Pulled:
    """Leave out the sequences that were sent to live sources, which are questions, not answers."""
    return record._replace(links=[x for x in record.links if not x[1].startswith(f"{ASKED}:")])
