"""The contract of a source of evidence: what gives a seed its first links, and how they count."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple, Protocol

from credo.model.contracts import Target
from credo.model.paths import Alignment
from credo.model.ranking import PREDICTED
from credo.model.records import NewLink, OwnLink

#: The link from a seed to a protein with a similar vector, and the source of such links.
NEIGHBOUR_LINK, EMBEDDINGS = "NEIGHBOUR_OF", "embeddings"


class Unsearched(NamedTuple):
    """A seed whose first links are wanted."""

    key: str
    sequence: str
    checksum: str
    #: Whether its user has brought hits, in place of a search.
    supplied: bool = False
    engine: str | None = None
    #: The links that the sources before this one have given it.
    found: Sequence[NewLink] = ()


#: The new links of some seeds, by key.
NewLinks = Mapping[str, Sequence[NewLink]]


class Library(Protocol):
    """The loaded sequences and HMMs, as a source of evidence may use them."""

    def sequences(self) -> Iterator[tuple[str, str]]:
        """Yield the id and the sequence of every loaded protein."""

    def index(self, name: str, build: Callable[[Path], None]) -> Path:
        """Give a folder that `build` fills once, and again when the loaded sequences change."""

    def identical(self, checksums: Collection[str]) -> Mapping[str, list[str]]:
        """Find the ids of the proteins that have each of these sequences."""

    def search(self, seeds: Sequence[Unsearched], target: Target) -> NewLinks:
        """Search the sequences or the HMMs with a search engine."""

    def annotated(self, ids: Collection[str]) -> set[str]:
        """Tell which of some proteins have a term, an EC number or a COG."""

    @property
    def has_vectors(self) -> bool:
        """Tell whether `credo embed` has brought vectors into force."""

    def neighbours(self, seeds: Sequence[Unsearched]) -> NewLinks:
        """Find the annotated proteins whose vectors are nearest to each seed's."""


class EvidenceSource:
    """One kind of evidence. Scoring, fitting and explaining know it by this contract alone."""

    #: The types of the links that it gives a seed.
    link_types: ClassVar[tuple[str, ...]] = ()
    #: What must be loaded for `find` to be called. None if its links only come from users.
    needs: ClassVar[Target | None] = None
    #: The step of the schema's routes that its links count as, if not their own type.
    route: ClassVar[str | None] = None
    #: The profile's group of rivals in which they compete, if not that of their own type.
    group: ClassVar[str | None] = None
    #: Whether they lead to the seed's own entry, whose denials then hold for the seed.
    is_identity: ClassVar[bool] = False
    #: Whether they lead to other proteins, whose annotations pass by the rules of transfer. Such
    #: a link is never certain: one that no scale of the profile rates gets a low value.
    transfers: ClassVar[bool] = False
    #: Whether its links have no effect but through the rivals that the source makes of them.
    only_joins: ClassVar[bool] = False
    #: The `[links]` and `[scales]` that rate them, in TOML, for a profile that has none.
    rating: ClassVar[str] = ""

    def find(self, seeds: Sequence[Unsearched], library: Library) -> NewLinks:
        """Give seeds their links. A seed's must not depend on the other seeds."""
        return {}

    def basis(self, link: OwnLink, alignment: Alignment) -> str | None:
        """Give the `basis` of the answers that a link predicts, or None if it states a fact."""
        return PREDICTED

    def detail(self, link: OwnLink) -> str | None:
        """Give a few words on a link, for a path of evidence."""
        return None
