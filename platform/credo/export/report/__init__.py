"""One self-contained HTML page for a batch."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from string import Template
from typing import Any, TextIO

from credo.export.provenance import Provenance
from credo.model.annotation import Annotation
from credo.model.paths import Evidence, PathTable
from credo.model.ranking import CONNECTED, Answer, Ranking

#: The page draws the paths to this many specific answers of each kind.
ANSWERS = 5
#: From this score up, further answers are listed too.
CONFIDENT = 0.5


class Report:
    """Each record and each remark is written once, and the rest refers to them by number."""

    def __init__(self, provenance: Provenance, title: str) -> None:
        self._provenance, self._title = provenance, title
        self._records: dict[tuple[str, str, str], int] = {}
        self._words: dict[str, int] = {}
        self._proteins: list[Any] = []

    def add(self, ranking: Ranking) -> None:
        answers, graphs, table = list[Any](), list[Any](), ranking.path_table
        specific = (a for a in ranking.answers if a.specific and a.basis != CONNECTED)
        for _, own in groupby(specific, key=lambda answer: answer.kind):
            for place, answer in enumerate(sorted(own, key=lambda answer: -answer.score)):
                if place < ANSWERS or answer.score >= CONFIDENT:
                    answers.append(self._answer(answer))
                    graphs.append(self._graph(table, answer.id) if place < ANSWERS else [])
        about = ranking.seed, ranking.batch, ranking.shortfall or ranking.note
        # As text, a protein's graphs cost the browser nothing until it is opened.
        self._proteins.append([*about, answers, _json(graphs)])

    def write(self, annotations: Iterable[Annotation], out: TextIO) -> None:
        """Write the page. The annotations are those of the rankings, in their order."""
        for protein, annotation in zip(self._proteins, annotations, strict=True):
            (name, score, _), gene = annotation.product, annotation.gene
            ids = [annotation.locus.locus_tag] if annotation.locus else []
            ids += [gene.text] if gene else []
            ids += (answer.id for answer in annotation.answers["enzyme"])
            said = self._word(name), score and round(1000 * score), self._word(", ".join(ids))
            protein += annotation.description, *said, self._word(", ".join(annotation.flags))
            protein.append(int(annotation.is_named))
        folder, provenance = files(__name__), self._provenance
        script, style = (folder.joinpath(f"page.{end}").read_text("utf-8") for end in ("js", "css"))
        data = {"records": [*self._records], "words": [*self._words], "proteins": self._proteins}
        texts: Mapping[str, object] = {
            "title": self._title,
            "day": provenance.day,
            "provenance": provenance,
        }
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

    def _graph(self, table: PathTable, answer: str) -> list[int]:
        """Give four numbers for each hop: the hop before it or -1, its end, remark and chance."""
        places, flat = {-1: -1}, list[int]()
        for hop in (hop for end in table.ends.get(answer, ()) for hop in table.hops_to(end)):
            if hop not in places:
                places[hop] = len(places) - 1
                flat += (
                    places[table.before[hop]],
                    self._record(*table.records[table.record[hop]]),
                    self._word(_remark(table.evidence[table.rests_on[hop]])),
                    round(1000 * table.probability[hop]),
                )
        return flat

    def _record(self, id: str, name: str, kind: str) -> int:
        return self._records.setdefault((id, "" if name == id else name, kind), len(self._records))

    def _word(self, text: str) -> int:
        return self._words.setdefault(text, len(self._words))


@lru_cache(1_000)
def _remark(evidence: Evidence) -> str:
    return evidence.remark() or evidence.link.lower().replace("_", " ")


def _json(value: Iterable[Any]) -> str:
    return json.dumps(value, separators=(",", ":"))


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
