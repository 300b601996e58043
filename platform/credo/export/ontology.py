"""Rankings in the formats that other tools read: CAFA, KGX and gene-to-GO."""

import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TextIO

from credo.cells import tsv_cell
from credo.export.provenance import Provenance
from credo.model import standard_schema
from credo.model.claims import OURS
from credo.model.identifiers import LOCAL, is_isoform
from credo.model.ranking import (
    BACKGROUND,
    CONNECTED,
    Answer,
    Ranking,
)

#: CAFA takes no more terms than this for one target.
_CAFA_TERMS = 1_500
#: GAF's letter and relation for each aspect of GO.
ASPECTS = {
    "molecular_function": ("F", "enables"),
    "biological_process": ("P", "involved_in"),
    "cellular_component": ("C", "located_in"),
}
#: Biolink's predicate and category for each kind.
_BIOLINK = {
    "molecular_function": ("enables", "MolecularActivity"),
    "biological_process": ("actively_involved_in", "BiologicalProcess"),
    "cellular_component": ("located_in", "CellularComponent"),
    "enzyme": ("enables", "MolecularActivity"),
    "domain": ("has_part", "ProteinDomain"),
    "cog": ("member_of", "ProteinFamily"),
}
_EDGE_COLUMNS = (
    *("id", "subject", "predicate", "object", "category", "primary_knowledge_source"),
    *("knowledge_level", "agent_type", "has_evidence", "has_confidence_score", "description"),
)


@dataclass(frozen=True)
class Export:
    """Every answer is marked as electronic, and as Credo's, by which a later load knows it."""

    rankings: Iterable[Ranking]
    #: The id under which each seed goes, by its name.
    ids: Mapping[str, str]
    provenance: Provenance
    min_score: float

    def cafa(self, out: TextIO) -> None:
        """Scores have two decimals and are never 0.00. The format has room for no more versions."""
        out.write(f"AUTHOR {OURS}-{self.provenance.credo}\nMODEL 1\nKEYWORDS sequence alignment.\n")
        for ranking in self.rankings:
            answers = sorted(self._predictions(ranking, ASPECTS), key=lambda a: (-a.score, a.id))
            for answer in answers[:_CAFA_TERMS]:
                if round(answer.score, 2):
                    write_row(out, one_word(ranking.seed), answer.id, f"{answer.score:.2f}")
        out.write("END\n")

    def gene2go(self, out: TextIO) -> None:
        """Ancestors are listed too, as not every tool for enrichment adds them."""
        for ranking in self.rankings:
            for answer in self._predictions(ranking, ASPECTS):
                if answer.basis != BACKGROUND:
                    write_row(out, one_word(ranking.seed), answer.id)

    def kgx(self, nodes: TextIO, edges: TextIO) -> None:
        write_row(nodes, "id", "category", "name", "provided_by", "description")
        write_row(edges, *_EDGE_COLUMNS)
        source, written = f"infores:{OURS.lower()}", set[str]()
        write_row(
            nodes, source, "biolink:InformationContentEntity", OURS, source, str(self.provenance)
        )

        def node(id: str, category: str, name: str) -> None:
            if id not in written:
                written.add(id)
                write_row(nodes, id, f"biolink:{category}", name, source, "")

        for ranking in self.rankings:
            node(subject := self.ids[ranking.seed], "Protein", ranking.seed)
            for answer in (a for a in self._predictions(ranking, _BIOLINK) if a.specific):
                predicate, category = _BIOLINK[answer.kind]
                node(answer.id, category, answer.name)
                id = uuid.uuid5(uuid.NAMESPACE_URL, f"{ranking.seed} {answer.id}").urn
                claim = id, subject, f"biolink:{predicate}", answer.id, "biolink:Association"
                how = source, "prediction", "computational_model", "ECO:0000501"
                write_row(edges, *claim, *how, str(answer.score), answer.evidence)

    def _predictions(self, ranking: Ranking, kinds: Collection[str]) -> Iterator[Answer]:
        """What an expansion has merely connected to a protein is not predicted of it."""
        for answer in ranking.answers:
            if (
                answer.kind in kinds
                and answer.score >= self.min_score
                and answer.basis != CONNECTED
            ):
                yield answer


def subject_ids(names: Collection[str]) -> dict[str, str]:
    """A known accession becomes its CURIE, unless it is an isoform's or two seeds have it."""
    recognise = standard_schema().namespaces.recognise
    known = {name: recognise(name, ["Protein"]) for name in names if not is_isoform(name)}
    uses = Counter(known.values())
    return {name: f"{LOCAL}:{one_word(name)}" for name in names} | {
        name: found.id
        for name, found in known.items()
        if found and found.type == "Protein" and uses[found] == 1
    }


def one_word(name: str) -> str:
    return "_".join(name.split())


def write_row(out: TextIO, *cells: str) -> None:
    out.write("\t".join(map(tsv_cell, cells)) + "\n")
