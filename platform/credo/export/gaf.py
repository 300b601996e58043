"""Predictions and curators' verdicts as a GO annotation file, GAF 2.2."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from credo.cells import printable
from credo.export.ontology import ASPECTS, one_word, write_row
from credo.export.provenance import Provenance
from credo.model.annotation import FRAGMENT, FUSION, SPURIOUS, STOPS, Annotation
from credo.model.claims import OURS
from credo.model.ranking import CONNECTED, NEIGHBOUR, PARTIAL, PREDICTED, Answer, Ranking
from credo.model.verdict import ACCEPT, Verdict

PROTEIN_COMPLEX = "GO:0032991"
#: NCBI's taxon for "unidentified".
UNKNOWN_TAXON = 32644
#: Nothing is predicted of a protein that has one of these flags.
_BROKEN = frozenset({FRAGMENT, FUSION, SPURIOUS, STOPS})


class Subject(NamedTuple):
    """A protein, with all that its rows are made from."""

    #: As `database:accession`.
    id: str
    taxon: int
    ranking: Ranking
    annotation: Annotation
    #: The latest on each of its terms that has a code or a reference, or asks for a NOT row.
    verdicts: Sequence[Verdict]


@dataclass(frozen=True)
class Gaf:
    """The format has no column for a score or a doubt, and implies a term's ancestors."""

    out: TextIO
    provenance: Provenance
    min_score: float
    #: The terms that are protein complexes, and the aspect of each term that has a verdict.
    complexes: Collection[str]
    aspects: Mapping[str, str]

    def write_header(self) -> None:
        provenance = self.provenance
        header = (
            *("gaf-version: 2.2", f"generated-by: {OURS}", f"date-generated: {provenance.day}"),
            *(f"credo-version: {provenance.credo}", f"trust-profile: {provenance.profile}"),
            *(f"dataset: {dataset}" for dataset in provenance.datasets),
            f"Rows assigned by {OURS} are predictions that score {self.min_score} or more.",
        )
        self.out.writelines(f"!{printable(line)}\n" for line in header)

    def write(self, subject: Subject) -> None:
        ours, judged = f"{OURS}:{self.provenance.credo}", set[str]()
        for verdict in subject.verdicts:
            is_in_force = verdict.decision != ACCEPT or verdict.record in _certain(subject.ranking)
            if is_in_force and (kind := self.aspects.get(verdict.record)):
                judged.add(verdict.record)
                how = (
                    verdict.reference or ours,
                    verdict.code or ("TAS" if verdict.reference else "NAS"),
                    "",
                )
                by = verdict.when[:10].replace("-", ""), one_word(verdict.who or "curator")
                self._row(
                    subject, verdict.record, kind, how, by, is_denied=verdict.decision != ACCEPT
                )
        for answer in self._predictions(subject):
            if answer.id not in judged:
                how = ours, "IEA", _donor(subject.ranking, answer)
                self._row(
                    subject, answer.id, answer.kind, how, (f"{self.provenance.day:%Y%m%d}", OURS)
                )

    def _predictions(self, subject: Subject) -> Iterator[Answer]:
        doubted = {CONNECTED, PARTIAL, NEIGHBOUR}
        doubted |= {PREDICTED} if _BROKEN.intersection(subject.annotation.flags) else set()
        for answer in subject.ranking.answers:
            is_likely = (
                answer.kind in ASPECTS and answer.specific and answer.score >= self.min_score
            )
            if is_likely and answer.basis not in doubted:
                yield answer

    def _row(
        self,
        subject: Subject,
        term: str,
        kind: str,
        how: tuple[str, str, str],
        by: tuple[str, str],
        *,
        is_denied: bool = False,
    ) -> None:
        """`how` is the reference, the code and the donor, and `by` the date and who says so."""
        (database, _, id), annotation = subject.id.partition(":"), subject.annotation
        aspect, relation = ASPECTS[kind]
        relation = "NOT|" * is_denied + ("part_of" if term in self.complexes else relation)
        name = annotation.product.text if annotation.is_named else ""
        about = name, _unlisted(annotation.gene.text) if annotation.gene else "", "protein"
        claim = _unlisted(annotation.seed), relation, term, *how, aspect
        write_row(self.out, database, id, *claim, *about, f"taxon:{subject.taxon}", *by, "", "")


def _certain(ranking: Ranking) -> set[str]:
    return {answer.id for answer in ranking.answers if answer.score == 1}


def _donor(ranking: Ranking, answer: Answer) -> str:
    """Give the protein or the family at the start of an answer's strongest path."""
    first = ranking.paths(answer)[0][0]
    id = first.evidence.family or first.id
    return "" if id == answer.id or id.startswith("GO:") else _unlisted(id)


def _unlisted(text: str) -> str:
    """In a GAF's cell, a bar or a comma would make a list."""
    return re.sub("[|,]", "_", text)
