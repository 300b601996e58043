"""The commands that change or read what a graph holds."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from credo.database.access import Access, FilePath
from credo.model import CredoError, TextFile
from credo.model.progress import Note
from credo.naming import check_name
from credo.plugins import find_reader
from credo.server.jars import cache_folder, neo4j_jars
from credo.server.java import Java
from credo.store.connection import plain
from credo.store.library import NamedQuery, find_query, library
from credo.store.settling import settled_state

if TYPE_CHECKING:
    from credo.loading import LoadReport


class DataCommands(Access):
    def load(
        self,
        *paths: FilePath,
        format: str | None = None,
        dataset: str | None = None,
        release: str | None = None,
        mapping: FilePath | None = None,
        columns: Sequence[str] = (),
        prefix: str | None = None,
        same_ids: bool = False,
    ) -> list["LoadReport"]:
        """Load each file as a dataset: the one that is given, or else the one named after it.

        A `prefix` keeps the private ids of one genome apart from another's. `same_ids` declares
        that the private ids which other datasets use too mean the same proteins.
        """
        from credo.loading import Loader, Source
        from credo.loading.private_ids import check_prefix

        check_name(dataset)
        check_prefix(prefix)
        if dataset and len(paths) > 1:
            raise CredoError("a dataset is one file, so its name can be given for one file only")
        files = [TextFile(path, columns=columns, mapping=mapping) for path in paths]
        sources = [Source(file, *find_reader(file, format), release, prefix) for file in files]
        loader = Loader(self._graph(create=True), self.workspace)
        reports = []
        for source in sources:
            reports.append(loader.load(source, dataset, same_ids=same_ids))
            for line in reports[-1].describe():
                self._progress(Note(line))
        return reports

    def fetch(self, *names: str, offline: bool = False) -> list["LoadReport"]:
        """Download the usual references by name, such as `swissprot`, and load them.

        If `offline`, take them from the cache as `download` has left it.
        """
        from credo.fetching import cached, fetch

        folder = cache_folder() / "data"
        files = cached(names, folder) if offline else fetch(names, folder, self._progress)
        return [
            report
            for path, release in files
            for report in self.load(path, dataset=path.name, release=release)
        ]

    def download(self, *names: str) -> Path:
        """Fill the cache with these references, Neo4j and any Java that it needs, and give it."""
        from credo.fetching import fetch

        deque(fetch(names, cache_folder() / "data", self._progress), maxlen=0)
        neo4j_jars(self._progress)
        Java.find(self._progress)
        return cache_folder()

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

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run any statement, or a query of the `library` by its name.

        Nodes and links come back as dictionaries of their properties.
        """
        from credo.curation.library import run_named, run_statement

        if named := find_query(query):
            parameters = named.complete(parameters)
        state = settled_state(graph := self._graph())
        if named:
            return run_named(graph, state, self._batches(), named, parameters)
        return run_statement(graph, query, parameters)

    def library(self) -> list[NamedQuery]:
        """List the queries that `cypher` takes by name."""
        return list(library().values())
