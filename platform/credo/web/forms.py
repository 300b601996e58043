"""The bodies of requests and replies, from which the OpenAPI page is made."""

from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, create_model

from credo.model import explanation, jobs, ranking, verdict
from credo.options import Settings

Text = Annotated[str, Field(min_length=1, max_length=32_000)]
Id = Annotated[str, Field(min_length=1, max_length=1_000)]
Name = Annotated[str, Field(min_length=1, max_length=255, description="The new batch's name.")]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def _scoring_options() -> Any:
    """Describe the options of scoring, but for the cores, which are the service's to choose."""
    options: dict[str, Any] = {
        option.name: (
            option.type,
            Field(option.default, ge=said["low"], le=said["high"], description=said["about"]),
        )
        for option in fields(Settings)
        if option.name != "threads" and (said := option.metadata)
    }
    return create_model("Options", __base__=_Request, **options)


Options = _scoring_options()


class Sequences(Options):  # type: ignore[misc, valid-type]
    """The text of a FASTA file and, if known, the NCBI number or the name of its organism."""

    fasta: Annotated[str, Field(min_length=1, examples=[">mine\nMEEPQSDPSVEPPLSQETFSDLWKLLPENN"])]
    name: Name | None = None
    taxon: Annotated[int, Field(ge=1, lt=10**9)] | Text | None = None


class Query(Options):  # type: ignore[misc, valid-type]
    query: Annotated[Text, Field(examples=["Gene:symbol=BRCA1"])]
    name: Name | None = None


def _form_of(body: Any) -> str:
    return "query" if isinstance(body, dict) and "query" in body else "fasta"


Work = Annotated[
    Annotated[Sequences, Tag("fasta")] | Annotated[Query, Tag("query")], Discriminator(_form_of)
]


class _OnSeed(_Request):
    seed: Text
    batch: Text | None = None
    why: Text | None = None
    code: Annotated[Text | None, Field(description="GO's evidence code, such as IDA.")] = None
    reference: Annotated[Text | None, Field(description="Such as PMID:2046748.")] = None


class Naming(_OnSeed):
    """A protein's product name, or its gene symbol."""

    decision: Literal["name", "symbol"]
    record: Annotated[Text, Field(description="The text.")]


class Decision(_OnSeed):
    """The last word on one of a seed's answers."""

    decision: Literal["accept", "reject"]
    record: Annotated[Text, Field(description="The answer's id or name.")]
    replace: Annotated[bool, Field(description="Let an EC number replace the others.")] = False
    negate: Annotated[bool, Field(description="State a rejection in a GAF.")] = False
    too_specific: Annotated[bool, Field(description="Reject the term alone.")] = False


class Belief(_Request):
    """The belief in a record or, with a `subject` or a `seed`, in its link to the record."""

    decision: Literal["believe"]
    record: Text
    belief: Annotated[float, Field(ge=0, le=1)]
    subject: Text | None = None
    seed: Text | None = None
    link: Text | None = None
    batch: Text | None = None
    why: Text | None = None


Said = Annotated[Decision | Naming | Belief, Field(discriminator="decision")]


class Problem(BaseModel):
    detail: str


class Health(BaseModel):
    status: Literal["ok"]
    version: str


def list_of(form: Any) -> Any:
    return list[form]


def _object(like: type, **replaced: Any) -> Any:
    """Describe one of the library's results as an object; JSON would make a list of a tuple."""
    types = like.__annotations__ | replaced
    parts: dict[str, Any] = {n: (type, ...) for n, type in types.items() if n != "packed_paths"}
    return create_model(like.__name__, __doc__=like.__doc__, **parts)


Job = _object(jobs.Job)
Verdict = _object(verdict.Verdict)
Ranking = _object(ranking.Ranking, answers=list_of(_object(ranking.Answer)))
Explanation = _object(explanation.Explanation, verdicts=list_of(Verdict))
