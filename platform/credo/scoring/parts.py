"""Which parts of a donor the seed has, by the features that its entry gives it."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from credo.model.paths import Alignment
from credo.reference.arrays import Flags, Ints
from credo.reference.facts import Facts
from credo.search.builtin.pairs import GAP, Aligner

#: A feature is aligned if this share of it is.
INSIDE = 0.6
#: From this identity up, an alignment that ends within both proteins marks a true end of likeness.
CLOSE = 50
PROCESS = "biological_process"
_OF_PARTS = frozenset({"molecular_function", "enzyme", "domain"})
_METABOLISM = frozenset({"GO:0008152"})
_FEATURE = re.compile(r"([A-Z_]+) (\d+)(?:\.\.(\d+))?(?: (.*)|$)")
_WORD = re.compile(r"\d'-\d'|[a-z][a-z\d]+")
_FILLERS = frozenset(
    {"activity", "binding", "domain", "dom", "protein", "region", "terminal", "like", "type"}
    | {"family", "dependent", "directed", "for", "of", "and", "the", "with", "required"}
)
#: Residues that can stand in for each other in an active site, and in a binding site.
_ACTIVE_KIN = ("DE", "ST", "CU")
_BINDING_KIN = (*_ACTIVE_KIN, "KR", "FYW", "ILMV", "NQ", "DN", "EQ", "AGS")


class Feature(NamedTuple):
    key: str
    start: int
    end: int
    words: frozenset[str]


class Finding(NamedTuple):
    """What a donor's features say of one of its annotations. The figures are those of a `Panel`."""

    placed: float = 0.0
    lost_active: float = 0.0
    lost_binding: float = 0.0
    #: Each lost site in words, such as `active site C375 is L`.
    losses: tuple[str, ...] = ()


NOTHING = Finding()


class Parts:
    """Compares one seed with the features of its donors."""

    def __init__(self, facts: Facts, sequence: str) -> None:
        self._facts, self._sequence = facts, sequence
        self._partners: dict[int, dict[int, str]] = {}
        self._checked: dict[tuple[int, tuple[Feature, ...]], Finding] = {}

    def knows(self, donor: int) -> bool:
        return self._facts.ids[donor] in self._facts.reference.features

    def find(self, donor: int, alignment: Alignment, answer: int) -> Finding:
        """Tell whether the seed has the part of a donor that carries an answer, and its sites."""
        facts = self._facts
        listed, sequence = facts.reference.features[facts.ids[donor]]
        is_process = facts.traits[answer].kind == PROCESS
        # No feature names a process, but it needs an enzyme's sites, and may need more.
        name, is_enzyme = (
            ("", True) if is_process else (facts.names[answer], facts.is_catalytic[answer])
        )
        carriers, sites = _carriers(listed, name, bool(is_enzyme))
        placed = min(self._placed(carriers, alignment), 0 if is_process else 1)
        if not (sites and sequence and self._sequence):
            return Finding(placed)
        if donor not in self._partners:
            found = self._aligner.partners(sequence)
            # The gaps of a remote alignment may well lie elsewhere.
            is_close = (alignment.identity or 0) >= CLOSE
            self._partners[donor] = {at: x for at, x in found.items() if is_close or x != GAP}
        if (donor, sites) not in self._checked:
            self._checked[donor, sites] = _checked(sites, sequence, self._partners[donor])
        return self._checked[donor, sites]._replace(placed=placed)

    def concerns(self, kind: str, answers: Ints) -> Flags:
        """Flag the answers that a part carries, and the metabolism that an enzyme takes part in."""
        if kind == PROCESS:
            return self._facts.at_or_below(_METABOLISM)[answers]
        return np.full(len(answers), kind in _OF_PARTS)

    def _placed(self, carriers: tuple[Feature, ...], alignment: Alignment) -> float:
        if not (carriers and alignment.target_range and alignment.query_range):
            return 0
        (first, last), (start, end) = alignment.target_range, alignment.query_range
        # One domain of several alike is enough, but an enzyme needs all its sites.
        enough = any if carriers[0].end > carriers[0].start else all
        if enough(_lies_in(each, first, last) for each in carriers):
            return 1
        if (alignment.identity or 0) < CLOSE:
            first, last = first - start + 1, last + max(len(self._sequence) - end, 0)
        return 0 if enough(_lies_in(each, first, last) for each in carriers) else -1

    @cached_property
    def _aligner(self) -> Aligner:
        return Aligner(self._sequence)


def _lies_in(feature: Feature, first: int, last: int) -> bool:
    shared = min(feature.end, last) - max(feature.start, first) + 1
    return shared >= INSIDE * (feature.end - feature.start + 1)


@lru_cache(maxsize=100_000)
def _carriers(
    listed: tuple[str, ...], name: str, is_enzyme: bool
) -> tuple[tuple[Feature, ...], tuple[Feature, ...]]:
    """Give the features that carry an answer of some name, and an enzyme's sites among them."""
    features, words = _parsed(listed), _words(name)
    if not is_enzyme:
        if re.search(r"DNA.binding(?!.* binding)", name):
            known = (tuple(f for f in features if f.key == key) for key in ("DNA_BIND", "ZN_FING"))
            return next(filter(None, known), ()), ()
        return tuple(f for f in features if words and words <= f.words), ()
    likeness = [_likeness(feature.words, words) for feature in features]
    best = max(likeness, default=0)
    named = tuple(f for f, own in zip(features, likeness, strict=True) if best and own == best)
    sites = tuple(
        site
        for site in features
        if site.key in ("ACT_SITE", "BINDING")
        and (not named or any(_lies_in(site, each.start, each.end) for each in named))
    )
    return named or tuple(site for site in sites if site.key == "ACT_SITE"), sites


def _likeness(noted: frozenset[str], named: frozenset[str]) -> int:
    """Count the words that a note shares with an activity's name, if one is an enzyme's."""
    enzymes = [word for word in noted if word.endswith("ase")]
    is_alike = any(word.endswith(enzyme) for word in named for enzyme in enzymes)
    return 1 + len(noted & named) if is_alike else 0


def _checked(sites: tuple[Feature, ...], sequence: str, partners: dict[int, str]) -> Finding:
    """Compare the residues of sites with the seed's. One that is not aligned tells nothing."""
    lost_active, binding, losses = False, [], dict[str, None]()
    for site in sites:
        is_active = site.key == "ACT_SITE"
        for at in (at for at in range(site.start, site.end + 1) if at in partners):
            theirs, ours = sequence[at - 1], partners[at]
            kin = _ACTIVE_KIN if is_active else _BINDING_KIN
            is_lost = ours not in (theirs, "X") and not any(theirs in k and ours in k for k in kin)
            if is_lost and site.start == site.end:
                sort, now = "active" if is_active else "binding", "missing" if ours == GAP else ours
                losses[f"{sort} site {theirs}{at} is {now}"] = None
            if is_active:
                lost_active |= is_lost
            else:
                binding.append(is_lost)
    return Finding(0, lost_active, sum(binding) / max(len(binding), 1), tuple(sorted(losses)))


@lru_cache(maxsize=20_000)
def _parsed(listed: tuple[str, ...]) -> list[Feature]:
    """Leave out what has no certain place, and the regions that only meet another protein."""
    matches = filter(None, map(_FEATURE.match, listed))
    return [
        Feature(key, int(start), int(end or start), _words(note or ""))
        for key, start, end, note in (match.groups() for match in matches)
        if not (note and note.startswith("Interaction with"))
    ]


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower())) - _FILLERS
