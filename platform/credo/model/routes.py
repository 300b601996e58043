"""Routes: the paths along which evidence may flow from a seed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

BACKWARD = "<"
#: The step from a seed, through one of its families, to another protein of that family.
KIN = "KIN"


def reversed_step(step: str) -> str:
    return step[1:] if step[0] == BACKWARD else BACKWARD + step


class _Leg(NamedTuple):
    steps: frozenset[str]
    optional: bool
    repeats: bool


_Remainder = tuple[_Leg, ...]


class Routes:
    """A set of routes as one deterministic automaton, by the subset construction.

    A route is a sequence of legs separated by spaces. A leg lists link types with `|`; `<`
    before a type follows it backward. A leg that ends in `?` may be left out, and one that ends
    in `*` may be taken any number of times. A path matches as long as it begins a route.

    >>> routes = Routes(["SIMILAR_TO? HAS_FUNCTION IS_A*"])
    >>> sorted(routes.moves[Routes.START])
    ['HAS_FUNCTION', 'SIMILAR_TO']
    """

    START = 0

    def __init__(self, routes: Iterable[str]) -> None:
        #: For each state, the steps that may come next and the state that each leads to.
        self.moves: list[dict[str, int]] = []
        states = [frozenset(tuple(map(_parse, route.split())) for route in routes)]
        for state in states:
            following: dict[str, set[_Remainder]] = {}
            for remainder in state:
                for step, rest in _advance(remainder):
                    following.setdefault(step, set()).add(rest)
            moves = {}
            for step, rests in sorted(following.items()):
                if frozenset(rests) not in states:
                    states.append(frozenset(rests))
                moves[step] = states.index(frozenset(rests))
            self.moves.append(moves)

    @property
    def onward_steps(self) -> set[str]:
        """The steps that can be taken from a record, as against from the seed alone."""
        return {
            step for moves in self.moves for state in moves.values() for step in self.moves[state]
        }


def _parse(leg: str) -> _Leg:
    return _Leg(frozenset(leg.rstrip("?*").split("|")), leg[-1] in "?*", leg[-1] == "*")


def _advance(remainder: _Remainder) -> Iterator[tuple[str, _Remainder]]:
    for position, leg in enumerate(remainder):
        for step in leg.steps:
            yield step, remainder[position + (not leg.repeats) :]
        if not leg.optional:
            return
