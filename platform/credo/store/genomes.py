"""The DNA and the features of a batch that came as a genome, as numbered blocks of bytes."""

from collections.abc import Iterator

from credo.store.graph import Graph
from credo.store.rankings import replaced_meanwhile
from credo.store.seeds import Batch


class Genomes:
    def __init__(self, graph: Graph) -> None:
        self._run = graph.connection.run

    def add_block(self, batch: str, run: str | None, number: int, data: bytes) -> None:
        self._run("genomes/add", batch=batch, run=run, number=number, data=data)

    def size(self, batch: Batch) -> int:
        """Count a batch's blocks. One that came as proteins has none."""
        return int(self._run("genomes/size", run=batch.run)[0]["blocks"])

    def blocks(self, batch: Batch) -> Iterator[bytes]:
        for number in range(self.size(batch)):
            if not (rows := self._run("genomes/block", run=batch.run, number=number)):
                raise replaced_meanwhile(batch.name)
            yield rows[0]["data"]
