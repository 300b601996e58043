"""Credo's Python interface: one method for each command."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from credo.model import CredoError, TextFile
from credo.model.errors import excerpt
from credo.model.progress import Note, Progress, silent
from credo.model.ranking import Ranking
from credo.naming import check_name
from credo.plugins import find_reader
from credo.scoring.batches import Batches
from credo.scoring.queries import read_hits, read_queries
from credo.scoring.settings import Options, Settings
from credo.server import Address, Server
from credo.server.jars import cache_folder
from credo.store.connection import Connection, plain
from credo.store.graph import Graph
from credo.store.metrics import adopt_profile
from credo.store.rankings import read_rankings
from credo.store.seeds import Seed
from credo.store.settling import changing, settled_state
from credo.workspace import Workspace

if TYPE_CHECKING:
    from credo.loading import LoadReport
    from credo.scoring.scorer import Scorer
    from credo.trust import Profile

FilePath = str | os.PathLike[str]

_RANKINGS_AT_ONCE = 200


def connect(folder: FilePath | None = None, *, progress: Progress = silent) -> "Database":
    """Open the workspace of `folder` or, without one, whatever the `credo` command would.

    `progress` is called with each `Step` and `Note`. Neo4j starts when it is first needed.
    """
    if folder is not None:
        return Database(Workspace.inside(folder), None, progress)
    return Database(Workspace.find(), Address.from_environment(), progress)


class Database:
    """A Credo graph. Closing it leaves a managed server running, as commands do."""

    def __init__(self, workspace: Workspace, own_server: Address | None, progress: Progress):
        self.workspace = workspace
        #: The user's own server, if the environment names one.
        self.own_server = own_server
        self._progress = progress
        self._opened: Graph | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._opened:
            self._opened.connection.close()
            self._opened = None

    @property
    def server(self) -> Server:
        """The managed server, to start, stop or ask for its status."""
        if self.own_server:
            raise CredoError("NEO4J_URI is set, and Credo does not manage that server")
        return Server(self.workspace, self._progress)

    def load(
        self,
        *paths: FilePath,
        format: str | None = None,
        dataset: str | None = None,
        release: str | None = None,
        mapping: FilePath | None = None,
        columns: Sequence[str] = (),
    ) -> list["LoadReport"]:
        """Load each file as a dataset, in the place of the one that it was last loaded as."""
        from credo.loading import Loader

        check_name(dataset)
        if dataset and len(paths) > 1:
            raise CredoError("a dataset is one file, so its name can be given for one file only")
        files = [TextFile(path, columns=columns, mapping=mapping) for path in paths]
        readers = [find_reader(file, format) for file in files]
        loader = Loader(self._graph(create=True), self.workspace)
        reports = []
        for file, reader in zip(files, readers, strict=True):
            reports.append(loader.load(file, *reader, dataset, release))
            for line in reports[-1].describe():
                self._progress(Note(line))
        return reports

    def fetch(self, *names: str) -> list["LoadReport"]:
        """Download the usual references by name, such as `swissprot`, and load them."""
        from credo.fetching import fetch

        return [
            report
            for path, release in fetch(names, cache_folder() / "data", self._progress)
            for report in self.load(path, dataset=path.name, release=release)
        ]

    def unload(self, dataset: str) -> str:
        """Remove a dataset, as if it had never been loaded, and give its full name."""
        from credo.loading import Loader

        return Loader(self._graph(), self.workspace).unload(dataset)

    def datasets(self) -> list[dict[str, Any]]:
        """Describe the datasets in force."""
        return [plain(dataset) for dataset in settled_state(self._graph()).datasets]

    def kinds(self) -> tuple[str, ...]:
        """List the kinds of answer, with those that loaded mappings add."""
        return self._graph().state().schema.kinds

    def annotate(
        self,
        fasta: FilePath,
        *,
        hits: FilePath | Sequence[FilePath] = (),
        columns: Sequence[str] = (),
        batch: str | None = None,
        engine: str | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Ranking]:
        """Store and search a file's proteins as a batch; they are scored as this is iterated."""
        settings = Settings(**options)
        check_name(batch)
        files = [hits] if isinstance(hits, str | os.PathLike) else hits
        if files and engine:
            raise CredoError("with hits given no search is run, so no engine can be chosen")
        queries = read_queries(TextFile(fasta), self._progress)
        supplied = {
            Path(path): read_hits(TextFile(path, columns=columns), queries, self._progress)
            for path in files
        }
        batches = Batches(self._graph(), self.workspace)
        scorer = self._scorer(settings)
        seeds = batches.store(
            Path(fasta), queries, supplied, scorer.search, name=batch, engine=engine
        )
        return scorer.score(seeds)

    def score(
        self,
        *seeds: str,
        batch: str | None = None,
        outdated: bool = False,
        **options: Unpack[Options],
    ) -> Iterator[Ranking]:
        """Score stored seeds again as the result is iterated: those named, or else all."""
        settings = Settings(**options)
        found = Batches(self._graph(), self.workspace).find(seeds, batch)
        return self._scorer(settings).score(
            [seed for seed in found if not (outdated and seed.current)]
        )

    def rank(self, seed: str, *, batch: str | None = None) -> Ranking:
        """Read the stored ranking of one seed."""
        found = Batches(self._graph(), self.workspace).find([seed], batch)
        if len(found) > 1:
            batches = ", ".join(seed.batch for seed in found)
            raise CredoError(
                f"{excerpt(seed)} is in several batches; choose with --batch: {batches}"
            )
        return next(self._read(found))

    def rankings(self, *, batch: str | None = None) -> Iterator[Ranking]:
        """Read the stored rankings of one batch, or of all."""
        return self._read(Batches(self._graph(), self.workspace).find([], batch))

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run any statement. Nodes and links come back as dictionaries of their properties."""
        graph = self._graph()
        settled_state(graph)
        try:
            return [plain(row) for row in graph.connection.stream(query, parameters)]
        except (ValueError, OverflowError) as error:
            raise CredoError(f"cannot send this to Neo4j: {error}") from error

    def dump(self, path: FilePath) -> None:
        """Write the whole graph to a new file. The managed server pauses meanwhile."""
        self.close()
        self.server.dump(Path(path))

    def restore(self, path: FilePath, *, replace: bool = False) -> None:
        """Make the graph that of a dump. If it holds data already, that needs `replace`."""
        server = self.server
        if not replace and self.workspace.exists and self._graph().holds_data():
            raise CredoError("this workspace holds data; add --replace to give it up for the dump")
        self.close()
        server.restore(Path(path))

    def profile(self) -> "Profile":
        """The trust profile in force."""
        from credo.trust import Profile

        if not self.own_server and not self.workspace.exists:
            return Profile.read("default")
        return self._graph().state().profile

    def apply_profile(self, profile: FilePath) -> "Profile":
        """Rewrite every stored metric under `default`, `paper` or the profile in a file."""
        from credo.trust import Profile

        chosen = Profile.read(profile)
        graph = self._graph(create=True)
        with changing(graph) as state:
            chosen.check(state.schema)
            if state.profile.text != chosen.text:
                adopt_profile(graph, chosen.text)
        return chosen

    def _graph(self, *, create: bool = False) -> Graph:
        if self._opened is None:
            if self.own_server:
                self._progress(Note(f"Using the Neo4j at {self.own_server.uri}, as NEO4J_URI says"))
            elif not create:
                self.workspace.require()
            graph = Graph(Connection(self.own_server or self.server.start()), self._progress)
            try:
                graph.state()
            except CredoError:
                graph.connection.close()
                raise
            self._opened = graph
        return self._opened

    def _scorer(self, settings: Settings) -> "Scorer":
        from credo.scoring.scorer import Scorer

        indexes = self.workspace.indexes
        if server := self.own_server:
            digest = hashlib.sha256(f"{server.uri} {server.database}".encode()).hexdigest()
            indexes = cache_folder() / "indexes" / digest[:12]
        return Scorer(self._graph(), indexes, settings)

    def _read(self, seeds: list[Seed]) -> Iterator[Ranking]:
        if outdated := sum(not seed.current for seed in seeds):
            count = f"{outdated:,} of these rankings are" if seeds[1:] else "This ranking is"
            self._progress(Note(f"{count} out of date; `credo score --outdated` mends that"))
        for start in range(0, len(seeds), _RANKINGS_AT_ONCE):
            some = seeds[start : start + _RANKINGS_AT_ONCE]
            stored = read_rankings(self._graph(), [seed.key for seed in some])
            for seed in some:
                unscored = Ranking(seed.name, seed.batch, (), "", 0, False, "not scored yet")
                yield stored.get(seed.key, unscored)
