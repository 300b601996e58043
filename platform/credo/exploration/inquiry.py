"""Asks the live sources about what some seeds reach, and then about what their replies add."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from credo.exploration.detours import OFF_ROUTE
from credo.exploration.matching import identifiers
from credo.exploration.outline import Outline
from credo.exploration.paths import Arrival, likeliest_first
from credo.exploration.syntax import parse
from credo.model import Schema
from credo.model.identifiers import LOCAL, prefix_of
from credo.model.progress import Note
from credo.model.questions import About, Constraint, Matching, Question
from credo.scoring.evidence import Stop
from credo.store.graph import Graph

#: Only so many homologs are asked about, as no more than that compete for an answer.
HOMOLOGS = 25
#: A homolog's entry lists its domains and structures, which are not worth requests of their own.
_OF_A_HOMOLOG = frozenset({"HAS_FUNCTION", "<ENCODES"})
_UNLIKELY = 0.01

#: Each seed's questions, likeliest first, by its key.
Questions = Mapping[str, Sequence[Question]]


class Inquiry:
    def __init__(self, graph: Graph, max_requests: int, sources: Collection[str]) -> None:
        from credo.live import Live

        self._graph = graph
        self._live = Live(graph, max_requests=max_requests, sources=sources)

    def pursue(self, first: Questions, further: Callable[[], Questions]) -> dict[str, list[str]]:
        """Ask until nothing is new, and give each seed the sources that left it unanswered."""
        asked: dict[str, set[Question]] = defaultdict(set)

        def ask(questions: Questions) -> bool:
            for key, own in questions.items():
                asked[key].update(own)
            in_turns = chain.from_iterable(zip_longest(*questions.values()))
            return self._live.ask(list(dict.fromkeys(filter(None, in_turns))))

        ask(first)
        while ask(further()):
            pass
        if self._live.spent:
            self._graph.progress(
                Note("The budget of requests is spent; ask again, or raise --max-requests")
            )
        unanswered = self._live.unanswered
        return {
            key: sorted({source for question in own for source in unanswered.get(question, ())})
            for key, own in asked.items()
        }


def opening_questions(query: str, schema: Schema) -> list[Question]:
    asked = parse(query, schema)
    if asked and asked.constraints[0].attribute not in ("", "id"):
        return [asked]
    text = asked.constraints[0].value if asked else query
    types = [asked.type] if asked else sorted(schema.record_types)
    about: list[Question] = [
        About(id, type, frozenset())
        for id, type in identifiers(text, types, schema)
        if prefix_of(id) != LOCAL
    ]
    return about or [Matching(asked.type if asked else "Gene", (Constraint("symbol", text),))]


def questions_about(outline: Outline) -> Iterator[Question]:
    """Ask of each record the steps that the seed would take from it, likeliest first."""
    starts = [Arrival(stop, chance) for chance, stop in outline.start.firsts]
    homologs = _homologs(outline)
    passed_over = set(homologs[HOMOLOGS:])
    for stop, chance, _, _ in likeliest_first(s for s in starts if s.stop not in passed_over):
        node, upward = stop.node, outline.state.schema.upward_links
        steps = upward if stop.state == OFF_ROUTE else frozenset(outline.routes.moves[stop.state])
        if node.id in outline.opened:
            steps = outline.detour_steps
        elif stop in homologs:
            steps = _OF_A_HOMOLOG
        elif steps == upward and (node.is_root or any(e.step in upward for e in node.edges or ())):
            continue
        if chance >= _UNLIKELY and (steps or node.name == node.id):
            yield About(node.id, node.type, steps)


def _homologs(outline: Outline) -> list[Stop]:
    firsts = [] if outline.matches else outline.start.firsts
    return [stop for _, stop in firsts if stop.node.type == "Protein"]
