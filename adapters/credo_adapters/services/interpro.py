"""InterPro, which also serves Pfam, SUPERFAMILY and SMART."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from credo.model import Claim, Link, Origin, Record, Ref, standard_schema
from credo.model.questions import About, Question, Resembling
from credo.model.services import (
    Batching,
    Findings,
    Job,
    Page,
    Provider,
    Reply,
    Request,
    Service,
    Topic,
    Web,
    sequence_ref,
)
from credo_adapters.files.alignments import best_alignments
from credo_adapters.files.evidence import CURATED
from credo_adapters.files.interproscan import match_claims
from credo_adapters.services import ebi_jobs
from credo_adapters.services.reading import UBIQUITIN, accession, fasta, present

# The API's own client leaves a second between two requests.
API = Provider("https://www.ebi.ac.uk/interpro/api/", 1)
MATCHES = Provider("https://www.ebi.ac.uk/interpro/matches/api/", 0.5)

#: The API's names for the databases, by their prefixes in the schema.
_DATABASES = {
    "InterPro": "interpro",
    "Pfam": "pfam",
    "SUPERFAMILY": "ssf",
    "SMART": "smart",
    "CDD": "cdd",
}
_PREFIXES = {name: prefix for prefix, name in _DATABASES.items()}
_SCAN = {"stype": "p", "goterms": "true", "pathways": "false"}
#: The same four databases, as each version of InterProScan spells them.
_APPLICATIONS = {
    "iprscan5": "PfamA,SuperFamily,SMART,CDD",
    "iprscan6": "Pfam,SUPERFAMILY,SMART,CDD",
}
_NOTHING, _WITHDRAWN = 204, 410

_Finding = tuple[Topic, list[Claim]]


class InterPro(Service):
    source = "InterPro"
    url = API.url
    about = "The Pfam, SUPERFAMILY, SMART and InterPro domains of a protein or a sequence"
    lookups: ClassVar = {"protein": Batching(), "family": Batching(), "sequence": Batching(100)}
    probes = (
        About("UniProtKB:P04637", "Protein", frozenset({"HAS_DOMAIN"})),
        About("Pfam:PF00091", "Domain", frozenset()),
        UBIQUITIN,
    )

    def topics(self, question: Question) -> Iterator[Topic]:
        if isinstance(question, Resembling):
            yield Topic("sequence", question.sequence)
        if found := accession(question, "UniProtKB", "HAS_DOMAIN"):
            yield Topic("protein", found)
        for prefix, database in _DATABASES.items():
            found = accession(question, prefix)
            # Of CDD, InterPro has only NCBI's own models.
            if found and (prefix != "CDD" or (found[:2] == "cd" and found[2:].isdecimal())):
                yield Topic("family", f"{database}/{found}")

    def protein(self, web: Web, accessions: list[str]) -> Findings:
        for name in accessions:
            first = _request(f"entry/all/protein/uniprot/{name}", page_size=200)
            entries = web.pages(first, partial(_read_entries, Ref("Protein", f"UniProtKB:{name}")))
            yield from (family for family, _ in entries)
            yield Topic("protein", name), [claim for _, claims in entries for claim in claims]

    def family(self, web: Web, paths: list[str]) -> Findings:
        for path in paths:
            yield Topic("family", path), web.fetch(_request(f"entry/{path}"), _read_family)

    def sequence(self, web: Web, sequences: list[str]) -> Findings:
        """InterPro has matches ready for each sequence in UniParc. Another one is scanned."""
        digests = {sequence_ref(s).name.removeprefix("MD5:").upper(): s for s in sequences}
        request = Request(MATCHES, "matches", json={"md5": list(digests)})
        known = web.fetch(request, partial(_read_matches, digests))
        for sequence, claims in known.items():
            yield from _sorted_out(sequence, claims)
        for sequence, claims in web.run({s: _scan(web, s) for s in sequences if s not in known}):
            yield from _sorted_out(sequence, claims)


def _request(path: str, **query: int) -> Request:
    """The API answers 404 for its own faults too, so that is never taken for "nothing"."""
    answers = (_NOTHING, _WITHDRAWN)
    return Request(API, path, query, accept="application/json", answers=answers, passing=(404,))


def _origin(reply: Reply) -> Origin:
    return Origin(None, reply.headers.get("interpro-version"))


def _read_entries(protein: Ref, reply: Reply) -> Page[tuple[_Finding, list[Claim]]]:
    if reply.status != 200:
        return Page([])
    body, entries = reply.json(), []
    for entry in body["results"]:
        metadata = entry["metadata"]
        if (database := metadata["source_database"].lower()) in _PREFIXES:
            topic = Topic("family", f"{database}/{metadata['accession']}")
            links = [
                Link("HAS_DOMAIN", protein, _domain(metadata), _numbers(location))
                for location in entry["proteins"][0]["entry_protein_locations"] or [{}]
            ]
            family = topic, [_origin(reply), *_described(metadata)]
            entries.append((family, [_origin(reply), *best_alignments(links)]))
    return Page(entries, _request(body["next"]) if body["next"] else None)


def _read_family(reply: Reply) -> list[Claim]:
    return [_origin(reply), *_described(reply.json()["metadata"])] if reply.status == 200 else []


def _domain(metadata: dict[str, Any]) -> Ref:
    prefix = _PREFIXES[metadata["source_database"].lower()]
    return Ref("Domain", f"{prefix}:{metadata['accession']}")


def _described(metadata: dict[str, Any]) -> Iterator[Claim]:
    name = metadata["name"]
    yield Record(_domain(metadata), present(name=name["name"] if isinstance(name, dict) else name))
    for term in metadata.get("go_terms") or ():
        target = Ref("GoTerm", term["identifier"])
        yield Link("HAS_FUNCTION", _domain(metadata), target, {"evidence": "IEA"})


def _numbers(location: dict[str, Any]) -> dict[str, Any]:
    ends = [int(part[end]) for part in location.get("fragments", ()) for end in ("start", "end")]
    score = location.get("score")
    return CURATED | present(
        evalue=None if score is None else float(score),
        query_start=min(ends, default=None),
        query_end=max(ends, default=None),
    )


def _read_matches(digests: dict[str, str], reply: Reply) -> dict[str, list[Claim]]:
    results = {result["md5"].upper(): result for result in reply.json()["results"]}
    return {
        sequence: _matched(sequence, results[digest]["matches"])
        for digest, sequence in digests.items()
        if results[digest]["found"]
    }


def _matched(sequence: str, matches: list[dict[str, Any]]) -> list[Claim]:
    """InterPro-N's predictions borrow the accessions of families, but are not their matches."""
    kept = [match for match in matches if match.get("source") != "InterPro-N"]
    return list(match_claims([sequence_ref(sequence).name], kept))


