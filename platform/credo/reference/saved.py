"""Keeps the whole reference on disk as arrays, so that a large batch pulls nothing."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from credo.model.progress import Step
from credo.reference.arrays import Reference
from credo.store.graph import Graph, State
from credo.store.records import AT_ONCE, Records

#: A batch of fewer seeds pulls what it needs sooner than it could read the arrays.
FEWEST_SEEDS = 500
#: The arrays are made for a batch that has a seed for every so many records. It would otherwise
#: pull about a quarter of them itself.
_RECORDS_A_SEED = 200


def saved_reference(graph: Graph, state: State, indexes: Path, seeds: int) -> Path | None:
    """Give the folder of this revision's arrays, and make them first if the batch repays that."""
    # Every reply of a live source is a new revision.
    if seeds < FEWEST_SEEDS or state.keys != state.reference_keys:
        return None
    records, folder = Records(graph, state), indexes / "reference"
    loaded = [(dataset["key"], str(dataset["loaded"])) for dataset in state.datasets]
    edits = state.properties.get("edits"), records.count_links()
    made_from = loaded, state.profile.label, edits, version("credo-graph")
    path = folder / hashlib.sha256(repr(made_from).encode()).hexdigest()[:12]
    if path.exists():
        return path
    if records.count() > seeds * _RECORDS_A_SEED:
        return None
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not path.exists():
            for other in filter(Path.is_dir, folder.iterdir()):
                shutil.rmtree(other)
            (unfinished := folder / "being-built").mkdir()
            _pull_all(graph, state, records).save(unfinished)
            graph.confirm(state)
            unfinished.rename(path)
    return path


def _pull_all(graph: Graph, state: State, records: Records) -> Reference:
    reference = Reference(records, state.schema, state.schema.routes["sequence"])
    ids = records.all_loaded()
    for start in range(0, len(ids), AT_ONCE):
        graph.progress(Step("Reading the reference, once for this revision", start, len(ids)))
        reference.primaries(ids[start : start + AT_ONCE])
    return reference
