"""The keys of a mapping file, and the checks that need no table."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from credo.model import InputError, TextFile, Vocabulary, standard_schema
from credo.model.table import DELIMITERS, column_name
from credo_adapters.files.mapping import names
from credo_adapters.files.mapping.converters import CONVERTERS, IMPLIED

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def _pattern(text: str) -> str:
    try:
        groups = re.compile(text).groups
    except re.error as error:
        raise ValueError(f"this is not a regular expression ({error})") from None
    if groups > 1:
        raise ValueError("only one group may capture; write the others as (?:...)")
    return text


def _template(text: str) -> str:
    if not text.strip():
        raise ValueError("this must not be empty")
    if {"{", "}"} & set(PLACEHOLDER.sub("", text)):
        raise ValueError(f"the braces of {text!r} do not enclose a column's name")
    return PLACEHOLDER.sub(lambda name: f"{{{column_name(name[1])}}}", text)


def _converter(name: str) -> str:
    if name not in CONVERTERS:
        raise ValueError(f"there is no converter {name!r}; choose from {', '.join(CONVERTERS)}")
    return name


Name = Annotated[str, AfterValidator(column_name)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Template = Annotated[str, AfterValidator(_template)]
Scalar = bool | int | float
#: A constant, a template, or several templates of which the first with a value counts.
Value = Template | list[Template] | Scalar


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Rule(_Section):
    when: dict[Name, Pattern] = {}
    unless: dict[Name, Pattern] = {}


class Column(Rule):
    """How one value is had from a cell. The steps are taken in the order of the keys here."""

    names: list[Name] = []
    optional: bool = False
    beside: list[Name] = []
    not_beside: list[Name] = []
    like: Pattern | None = None
    literal: bool = False
    required: bool = False
    split: Annotated[str, Field(min_length=1)] | None = None
    find: Pattern | None = None
    pattern: Pattern | None = None
    expected: str | None = None
    values: dict[str, str | Scalar] | None = None
    converter: Annotated[str, AfterValidator(_converter)] = Field(default="text", alias="as")
    out_of: Annotated[float, Field(gt=0)] | None = None


class Layout(_Section):
    """The columns of a table that has no header."""

    columns: Annotated[list[Name], Field(min_length=1)]
    row: Pattern = ""
    least: Annotated[int, Field(ge=1)] | None = None


class Shape(_Section):
    delimiters: Annotated[str, Field(pattern=r'^[^"\r\n]+$')] = DELIMITERS
    comment: Annotated[str, Field(min_length=1)] | None = None
    empty: list[str] = []
    quoting: bool = True
    ragged: bool = False
    header: bool = True
    one_of: list[Name] = []
    none_of: list[Name] = []
    general: bool = False
    marker: Pattern | None = None
    layouts: list[Layout] = []


class End(_Section):
    type: str
    id: Template | Annotated[list[Template], Field(min_length=1)]


class _ClaimRule(Rule):
    attributes: dict[Annotated[str, AfterValidator(names.attribute)], Value] = {}
    confidence: Value | None = None

    @property
    def values(self) -> dict[str, Value]:
        stated = {} if self.confidence is None else {"confidence": self.confidence}
        return {**self.attributes, **stated}

    @model_validator(mode="after")
    def _constants_fit(self) -> Self:
        for name in self.values.keys() & IMPLIED.keys():
            convert, expected, _ = CONVERTERS[IMPLIED[name]]
            for constant in templates_of(self.values[name]):
                try:
                    PLACEHOLDER.search(constant) or convert(constant)
                except ValueError:
                    hint = "a column's name goes in {braces}"
                    raise ValueError(f"{constant!r} is not {expected}; {hint}") from None
        return self


class RecordRule(_ClaimRule, End):
    confidence: Value | None = Field(None, alias="pr")


class LinkRule(_ClaimRule):
    type: str | None = None
    subject: End = Field(alias="from")
    target: End = Field(alias="to")
    confidence: Value | None = Field(None, alias="qr")
    denied: Template | list[Template] = []


class SkipRule(Rule):
    reason: str
    example: Template
    keep_records: bool = False


class Additions(_Section):
    record_types: list[Annotated[str, AfterValidator(names.record_type)]] = []
    link_types: list[Annotated[str, AfterValidator(names.link_type)]] = []
    routes: list[str] = []


class Mapping(_Section):
    source: str | None = None
    release: Pattern | None = None
    #: The reason under which rows that make no claim are counted.
    unclaimed: str = "rows that make no claim"
    table: Shape = Shape()
    additions: Additions = Field(Additions(), alias="schema")
    columns: dict[Name, Column] = {}
    skips: list[SkipRule] = []
    records: list[RecordRule] = []
    links: list[LinkRule] = []

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(tomllib.loads("".join(TextFile(path).blocks())))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"this is not valid TOML: {error}", path) from error
        except ValidationError as error:
            raise InputError(_first_fault(error), path) from error

    @property
    def fields(self) -> dict[str, Column]:
        """Every column that is used. One that is not described is plain text."""
        used = [*self.table.one_of]
        for rule in (*self.columns.values(), *self.skips, *self.records, *self.links):
            used += (*rule.when, *rule.unless)
        for template in self._templates():
            used += PLACEHOLDER.findall(template)
        return dict.fromkeys(used, Column()) | self.columns

    @property
    def vocabulary(self) -> Vocabulary:
        schema, added = standard_schema(), self.additions
        return Vocabulary(
            tuple(t for t in dict.fromkeys(added.record_types) if t not in schema.record_types),
            tuple(t for t in dict.fromkeys(added.link_types) if t not in schema.link_types),
            tuple(added.routes),
        )

    @property
    def _ends(self) -> list[End]:
        return [*self.records, *(end for link in self.links for end in (link.subject, link.target))]

    def _templates(self) -> Iterator[str]:
        yield from (text for end in self._ends for text in templates_of(end.id))
        yield from (skip.example for skip in self.skips)
        yield from (text for link in self.links for text in templates_of(link.denied))
        for rule in (*self.records, *self.links):
            for value in rule.values.values():
                yield from templates_of(value)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not self.records and not self.links:
            raise ValueError("a mapping needs at least one [[records]] or [[links]]")
        for first, *others in (
            *([record] for record in self.records),
            *((link.subject, link.target) for link in self.links),
        ):
            if not any(PLACEHOLDER.search(str(end.id)) for end in (first, *others)):
                raise ValueError(f"the id {first.id!r} names no column; write it in {{braces}}")
        names.check_types(
            self.vocabulary,
            [end.type for end in self._ends],
            [link.type for link in self.links if link.type is not None],
        )
        return self


def templates_of(value: Value) -> list[str]:
    return value if isinstance(value, list) else [str(value)]


def _first_fault(error: ValidationError) -> str:
    """A misspelt key also leaves a needed one missing, and is the better thing to name."""
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    steps = [
        f"[{step + 1}]" if isinstance(step, int) else f".{step}"
        for step in fault["loc"]
        if "[" not in str(step)
    ]
    problem = {
        "extra_forbidden": "there is no such key",
        "missing": "this key is missing",
        "model_type": "this should be a table of keys",
    }.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return f"{''.join(steps)[1:]}: {problem}" if steps else problem
