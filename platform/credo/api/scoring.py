"""Makes seeds and scores them: proteins, queries, and either of them expanded."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any, BinaryIO, cast

from credo.api.upkeep import take_up_drafts
from credo.embedding.dataset import take_up_vectors
from credo.genome.formats import is_genome, stated_taxon
from credo.model import CredoError, TextFile
from credo.model.clades import EUKARYOTES
from credo.model.errors import parameter
from credo.model.ranking import Ranking
from credo.naming import check_batch_name
from credo.options import Settings
from credo.pipeline.batch_writer import BatchWriter
from credo.pipeline.distributed import executor_for
from credo.pipeline.executors import BLOCK, score_all
from credo.pipeline.gathering import Spool
from credo.pipeline.pasted import saved
from credo.pipeline.scorer import Scorer
from credo.pipeline.submission import Submission
from credo.plugins import find_engine
from credo.query.budget import LINKS, RECORDS, REQUESTS, Budget
from credo.query.explorer import Explorer
from credo.query.inquiry import Inquiry
from credo.query.rescoring import rescore
from credo.reference.organisms import Organisms
from credo.search.library import targets_loaded
from credo.session import FilePath, Session
from credo.store.seeds import Seed
from credo.store.settling import settled_state

#: Whether to ask the live sources, or the names of those to ask.
Live = bool | Collection[str]


def annotate(
    session: Session,
    fasta: FilePath | BinaryIO | None = None,
    *,
    sequence: str | None = None,
    gff: FilePath | Sequence[FilePath] = (),
    genetic_code: int | None = None,
    metagenome: bool = False,
    locus_tag: str | None = None,
    hits: FilePath | Sequence[FilePath] = (),
    columns: Sequence[str] = (),
    search: bool = False,
    vectors: FilePath | None = None,
    batch: str | None = None,
    taxon: int | str | None = None,
    engine: str | None = None,
    live: Live = False,
    max_requests: int = REQUESTS,
    scheduler: str | None = None,
    **options: Any,
) -> Iterator[Ranking]:
    """Store proteins as a batch: those of a file or a binary stream, or one `sequence`.

    The file may be a genome: contigs, GenBank, EMBL, or DNA with gene models in it or in `gff`.
    Without gene models its genes are called, as `genetic_code` and `metagenome` say or else as the
    DNA suggests. `locus_tag` is the prefix of their tags.

    They are scored as the result is iterated. `hits` take the place of a search or, with `search`,
    count beside it; alone, they name the proteins too. `vectors` is an HDF5 file of theirs, if the
    reference's were brought too. Called again with the same files, it keeps the hits and the
    rankings that still hold. The `options` are the fields of `credo.options.Settings`: `min_score`,
    `trials`, `precision`, `rng` and `threads`.
    """
    settings, requests = Settings.of(options), Budget(max_requests=max_requests).max_requests
    if sequence is not None and fasta is None:
        fasta = BytesIO(sequence.encode(errors="surrogateescape"))
    elif sequence is not None or not (fasta or hits):
        raise CredoError(
            f"give either a FASTA file or a sequence, or else results with {parameter('hits')}"
        )
    check_batch_name(batch)
    with ExitStack() as stack:
        is_pasted = not isinstance(fasta, str | os.PathLike | None)
        if not isinstance(fasta, str | os.PathLike | None):
            label = "standard input" if sequence is None else "the sequence"
            fasta = stack.enter_context(saved(fasta, label))
        given = submission(
            session, fasta, hits, columns, taxon, engine, is_live=bool(live), search=search
        )
        given = replace(given, is_pasted=is_pasted, threads=settings.cores)
        genes = {
            "gff": gff,
            "genetic_code": genetic_code,
            "metagenome": metagenome,
            "locus_tag": locus_tag,
        }
        if sequence is None and given.file and is_genome(given.file):
            given = _as_genome(session, given, given.file, gff, genetic_code, metagenome, locus_tag)
        elif unused := [name for name, value in genes.items() if value]:
            raise CredoError(
                f"{parameter(unused[0])} is for a genome's DNA, and these are proteins"
            )
        if vectors is not None:
            from credo.api.embedding import with_query_vectors

            given = with_query_vectors(session, given, vectors)
        # The batch is stored now, and scoring waits for the caller to iterate.
        next(rankings := _annotate(session, given, batch, settings, live, requests, scheduler))
    return cast(Iterator[Ranking], rankings)


def _annotate(
    session: Session,
    given: Submission,
    name: str | None,
    settings: Settings,
    live: Live,
    requests: int,
    scheduler: str | None,
) -> Iterator[Ranking | None]:
    """Read, gather, score and write. It yields None once the batch is stored."""
    graph = session.graph()
    graph.catch_up()
    take_up_vectors(graph, session.indexes)
    writer = BatchWriter(graph, session.workspace)
    with ExitStack() as stack:
        spool = stack.enter_context(closing(Spool(settled_state(graph))))
        with writer.staging(given, name, spool) as (batch, is_new):
            scorer = Scorer(graph, session.indexes, settings, batch.size or 0)
            executor = stack.enter_context(executor_for(scorer, scheduler, session.workspace))
            # A search that cannot succeed must not cost the batch its last version.
            block = list(islice(writer.seeds(batch), BLOCK)) if is_new and not scheduler else []
            first = scorer.gatherer.find(block) if block else None
        seeds: Iterable[Seed] = writer.seeds(batch)
        if live:
            seeds = [seed._replace(current=False) for seed in seeds]
            scorer.gatherer.complete(seeds, first)
            explorer = _explorer(session, settings, live, requests * scorer.total)
            seeds, first = explorer.look_up(seeds, given.to_search()), None
        yield None
        yield from score_all(scorer, executor, seeds, first, spool if first else None)


def _as_genome(
    session: Session,
    given: Submission,
    file: TextFile,
    gff: FilePath | Sequence[FilePath],
    code: int | None,
    is_metagenome: bool,
    prefix: str | None,
) -> Submission:
    """Say how to read a file of DNA, and take its own taxon if none was given and it is known."""
    # Proteins need not wait for Biopython.
    from credo.genome.reading import Genome

    organisms, taxon = Organisms(session.graph(), settled_state(session.graph())), given.taxon
    if taxon is None and (stated := stated_taxon(file)):
        with suppress(CredoError):
            taxon = organisms.find(stated)
    models = list(map(TextFile, _listed(gff)))
    genome = Genome(
        file, models, code, is_metagenome, prefix, EUKARYOTES in organisms.lineage(taxon)
    )
    return replace(given, genome=genome, taxon=taxon)


def _listed(paths: FilePath | Sequence[FilePath]) -> Sequence[FilePath]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def submission(
    session: Session,
    fasta: FilePath | None,
    hits: FilePath | Sequence[FilePath] = (),
    columns: Sequence[str] = (),
    taxon: int | str | None = None,
    engine: str | None = None,
    *,
    is_live: bool = False,
    search: bool = False,
) -> Submission:
    """Refuse what could not be annotated, before anything is stored."""
    paths = _listed(hits)
    is_searched = search or not paths
    if engine and not is_searched:
        raise CredoError(
            f"with hits given no search is run, so no engine is used; add {parameter('search')}"
        )
    if fasta is None and (search or is_live):
        raise CredoError("a search needs the proteins' sequences; give their FASTA file too")
    queries = None if fasta is None else TextFile(fasta)
    files = [TextFile(path, columns=columns) for path in paths]
    state = settled_state(graph := session.graph(create=is_live or not is_searched))
    if is_searched:
        find_engine(engine)
        if not (is_live or targets_loaded(state)):
            raise CredoError(
                "no protein sequences are loaded to search; `credo load` or `fetch` some, give the"
                f" results of a search with {parameter('hits')}, or ask the public services with"
                f" {parameter('live')}"
            )
    number = None if taxon is None else Organisms(graph, state).find(taxon)
    return Submission(queries, files, engine, number, is_searched)


def score(
    session: Session,
    *seeds: str,
    batch: str | None = None,
    outdated: bool = False,
    scheduler: str | None = None,
    **options: Any,
) -> Iterator[Ranking]:
    """Score stored seeds again as the result is iterated: those named, or else all.

    The `options` are as for `annotate`. With `outdated`, a ranking keeps each that is not given.
    """
    Settings.of(options)
    take_up_drafts(session)
    take_up_vectors(session.graph(), session.indexes)
    found = session.batch_finder().find(seeds, batch)
    chosen = [seed for seed in found if not (outdated and seed.current)]
    return rescore(session, chosen, options, keep_settings=outdated, scheduler=scheduler)


def query(
    session: Session,
    query: str,
    *,
    live: Live = False,
    max_records: int = RECORDS,
    max_links: int = LINKS,
    max_requests: int = REQUESTS,
    **options: Any,
) -> Ranking:
    """Rank all that is related to the records that a query such as `Gene:symbol=TP53` finds."""
    budget = Budget(max_records, max_links, max_requests)
    return _explorer(session, Settings.of(options), live, max_requests).query(query, budget)


def expand(
    session: Session,
    seed: str,
    *records: str,
    batch: str | None = None,
    live: Live = False,
    max_records: int = RECORDS,
    max_links: int = LINKS,
    max_requests: int = REQUESTS,
    **options: Any,
) -> Ranking:
    """Go one step further from some records that a seed reaches, or from all of them."""
    budget = Budget(max_records, max_links, max_requests)
    found = session.batch_finder().one(seed, batch)
    explorer = _explorer(session, Settings.of(options), live, max_requests)
    return explorer.expand(found, records, budget)


def _explorer(session: Session, settings: Settings, live: Live, requests: int) -> Explorer:
    graph = session.graph(create=bool(live))
    sources = () if isinstance(live, bool) else [live] if isinstance(live, str) else live
    inquiry = Inquiry(graph, requests, sources) if live else None
    return Explorer(Scorer(graph, session.indexes, settings), inquiry)
