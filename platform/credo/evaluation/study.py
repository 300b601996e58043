"""Opens cases under an overlay, with what is known of each carried up the ontology."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from credo.evaluation.cases import Case
from credo.evidence import sources
from credo.model import CredoError, Engine
from credo.model.claims import strength
from credo.model.evidence import NEIGHBOUR_LINK
from credo.model.frequent import Frequent
from credo.model.progress import Progress, Step, Tally
from credo.model.records import OwnLink, OwnLinks
from credo.pipeline.gathering import CHUNK
from credo.pipeline.scorer import MAX_PULLED
from credo.reference.automaton import FAMILY_LINKS
from credo.reference.facts import Facts
from credo.reference.view import View
from credo.scoring.sequences import start_of, walk_from
from credo.scoring.start import Start

#: A known answer that is not loaded counts as missed, if its link tells its kind.
_KINDS = {
    "IN_COG": "cog",
    "IN_CATEGORY": "cog_category",
    "HAS_ACTIVITY": "enzyme",
    "HAS_DOMAIN": "domain",
}
#: A piece of a protein may well be in the whole's family.
_OF_ANY_PIECE = frozenset({"cog", "cog_category"})


class Opened(NamedTuple):
    """A case that is ready to be ranked."""

    case: Case
    links: list[OwnLink]
    start: Start
    #: By kind, the ids of all that the known annotations imply.
    known: dict[str, set[str]]


class Study:
    """Follows the evidence of cases through one view of the graph.

    A protein that has `max_identity` with a case, in percent, gives that case nothing.
    """

    def __init__(
        self, view: View, frequent: Frequent, progress: Progress, max_identity: float | None = None
    ) -> None:
        self._reference = partial(view.reference, frequent)
        self.schema, self.profile = view.schema, view.overlay.profile
        self.remarks = Tally()
        self._view, self._progress, self._max_identity = view, progress, max_identity

    def open(self, cases: Sequence[Case], label: str | None = None) -> Iterator[Opened]:
        reference, remarks = self._reference(), dict[tuple[str, str], None]()
        for first in range(0, len(cases), CHUNK):
            if label:
                self._progress(Step(label, first, len(cases)))
            if reference.size > MAX_PULLED:
                reference = self._reference()
            chunk = cases[first : first + CHUNK]
            own = [self._own_links(case.own) for case in chunk]
            loaded = self._view.records.loaded({id for case in chunk for _, id in case.known})
            usual = (id for own in reference.frequent.shares.values() for id in own)
            walk = walk_from(own, reference, sources(), climbing=[*loaded, *usual])
            remarks |= dict.fromkeys(walk.facts.remarks())
            for case, links in zip(chunk, own, strict=True):
                known = self._implied(case, loaded, walk.facts)
                yield Opened(case, links.links, start_of(links, walk, sources()), known)
        for remark, id in remarks:
            self.remarks.add(remark, id)

    def _own_links(self, own: OwnLinks) -> OwnLinks:
        """Rate a case's links. Qs 0 for a protein that is too close bars every way to it."""
        links = self._view.overlay.own_links(own.links)
        if self._max_identity is not None:
            hits = [link for link in links if link.type == "SIMILAR_TO"]
            hits.sort(key=lambda link: strength(link.attributes), reverse=True)
            last = hits[Engine.MAX_HITS - 10 : Engine.MAX_HITS]
            # Close homologs may lie beyond the limit on hits, and would return as members or as
            # neighbours.
            if len(last) == 10 and any(map(self._is_too_close, last)):
                aligned = {hit.target for hit in hits}
                links = [link for link in links if link.type not in FAMILY_LINKS.values()]
                links = [x for x in links if x.type != NEIGHBOUR_LINK or x.target in aligned]
            links = [x._replace(qs=0.0, qr=0.0) if self._is_too_close(x) else x for x in links]
        return own._replace(links=links)

    def bars(self, link: OwnLink) -> bool:
        """Tell whether a link leads to a protein that is hidden or too close."""
        is_hidden = link.target in self._view.overlay.omitted_records
        return is_hidden or (self._max_identity is not None and self._is_too_close(link))

    def _is_too_close(self, link: OwnLink) -> bool:
        if link.type != "SIMILAR_TO" or self._max_identity is None:
            return link.type == "MATCHES"
        if "identity" not in link.attributes and self._max_identity < 100:
            raise CredoError("some hits do not state their identity, so none can be left out by it")
        return bool(link.attributes.get("identity", 0) >= self._max_identity)

    def _implied(self, case: Case, loaded: set[str], facts: Facts) -> dict[str, set[str]]:
        known: dict[str, set[str]] = defaultdict(set)
        for type, id in sorted(case.known):
            if id in loaded:
                (node,) = facts.nodes([id])
                for implied in (*closure(facts, node), *facts.targets(node, "IN_CATEGORY")):
                    known[facts.traits[implied].kind].add(facts.ids[implied])
            elif type in _KINDS:
                known[_KINDS[type]].add(id)
            else:
                self.remarks.add("known terms that are not loaded were left out", id)
        if case.is_piece:
            return {kind: set() for kind in known if kind not in _OF_ANY_PIECE}
        return known


def closure(facts: Facts, node: int) -> list[int]:
    """List an answer with its ancestors, without roots and what is obsolete."""
    return [n for n in {node, *facts.ancestors([node])} if facts.presence[n] and facts.kind[n] >= 0]
