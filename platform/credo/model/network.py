"""A seed's evidence as plain nodes and links, to take to other libraries."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, Self

from credo.model.errors import CredoError


class Vertex(NamedTuple):
    id: str
    type: str
    name: str
    probability: float


class Arc(NamedTuple):
    """Of the arcs that have one `group`, at most one holds in a trial."""

    source: str
    target: str
    type: str
    probability: float
    group: str | None = None


@dataclass(frozen=True)
class Subgraph:
    """What was simulated: aliases are resolved, and each fact is one link. The seed is first."""

    nodes: tuple[Vertex, ...]
    links: tuple[Arc, ...]

    def to_networkx(self) -> Any:
        """Give a `MultiDiGraph` whose nodes are ids, with the other fields as attributes."""
        graph = extra("networkx", "notebook").MultiDiGraph()
        for node in self.nodes:
            graph.add_node(node.id, type=node.type, name=node.name, probability=node.probability)
        for source, target, type, probability, group in self.links:
            graph.add_edge(source, target, type=type, probability=probability, group=group)
        return graph

    def to_py2neo(self) -> Any:
        py2neo = extra("py2neo", "py2neo")
        nodes = {
            id: py2neo.Node(type, id=id, name=name, probability=probability)
            for id, type, name, probability in self.nodes
        }
        links = [
            py2neo.Relationship(nodes[source], type, nodes[target], probability=chance, group=group)
            for source, target, type, chance, group in self.links
        ]
        return py2neo.Subgraph(nodes.values(), links)

    @classmethod
    def from_py2neo(cls, subgraph: Any) -> Self:
        """Take what `to_py2neo` gave, or records and links that py2neo has read from the graph."""
        nodes = (
            Vertex(
                _id(node),
                min(set(node.labels) - {"Record", "Orphan"}, default="Record"),
                node.get("name", _id(node)),
                node.get("probability", node.get("ps", 1.0) * node.get("pr", 1.0)),
            )
            for node in subgraph.nodes
        )
        links = (
            Arc(
                _id(link.start_node),
                _id(link.end_node),
                type(link).__name__,
                link.get("probability", link.get("qs", 1.0) * link.get("qr", 1.0)),
                link.get("group"),
            )
            for link in subgraph.relationships
        )
        return cls.of(nodes, links)

    @classmethod
    def of(cls, nodes: Any, links: Any) -> Self:
        """Put nodes and links in an order that does not depend on where they came from."""
        return cls(
            tuple(sorted(nodes, key=lambda node: (node.type != "Seed", node))),
            tuple(sorted(links, key=lambda link: link[:4])),
        )


def extra(module: str, name: str) -> ModuleType:
    """Import a library that only some users need."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise CredoError(f"this needs {module}: pip install 'credo-graph[{name}]'") from error


def _id(node: Any) -> str:
    return str(node.get("id") or node.get("name"))
