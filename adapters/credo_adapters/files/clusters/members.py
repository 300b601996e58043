"""The claims that one cluster makes, whatever its format."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from credo.model import Attributes, Claim, Link, Record, Ref, standard_schema


class Member(NamedTuple):
    name: str
    #: With the representative, in percent.
    identity: float | None = None
    #: What it is ranked by, where that is more than its identity.
    similarity: float | None = None


def cluster_claims(
    members: Sequence[Member], name: str | None = None, attributes: Attributes | None = None
) -> Iterator[Claim]:
    """The representative comes first, and has rank 0. Equals keep the file's order."""
    representative, *others = members
    others.sort(key=lambda m: -((m.identity or 0) if m.similarity is None else m.similarity))
    cluster = Ref("Cluster", name or f"Cluster:{representative.name}")
    protein = standard_schema().namespaces.identify(Ref("Protein", representative.name))
    yield Record(
        cluster, {**(attributes or {}), "representative": protein.id, "size": len(members)}
    )
    for rank, member in enumerate((representative, *others)):
        said: dict[str, Any] = {"rank": rank}
        if member.identity is not None:
            said["identity"] = member.identity
        if member.similarity is not None:
            said["similarity"] = member.similarity
        yield Link("HAS_MEMBER", cluster, Ref("Protein", member.name), said)
