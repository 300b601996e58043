"""A seed's routes as a table of moves over numbered steps."""

from collections.abc import Iterable

import numpy as np

from credo.model import Schema
from credo.model.routes import BACKWARD, Routes
from credo.reference.arrays import Flags, Ints

NO_MOVE = -1
#: The links from a protein to its families, by the type of the family.
FAMILY_LINKS = {"Domain": "HAS_DOMAIN", "Cog": "IN_COG"}


class Automaton:
    """Has the states of some routes, and two more from which a path can only climb the ontology.

    `climbing` is for terms that are asked about, and `expanded` for what an expansion adds.
    """

    def __init__(self, schema: Schema, routes: Routes) -> None:
        self.steps = sorted({*schema.link_types, *(BACKWARD + type for type in schema.link_types)})
        self.codes = {step: code for code, step in enumerate(self.steps)}
        self._flags: dict[frozenset[str], Flags] = {}
        self.first_moves = routes.moves[Routes.START]
        self.is_of_query = self.first_moves.keys() == {"MATCHES"}
        self.climbing, self.expanded = len(routes.moves), len(routes.moves) + 1
        #: The state to which each step leads from each state.
        self.moves: Ints = np.full((self.expanded + 1, len(self.steps)), NO_MOVE, np.intp)
        for state, moves in enumerate(routes.moves):
            for step in moves.keys() & self.codes.keys():
                self.moves[state, self.codes[step]] = moves[step]
        self.is_upward = self.among(schema.upward_links)
        self.is_downward = self.among(BACKWARD + step for step in schema.upward_links)
        self.is_backward = self.among(BACKWARD + type for type in schema.link_types)
        self.is_family = self.among(FAMILY_LINKS.values())
        for state in (self.climbing, self.expanded):
            self.moves[state, self.is_upward] = state
        #: For each step, which links of the record at its end are taken over.
        self.inherits = np.array([self.among(schema.inherited.get(s, ())) for s in self.steps])
        self.leads_to_giver = self.among(schema.inherited)
        self.is_inherited = self.among(step for some in schema.inherited.values() for step in some)

    def among(self, steps: Iterable[str]) -> Flags:
        """Give a flag for each step's number: whether it is one of these."""
        if (key := frozenset(steps)) not in self._flags:
            self._flags[key] = np.array([step in key for step in self.steps])
        return self._flags[key]


def step_to(step: str, type: str) -> str:
    """Give the step by which a record is really reached: a CDD number may stand for a COG."""
    return FAMILY_LINKS.get(type, step) if step in ("HAS_DOMAIN", "IN_COG") else step
