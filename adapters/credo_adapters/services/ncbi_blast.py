"""NCBI's BLAST, against Swiss-Prot. NCBI prefers several queries in one search."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from credo.model import Claim, Engine, Link, Origin
from credo.model.errors import excerpt
from credo.model.questions import Question, Resembling
from credo.model.services import (
    Batching,
    Findings,
    Job,
    JobError,
    Provider,
    Reply,
    Request,
    Secret,
    Service,
    ServiceError,
    Topic,
    Web,
    sequence_ref,
)
from credo_adapters.files.alignments import best_alignments
from credo_adapters.files.blast_xml import BlastXml, alignments
from credo_adapters.services.reading import UBIQUITIN, as_file, fasta, homolog

BLAST = Provider(
    "https://blast.ncbi.nlm.nih.gov/Blast.cgi", 10, (Secret("email", "CREDO_EMAIL", required=True),)
)
_POLL = 60
_RID = re.compile(r"QBlastInfoBegin\s+RID = *(\w+)")
_STATUS = re.compile(r"QBlastInfoBegin\s+Status=(\w+)")
_REFUSAL = re.compile(r"Message ID#\d+ Error: *([^<\n]+)")
#: A search that NCBI gave up still has a report, with no hits and such a message.
_GIVEN_UP = re.compile(r"message>([^<]*(?:[Ee]rror|CPU usage limit)[^<]*)<")
_DATABASE = re.compile(r"<(?:BlastOutput_)?db>([^<]+)<")

_Report = dict[str, list[Claim]]


class NcbiBlast(Service):
    source = "NCBI BLAST"
    url = BLAST.url
    about = "A sequence's homologs in Swiss-Prot"
    lookups: ClassVar = {"homologs": Batching(20)}
    probes = (UBIQUITIN,)
    needs = ("CREDO_EMAIL",)

    def topics(self, question: Question) -> Iterator[Topic]:
        if isinstance(question, Resembling):
            yield Topic("homologs", question.sequence)

    def homologs(self, web: Web, sequences: list[str]) -> Findings:
        def collect(id: str) -> _Report | None:
            asked = _request(CMD="Get", RID=id, FORMAT_TYPE="XML2_S")
            return web.fetch(asked, partial(_read_report, sequences))

        submission = _request(
            CMD="Put",
            PROGRAM="blastp",
            DATABASE="swissprot",
            QUERY=fasta(sequences),
            EXPECT=str(Engine.MAX_EVALUE),
            HITLIST_SIZE=str(Engine.MAX_HITS),
        )
        for _, report in web.run({"": Job[_Report](submission, _read_id, collect, _POLL)}):
            yield from ((Topic("homologs", s), claims) for s, claims in report.items())


def _request(**form: str) -> Request:
    return Request(BLAST, form={**form, "tool": "credo"}, html=True)


def _read_id(reply: Reply) -> str:
    if found := _RID.search(reply.text):
        return found[1]
    if refusal := _REFUSAL.search(reply.text):
        raise ServiceError(f"it refuses the search: {excerpt(refusal[1], 120)}")
    raise KeyError("RID")


def _read_report(sequences: list[str], reply: Reply) -> _Report | None:
    if status := _STATUS.search(reply.text):
        if status[1] == "WAITING":
            return None
        if status[1] != "READY":
            raise JobError(f"its search ended with {status[1]}")
    with as_file(reply.text) as file:
        if not BlastXml().recognises(file):
            raise ValueError("it is no BLAST report")
        claims = list(best_alignments(alignments(file, lengths=True)))
    if given_up := _GIVEN_UP.search(reply.text):
        raise JobError(f"it gave up the search: {excerpt(given_up[1], 120)}")
    names = {sequence_ref(sequence).name: sequence for sequence in sequences}
    if len(names) > 1 and not all(name in reply.text for name in names):
        raise ValueError("some queries are not in it")
    database = _DATABASE.search(reply.text)
    report: _Report = {s: [Origin(None, database[1] if database else None)] for s in sequences}
    for link in (claim for claim in claims if isinstance(claim, Link)):
        sequence = names[link.subject.name] if len(names) > 1 else sequences[0]
        alignment = dict(link.attributes)
        length = alignment.pop("target_length")
        report[sequence].append(homolog(sequence, link.target, length, alignment))
    return report
