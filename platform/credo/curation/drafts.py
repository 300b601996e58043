"""Takes up the seeds that curators create in plain Cypher."""

import re
import uuid
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from credo.model import CredoError, InputError, TextFile
from credo.model.errors import excerpt
from credo.model.identifiers import Identifier
from credo.model.progress import Note, silent
from credo.model.query_syntax import clean, query_key, suggest
from credo.model.records import NewLink
from credo.model.sequence import sequence_properties
from credo.naming import QUERIES, check_name
from credo.pipeline.queries import read_queries
from credo.query.matching import Matcher
from credo.store.drafts import Draft, adopt, list_drafts
from credo.store.graph import Graph, State
from credo.store.lookup import Lookup
from credo.store.settling import retry_on_conflict

#: The batch of a sequence for which none is named.
DRAFTS = "cypher"
_NUMBERS = (
    "bits",
    "evalue",
    "identity",
    "confidence",
    "query_start",
    "query_end",
    "target_start",
    "target_end",
)


def adopt_seeds(graph: Graph) -> None:
    """A seed that makes no sense is named and left as it is, for its maker to mend."""
    for draft in list_drafts(graph):
        try:
            retry_on_conflict(graph, partial(_adopt, graph, draft))
        except CredoError as error:
            problem = error.problem if isinstance(error, InputError) else error
            name = excerpt(str(draft.name or draft.query))
            graph.progress(Note(f"The seed {name}, made in Cypher, is left out: {problem}"))


def _adopt(graph: Graph, draft: Draft, state: State) -> None:
    if not all(isinstance(value, str | None) for value in draft[1:5]):
        raise CredoError("its name, batch, sequence and query must be text")
    if bool(draft.sequence) == bool(draft.query) or not (draft.name or draft.query):
        raise CredoError("it needs a name and a sequence, or else a query")
    check_name(draft.batch)
    properties: dict[str, Any] = {"key": uuid.uuid4().hex}
    if draft.query:
        query = clean(draft.query)
        Matcher(Lookup(graph, state), state.schema, 1).match(query)
        properties |= {"name": draft.name or query, "batch": draft.batch or QUERIES, "query": query}
        if properties["batch"] == QUERIES:
            properties["key"] = query_key(properties["name"])
    else:
        properties |= {
            "name": draft.name,
            "batch": draft.batch or DRAFTS,
            "supplied": bool(draft.links),
        }
        properties |= sequence_properties(_residues(draft.sequence))
    links = [_link(state, *link) for link in draft.links if draft.sequence]
    if not adopt(graph, state, draft, properties, links):
        raise CredoError(f"the batch {properties['batch']} has a seed of that name")


def _link(state: State, type: str, id: str, said: Any) -> NewLink:
    if type not in state.schema.link_types:
        raise CredoError(f"there is no link type {type}; {suggest(type, state.schema.link_types)}")
    if said.keys() & {"qs", "qr"}:
        raise CredoError("qs and qr come from the profile; give the link a confidence instead")
    for name in _NUMBERS:
        if not isinstance(value := said.get(name, 0), int | float) or value < 0:
            raise CredoError(f"the {name} of its link to {id} must be a number from 0 up")
    return NewLink(type, Identifier(id, "Record"), {"source": "Cypher", **said})


def _residues(typed: str) -> str:
    """Clean and check a sequence just as one in a file, with or without its header."""
    if not re.search(r"^[^>\n]*[A-Za-z]", typed, re.MULTILINE):
        raise CredoError("its sequence has no residues")
    with TemporaryDirectory(prefix="credo-") as folder:
        path = Path(folder, "seed.faa")
        path.write_text(typed if typed.lstrip().startswith(">") else f">seed\n{typed}", "utf-8")
        first, *others = read_queries(TextFile(path), silent)
    if others:
        raise CredoError("it has several sequences")
    return first.sequence
