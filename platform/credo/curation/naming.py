"""Finds the record that a curator means, by any of its ids or by its name."""

from collections.abc import Iterable

from credo.model import CredoError
from credo.model.errors import NotFoundError, excerpt, parameter
from credo.model.nomenclature import gene_symbol, product
from credo.model.ranking import Answer
from credo.plugins import added_link_types
from credo.query.matching import Matcher, identifiers
from credo.store.graph import Graph, State
from credo.store.lookup import Lookup
from credo.store.provenance import Origins, Pair
from credo.store.records import Records
from credo.store.seeds import Seed

_SHOWN = 5


def with_id(graph: Graph, state: State, typed: str) -> list[str]:
    ids = identifiers(typed.strip(), sorted(state.schema.record_types), state.schema)
    return sorted(Records(graph, state).present({id for id, _ in ids}))


def find_record(graph: Graph, state: State, typed: str, answers: Iterable[Answer] = ()) -> str:
    """Find the one record that has an id in any spelling, a name or a synonym.

    A seed's own `answers` come before other records of the same name, and a product before the
    proteins that bear its name.
    """
    answers, folded = list(answers), " ".join(typed.split()).casefold()
    found = with_id(graph, state, typed)
    found = [answer.id for answer in answers if answer.id in found] or found
    named = [answer for answer in answers if answer.name.casefold() == folded]
    if not found and all(answer.kind == "protein" for answer in named):
        found = _as_name(graph, state, typed)
    found = found or [answer.id for answer in named if answer.kind == named[0].kind]
    found = found or Lookup(graph, state).terms_named(folded)
    if not found:
        matcher = Matcher(Lookup(graph, state), state.schema, _SHOWN + 1)
        matches = matcher.bare(typed, sorted(state.schema.record_types))
        if not (links := matches.links):
            like = [f"{a.id} {excerpt(a.name)}" for a in answers if folded in a.name.casefold()]
            hint = f"; did you mean {' or '.join(like[:3])}?" if like else matches.hint
            raise NotFoundError(f"no loaded record has the id or name {excerpt(typed)}", hint)
        found = [
            x.target.id for x in links if x.attributes["match"] == links[0].attributes["match"]
        ]
    if len(found) > 1:
        raise CredoError(f"{excerpt(typed)} could be {' or '.join(found[:_SHOWN])}; give an id")
    return found[0]


def find_primary(graph: Graph, state: State, typed: str) -> str:
    """Find a record as `find_record` does, and give the id under which rankings list it."""
    id = find_record(graph, state, typed)
    return Records(graph, state).alias_groups({id})[id][0]


def _as_name(graph: Graph, state: State, typed: str) -> list[str]:
    """Take a gene symbol or a product in any of its spellings."""
    symbol, name = gene_symbol(typed), product(typed)
    ids = [id for id in (symbol and f"GeneSymbol:{symbol}", name and name.id) if id]
    present = Records(graph, state).present(set(ids))
    return [id for id in ids if id in present][:1]


def find_link(graph: Graph, state: State, start: Seed | str, target: str, type: str | None) -> str:
    """Give the type of the link from a seed or a record, which must exist to be believed in."""
    ids = {target} if isinstance(start, Seed) else {start, target}
    names = Records(graph, state).alias_groups(ids)
    subjects, key = ([], start.key) if isinstance(start, Seed) else (names[start], None)
    types = (
        [type.upper()]
        if type
        else sorted(state.schema.link_types.union(added_link_types()) - {"SAME_AS"})
    )
    claims = Origins(graph, state).claims([Pair(subjects, [t], names[target], key) for t in types])
    found = [each for each, said in zip(types, claims, strict=True) if said]
    between = f"from {start.name if isinstance(start, Seed) else start} to {target}"
    if not found:
        raise CredoError(f"there is no {f'{type} ' if type else ''}link {between}")
    if len(found) > 1:
        raise CredoError(
            f"the links {between} are {' and '.join(found)}; choose with {parameter('link')}"
        )
    return found[0]
