"""Asks the live sources about what some seeds reach, and then about what their replies add."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, zip_longest

from credo.model import Schema
from credo.model.identifiers import LOCAL, prefix_of
from credo.model.progress import Note
from credo.model.query_syntax import parse
from credo.model.questions import About, Constraint, Matching, Question
from credo.query.context import SeedContext
from credo.query.matching import identifiers
from credo.scoring.paths import likeliest_first
from credo.store.graph import Graph

#: Only so many homologs or matches are asked about. No more than that compete as rivals.
ASKED = 25
#: A protein's entry lists its domains and structures. Only for the first few proteins are those
#: worth requests of their own.
_OF_AN_ENTRY = frozenset({"HAS_FUNCTION", "<ENCODES"})
_IN_FULL = 5
_UNLIKELY = 0.01

#: Each seed's questions, likeliest first, by its key.
Questions = Mapping[str, Sequence[Question]]


class Inquiry:
    def __init__(self, graph: Graph, max_requests: int, sources: Collection[str]) -> None:
        from credo.live import Live

        self._graph = graph
        self._live = Live(graph, max_requests=max_requests, sources=sources)
        self.sources = self._live.sources

    def pursue(self, first: Questions, further: Callable[[], Questions]) -> dict[str, list[str]]:
        """Ask until nothing is new, and give each seed the sources that left it unanswered."""
        asked: dict[str, set[Question]] = defaultdict(set)

        def ask(questions: Questions) -> bool:
            for key, own in questions.items():
                asked[key].update(own)
            in_turns = chain.from_iterable(zip_longest(*questions.values()))
            return self._live.ask(list(dict.fromkeys(filter(None, in_turns))))

        if any(first.values()) and not any(map(self._live.can_answer, chain(*first.values()))):
            self._graph.progress(
                Note("No live source can search by that, so only what is loaded is")
            )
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
    # P2RY12 looks like an accession, and is a gene's symbol.
    by_symbol = Matching(asked.type if asked else "Gene", (Constraint("symbol", text),))
    return about if ":" in text or text.isdecimal() else [*about, by_symbol]


def questions_about(context: SeedContext) -> list[Question]:
    """Ask of each record the steps that the seed would take from it, likeliest first.

    Terms go before all else, as hundreds take one request, and nothing can be ranked without them.
    """
    context.widen()
    upward, walk, facts = context.state.schema.upward_links, context.start.walk, context.facts
    # Of genes that match alike, the one with the lowest number is the best studied.
    links = sorted(context.start.links, key=lambda x: (-x.qs * x.qr, len(facts.ids[x.node])))
    counted = [
        x.position for x in links if context.matches or facts.traits[x.node].type == "Protein"
    ]
    passed_over = set(counted[ASKED:])
    firsts = {x.position: x.qs * x.qr for x in reversed(links) if x.position not in passed_over}
    questions, in_full = list[About](), _IN_FULL if context.matches else 0
    for position, chance in likeliest_first(walk, firsts):
        node, state = int(walk.node[position]), int(walk.state[position])
        id, traits = facts.ids[node], facts.traits[node]
        is_off_route = state >= len(context.routes.moves)
        steps = upward if is_off_route else frozenset(context.routes.moves[state])
        if id in context.opened:
            steps = context.expansion_steps
        elif traits.type == "Protein" and "HAS_DOMAIN" in steps:
            steps = steps if in_full > 0 else _OF_AN_ENTRY
            in_full -= prefix_of(id) == "UniProtKB"
        elif steps == upward and (traits.is_root or facts.edges(node, *upward)):
            continue
        if chance >= _UNLIKELY and (steps or facts.names[node] == id):
            questions.append(About(id, traits.type, steps))
    questions.sort(key=lambda question: question.steps != upward)
    return [*questions]
