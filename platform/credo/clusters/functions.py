"""How alike two proteins' molecular functions are: Lin's measure, averaged (LinAVG)."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Self

from credo.store.clusters import StoredClusters

Terms = frozenset[str]


class Functions:
    """A term's information content is -log of the share of annotated proteins that have it.

    A protein has its terms' ancestors too. Two terms' similarity is twice the content of their
    most informative common ancestor, over the sum of their own (Lin, 1998). Two proteins' is the
    mean over all pairs of their terms, and 0 if either has none.
    """

    def __init__(
        self,
        terms: Mapping[str, Terms],
        parents: Mapping[str, Sequence[str]],
        primaries: Mapping[str, str],
    ) -> None:
        self._terms, self._parents, self._primaries = terms, parents, primaries
        self._lineage = cache(self._find_lineage)
        self._lin = cache(self._find_lin)
        self._average = cache(self._find_average)
        having = Counter[str]()
        for own, proteins in Counter(terms.values()).items():
            having.update(dict.fromkeys(Terms().union(*map(self._lineage, own)), proteins))
        self._content = {term: math.log(len(terms) / count) for term, count in having.items()}

    @classmethod
    def read(cls, store: StoredClusters) -> Self:
        """What is said of an alias, or of a protein's gene, is said of the protein."""
        parents, primaries = store.parents_of_functions(), store.primaries()
        # The root, which has no parent, only says that nothing is known.
        telling = [id for id in {*parents, *primaries} if parents.get(_primary(id, primaries))]
        terms: dict[str, set[str]] = defaultdict(set)
        for term, holders in store.holders(telling):
            current = _primary(term, primaries)
            for holder in holders:
                terms[_primary(holder, primaries)].add(current)
        genes = store.proteins_of_genes()
        for gene, proteins in genes.items():
            if inherited := terms.get(_primary(gene, primaries)):
                for protein in proteins:
                    terms[_primary(protein, primaries)] |= inherited
        of_proteins = {id: Terms(own) for id, own in terms.items() if id not in genes}
        return cls(of_proteins, parents, primaries)

    def __len__(self) -> int:
        """The number of annotated proteins."""
        return len(self._terms)

    def similarity(self, one: str, other: str) -> float:
        ours, theirs = (self._terms.get(_primary(id, self._primaries)) for id in (one, other))
        return self._average(ours, theirs) if ours and theirs else 0.0

    def _find_average(self, ours: Terms, theirs: Terms) -> float:
        pairs = [self._lin(one, other) for one in ours for other in theirs]
        return math.fsum(pairs) / len(pairs)

    def _find_lin(self, one: str, other: str) -> float:
        content = self._content
        shared = max(map(content.__getitem__, self._lineage(one) & self._lineage(other)), default=0)
        own = content[one] + content[other]
        return 2 * shared / own if own else 1.0

    def _find_lineage(self, term: str) -> Terms:
        found, pending = {term}, [term]
        while pending:
            above = self._parents.get(pending.pop(), ())
            new = {parent for parent in above if parent in self._parents} - found
            found |= new
            pending += new
        return Terms(found)


def _primary(id: str, primaries: Mapping[str, str]) -> str:
    """Follow a chain of aliases. Of a circle of them, the first in order stands for all."""
    chain = [id]
    while (id := primaries.get(id, id)) not in chain:
        chain.append(id)
    return min(chain[chain.index(id) :])
