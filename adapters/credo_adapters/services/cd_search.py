"""NCBI's Batch CD-Search, and the tables that name the COGs which it finds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from credo.model import Claim, Link, Origin, Reader, Record
from credo.model.errors import excerpt
from credo.model.questions import About, Question, Resembling
from credo.model.services import (
    Batching,
    Findings,
    Job,
    JobError,
    Provider,
    Reply,
    Request,
    Service,
    Topic,
    Web,
    sequence_ref,
)
from credo_adapters.files import tables
from credo_adapters.services.reading import UBIQUITIN, accession, fasta, read_as_file

CD_SEARCH = Provider("https://www.ncbi.nlm.nih.gov/Structure/bwrpsb/bwrpsb.cgi", 1)
COG = Provider("https://ftp.ncbi.nih.gov/pub/COG/COG2024/data/", 0.37)

_COG_2024 = Origin("COG", "2024")
_POLL = 10
_FORM = {"db": "cdd", "smode": "auto", "useid1": "true", "evalue": "0.01", "maxhit": "500"}
_ID = re.compile(r"^#cdsid\s+([\w-]+)", re.MULTILINE)
_STATUS = re.compile(r"^#status\t(.*\S)", re.MULTILINE)
_QUERY = re.compile(r"Q#(\d+) - [^\t]*(\t.*)")
_FAULTS = {"1": "an unknown id", "2": "no input", "4": "a fault of the queue", "5": "lost data"}

_Table = dict[str, list[Claim]]


class CdSearch(Service):
    source = "CD-Search"
    url = CD_SEARCH.url
    about = "A sequence's domains and COGs in CDD, and the names and categories of COGs"
    lookups: ClassVar = {"hits": Batching(250), "cog": Batching(10_000), "category": Batching(26)}
    probes = (
        UBIQUITIN,
        About("COG:COG0001", "Cog", frozenset({"IN_CATEGORY"})),
    )

    def topics(self, question: Question) -> Iterator[Topic]:
        if isinstance(question, Resembling):
            yield Topic("hits", question.sequence)
        if cog := accession(question, "COG"):
            yield Topic("cog", cog)
        if accession(question, "COG", "IN_CATEGORY") or accession(question, "COGCategory"):
            yield Topic("category", "all")

    def hits(self, web: Web, sequences: list[str]) -> Findings:
        def collect(id: str) -> _Table | None:
            form = {"cdsid": id, "tdata": "hits"}
            if not web.fetch(Request(CD_SEARCH, form=form), _is_done):
                return None
            # The concise mode keeps one hit of each region, which is seldom the COG.
            full = Request(CD_SEARCH, form={**form, "dmode": "full"})
            return web.fetch(full, partial(_read_hits, sequences))

        submission = Request(
            CD_SEARCH, form={**_FORM, "queries": fasta(sequences), "tdata": "hits"}
        )
        for _, table in web.run({"": Job[_Table](submission, _read_id, collect, _POLL)}):
            yield from ((Topic("hits", sequence), claims) for sequence, claims in table.items())

    def cog(self, web: Web, cogs: list[str]) -> Findings:
        claims = _table(web, "cog-24.def.tab", tables.cog_definitions())
        said = defaultdict[str, list[Claim]](list)
        for claim in claims:
            if isinstance(claim, Record | Link):
                said[(claim.ref if isinstance(claim, Record) else claim.subject).name].append(claim)
        yield from ((Topic("cog", cog), [_COG_2024, *said[cog]]) for cog in cogs)

    def category(self, web: Web, _: list[str]) -> Findings:
        claims = _table(web, "cog-24.fun.tab", tables.cog_categories())
        yield Topic("category", "all"), [_COG_2024, *claims]


def _table(web: Web, name: str, reader: Reader) -> list[Claim]:
    def read(reply: Reply) -> list[Claim]:
        claims = read_as_file(reader, reply.text)
        if not any(isinstance(claim, Record) for claim in claims):
            raise ValueError("the table is empty")
        return claims

    return web.fetch(Request(COG, name), read)


def _read_id(reply: Reply) -> str:
    _is_done(reply)
    if not (found := _ID.search(reply.text)):
        raise KeyError("#cdsid")
    return found[1]


def _is_done(reply: Reply) -> bool | None:
    if not (statuses := _STATUS.findall(reply.text)):
        raise KeyError("#status")
    code = statuses[0].split()[0]
    if code == "3":
        return None
    if code != "0":
        raise JobError(f"its search ended with {_FAULTS.get(code) or excerpt(code)}")
    if warning := next((status for status in statuses[1:] if status != "success"), None):
        raise JobError(f"its result may be incomplete: {excerpt(' '.join(warning.split()), 120)}")
    return True


def _read_hits(sequences: list[str], reply: Reply) -> _Table | None:
    """NCBI rewrites a query's name, so each row gets it back by the query's number."""
    if not _is_done(reply):
        return None
    lines = [line for line in reply.text.splitlines() if line.strip() and line[0] != "#"]
    if not lines or not lines[0].startswith("Query\t"):
        raise KeyError("Query")
    rows: list[list[str]] = [[] for _ in sequences]
    for line in lines[1:]:
        if not (row := _QUERY.fullmatch(line)) or not 0 < int(row[1]) <= len(sequences):
            raise ValueError(f"{excerpt(line)} is no hit of a query that was sent")
        name = sequence_ref(sequences[int(row[1]) - 1]).name
        rows[int(row[1]) - 1].append(f"Q#1 - >{name}{row[2]}")
    reader = tables.cd_search()
    return {
        sequence: read_as_file(reader, "\n".join([lines[0], *own])) if own else []
        for sequence, own in zip(sequences, rows, strict=True)
    }
