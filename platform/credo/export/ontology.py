"""Rankings in the formats that other tools read: GAF 2.2, CAFA, KGX and gene-to-GO."""

import re
import uuid
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TextIO

from credo.cells import printable, tsv_cell
from credo.export.provenance import Provenance
from credo.flags import flags_of
from credo.model import standard_schema
from credo.model.claims import OURS
from credo.model.identifiers import LOCAL, is_isoform
from credo.model.ranking import (
    BACKGROUND,
    CONNECTED,
    NEIGHBOUR,
    PARTIAL,
    PREDICTED,
    Answer,
    Ranking,
)

PROTEIN_COMPLEX = "GO:0032991"
#: NCBI's taxon for "unidentified".
UNKNOWN_TAXON = 32644
#: CAFA takes no more terms than this for one target.
_CAFA_TERMS = 1_500
_GO = {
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

    def gaf(self, out: TextIO, taxa: Mapping[str, int], complexes: Collection[str]) -> None:
        """GAF has no column for a score or a doubt, and implies a term's ancestors."""
        provenance = self.provenance
        header = (
            *("gaf-version: 2.2", f"generated-by: {OURS}", f"date-generated: {provenance.day}"),
            *(f"credo-version: {provenance.credo}", f"trust-profile: {provenance.profile}"),
            *(f"dataset: {dataset}" for dataset in provenance.datasets),
            f"These are predictions that score {self.min_score} or more.",
        )
        out.writelines(f"!{printable(line)}\n" for line in header)
        for ranking in self.rankings:
            database, _, id = self.ids[ranking.seed].partition(":")
            taxon = taxa.get(ranking.seed, UNKNOWN_TAXON)
            doubted = (PARTIAL, NEIGHBOUR, *([PREDICTED] if flags_of(ranking) else []))
            specific = (answer for answer in self._predictions(ranking, _GO) if answer.specific)
            for answer in (answer for answer in specific if answer.basis not in doubted):
                aspect, relation = _GO[answer.kind]
                relation = "part_of" if answer.id in complexes else relation
                claim = (
                    relation,
                    answer.id,
                    f"{OURS}:{provenance.credo}",
                    "IEA",
                    _donor(ranking, answer),
                    aspect,
                )
                about = (
                    "",
                    "",
                    "protein",
                    f"taxon:{taxon}",
                    f"{provenance.day:%Y%m%d}",
                    OURS,
                    "",
                    "",
                )
                _row(out, database, id, _unlisted(ranking.seed), *claim, *about)

    def cafa(self, out: TextIO) -> None:
        """Scores have two decimals and are never 0.00. The format has room for no more versions."""
        out.write(f"AUTHOR {OURS}-{self.provenance.credo}\nMODEL 1\nKEYWORDS sequence alignment.\n")
        for ranking in self.rankings:
            answers = sorted(self._predictions(ranking, _GO), key=lambda a: (-a.score, a.id))
            for answer in answers[:_CAFA_TERMS]:
                if round(answer.score, 2):
                    _row(out, _one_word(ranking.seed), answer.id, f"{answer.score:.2f}")
        out.write("END\n")

    def gene2go(self, out: TextIO) -> None:
        """Ancestors are listed too, as not every tool for enrichment adds them."""
        for ranking in self.rankings:
            for answer in self._predictions(ranking, _GO):
                if answer.basis != BACKGROUND:
                    _row(out, _one_word(ranking.seed), answer.id)

    def kgx(self, nodes: TextIO, edges: TextIO) -> None:
        _row(nodes, "id", "category", "name", "provided_by", "description")
        _row(edges, *_EDGE_COLUMNS)
        source, written = f"infores:{OURS.lower()}", set[str]()
        _row(nodes, source, "biolink:InformationContentEntity", OURS, source, str(self.provenance))

        def node(id: str, category: str, name: str) -> None:
            if id not in written:
                written.add(id)
                _row(nodes, id, f"biolink:{category}", name, source, "")

        for ranking in self.rankings:
            node(subject := self.ids[ranking.seed], "Protein", ranking.seed)
            for answer in (a for a in self._predictions(ranking, _BIOLINK) if a.specific):
                predicate, category = _BIOLINK[answer.kind]
                node(answer.id, category, answer.name)
                id = uuid.uuid5(uuid.NAMESPACE_URL, f"{ranking.seed} {answer.id}").urn
                claim = id, subject, f"biolink:{predicate}", answer.id, "biolink:Association"
                how = source, "prediction", "computational_model", "ECO:0000501"
                _row(edges, *claim, *how, str(answer.score), answer.evidence)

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
    return {name: f"{LOCAL}:{_one_word(name)}" for name in names} | {
        name: found.id
        for name, found in known.items()
        if found and found.type == "Protein" and uses[found] == 1
    }


def _donor(ranking: Ranking, answer: Answer) -> str:
    """Give the protein or the family at the start of an answer's strongest path."""
    first = ranking.paths(answer)[0][0]
    id = first.evidence.family or first.id
    return "" if id == answer.id or id.startswith("GO:") else _unlisted(id)


def _one_word(name: str) -> str:
    return "_".join(name.split())


def _unlisted(text: str) -> str:
    """In a GAF's cell, a bar or a comma would make a list."""
    return re.sub("[|,]", "_", text)


def _row(out: TextIO, *cells: str) -> None:
    out.write("\t".join(map(tsv_cell, cells)) + "\n")