def _scan(web: Web, sequence: str) -> Job[list[Claim]]:
    tool = os.environ.get("CREDO_INTERPROSCAN") or "iprscan5"

    def read(reply: Reply) -> list[Claim]:
        body = reply.json()
        origin = Origin("InterProScan", body.get("interproscan-version"))
        return [origin, *_matched(sequence, body["results"][0]["matches"])]

    def collect(id: str) -> list[Claim]:
        return ebi_jobs.result(web, tool, id, "json", read)

    applications = _APPLICATIONS.get(tool, _APPLICATIONS["iprscan6"])
    return ebi_jobs.job(
        web, tool, {**_SCAN, "appl": applications, "sequence": fasta([sequence])}, collect
    )


def _sorted_out(sequence: str, claims: list[Claim]) -> Findings:
    """A member's name is all that InterPro says of it, so that need not be asked again.

    An entry of InterPro's own also has GO terms, which these replies may lack.
    """
    own = []
    for claim in claims:
        id = (
            standard_schema().namespaces.identify(claim.ref).id if isinstance(claim, Record) else ""
        )
        prefix, _, name = id.partition(":")
        if prefix in _DATABASES and prefix != "InterPro":
            yield Topic("family", f"{_DATABASES[prefix]}/{name}"), [claim]
        else:
            own.append(claim)
    yield Topic("sequence", sequence), own
