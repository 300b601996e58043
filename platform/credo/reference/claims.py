"""From stored claims to facts: one coin for each fact, however many sources state it."""

from typing import NamedTuple

import numpy as np

from credo.reference.arrays import Flags, Floats, Ints, LinkClaim, Reference, offsets, spans
from credo.reference.automaton import FAMILY_LINKS, NO_MOVE, Automaton

NO_GIVER = -1


class Links(NamedTuple):
    """Links as columns. `claim` numbers what each says, and `giver` is whose link it first was."""

    subject: Ints
    step: Ints
    target: Ints
    probability: Floats
    claim: Ints
    giver: Ints

    def at(self, positions: Ints | Flags) -> "Links":
        return Links._make(column[positions] for column in self)

    def joined(self, *others: "Links") -> "Links":
        return Links._make(map(np.concatenate, zip(self, *others, strict=True)))


def links_on_routes(
    reference: Reference, automaton: Automaton, records: Ints, states: Ints
) -> Links:
    """Give the links of every record that the routes reach from some, pulling a level at a time.

    The gene and the families of a protein count as reached, since it takes over their links.
    """
    width, found = len(automaton.moves), [_links_of(reference, automaton, records[:0])[0]]
    gives = automaton.leads_to_giver
    seen = frontier = np.unique(records * width + states)
    while len(frontier):
        links, owners = _links_of(reference, automaton, frontier // width)
        # A record that is reached in several states has its links listed as often, to no harm.
        found.append(links)
        states = (frontier % width)[owners]
        moved, is_giver = automaton.moves[states, links.step], gives[links.step]
        onward = (links.target * width + moved)[moved != NO_MOVE]
        givers = (links.target * width + states)[is_giver]
        frontier = np.setdiff1d(np.concatenate([onward, givers]), seen)
        seen = np.concatenate([seen, frontier])
    return Links.joined(*found)


def merge_repeats(
    links: Links, presence: Floats, claims: list[LinkClaim], automaton: Automaton
) -> Links:
    """Add what proteins take over, and keep the likeliest link of each type between two records.

    UniProt repeats GO's annotations without their qualifiers. So where a qualifier voids a link,
    as `contributes_to` does, it also voids the bare link with the same evidence code, be either
    of them the protein's or its gene's. The result is sorted by subject, step and target.
    """
    is_qualified = np.array([bool(claim.qualifier) for claim in claims])
    if automaton.is_of_query:
        links = links.joined(_shared_qualifiers(links, is_qualified, len(presence), automaton))
    taken, is_of_gene, own_chance = _inherited(links, presence, automaton)
    is_own = np.r_[np.ones(len(links.step), np.bool_), is_of_gene]
    voids = np.r_[links.probability, own_chance] == 0
    links = links.joined(taken)
    fact = (links.subject * len(automaton.steps) + links.step) * len(presence) + links.target
    keep = (links.probability > 0) & (links.subject != links.target)
    if (voids := voids & is_own & is_qualified[links.claim]).any():
        codes = np.unique([claim.code or "" for claim in claims], return_inverse=True)[1]
        statement = fact * len(claims) + codes[links.claim]
        keep &= ~(is_own & ~is_qualified[links.claim] & np.isin(statement, statement[voids]))
    links, fact = links.at(keep), fact[keep]
    order = np.lexsort((_precedence(claims)[links.claim], links.giver, -links.probability, fact))
    return links.at(order[np.diff(fact[order], prepend=-1) != 0])


def _links_of(reference: Reference, automaton: Automaton, records: Ints) -> tuple[Links, Ints]:
    """Give some records' links, and for each the place of its subject among them."""
    positions, owners = spans(
        reference.records["start"][records], reference.records["end"][records]
    )
    rows = reference.links[positions]
    claim = rows["claim"].astype(np.intp)
    step = np.array([automaton.codes[each[0]] for each in reference.claims])[claim]
    target = reference.resolve(rows["target"].astype(np.intp))
    if (to_family := automaton.is_family[step]).any():
        steps = [
            automaton.codes.get(FAMILY_LINKS.get(t.type, ""), NO_MOVE) for t in reference.traits
        ]
        real = np.array(steps)[reference.records["traits"][target]]
        step = np.where(to_family & (real != NO_MOVE), real, step)
    giver = np.full(len(step), NO_GIVER)
    return Links(records[owners], step, target, rows["probability"], claim, giver), owners


def _inherited(links: Links, presence: Floats, automaton: Automaton) -> tuple[Links, Flags, Floats]:
    """Give the links that are taken over, whether each is a gene's, and its own probability."""
    ties = links.at(automaton.leads_to_giver[links.step])
    # A family may have a link to each of very many members, so only what it can give is joined.
    given = links.at(automaton.is_inherited[links.step])
    given = given.at(np.argsort(given.subject))
    starts = offsets(given.subject, len(presence))
    positions, owners = spans(starts[ties.target], starts[ties.target + 1])
    fits = automaton.inherits[ties.step[owners], given.step[positions]]
    ties, given = ties.at(owners[fits]), given.at(positions[fits])
    chance = ties.probability * presence[ties.target] * given.probability
    taken = given._replace(subject=ties.subject, probability=chance, giver=ties.target)
    return taken, ties.step == automaton.codes["<ENCODES"], given.probability


def _shared_qualifiers(links: Links, is_qualified: Flags, size: int, automaton: Automaton) -> Links:
    """Copy the links that a qualifier voids between genes and their proteins.

    A query's routes pass from one to the other. A sequence's only let the protein inherit.
    """
    void = links.at(is_qualified[links.claim] & (links.probability == 0))
    ties = links.at(automaton.among(["ENCODES", "<ENCODES"])[links.step] & (links.probability > 0))
    givers, takers = np.r_[ties.target, ties.subject], np.r_[ties.subject, ties.target]
    order = np.argsort(givers)
    starts, is_backward = offsets(givers[order], size), automaton.is_backward[void.step]
    holders = np.where(is_backward, void.target, void.subject)
    positions, owners = spans(starts[holders], starts[holders + 1])
    void, is_backward, takers = void.at(owners), is_backward[owners], takers[order][positions]
    return void._replace(
        subject=np.where(is_backward, void.subject, takers),
        target=np.where(is_backward, takers, void.target),
    )


def _precedence(claims: list[LinkClaim]) -> Ints:
    """Order equally likely claims by their content, so that the order of loading cannot."""

    def merit(at: int) -> tuple[int, str, bool, str]:
        _, code, _, with_ancestors, source = claims[at]
        return -len(code or ""), code or "", bool(with_ancestors), source or ""

    return np.argsort(sorted(range(len(claims)), key=merit, reverse=True))
