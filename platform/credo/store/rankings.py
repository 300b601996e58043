"""Writes rankings back, and reads them again."""

from collections.abc import Mapping

from credo.model import Attributes
from credo.model.ranking import Answer, Ranking, in_order
from credo.store.connection import Transaction
from credo.store.graph import Graph


def write_rankings(
    transaction: Transaction, rankings: Mapping[str, Ranking], settings: Attributes
) -> None:
    """Replace the rankings of some seeds, given by key."""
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

    transaction.run("rankings/delete", keys=list(rankings))
    transaction.run("rankings/create", rankings=rows)


def read_rankings(graph: Graph, keys: list[str]) -> dict[str, Ranking]:
    return {
        key: Ranking(
            answers=in_order(map(Answer._make, answers)), incomplete=tuple(incomplete), **properties
        )
        for key, properties, incomplete, answers in graph.connection.run("rankings/read", keys=keys)
    }
