"""Loads and unloads datasets: all of one, or none of it."""

import hashlib
from collections import Counter
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from credo.loading.intake import Intake
from credo.loading.report import LoadReport
from credo.model import CredoError, InputError, Origin, Reader, TextFile, standard_schema
from credo.model.progress import Step
from credo.naming import choose_name, find_name, is_named_after
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.settling import changing
from credo.store.staging import Staging, TypeClashError, relocate, retire
from credo.workspace import Workspace

#: How the name of a live source's dataset begins.
LIVE = "live:"


class Loader:
    def __init__(self, graph: Graph, workspace: Workspace) -> None:
        self._graph = graph
        self._workspace = workspace

    def load(
        self, file: TextFile, format: str, reader: Reader, name: str | None, release: str | None
    ) -> LoadReport:
        path, sha256 = self._workspace.locate(file.path), file.sha256()
        mapping = file.mapping and TextFile(file.mapping).sha256()
        # A later Credo may read the same file better.
        reading = (format, file.columns, mapping, release, version("credo-graph"))
        with changing(self._graph) as state:
            name = name or choose_name(path, _paths(state))
            if name.startswith(LIVE):
                raise CredoError(f"names that begin with {LIVE} are kept for the live sources")
            key = hashlib.sha256(repr((name, sha256, reading)).encode()).hexdigest()[:12]
            if key in state.keys:
                relocate(self._graph, key, path)
                return LoadReport(name, format, "unchanged")
            replaced = [dataset["key"] for dataset in state.datasets if dataset["name"] == name]
            report = LoadReport(name, format, "replaced" if replaced else "loaded")
            # The suffix of a name depends on the order of loading, which a source must not.
            origin = Origin(file.path.name if is_named_after(name, path) else name, release)
            properties = {"name": name, "path": path, "format": format, "sha256": sha256}
            with Staging(self._graph, state, key, properties) as staging:
                intake = Intake(staging, state.profile, report, key, origin)
                self._read(file, reader, intake, staging, report)
                if intake.sequences:
                    others = [other for other in (*state.keys, key) if other not in replaced]
                    _check_private_names(file, staging, others)
                for alias in staging.ambiguous_aliases() if report.links["SAME_AS"] else ():
                    report.remarks.add("aliases of several records, which stand for none", alias)
                staging.commit(_summary(intake, report), replaced)
        self._count_obsolete(state, intake.terms, report)
        return report

    def unload(self, typed: str) -> str:
        """Remove one dataset or, for the word `live`, those of all the live sources."""
        with changing(self._graph) as state:
            live = [dataset for dataset in state.datasets if dataset.get("live")]
            if live and f"{typed}:" == LIVE and typed not in _paths(state):
                retire(self._graph, [dataset["key"] for dataset in live])
                return ", ".join(dataset["name"] for dataset in live)
            name = find_name("dataset", typed, self._workspace.locate(Path(typed)), _paths(state))
            keys = [dataset["key"] for dataset in state.datasets if dataset["name"] == name]
            retire(self._graph, keys)
        return name

    def _read(
        self, file: TextFile, reader: Reader, intake: Intake, staging: Staging, report: LoadReport
    ) -> None:
        label, size = f"Loading {report.dataset}", file.path.stat().st_size
        file.on_read = lambda position: self._graph.progress(Step(label, position, size))
        file.on_read(0)
        try:
            intake.take(reader.read(file))
            staging.flush()
        except TypeClashError as clash:
            raise InputError(str(clash), file.path) from None
        report.lines = file.line
        if not report.records and not report.links:
            reasons = "".join(f"; skipped {line}" for line in report.skipped)
            raise InputError(f"the file holds no records and no links{reasons}", file.path)

    def _count_obsolete(self, state: State, terms: Counter[str], report: LoadReport) -> None:
        for term in sorted(Records(self._graph, state).obsolete(terms)):
            reason = "annotations with obsolete terms that have no replacement, never ranked"
            report.remarks.add(reason, term, terms[term])


def _paths(state: State) -> dict[str, str]:
    return {dataset["name"]: dataset["path"] for dataset in state.datasets}


def _check_private_names(file: TextFile, staging: Staging, others: list[str]) -> None:
    """Two genomes' `PROKKA_00001` would become one record, and share their annotations."""
    if clash := staging.sequence_clash(others, standard_schema().namespaces.prefixes):
        name, dataset = clash
        problem = (
            f"the dataset {dataset} has another sequence under this id; give the proteins"
            f" distinct ids, or replace that dataset with --dataset {dataset}"
        )
        raise InputError(problem, file.path, value=name)


def _summary(intake: Intake, report: LoadReport) -> dict[str, Any]:
    return {
        "source": intake.source,
        "release": intake.release,
        "records": report.records.total(),
        "links": report.links.total(),
        "sequences": intake.sequences,
        "hmms": intake.hmms,
        "members": report.links["HAS_MEMBER"],
        **{field: list(names) for field, names in intake.vocabulary._asdict().items() if names},
        "loaded": datetime.now(UTC),
    }
