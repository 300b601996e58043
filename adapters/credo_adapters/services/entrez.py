"""NCBI's E-utilities, which Entrez Gene and Entrez Protein share."""

import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import unquote_plus

from credo.model.errors import excerpt
from credo.model.services import Page, PassingError, Provider, Reply, Request, Secret, Web
from credo_adapters.files.xml_stream import Element, elements, root_name
from credo_adapters.services.reading import as_file, note_cut

T = TypeVar("T")

# NCBI allows three requests a second, or ten with a key, and refuses some that are just in time.
EUTILS = Provider(
    "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/",
    0.37,
    (Secret("email", "CREDO_EMAIL"), Secret("api_key", "NCBI_API_KEY")),
    ("NCBI_API_KEY", 0.11),
)
_PAGE = 100
#: NCBI spaces out the letters of this, so it is sought with all spaces gone.
_UNKNOWN_ID = re.compile(r"Failedtounderstandid|IDlistisempty", re.IGNORECASE)


def request(utility: str, *, answers: tuple[int, ...] = (), **form: str | int) -> Request:
    return Request(EUTILS, f"{utility}.fcgi", form={**form, "tool": "credo"}, answers=answers)


def read_json(reply: Reply, part: str) -> Any:
    """A fault can come with the status 200. An invalid id spoils nothing for the others."""
    body = reply.json()
    if "error" in body and not (part in body and body["error"].startswith("Invalid uid")):
        raise PassingError(f"it says {excerpt(body['error'])}")
    if "ERROR" in body[part]:
        raise PassingError(f"it says {excerpt(body[part]['ERROR'])}")
    return body[part]


def search(web: Web, database: str, term: str, limit: int) -> list[str]:
    total = 0

    def page(start: int) -> Request:
        form = {"db": database, "term": term, "retmode": "json", "sort": "relevance"}
        return request("esearch", answers=(), retstart=start, retmax=min(limit, _PAGE), **form)

    def read(reply: Reply) -> Page[str]:
        nonlocal total
        result = read_json(reply, "esearchresult")
        ids, total = [str(int(id)) for id in result["idlist"]], int(result["count"])
        end = int(result.get("retstart", 0)) + len(ids)
        return Page(ids, page(end) if ids and end < total else None)

    ids = web.pages(page(0), read, limit)
    note_cut(web, f"matches for {term}", len(ids), total)
    return ids


def fetch_records(
    web: Web, ids: list[str], tag: str, read: Callable[[Element], T], **form: str
) -> list[T]:
    """Read each record's element. An id that NCBI does not know can fail its whole request."""

    def read_all(reply: Reply) -> tuple[bool, list[T]]:
        if _UNKNOWN_ID.search("".join(unquote_plus(reply.text[:1000]).split())):
            return False, []
        if reply.status != 200:
            raise PassingError(f"it answers {reply.status}")
        with as_file(reply.text) as file:
            if (root := root_name(file)) not in ("GBSet", "Entrezgene-Set"):
                raise ValueError(f"it has {root or 'no XML'} in the place of records")
            records = []
            for element in elements(file, [tag, "Error", "ERROR"]):
                if element.tag != tag:
                    raise PassingError(f"it says {excerpt(text(element, '.'))}")
                records.append(read(element))
            return True, records

    asked = request("efetch", answers=(400,), id=",".join(ids), retmode="xml", **form)
    are_known, records = web.fetch(asked, read_all)
    if are_known or len(ids) == 1:
        return records
    halves = ids[: len(ids) // 2], ids[len(ids) // 2 :]
    return [record for half in halves for record in fetch_records(web, half, tag, read, **form)]


def text(element: Element, path: str) -> str:
    return " ".join((element.findtext(path) or "").split())
