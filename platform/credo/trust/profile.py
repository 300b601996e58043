"""A trust profile: a TOML file that gives every record Ps and Pr, and every link Qs and Qr."""

import hashlib
import math
import os
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import Field, PositiveInt, ValidationError, model_validator

from credo.model import Attributes, InputError, Schema, TextFile, standard_schema
from credo.plugins import added_link_types, added_sources
from credo.trust.scales import Lookup, Probability, Scale, Section, Weight
from credo.trust.transfer import Neighbours, Transfer
from credo.trust.upgrading import upgraded

SHIPPED = ("default", "paper")
#: The Qr of an inferred link, such as a hit, that has none of the attributes which would rate it.
UNRATED = 0.1
#: A link that has one of these was inferred from an alignment.
_MEASURES = frozenset({"bits", "evalue", "identity"})
#: No profile can list every value of these, so an unlisted one is no news.
_OPEN = frozenset({"source", "from", "to"})

#: A probability, the name of a scale, or several names whose values are multiplied.
Metric = Probability | str | list[str]


class Metrics(NamedTuple):
    """Ps and Pr, or Qs and Qr, and the values for which the profile had no entry."""

    source: float
    own: float
    unknown: tuple[tuple[str, str], ...]


class _RecordRule(Section):
    ps: Metric = 1.0
    pr: Metric = 1.0


class _LinkRule(Section):
    qs: Metric = 1.0
    qr: Metric = 1.0


class Rivals(Section):
    """Which of a seed's own links exclude each other; each type of link is one group."""

    groups: list[str] = Field(default_factory=list)
    limit: PositiveInt = 25
    except_kinds: list[str] = Field(default_factory=list)
    #: Whether homologs compete only with those that align to the same stretch of the seed.
    regions: bool = False
    #: The odds that the proteins of the seed's domains and COGs have together, as homologs.
    family_odds: Weight = 0.0
    transfer: Transfer | None = None
    neighbours: Neighbours | None = None


class _Document(Section):
    name: str
    rivals: Rivals = Rivals()
    records: dict[str, _RecordRule] = Field(default_factory=dict)
    links: dict[str, _LinkRule] = Field(default_factory=dict)
    scales: dict[str, Scale] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _scales_exist(self) -> Self:
        rules = [*self.records.values(), *self.links.values()]
        used = [name for rule in rules for _, metric in rule for name in _scale_names(metric)]
        fallbacks = [name for scale in self.scales.values() for name in _scale_names(scale.missing)]
        if unknown := [name for name in used + fallbacks if name not in self.scales]:
            raise ValueError(f"there is no scale named {unknown[0]!r}")
        if chained := [name for name in fallbacks if isinstance(self.scales[name].missing, str)]:
            raise ValueError(f"scale {chained[0]!r} is a fallback, so its `missing` is a number")
        return self


