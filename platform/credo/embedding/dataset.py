"""The dataset `embeddings`, by which the graph says which vectors are in force.

It has no records. It names a model, and counts the vectors that its file had.
"""

import hashlib
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from credo.embedding.checkpoints import pinned_name
from credo.model import CredoError
from credo.model.evidence import EMBEDDINGS
from credo.model.progress import Note
from credo.store.graph import Graph, State
from credo.store.settling import changing
from credo.store.staging import Staging

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from credo.embedding.vectors import Vectors

#: This changes with the way in which a vector is made of a model's states.
_POOLING = 1


class Model(NamedTuple):
    """What has made some vectors."""

    name: str
    #: That of its weights, and their folder or name. Both are empty if a user brings the vectors.
    sha256: str = ""
    checkpoint: str = ""

    @property
    def place(self) -> str:
        """Where to find it now. If its folder has gone, a pinned model is still on the hub."""
        return (
            self.name
            if pinned_name(self.name) and not Path(self.checkpoint).is_dir()
            else self.checkpoint
        )

    def vectors(self, indexes: Path) -> "Vectors":
        """Give the model's own file of vectors, so that they meet no other model's."""
        from credo.embedding.vectors import Vectors

        identity = f"computed {self.sha256} {_POOLING}" if self.sha256 else f"brought {self.name}"
        digest = hashlib.sha256(identity.encode()).hexdigest()[:16]
        # They cost hours, so they lie beside the indexes, which users delete freely.
        return Vectors(indexes.with_name("vectors") / f"{digest}.sqlite")


class InForce(NamedTuple):
    model: Model
    size: int

    @classmethod
    def of(cls, state: State) -> Self | None:
        for dataset in state.datasets:
            if "vectors" in dataset:
                model = Model(dataset["source"], dataset["sha256"], dataset["checkpoint"])
                return cls(model, dataset["vectors"])
        return None


def bring_into_force(graph: Graph, indexes: Path, model: Model) -> None:
    """Let all of a model's vectors count, in place of any others. Rankings go out of date."""
    vectors, key = model.vectors(indexes), uuid.uuid4().hex[:12]
    with changing(graph) as state:
        former = [dataset for dataset in state.datasets if dataset["name"] == EMBEDDINGS]
        if former and "vectors" not in former[0]:
            raise CredoError(
                f"the dataset {EMBEDDINGS} was loaded from {former[0]['path']}, and would be"
                " replaced; unload it, and load it under another name"
            )
        size = vectors.count("reference")
        properties = {
            "name": EMBEDDINGS,
            "format": "vectors",
            "path": Path(*vectors.path.parts[-3:]).as_posix(),
            "source": model.name,
            "release": f"{model.name}, {size:,} stored",
            "sha256": model.sha256,
            "checkpoint": model.checkpoint,
            "vectors": size,
            "records": 0,
            "links": 0,
            "loaded": datetime.now(UTC),
        }
        with Staging(graph, state, key, properties) as staging:
            staging.commit({}, [dataset["key"] for dataset in former])
    if former and (last := former[0]["source"]) != model.name:
        graph.progress(Note(f"{model.name} takes the place of {last}, whose vectors are kept"))


def take_up_vectors(graph: Graph, indexes: Path) -> None:
    """Let those count that an unfinished `credo embed` has added.

    While it runs, that happens only when they have doubled, as it outdates every ranking.
    """
    if in_force := InForce.of(graph.state()):
        vectors = in_force.model.vectors(indexes)
        size = vectors.count("reference")
        if size > 2 * in_force.size or (size > in_force.size and _is_free(lock_of(vectors))):
            bring_into_force(graph, indexes, in_force.model)


def lock_of(vectors: "Vectors") -> "BaseFileLock":
    """Give the lock that a command holds while it adds to a reference's vectors."""
    from filelock import FileLock

    return FileLock(vectors.path.with_suffix(".lock"))


def _is_free(lock: "BaseFileLock") -> bool:
    try:
        with lock.acquire(blocking=False):
            return True
    except TimeoutError:
        return False
