"""Loads and unloads datasets: all of one, or none of it."""

import hashlib
import shlex
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from credo.loading import private_ids
from credo.loading.intake import Intake
from credo.loading.report import LoadReport
from credo.model import CredoError, InputError, Origin, Reader, TextFile
from credo.model.progress import Step
from credo.naming import choose_name, find_name, is_chosen, is_named_after, namesakes
from credo.store.graph import Graph, State
from credo.store.records import Records
from credo.store.settling import changing
from credo.store.staging import Staging, TypeClashError, is_whole, relabel, retire
from credo.workspace import Workspace

#: How the name of a live source's dataset begins.
LIVE = "live:"


@dataclass(frozen=True)
class Source:
    """A file, and all else that decides what is read from it."""

    file: TextFile
    format: str
    reader: Reader
    release: str | None = None
    prefix: str | None = None

    @cached_property
    def sha256(self) -> str:
        return self.file.sha256()

    def keys(self, name: str) -> tuple[str, str]:
        """Give the two keys that a dataset of this source may have under a name.

        It has two so that it can be loaded beside a damaged copy of itself, and then replace that.
        """
        mapping = self.file.mapping and TextFile(self.file.mapping).sha256()
        # A later Credo may read the same file better.
        reading = (self.format, self.file.columns, mapping, self.release, version("credo-graph"))
        made_from = name, self.sha256, reading, self.prefix
        return _digest(made_from), _digest((*made_from, "again"))


class Loader:
    def __init__(self, graph: Graph, workspace: Workspace) -> None:
        self._graph = graph
        self._workspace = workspace

    def load(self, source: Source, name: str | None, *, same_ids: bool = False) -> LoadReport:
        """Load a file as the dataset `name`, or as the one that is named after it."""
        path, keys = self._workspace.locate(source.file.path), source.keys
        with changing(self._graph) as state:
            in_force = {dataset["name"]: dataset for dataset in state.datasets}
            copies = [n for n, d in in_force.items() if d["path"] == path and d["key"] in keys(n)]
            # Without its path, a dataset that a user named is not taken for the file's own.
            paths = {n: "" if d.get("named") else d["path"] for n, d in in_force.items()}
            chosen = name or next(iter(copies), None) or choose_name(path, paths)
            if chosen.startswith(LIVE):
                raise CredoError(f"names that begin with {LIVE} are kept for the live sources")
            last = in_force.get(chosen)
            is_same = last and last["key"] in keys(chosen)
            # A file that replaces the dataset beside which it was loaded must not count twice.
            renamed = [n for n in copies if last and n != chosen and is_named_after(n, paths[n])]
            named = is_chosen(name, path, bool(last.get("named")) if last else None)
            naming = {"path": path, "named": named or None}
            if last and is_same and self._is_whole(last):
                relabel(self._graph, last["key"], naming)
                return LoadReport(chosen, source.format, "unchanged")
            report = LoadReport(chosen, source.format, "replaced" if last else "loaded")
            key = next(key for key in keys(chosen) if key not in state.keys)
            replaced = [in_force[n]["key"] for n in (chosen, *renamed) if n in in_force]
            dataset: dict[str, Any] = {
                "name": chosen,
                "key": key,
                "format": source.format,
                **naming,
            }
            if last and last["sha256"] == source.sha256:
                dataset["same_ids"] = last.get("same_ids", [])
            terms = self._store(source, dataset, state, replaced, report, same_ids)
        self._count_obsolete(state, terms, report)
        if is_same:
            report.advice.append(f"Restored whatever had been changed or deleted of {chosen}")
        elif not (name or last):
            for other in namesakes(path, _paths(state)):
                command = shlex.join(["credo", "load", str(source.file.path), "--dataset", other])
                report.advice.append(
                    f"Both {other} and {chosen} now count. To replace {other}: {command}"
                )
        return report

    def _store(
        self,
        source: Source,
        dataset: dict[str, Any],
        state: State,
        replaced: list[str],
        report: LoadReport,
        same_ids: bool,
    ) -> Counter[str]:
        """Bring a new dataset into force, and give how many annotations each term got."""
        file, name, key = source.file, dataset["name"], dataset["key"]
        # The suffix of a name depends on the order of loading, which a source must not.
        origin = file.path.name if is_named_after(name, dataset["path"]) else name
        mapping = file.mapping and self._workspace.locate(file.mapping)
        properties = dataset | {"sha256": source.sha256, "mapping": mapping}
        with Staging(self._graph, state, key, properties) as staging:
            intake = Intake(staging, state.profile, report, key, Origin(origin, source.release))
            self._read(source, intake, staging, report)
            others = [other for other in state.keys if other not in replaced]
            private_ids.check_sequences(file, staging, [*others, key])
            joined = private_ids.guesses(dataset, staging.shared_ids(others))
            agreed = dataset.get("same_ids", [])
            if same_ids:
                agreed = [*agreed, *(each.dataset["name"] for each in joined)]
            elif doubts := [each for each in joined if private_ids.is_doubtful(dataset, each)]:
                raise private_ids.refusal(file, doubts[0])
            elif joined:
                report.advice.append(private_ids.advice(joined))
            for alias in staging.ambiguous_aliases() if report.links["SAME_AS"] else ():
                report.remarks.add("aliases of several records, which stand for none", alias)
            staging.commit(_summary(intake, report) | {"same_ids": agreed or None}, replaced)
        return intake.terms

    def _is_whole(self, dataset: dict[str, Any]) -> bool:
        self._graph.progress(Step(f"Checking {dataset['name']}"))
        return is_whole(self._graph, dataset)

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

    def _read(self, source: Source, intake: Intake, staging: Staging, report: LoadReport) -> None:
        file = source.file
        label, size = f"Loading {report.dataset}", file.path.stat().st_size
        file.on_read = lambda position: self._graph.progress(Step(label, position, size))
        file.on_read(0)
        try:
            claims = source.reader.read(file)
            intake.take(private_ids.with_prefix(claims, source.prefix) if source.prefix else claims)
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


def _digest(parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _summary(intake: Intake, report: LoadReport) -> dict[str, Any]:
    return {
        "source": intake.source,
        "release": intake.release,
        "records": report.records.total(),
        "links": report.links.total(),
        "sequences": intake.sequences,
        "hmms": intake.hmms,
        "cutoffs": intake.cutoffs,
        "members": report.links["HAS_MEMBER"],
        **{field: list(names) for field, names in intake.vocabulary._asdict().items() if names},
        "loaded": datetime.now(UTC),
    }
