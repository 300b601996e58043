"""Annotates a protein of 100 residues in memory, from its hits and its families."""

from typing import NamedTuple

from credo import Profile
from credo.annotation.decision import Decision
from credo.loading.names import names_of, parent_of
from credo.model import Link, Ref
from credo.model.annotation import Protein
from credo.model.ranking import Ranking
from in_memory import Graph, link

DEFAULT = Profile.read("default")
BACTERIUM, MOUSE = (2,), (2759, 33208)


class Hit(NamedTuple):
    name: str
    symbol: str | None = None
    ec: str | None = None
    identity: float = 55
    bits: float = 200
    #: What is aligned of the query, and the hit's length.
    span: tuple[int, int] = (1, 100)
    length: int | None = None
    id: str | None = None


class Family(NamedTuple):
    id: str
    name: str
    span: tuple[int, int] = (1, 100)


def claim(*evidence, known=None, seed="q", **facts):
    """Evidence is hits, families, and the ids that a program gives the protein itself."""
    links, records, own = [], {}, []

    def take(claims):
        for each in claims:
            if isinstance(each, Link):
                links.append((each.subject.name, each.type, each.target.name, 1.0))
            else:
                records[each.ref.name] = {"name": each.attributes["name"]}
                take(parent_of(each) if each.ref.type == "Product" else ())

    for number, each in enumerate(evidence):
        if isinstance(each, str):
            type = {"EC": "HAS_ACTIVITY", "GeneSymbol": "HAS_SYMBOL"}[each.partition(":")[0]]
            own.append(link(type, each, 0.85, evalue=1e-50))
            continue
        start, end = each.span
        said = {"query_start": start, "query_end": end}
        if isinstance(each, Family):
            records[each.id] = {"name": each.name}
            type = "IN_ORTHOLOG" if each.id.startswith("KO:") else "HAS_DOMAIN"
            own.append(link(type, each.id, 0.99, **said))
            continue
        id, aligned = each.id or f"P:{number}", end - start + 1
        records[id] = {"name": each.name, "length": each.length or aligned}
        take(names_of(Ref("Protein", id), "Protein", each._asdict()))
        links += [(id, "HAS_ACTIVITY", each.ec, 0.985)] * bool(each.ec)
        said |= {
            "target_start": 1,
            "target_end": aligned,
            "identity": each.identity,
            "bits": each.bits,
        }
        own.append(link("SIMILAR_TO", id, DEFAULT.metrics("SIMILAR_TO", said).own, **said))
    ranked = Graph(*set(links), records=records).rank(*own, rules=DEFAULT.rivals)
    ranking = Ranking(seed, "b", ranked.answers, "", 1, packed_paths=ranked.paths.packed())
    return Decision(ranking, Protein(100, **facts), 0.5, known or {}).claim()


def line(annotation):
    """Give the name, the symbol and the EC numbers."""
    enzymes = sorted(answer.id for answer in annotation.answers["enzyme"])
    return annotation.product.text, annotation.gene and annotation.gene.text, *enzymes


def called(*evidence, **more):
    return line(claim(*evidence, **more).annotation)
