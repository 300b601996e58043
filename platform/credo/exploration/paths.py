"""Walks the stops that a seed reaches."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from credo.scoring.evidence import Stop
from credo.scoring.facts import Edge


class Arrival(NamedTuple):
    """The end of a path: its chance, without the last record's own, and how it got there."""

    stop: Stop
    chance: float
    edge: Edge | None = None
    earlier: "Arrival | None" = None

    def backward(self) -> Iterator["Arrival"]:
        """Yield the path's arrivals from this one to its start."""
        arrival: Arrival | None = self
        while arrival:
            yield arrival
            arrival = arrival.earlier


def reachable(firsts: Iterable[Stop]) -> list[Stop]:
    stops = list(dict.fromkeys(firsts))
    seen = set(stops)
    for stop in stops:
        for _, later in stop.onward:
            if later not in seen:
                seen.add(later)
                stops.append(later)
    return stops


def likeliest_first(
    starts: Iterable[Arrival], follows: Callable[[Arrival, Edge], bool] = lambda *_: True
) -> Iterator[Arrival]:
    """Yield the strongest path to each stop, by Dijkstra's method. Of equals, the shorter wins."""
    order, seen = count(), set[Stop]()
    heap = sorted((-start.chance, 0, next(order), start) for start in starts)
    while heap:
        _, length, _, arrival = heapq.heappop(heap)
        stop = arrival.stop
        if stop in seen:
            continue
        seen.add(stop)
        yield arrival
        here = arrival.chance * (stop.node.probability if arrival.edge else 1)
        for edge, later in stop.onward:
            if later not in seen and follows(arrival, edge):
                onward = Arrival(later, here * edge.probability, edge, arrival)
                # Rounding must not make a detour over certain links look stronger.
                heapq.heappush(heap, (-round(onward.chance, 12), length + 1, next(order), onward))