class Profile:
    """Turns attributes into metrics. What a profile does not mention is certain."""

    def __init__(self, text: str, path: Path = Path("the stored profile")) -> None:
        try:
            text = upgraded(text)
            #: All that it says, with the rules that it takes from added sources of evidence.
            self.values = _completed(tomllib.loads(text))
            document = _Document.model_validate(self.values)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"this is not valid TOML: {error}", path) from error
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(part for part in map(str, first["loc"]) if part != "constrained-float")
            problem = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{key}: {problem}" if key else problem, path) from error
        self.text = text
        self._path = path
        self._document = document
        self.name = document.name
        #: A profile may change and keep its name, so this has the start of its hash too.
        self.label = f"{self.name} (sha256 {hashlib.sha256(text.encode()).hexdigest()[:12]})"
        self.rivals = document.rivals
        self._scales = document.scales
        self._rules = {
            **{type: (rule.ps, rule.pr) for type, rule in document.records.items()},
            **{type: (rule.qs, rule.qr) for type, rule in document.links.items()},
        }
        #: The types of link that are only ever inferred, as hits are.
        self.inferred_links = {*standard_schema().inferred_links, *added_link_types()}
        #: For each type of link that may be inferred, the attributes that can rate one.
        self._rated_by = {
            type: attributes
            for type in document.links
            if (attributes := self._attributes_of(type))
            and (type in self.inferred_links or not _MEASURES.isdisjoint(attributes))
        }
        #: Every attribute on which a metric can depend.
        self.attributes = sorted(
            {"confidence", *_MEASURES, *(scale.attribute for scale in self._scales.values())}
        )

    @classmethod
    def read(cls, name: str | os.PathLike[str]) -> Self:
        """Read a profile that ships with Credo, by its name, or a user's, by its path."""
        if name in SHIPPED:
            return cls(_shipped(str(name)))
        if not Path(name).exists():
            raise InputError(f"no such file, nor one of {' and '.join(SHIPPED)}", Path(name))
        return cls("".join(TextFile(name)), Path(name))

    def check(self, schema: Schema) -> None:
        """Refuse a name that the schema lacks: misspelt, its rule would silently do nothing."""
        weightings = filter(None, (self.rivals.transfer, self.rivals.neighbours))
        kinds = {kind for weighting in weightings for kind in weighting.kinds()}
        for what, names, known in (
            ("record type", list(self._document.records), schema.record_types),
            (
                "link type",
                [*self._document.links, *self.rivals.groups],
                {*schema.link_types, *added_link_types()},
            ),
            ("kind of answer", [*self.rivals.except_kinds, *sorted(kinds)], schema.kinds),
        ):
            if unknown := [name for name in names if name not in known]:
                raise InputError(f"there is no {what} named {unknown[0]!r}", self._path)

    def scales_of(self, type: str) -> dict[str, Scale]:
        """Give the scales that rate one type of record or link, without their fallbacks."""
        names = (name for metric in self._rules.get(type, ()) for name in _scale_names(metric))
        return {name: self._scales[name] for name in names}

    def metrics(self, type: str, attributes: Attributes) -> Metrics:
        """Rate a record or a link. Any `confidence` that it states is a factor of Pr or Qr."""
        unknown: list[tuple[str, str]] = []
        source, own = (
            self._evaluate(metric, attributes, unknown) for metric in self._rules.get(type, (1, 1))
        )
        own *= attributes.get("confidence", 1)
        if own == 1 and self._is_unrated(type, attributes):
            own = UNRATED
        # Chance alone is expected to give such a hit, so no profile may reward it.
        if attributes.get("evalue", 0) >= 1:
            own = 0.0
        return Metrics(source, own, tuple(unknown))

    def _is_unrated(self, type: str, attributes: Attributes) -> bool:
        """Tell whether a link rests on an alignment of which no scale can tell the strength."""
        if type not in self._rated_by or not self._rated_by[type].isdisjoint(attributes):
            return False
        return type in self.inferred_links or not _MEASURES.isdisjoint(attributes)

    def _attributes_of(self, type: str) -> set[str]:
        scales = list(self.scales_of(type).values())
        scales += [self._scales[each.missing] for each in scales if isinstance(each.missing, str)]
        return {"confidence", *(scale.attribute for scale in scales)} if scales else set()

    def _evaluate(
        self, metric: Metric, attributes: Attributes, unknown: list[tuple[str, str]]
    ) -> float:
        if isinstance(metric, int | float):
            return float(metric)
        if isinstance(metric, list):
            return math.prod((self._evaluate(m, attributes, unknown) for m in metric), start=1.0)
        scale = self._scales[metric]
        value = attributes.get(scale.attribute)
        if isinstance(scale, Lookup):
            if (
                value is not None
                and str(value) not in scale.values
                and scale.attribute not in _OPEN
            ):
                unknown.append((scale.attribute, str(value)))
        elif not isinstance(value, int | float):
            value = None
        return self._evaluate(scale.missing, attributes, unknown) if value is None else scale(value)


def _shipped(name: str) -> str:
    return files("credo.trust").joinpath(f"{name}.toml").read_text("utf-8")


def _completed(values: dict[str, Any]) -> dict[str, Any]:
    """Add the rating of each source of evidence whose links a profile does not mention."""
    rivals = values.get("rivals")
    if isinstance(rivals, dict) and "transfer" in rivals and "neighbours" not in rivals:
        rivals["neighbours"] = tomllib.loads(_shipped("default"))["rivals"]["neighbours"]
    for source in added_sources().values():
        unrated = {"links": {type: {"qr": UNRATED} for type in source.link_types}}
        for section, rules in (unrated | tomllib.loads(source.rating)).items():
            if isinstance(own := values.get(section, {}), dict):
                values[section] = rules | own
    return values


def _scale_names(metric: Metric) -> list[str]:
    return metric if isinstance(metric, list) else [metric] if isinstance(metric, str) else []
