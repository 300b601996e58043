"""Finds the loaded proteins whose vectors are nearest to those of some seeds."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from credo.embedding.checkpoints import find_checkpoint
from credo.embedding.computing import embed_all, shuffled
from credo.embedding.dataset import InForce
from credo.embedding.esm import Esm
from credo.embedding.index import Index, Neighbour, write_index
from credo.embedding.order import distinct
from credo.embedding.vectors import Array
from credo.model import CredoError
from credo.model.evidence import EMBEDDINGS, NEIGHBOUR_LINK, Unsearched
from credo.model.identifiers import Identifier
from credo.model.progress import Note, Step
from credo.model.records import NewLink
from credo.model.sequence import sequence_properties
from credo.search.index import Indexes
from credo.store.donors import Donors
from credo.store.graph import Graph, State

#: A seed gets so many neighbours.
MOST = 40
_WITHOUT = f"and `credo unload {EMBEDDINGS}` does without neighbours"


class NeighbourSearch:
    """Searches the vectors that are in force at one revision."""

    def __init__(
        self, graph: Graph, state: State, in_force: InForce, folder: Path, threads: int
    ) -> None:
        self._graph, self._donors, self._threads = graph, Donors(graph, state), threads
        self._model, self._size = in_force
        self._vectors = self._model.vectors(folder)
        self._indexes = Indexes(graph, state, folder, threads)

    def links(self, seeds: Sequence[Unsearched]) -> dict[str, list[NewLink]]:
        sequences = {seed.checksum: seed.sequence for seed in seeds}
        if not (index := self.index()) or not (vectors := self._vectors_of(sequences)):
            return {}
        own_decoys, found = self._own_decoys(seeds, vectors, index), {}
        nearest = index.nearest(np.array(list(vectors.values())), MOST)
        for done, (checksum, neighbours) in enumerate(zip(vectors, nearest, strict=True)):
            self._graph.progress(Step("Finding neighbours", done, len(vectors)))
            found[checksum] = neighbours
        return {
            seed.key: [
                self._link(each, own_decoys.get(seed.key, 0)) for each in found[seed.checksum]
            ]
            for seed in seeds
            if seed.checksum in found
        }

    def _own_decoys(
        self, seeds: Sequence[Unsearched], vectors: dict[str, Array], index: Index
    ) -> dict[str, float]:
        """Give each seed that nothing aligns with its cosine to a shuffled copy of itself.

        That is high where the vector tells little but which residues the protein has.
        """
        lonely = [seed for seed in seeds if self._model.checkpoint and not seed.found]
        copies = [sequence_properties(shuffled(seed.sequence)) for seed in lonely]
        decoys = self._vectors_of({copy["checksum"]: copy["sequence"] for copy in copies})
        return {
            seed.key: index.cosine(vectors[seed.checksum], decoys[copy["checksum"]])
            for seed, copy in zip(lonely, copies, strict=True)
        }

    def index(self) -> Index | None:
        """Give the index of the annotated proteins that have a vector, if there are any."""
        if self._vectors.count("reference") < self._size:
            raise CredoError(
                f"the vectors of {self._model.name} are not in {self._vectors.path.parent};"
                f" `credo embed` makes them again, {_WITHOUT}"
            )
        return _opened(self._indexes.of_all_datasets("neighbours", self._build))

    def _link(self, neighbour: Neighbour, own_decoy: float) -> NewLink:
        (id, cosine, chance, _), decoy = neighbour, max(neighbour.decoy, own_decoy)
        said = {
            "cosine": cosine,
            "confidence": chance,
            "source": EMBEDDINGS,
            "model": self._model.name,
        }
        return NewLink(
            NEIGHBOUR_LINK, Identifier(id, "Protein"), said | ({"decoy": decoy} if decoy else {})
        )

    def _build(self, folder: Path) -> None:
        embedded = set(self._vectors.checksums("reference", self._size))
        ids = [id for id, checksum in self._donors.checksums().items() if checksum in embedded]
        if donors := distinct(self._donors.among(ids)):
            write_index(folder, donors, self._vectors, self._graph.progress)

    def _vectors_of(self, sequences: dict[str, str]) -> dict[str, Array]:
        """Give the vectors of sequences, by checksum. Each is embedded once, and then kept."""
        found = self._vectors.read(sequences, "reference", "query")
        new = [sequence for checksum, sequence in sequences.items() if checksum not in found]
        if new and not self._model.checkpoint:
            self._graph.progress(
                Note(
                    f"Proteins that get no neighbours, as no vector of {self._model.name} was"
                    f" brought for them with --vectors: {len(new):,}"
                )
            )
        elif new:
            done, total = 0, sum(map(len, new))
            for some, residues in embed_all(self._open_model(), new, self._threads):
                self._vectors.add("query", some)
                found |= some
                self._graph.progress(Step("Embedding the queries", done := done + residues, total))
        return found

    def _open_model(self) -> Esm:
        try:
            checkpoint = find_checkpoint(self._model.place, self._graph.progress, offline=False)
        except CredoError as error:
            advice = "`credo embed --model` says where the model is"
            raise CredoError(
                f"queries cannot be embedded: {error}; {advice}, {_WITHOUT}"
            ) from error
        if checkpoint.sha256 != self._model.sha256:
            raise CredoError(f"the model in {checkpoint.folder} has changed; run `credo embed`")
        return checkpoint.open()


@lru_cache(maxsize=1)
def _opened(folder: Path) -> Index | None:
    """A folder's name tells its content, so what is open serves for as long as the name stays."""
    return Index(folder) if any(folder.iterdir()) else None
