"""Chooses among the names of a protein's homologs, so that synonyms do not split the vote."""

from collections.abc import Sequence

from credo.annotation.flags import WHOLE
from credo.annotation.homologs import Homologs
from credo.annotation.naming import Naming
from credo.annotation.particulars import CLOSE, passing_name
from credo.annotation.wording import (
    are_alike,
    generalisations,
    is_general,
    likeness,
    plainness,
    putative,
    relative_of,
)
from credo.model.annotation import Called, Homolog
from credo.model.clades import Lineage
from credo.model.nomenclature import product
from credo.model.paths import PARTIAL_SHARE
from credo.model.ranking import NEIGHBOUR, Answer

#: Homologs word one name in many ways, so a doubted name is given from this share of the threshold.
WORDING = 0.3
#: Under the first identity a homolog's name is doubted. Under the second it tells only the family,
#: unless a symbol or an EC number is all but sure.
_DISTANT, _REMOTE, _SURE = 40, 30, 0.9
#: A distant homolog does the same only if this share of both proteins is aligned.
_END_TO_END = 0.75
#: A name must have this share of its words in common with the votes, or it tells only the family.
_AGREED = 0.4
#: With this share, the homologs know of no other member of its class.
_UNANIMOUS = 0.85
#: Of wordings that are about as well backed, the plainer wins by so much.
_PLAIN = 0.05


class Consensus:
    """The names of a protein's whole homologs. A piece of a gene need not cover its homologs."""

    def __init__(
        self, names: Sequence[Answer], homologs: Homologs, lineage: Lineage, *, is_piece: bool
    ) -> None:
        self._homologs, self._lineage, self._is_piece = homologs, lineage, is_piece
        self._names = names
        voters = [h for h in homologs.all if h.alignment.of_query >= PARTIAL_SHARE and name_of(h)]
        total = sum(map(_odds, voters)) or 1
        self._votes = {voter: _odds(voter) / total for voter in voters}

    def naming(self, least: float, shared: Sequence[Answer]) -> Naming | None:
        """Give the wording that the homologs agree with most.

        `shared` are likely symbols and EC numbers. Homologs that have one of them in common are
        one protein, whatever each calls it, so its score backs the name too.
        """
        if not (proposed := list(filter(None, map(self._proposal, self._names)))):
            return None
        name, wording, donor = max(proposed, key=lambda p: (self._merit(p[1]), p[0].score))
        confirmed = max((self._confirmation(answer, wording) for answer in shared), default=0)
        score = max(name.score, confirmed)
        backing = max(score, self._backing(name))
        if backing < WORDING * least:
            return None
        text, is_specific = wording, not is_general(wording)
        if (
            0 < donor.identity < _REMOTE
            and backing < least
            and not is_general(generalisations(wording)[-1])
        ):
            return None
        if name.basis == NEIGHBOUR:
            text, is_specific = putative(wording), False
        elif donor.identity >= CLOSE:
            is_specific = True
        elif is_specific and self._tells_only_family(wording, donor, backing >= least, confirmed):
            is_only_kin = self._agreement(wording) >= _UNANIMOUS
            text, is_specific = relative_of(wording, is_only_kin=is_only_kin), False
        elif is_specific and (backing < least or (0 < donor.identity < _DISTANT and score < _SURE)):
            text = putative(wording)
        score = max(score, *(other.score for other in self._names if other.name == text), 0)
        called = Called(text, score, donor.id)
        return Naming(called, is_specific, donor=donor, wording=wording, basis=name.basis)

    def _proposal(self, name: Answer) -> tuple[Answer, str, Homolog] | None:
        """Give a name as it would pass, with the best homolog that has it."""
        donor = next(filter(self._shares_name, self._homologs.giving(name)), None)
        tidy = donor and product(name.name)
        wording = tidy and donor and passing_name(tidy.name, donor.identity, self._lineage)
        return (name, wording, donor) if wording and donor else None

    def _shares_name(self, homolog: Homolog) -> bool:
        return homolog.alignment.of_query >= PARTIAL_SHARE if self._is_piece else is_whole(homolog)

    def _tells_only_family(
        self, wording: str, donor: Homolog, is_backed: bool, confirmed: float
    ) -> bool:
        if donor.alignment.of_target < WHOLE and not self._is_piece:
            return True
        if self._votes and self._agreement(wording) < _AGREED and confirmed < _AGREED:
            return True
        if not 0 < donor.identity < _DISTANT:
            return False
        aligned = min(donor.alignment.of_query, 1 if self._is_piece else donor.alignment.of_target)
        is_remote = donor.identity < _REMOTE and confirmed < _SURE
        return is_remote or aligned < _END_TO_END or not is_backed

    def _merit(self, wording: str) -> float:
        return self._agreement(wording) + _PLAIN * plainness(wording)

    def _agreement(self, wording: str) -> float:
        return sum(share * likeness(wording, name_of(h) or "") for h, share in self._votes.items())

    def _confirmation(self, answer: Answer, wording: str) -> float:
        """Give an answer's score, as far as the votes are of its donors or for the wording."""
        givers = self._homologs.giving(answer)
        if not any(bears(giver, wording) for giver in givers):
            return 0
        agreeing = (s for h, s in self._votes.items() if h in givers or bears(h, wording))
        return min(answer.score, sum(agreeing))

    def _backing(self, name: Answer) -> float:
        """Add up the scores of the other wordings, as far as they have its words."""
        wordings = (other for other in self._names if other.specific or other is name)
        return sum(other.score * likeness(name.name, other.name) for other in wordings)


def is_whole(homolog: Homolog) -> bool:
    """Tell whether half of each of the two proteins is aligned, so that they can share a name."""
    hit = homolog.alignment
    return round(min(hit.of_query, hit.of_target), 2) >= PARTIAL_SHARE


def name_of(homolog: Homolog) -> str | None:
    """Give a homolog's tidied name, if it has one."""
    return found.name if homolog.name != homolog.id and (found := product(homolog.name)) else None


def bears(homolog: Homolog, wording: str) -> bool:
    """Tell whether a homolog has a name, in like words or as a special case of it."""
    names = generalisations(own) if (own := name_of(homolog)) else ()
    return any(are_alike(wording, name) for name in names)


def _odds(homolog: Homolog) -> float:
    return homolog.probability / max(1 - homolog.probability, 1e-6)
