"""One self-contained HTML page for a batch."""

import base64
import hashlib
import html
import json
import math
from collections.abc import Iterable, Mapping
from importlib.resources import files
from itertools import groupby
from string import Template
from typing import Any, TextIO

from credo.curation.edition import Edition
from credo.curation.paths import Path, Paths
from credo.model.ranking import CONNECTED, Answer, Ranking
from credo.scoring.openings import Start
from credo.scoring.subgraph import Subgraph
from credo.store.graph import State
from credo.store.provenance import SeedFacts

#: The page draws this many specific answers of each kind, with so many paths to each.
ANSWERS = 5
PATHS = 5
#: From this score up, further answers are listed too.
CONFIDENT = 0.5


class Report:
    """Each record and each remark is written once, and the rest refers to them by number."""

    def __init__(self, state: State, title: str) -> None:
        self._state, self._title = state, title
        self._records: dict[tuple[str, str, str], int] = {}
        self._words: dict[str, int] = {}
        self._proteins: list[Any] = []

    def add(self, ranking: Ranking, start: Start, facts: SeedFacts) -> None:
        answers, graphs = list[Any](), list[Any]()
        specific = (
            answer for answer in ranking.answers if answer.specific and answer.basis != CONNECTED
        )
        for kind, own in groupby(specific, key=lambda answer: answer.kind):
            subgraph = Subgraph(start, kind, self._state.profile.rivals)
            paths = Paths(subgraph, self._state.schema.upward_links)
            numbers = {node.id: number for number, node in subgraph.answers.items()}
            for place, answer in enumerate(sorted(own, key=lambda answer: -answer.score)):
                if place < ANSWERS or answer.score >= CONFIDENT:
                    number = numbers.get(answer.id) if place < ANSWERS else None
                    answers.append(self._answer(answer))
                    graphs.append(self._graph(paths, number) if number else [])
        about = ranking.seed, ranking.batch, facts.description, ranking.shortfall or ranking.note
        # As text, a protein's graphs cost the browser nothing until it is opened.
        self._proteins.append([*about, answers, _json(graphs)])

    def write(self, out: TextIO) -> None:
        folder, edition = files(__name__), Edition.of(self._state)
        script, style = (folder.joinpath(f"page.{end}").read_text("utf-8") for end in ("js", "css"))
        data = {"records": [*self._records], "words": [*self._words], "proteins": self._proteins}
        texts: Mapping[str, object] = {"title": self._title, "day": edition.day, "edition": edition}
        out.write(
            Template(folder.joinpath("page.html").read_text("utf-8")).substitute(
                {name: html.escape(str(text)) for name, text in texts.items()},
                data=_json(data).replace("<", "\\u003c"),
                script=script,
                style=style,
                script_hash=_hash(script),
                style_hash=_hash(style),
            )
        )

    def _answer(self, answer: Answer) -> list[int]:
        scores = (round(1000 * value) for value in (answer.score, answer.low, answer.high))
        return [
            self._record(answer.id, answer.name, answer.kind),
            *scores,
            self._word(answer.basis),
        ]

    def _graph(self, paths: Paths, answer: int) -> list[int]:
        """Give four numbers for each hop: the hop before it or -1, its end, remark and chance."""
        places: dict[tuple[Path, ...], int] = {(): -1}
        flat = []
        for hops in map(paths.hops, paths.strongest(answer, PATHS)):
            for count, hop in enumerate(hops, 1):
                if (way := tuple(hops[:count])) not in places:
                    places[way] = len(places) - 1
                    edges = [paths.subgraph.edges[position][2] for position in hop]
                    last = edges[-1]
                    remark = f"member of {last.by_way_of}" if last.by_way_of else last.remark
                    flat += [
                        places[way[:-1]],
                        self._record(last.target.id, last.target.name, last.target.kind),
                        self._word(remark or last.step.lower().replace("_", " ")),
                        round(1000 * math.prod(edge.probability for edge in edges)),
                    ]
        return flat

    def _record(self, id: str, name: str, kind: str) -> int:
        return self._records.setdefault((id, "" if name == id else name, kind), len(self._records))

    def _word(self, text: str) -> int:
        return self._words.setdefault(text, len(self._words))


def _json(value: Iterable[Any]) -> str:
    return json.dumps(value, separators=(",", ":"))


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
