"""Writes rankings back, and reads them again."""

from collections.abc import Mapping

from credo.model import Attributes
from credo.model.ranking import Answer, Ranking, in_order
from credo.store.connection import Transaction
from credo.store.graph import Graph, State


def write_rankings(
    graph: Graph, state: State, rankings: Mapping[str, Ranking], settings: Attributes
) -> None:
    """Replace the rankings of some seeds, given by key, in one transaction."""
    rows: list[Attributes] = [
        {
            "key": key,
            "answers": [[*answer[:3], *answer[4:]] for answer in ranking.answers],
            "properties": {
                **settings,
                **{name: value for name, value in vars(ranking).items() if name != "answers"},
                "name": f"ranking of {ranking.seed}",
            },
        }
        for key, ranking in rankings.items()
    ]

    def write(transaction: Transaction) -> None:
        transaction.run("rankings/delete", keys=list(rankings))
        transaction.run("rankings/create", rankings=rows)

    graph.write_at(state, write)


def read_rankings(graph: Graph, keys: list[str]) -> dict[str, Ranking]:
    return {
        key: Ranking(answers=in_order(map(Answer._make, answers)), **properties)
        for key, properties, answers in graph.connection.run("rankings/read", keys=keys)
    }
