"""The mediated schema: the one vocabulary into which every source is mapped."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, Self

from credo.model.claims import Vocabulary
from credo.model.errors import CredoError
from credo.model.identifiers import Namespace, Namespaces
from credo.model.routes import BACKWARD, Routes

_NO_STEPS = frozenset(
    {"MATCHES", "SAME_AS", "LACKS_FUNCTION"}
    | {"HAS_NAME", "HAS_SYMBOL", "ONLY_IN_TAXON", "NEVER_IN_TAXON"}
)
_NO_ANSWERS = frozenset({"Taxon", "Taxonomy"})


class Schema:
    """Record and link types, namespaces and routes, read from a file like `schema.toml`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self.record_types = frozenset[str](data["record_types"])
        self.link_types = frozenset[str](data["link_types"])
        self.inferred_links = frozenset[str](data["inferred_links"])
        #: For each type of record, the link by which a protein is said to have one.
        self.annotation_links: dict[str, str] = data["annotation_links"]
        self.namespaces = Namespaces(
            Namespace(prefix, **fields) for prefix, fields in data["namespaces"].items()
        )
        self.routes = {seed: Routes(routes) for seed, routes in data["routes"].items()}
        #: For each step from a protein, the links of the record there that it takes over.
        self.inherited = {step: frozenset[str](types) for step, types in data["inherited"].items()}
        self.matches: dict[str, float] = data["matches"]
        self._query_routes: dict[str, Routes] = {}
        ontology = data["ontology"]
        self.upward_links = frozenset[str](ontology["upward_links"])
        self.aspects: tuple[str, ...] = tuple(ontology["aspects"])
        self.roots = frozenset[str](ontology["roots"])
        self.empty_terms = frozenset[str](ontology["empty_terms"])
        self.dull_branches = [frozenset[str](branch) for branch in ontology["dull_branches"]]
        self.empty_subsets = frozenset[str](ontology["empty_subsets"])
        #: Every kind of answer, in the order in which rankings list them.
        self.kinds = tuple(
            kind
            for type in dict.fromkeys(data["record_types"])
            if type not in _NO_ANSWERS
            for kind in (*(self.aspects if type == "GoTerm" else ()), _kind(type))
        )

    def record_type(self, labels: Iterable[str]) -> str:
        """Tell a record's type from its labels, to which users may have added their own."""
        types = set(labels) - {"Record", "Orphan"}
        return min(types, key=lambda type: (type not in self.record_types, type))

    def kind(self, type: str, namespace: str | None) -> str:
        """A GO term answers for its aspect, and any other record for its type."""
        return namespace if namespace in self.aspects else _kind(type)

    def check_kind(self, kind: str) -> None:
        if kind not in self.kinds:
            raise CredoError(f"there is no kind {kind!r}; choose from {', '.join(self.kinds)}")

    @property
    def steps(self) -> frozenset[str]:
        """Every step that can lead from one record to another, in both directions."""
        types = self.link_types - _NO_STEPS
        return types.union(BACKWARD + type for type in types)

    def steps_of(self, routes: Routes) -> set[str]:
        """List every step from a record that scoring reads for some routes."""
        return routes.onward_steps.union(self.inherited, *self.inherited.values())

    def query_routes(self, type: str) -> Routes:
        """The routes of a query for one type of record. They begin with MATCHES."""
        if type not in self._query_routes:
            routes = [*self._data["query_routes"].get(type, ["|".join(self.steps)])]
            if added := self.link_types - standard_schema().link_types:
                for steps in (added, [BACKWARD + step for step in added]):
                    routes.append(f"{'ENCODES? ' * (type == 'Gene')}{'|'.join(steps)}*")
            self._query_routes[type] = Routes(f"MATCHES {route}" for route in routes)
        return self._query_routes[type]

    def extended(self, vocabularies: Iterable[Vocabulary]) -> Self:
        """Give the schema with what some datasets add to it."""
        data = self._data
        for record_types, link_types, routes in sorted(vocabularies):
            data = data | {
                "record_types": [*data["record_types"], *record_types],
                "link_types": [*data["link_types"], *link_types],
                "routes": data["routes"] | {"sequence": [*data["routes"]["sequence"], *routes]},
            }
        return self if data is self._data else type(self)(data)


@cache
def standard_schema() -> Schema:
    return Schema(tomllib.loads(files("credo.model").joinpath("schema.toml").read_text("utf-8")))


@cache
def _kind(type: str) -> str:
    return re.sub(r"(?<=[a-z\d])([A-Z])", r"_\1", type).lower()
