"""A source of evidence for Credo: the proteins that share many words of six residues with a seed.

It is a toy, and needs no alignment. Once this package is installed, `annotate` uses it, `explain`
shows its links, and `trust fit` fits its scale.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from credo.model.evidence import EvidenceSource, Library, NewLinks, Unsearched
from credo.model.identifiers import Identifier
from credo.model.records import NewLink, OwnLink

WORD = 6
FEWEST_WORDS = 2
MOST_PROTEINS = 10


class SharedWords(EvidenceSource):
    """Its proteins compete with the homologs, and pass their annotations on by the same rules."""

    link_types = ("SHARES_WORDS",)
    needs = "sequence"
    route = group = "SIMILAR_TO"
    transfers = True
    rating = """
        links.SHARES_WORDS = { qr = "words" }
        scales.words = { shape = "hill", attribute = "words", half = 4, power = 2 }
    """

    def find(self, seeds: Sequence[Unsearched], library: Library) -> NewLinks:
        folder = library.index("shared-words", partial(_build, library))
        having: dict[str, list[str]] = json.loads((folder / "words.json").read_text())
        return {seed.key: _links(seed.sequence, having) for seed in seeds}

    def detail(self, link: OwnLink) -> str:
        return f"{link.attributes['words']} shared words"


def _build(library: Library, folder: Path) -> None:
    having = defaultdict(list)
    for id, sequence in library.sequences():
        for word in _words(sequence):
            having[word].append(id)
    (folder / "words.json").write_text(json.dumps(having))


def _links(sequence: str, having: dict[str, list[str]]) -> list[NewLink]:
    shared = Counter(id for word in _words(sequence) for id in having.get(word, ()))
    best = sorted(shared, key=lambda id: (-shared[id], id))[:MOST_PROTEINS]
    return [
        NewLink("SHARES_WORDS", Identifier(id, "Protein"), {"words": shared[id], "source": "words"})
        for id in best
        if shared[id] >= FEWEST_WORDS
    ]


def _words(sequence: str) -> set[str]:
    return {sequence[start : start + WORD] for start in range(len(sequence) - WORD + 1)}
