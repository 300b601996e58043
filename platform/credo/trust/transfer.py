"""The weights of the model that tells which rival is the donor, and what passes from it."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from credo.trust.scales import Section

#: What each of the model's parts goes by. docs/score.md defines them.
DonorFeature = Literal[
    "constant",
    "strength",
    "faintness",
    "rivals",
    "discord",
    "uniformity",
    "side_region",
    "nearness",
    "near_copy",
    "divergence",
    "lag",
    "lag_if_agreed",
    "lag_if_uniform",
    "less_whole",
    "member",
    "annotations",
]
PassingFeature = Literal[
    "constant",
    "near_copy",
    "support",
    "uniformity",
    "frequency",
    "catalytic",
    "distance",
    "outvoted",
    "crowd",
    "foreign",
]
PartFeature = Literal[
    "constant",
    "lacking",
    "lacking_most",
    "unaligned",
    "unaligned_if_close",
    "unaligned_if_near",
    "catalytic",
    "catalytic_if_close",
    "outside",
    "lost_active_site",
    "lost_binding_site",
]
SilenceFeature = Literal["constant", "count", "excess"]
NeighbourFeature = Literal[
    "constant",
    "strength",
    "strength_if_placed",
    "lag",
    "lag_if_placed",
    "annotations",
    "aligned",
    "member",
    "silent",
    "placed",
    "in_family",
    "hit_nearness",
    "hit_wholeness",
    "hit_discord",
    "hit_uniformity",
]
NeighbourPassingFeature = Literal[
    "constant", "strength", "support", "in_hits", "frequency", "crowd"
]
OTHER = "other"
LARGEST = 30

#: A feature's weight for each column, or for a kind of answer.
Row = dict[str, Annotated[float, Field(ge=-LARGEST, le=LARGEST, strict=True)]]


class Weighting(Section):
    """Each part is a sum of weighted features. A part with no weight for a kind has no effect."""

    FEATURES: ClassVar[dict[str, tuple[str, ...]]]

    #: The column of weights that each kind of answer, or any `other`, goes by.
    columns: dict[str, str] = Field(default_factory=dict)
    vouching: dict[Literal["support"], Row] = Field(default_factory=dict)

    def column(self, kind: str) -> str:
        return self.columns.get(kind) or self.columns.get(OTHER, OTHER)

    def weights(self, part: str, kind: str) -> list[float] | None:
        """Give the weights of one part, in the order of its `FEATURES`."""
        if (part, kind) not in self._weights:
            rows = (getattr(self, part).get(feature, {}) for feature in self.FEATURES[part])
            found = [row.get(kind, row.get(self.column(kind))) for row in rows]
            has_any = any(weight is not None for weight in found)
            self._weights[part, kind] = [weight or 0.0 for weight in found] if has_any else None
        return self._weights[part, kind]

    def kinds(self) -> set[str]:
        """List the names that must be kinds of answer, as they are no columns."""
        parts = (getattr(self, part) for part, features in self.FEATURES.items() if features)
        keys = {key for part in parts for row in part.values() for key in row}
        return keys.difference(self.columns.values()).union(self.columns) - {OTHER}

    @cached_property
    def _weights(self) -> dict[tuple[str, str], list[float] | None]:
        return {}


class Transfer(Weighting):
    """The weights of homologs."""

    FEATURES: ClassVar[dict[str, tuple[str, ...]]] = {
        "donor": get_args(DonorFeature),
        "passing": get_args(PassingFeature),
        "part": get_args(PartFeature),
        "vouching": ("support",),
        "silence": get_args(SilenceFeature),
        "background": ("constant",),
        "relief": (),
    }

    donor: dict[DonorFeature, Row] = Field(default_factory=dict)
    passing: dict[PassingFeature, Row] = Field(default_factory=dict)
    part: dict[PartFeature, Row] = Field(default_factory=dict)
    silence: dict[SilenceFeature, Row] = Field(default_factory=dict)
    background: dict[Literal["constant"], Row] = Field(default_factory=dict)


class Neighbours(Weighting):
    """The weights of neighbours by embedding. They give no kind that has no weights of `donor`."""

    FEATURES: ClassVar[dict[str, tuple[str, ...]]] = {
        "donor": get_args(NeighbourFeature),
        "passing": get_args(NeighbourPassingFeature),
        "part": (),
        "vouching": ("support",),
        "silence": ("constant", "count", "decoy"),
        "background": (),
        "relief": ("share",),
    }

    donor: dict[NeighbourFeature, Row] = Field(default_factory=dict)
    passing: dict[NeighbourPassingFeature, Row] = Field(default_factory=dict)
    silence: dict[Literal["constant", "count", "decoy"], Row] = Field(default_factory=dict)
    relief: dict[Literal["share"], Row] = Field(default_factory=dict)
