"""Checks what is given as a verdict, by a command, a file or plain Cypher."""

import getpass
import hashlib
import json
import re
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from credo.model import CredoError, InputError, TextFile
from credo.model.nomenclature import MAX_NAME
from credo.model.verdict import ACCEPT, BELIEVE, NAME, REJECT, SYMBOL, Verdict
from credo.store.verdicts import moment
from credo.trust.evidence import CURATED

#: How far ahead a colleague's clock may be.
_SKEW = timedelta(minutes=10)
_OPTIONAL = ("too_specific", "replace", "code", "reference", "negate")
_Text = Annotated[str, Field(min_length=1, max_length=32_000)]


class _Form(BaseModel):
    model_config = ConfigDict(extra="ignore")

    id: Annotated[str, Field(pattern=r"^\w{1,64}$")] | None = None
    decision: Literal["accept", "reject", "believe", "name", "symbol"]
    record: _Text
    seed: _Text | None = None
    batch: _Text | None = None
    subject: _Text | None = None
    link: _Text | None = None
    belief: Annotated[float, Field(ge=0, le=1)] | None = None
    who: _Text | None = None
    when: datetime | None = None
    why: _Text | None = None
    withdrawn: datetime | None = None
    checksum: _Text | None = None
    too_specific: bool | None = None
    replace: bool | None = None
    code: _Text | None = None
    reference: _Text | None = None
    negate: bool | None = None

    @field_validator("code")
    @classmethod
    def _is_a_curators(cls, code: str | None) -> str | None:
        if code and code.upper() not in CURATED:
            raise ValueError(f"a curator's evidence code is one of {', '.join(sorted(CURATED))}")
        return code and code.upper()

    @field_validator("reference")
    @classmethod
    def _is_a_reference(cls, reference: str | None) -> str | None:
        if reference is None:
            return None
        spelt = re.sub(
            r"(?i)^(?:https?://(?:dx\.)?doi\.org/|doi: *)?(?=10\.\d+/)", "DOI:", reference.strip()
        )
        spelt = re.sub(r"(?i)^(?:PMID|PubMed):? *(?=\d+$)", "PMID:", spelt)
        if not re.fullmatch(r"\w+:[!-{}~]+", spelt):
            raise ValueError("a reference looks like PMID:2046748 or DOI:10.1000/xyz")
        return spelt

    @field_validator("when", "withdrawn", mode="before")
    @classmethod
    def _is_a_date(cls, value: object) -> object:
        if value is not None and not re.match(r"\d{4}-\d\d-\d\d", str(value)):
            raise ValueError("a time looks like 2027-01-31 or 2027-01-31T14:00:00Z")
        return value

    @field_validator("when", "withdrawn")
    @classmethod
    def _is_past(cls, time: datetime | None) -> datetime | None:
        time = time and time.replace(tzinfo=time.tzinfo or UTC)
        if time and time > datetime.now(UTC) + _SKEW:
            raise ValueError("this is in the future, so no new verdict could overrule it")
        return time

    @field_validator("link")
    @classmethod
    def _in_capitals(cls, link: str | None) -> str | None:
        return link and link.upper()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.too_specific and self.decision != REJECT:
            raise ValueError("only a rejection can be too_specific")
        if self.negate and not (self.decision == REJECT and self.record.startswith("GO:")):
            raise ValueError("only the rejection of a GO term can be a NOT row")
        if self.decision == ACCEPT and re.match("EC:[089]", self.record):
            raise ValueError("an EC number begins with a class from 1 to 7")
        if self.replace and not (self.decision == ACCEPT and self.record.startswith("EC:")):
            raise ValueError("only an accepted EC number can replace its rivals")
        if self.decision in (NAME, SYMBOL):
            self.record = " ".join(self.record.split())
            if not (self.record.isprintable() and 0 < len(self.record) <= MAX_NAME):
                raise ValueError(f"a {self.decision} has 1 to {MAX_NAME} printable characters")
            if self.decision == SYMBOL and " " in self.record:
                raise ValueError("a symbol is one word")
        if self.decision != BELIEVE:
            if not self.seed or self.subject or self.link or self.belief is not None:
                raise ValueError(f"to {self.decision} takes a seed and a record, and no more")
        elif self.belief is None:
            raise ValueError("to believe takes a belief from 0 to 1")
        elif bool(self.link) != bool(self.seed or self.subject) or (self.seed and self.subject):
            raise ValueError("a belief in a link takes its type as link, and a subject or a seed")
        return self


def checked(said: Mapping[str, Any]) -> Verdict:
    """Give a verdict the id and the time that it lacks, or say why it makes no sense."""
    try:
        form = _Form.model_validate(said)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        raise CredoError(f"{first['loc'][0]}: {problem}" if first["loc"] else problem) from None
    # With an id that follows from its content, importing a verdict twice stores it once.
    unsaid = {name for name in _OPTIONAL if getattr(form, name) is None}
    content = form.model_dump_json(exclude={"withdrawn", *unsaid}).encode()
    fields = form.model_dump()
    fields["id"] = form.id or hashlib.sha256(content).hexdigest()[:10]
    for name, time in (("when", form.when or datetime.now(UTC)), ("withdrawn", form.withdrawn)):
        fields[name] = time and moment(time)
    return Verdict(**fields)


def signed(who: str | None, why: str | None) -> dict[str, Any]:
    return {"id": uuid.uuid4().hex[:10], "who": who or getpass.getuser(), "why": why or None}


def read_export(file: TextFile) -> list[Verdict]:
    try:
        listed = json.loads("".join(file.chunks()))
    except (json.JSONDecodeError, RecursionError) as error:
        problem = "this is not JSON, as `credo verdict export` writes it"
        raise InputError(problem, file.path, getattr(error, "lineno", None)) from None
    if not isinstance(listed, list):
        raise InputError("this is not a list of verdicts", file.path)
    verdicts = []
    for number, said in enumerate(listed, 1):
        try:
            verdicts.append(checked(said))
        except CredoError as error:
            raise InputError(f"verdict {number}: {error}", file.path) from None
    return verdicts
