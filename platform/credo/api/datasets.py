"""Loads, fetches, lists and unloads datasets."""

from collections.abc import Sequence
from pathlib import Path

from credo.embedding.checkpoints import DEFAULT, find_checkpoint, pinned_name
from credo.fetching import Fetcher
from credo.live import Source as LiveSource
from credo.live import check_sources, list_sources
from credo.loading import Loader, LoadReport, Source
from credo.loading.private_ids import check_prefix
from credo.model import CredoError, TextFile
from credo.model.evidence import EMBEDDINGS
from credo.model.progress import Note
from credo.naming import check_name
from credo.plugins import find_reader
from credo.server.jars import cache_folder, neo4j_jars
from credo.server.java import Java
from credo.session import FilePath, Session


def load(
    session: Session,
    *paths: FilePath,
    format: str | None = None,
    dataset: str | None = None,
    release: str | None = None,
    mapping: FilePath | None = None,
    columns: Sequence[str] = (),
    prefix: str | None = None,
    same_ids: bool = False,
) -> list[LoadReport]:
    """Load each file as a dataset: the one that is given, or else the one named after it.

    A `prefix` keeps the private ids of one genome apart from another's. `same_ids` declares
    that the private ids which other datasets use too mean the same proteins.
    """

    check_name(dataset)
    check_prefix(prefix)
    if dataset and len(paths) > 1:
        raise CredoError("a dataset is one file, so its name can be given for one file only")
    files = [TextFile(path, columns=columns, mapping=mapping) for path in paths]
    sources = [Source(file, *find_reader(file, format), release, prefix) for file in files]
    loader = Loader(session.graph(create=True), session.workspace)
    reports = []
    for source in sources:
        reports.append(loader.load(source, dataset, same_ids=same_ids))
        for line in reports[-1].describe():
            session.progress(Note(line))
    return reports


def fetch(session: Session, *names: str, offline: bool = False) -> list[LoadReport]:
    """Download the usual references by name, such as `swissprot`, and load them.

    If `offline`, take them from the cache as `download` has left it. A language model, such as
    `embeddings` for the default one, only comes into the cache.
    """
    if not (names := _after_models(session, names, offline=offline)):
        return []
    fetcher = Fetcher(names, cache_folder() / "data", session.progress, offline=offline)
    is_managed = not session.own_server
    loaded = session.graph().state().datasets if is_managed and session.workspace.exists else []
    fetcher.check_room(session.workspace.path if is_managed else None, [d["name"] for d in loaded])
    return fetcher.each_file(
        lambda path, release: load(session, path, dataset=path.name, release=release)[0]
    )


def download(session: Session, *names: str) -> Path:
    """Fill the cache with these references, Neo4j and any Java that it needs, and give it."""
    names = _after_models(session, names, offline=False)
    fetcher = Fetcher(names, cache_folder() / "data", session.progress)
    fetcher.check_room()
    fetcher.each_file(lambda path, release: None)
    neo4j_jars(session.progress)
    Java.find(session.progress)
    return cache_folder()


def _after_models(session: Session, names: Sequence[str], *, offline: bool) -> tuple[str, ...]:
    """Fetch the language models among some names, and give the other names."""
    models = {name: DEFAULT if name.lower() == EMBEDDINGS else pinned_name(name) for name in names}
    for model in filter(None, models.values()):
        find_checkpoint(model, session.progress, offline=offline)
        session.progress(Note(f"{model} is in the cache, for `credo embed`"))
    return tuple(name for name, model in models.items() if not model)


def unload(session: Session, dataset: str) -> str:
    """Remove a dataset, as if it had never been loaded, and give its full name."""

    return Loader(session.graph(), session.workspace).unload(dataset)


def sources(session: Session, *names: str, check: bool = False) -> list[LiveSource]:
    """List the live sources. Only `check` contacts them, with questions of its own."""
    return check_sources(names, session.progress) if check else list_sources(names)
