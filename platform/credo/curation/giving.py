"""Makes a verdict of what a curator has typed, by finding what it is about."""

from collections.abc import Mapping
from typing import Any

from credo.curation.naming import find_link, find_record
from credo.curation.verdict_form import checked, signed
from credo.model import CredoError
from credo.model.ranking import Ranking
from credo.model.verdict import ACCEPT, BELIEVE, NAME, REJECT, SYMBOL, Verdict
from credo.store.graph import Graph
from credo.store.rankings import read_rankings
from credo.store.records import Records
from credo.store.seeds import Seed
from credo.store.settling import settled_state


class Giver:
    """Makes any number of verdicts, and stores none."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._state = graph, settled_state(graph)
        #: What was typed as an id, and so means one record whatever the seed.
        self._ids: dict[tuple[str, str], str] = {}

    def verdict(self, seed: Seed | None, typed: Mapping[str, Any]) -> Verdict:
        graph, state, said = self._graph, self._state, dict(typed)
        if (decision := said.get("decision")) not in (ACCEPT, REJECT, BELIEVE, NAME, SYMBOL):
            raise CredoError(f"a decision is {ACCEPT}, {REJECT}, {NAME} or {SYMBOL}")
        if not said.get("record", "").strip():
            raise CredoError("a verdict needs an answer, or the text of a name or a symbol")
        if seed:
            checksum = seed.checksum if seed.is_identified else None
            said |= {"seed": seed.name, "batch": seed.batch, "checksum": checksum}
        if decision not in (NAME, SYMBOL):
            said["record"] = self._record(seed, decision, said["record"])
        if said.get("subject"):
            said["subject"] = find_record(graph, state, said["subject"])
        if decision == BELIEVE and (start := seed or said.get("subject")):
            said["link"] = find_link(graph, state, start, said["record"], said.get("link"))
        return checked(said | signed(said.get("who"), said.get("why")))

    def ranking(self, seed: Seed) -> Ranking | None:
        return read_rankings(self._graph, [seed.key]).get(seed.key)

    def _record(self, seed: Seed | None, decision: str, typed: str) -> str:
        if (decision, typed) in self._ids:
            return self._ids[decision, typed]
        enzyme = self._state.schema.namespaces.recognise(typed.strip(), ["Enzyme"])
        if enzyme and enzyme.type == "Enzyme" and decision == ACCEPT:
            id = enzyme.id
        else:
            stored = seed and self.ranking(seed)
            id = find_record(self._graph, self._state, typed, stored.answers if stored else ())
        if decision == ACCEPT and Records(self._graph, self._state).obsolete([id]):
            raise CredoError(f"{id} is obsolete, and has no replacement")
        if id.endswith(typed):
            self._ids[decision, typed] = id
        return id
