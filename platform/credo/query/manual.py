"""Expansion by hand: one step of any sort from chosen records, off the seed's routes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from credo.model import Schema
from credo.model.ranking import CONNECTED, Ranking, in_order
from credo.model.routes import BACKWARD, Routes
from credo.reference.walk import Move, Walk
from credo.scoring.start import Start


def expansion_steps(schema: Schema, routes: Routes) -> frozenset[str]:
    """List the steps of an expansion. None leads down to the special cases of a function."""
    downward = {BACKWARD + step for step in schema.upward_links}
    return schema.steps - (downward - routes.onward_steps)


def expanded(start: Start, opened: Collection[int], schema: Schema) -> tuple[Walk, set[str]]:
    """Lead on from the opened nodes to new ones, and from new terms up to their ancestors.

    No new move leads to a record that the routes reach, so no way there counts twice. Gives the
    wider walk, and the ids of the new records.
    """
    walk, facts, automaton = start.walk, start.walk.facts, start.walk.facts.automaton
    level, nodes = walk.reachable(start.positions), walk.node.tolist()
    # A member that stands for its family gives the seed functions, and is no answer itself.
    on_route = {nodes[position] for position in set(level).difference(start.relatives)}
    is_step, is_upward = (
        flags[facts.step] for flags in (automaton.among(schema.steps), automaton.is_upward)
    )
    moves: dict[int, list[Move]] = {}
    added: dict[int, None] = {}
    pending = [position for position in level if nodes[position] in opened]
    for position in pending:
        allowed = is_step if nodes[position] in opened else is_upward
        moves[position] = [] if position in added else walk.moves(position)
        for edge in (edge for edge in facts.edges(nodes[position]) if allowed[edge]):
            target = int(facts.target[edge])
            later = None if target in on_route else walk.position(target, automaton.expanded)
            if later is not None:
                moves[position].append((edge, later))
                if later not in added:
                    added[later] = None
                    pending.append(later)
    return walk.with_moves(moves), {facts.ids[nodes[position]] for position in added}


def append_connected(ranking: Ranking, widened: Ranking, ids: Collection[str]) -> Ranking:
    """Put the answers that only an expansion reaches after the others, which stay as they were."""
    taken = Counter(answer.kind for answer in ranking.answers if answer.specific)
    known = {answer.id for answer in ranking.answers}
    new = [answer for answer in widened.answers if answer.id in ids and answer.id not in known]
    answers = list(ranking.answers)
    for kind, own in groupby(new, key=lambda answer: answer.kind):
        places: dict[int, int] = {}
        for place, answer in enumerate(own, taken[kind] + 1):
            rank = places.setdefault(answer.rank, place)
            answers.append(answer._replace(rank=rank, basis=CONNECTED))
    note = None if answers else ranking.note
    return replace(ranking, answers=in_order(answers), note=note, packed_paths=widened.packed_paths)


def named_outright(start: Start) -> set[int]:
    """Give the nodes that are not only climbed to: all of biology is one step from those."""
    walk, is_upward = start.walk, start.walk.facts.automaton.is_upward[start.walk.facts.step]
    moves = (move for position in walk.reachable(start.positions) for move in walk.moves(position))
    return set(walk.node[[*start.positions, *(to for e, to in moves if not is_upward[e])]].tolist())
