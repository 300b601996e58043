"""The API. Each route checks its token, and calls the library."""

import getpass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from credo.model import CredoError, InputError
from credo.model.errors import excerpt
from credo.model.jobs import Token
from credo.model.ranking import Ranking
from credo.web import forms
from credo.web.pool import Pool

MAX_PAGE = 200


class Context(NamedTuple):
    pool: Pool
    needs_token: bool
    max_waiting: int


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Service = Annotated[Context, Depends(_context)]
_BEARER = HTTPBearer(auto_error=False, description="`credo token create NAME` makes one.")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
Batch = Annotated[forms.Text | None, Query(description="A job's `id`.")]


def _reader(service: Service, bearer: Bearer) -> Token:
    if not service.needs_token:
        return Token(getpass.getuser(), "curate", "")
    if bearer:
        with service.pool() as db:
            for token in db.tokens(bearer.credentials):
                return token
    problem = "this needs a valid token, as in the header `Authorization: Bearer TOKEN`"
    raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})


def _curator(token: Annotated[Token, Depends(_reader)]) -> str:
    if token.role != "curate":
        raise HTTPException(403, "this token may only read")
    return token.name


async def _known_parameters(request: Request) -> None:
    """A misspelt `batch` would otherwise give the answers of every batch."""
    known = {parameter.alias for parameter in request.scope["route"].dependant.query_params}
    if unknown := sorted(request.query_params.keys() - known):
        raise HTTPException(422, f"this takes no parameter {excerpt(unknown[0])}")


Curator = Annotated[str, Depends(_curator)]
_PROBLEMS = {
    400: "It makes no sense; `detail` says why.",
    401: "The token is missing or unknown.",
    403: "The token may only read.",
    404: "Nothing has that name.",
    409: "The name is taken.",
    413: "The request is too large.",
    422: "It does not fit this schema.",
    429: "The queue is full.",
    503: "Neo4j cannot be used now.",
}
router = APIRouter(
    dependencies=[Depends(_reader), Depends(_known_parameters)],
    responses={s: {"model": forms.Problem, "description": text} for s, text in _PROBLEMS.items()},
)


@router.post("/jobs", status_code=202, response_model=forms.Job, tags=["jobs"])
def submit(job: Annotated[forms.Work, Body()], who: Curator, service: Service) -> Any:
    """Hand in sequences or a query. The job is stored by the time that this answers."""
    options: dict[str, Any] = {"name": job.name, "who": who, "max_waiting": service.max_waiting}
    options |= job.model_dump(include=forms.Options.model_fields)
    with service.pool() as db, TemporaryDirectory(prefix="credo-") as folder:
        if isinstance(job, forms.Query):
            queued = db.submit_query(job.query, **options)
        else:
            (path := Path(folder, "fasta")).write_text(job.fasta, "utf-8")
            try:
                queued = db.submit(path, taxon=job.taxon, **options)
            except InputError as error:
                raise CredoError(str(error).removeprefix(f"{folder}/")) from error
    service.pool.wake()
    return queued._asdict()


@router.get("/jobs", response_model=forms.list_of(forms.Job), tags=["jobs"])
def list_jobs(service: Service) -> Any:
    """List every batch, however it was made, with how much of it is ranked."""
    with service.pool() as db:
        return [job._asdict() for job in db.jobs()]


@router.get("/jobs/{id:path}", response_model=forms.Job, tags=["jobs"])
def follow_job(id: str, service: Service) -> Any:
    """Follow a job. Its `id` is the `batch` of its rankings."""
    with service.pool() as db:
        return db.job(id)._asdict()


@router.delete("/jobs/{id:path}", status_code=204, tags=["jobs"])
def remove_job(id: str, who: Curator, service: Service) -> None:
    """Remove a job's seeds and rankings."""
    with service.pool() as db:
        db.remove_batch(db.job(id).id)


@router.get("/rankings", response_model=forms.list_of(forms.Ranking), tags=["answers"])
def read_rankings(
    service: Service,
    seed: Annotated[forms.Text | None, Query(description="A protein's name, or a query.")] = None,
    batch: Batch = None,
    all: Annotated[bool, Query(description="Every stored answer, not just the specific.")] = False,
    offset: Annotated[int, Query(ge=0, description="The rankings to pass over.")] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE, description="The size of a page.")] = 50,
) -> JSONResponse:
    """Read the ranking of one seed, or a page of those of a batch or of all.

    They are ordered by batch, and then as they were handed in. A short page is the last.
    """
    with service.pool() as db:
        if seed is None:
            rankings = list(db.rankings(batch=batch, start=offset, stop=offset + limit))
        else:
            rankings = [db.rank(seed, batch=batch)][offset:]
    # Checking thousands of answers against their schema would take longer than reading them.
    return JSONResponse([_ranking(ranking, everything=all) for ranking in rankings])


@router.get("/explanation", response_model=forms.Explanation, tags=["answers"])
def explain(
    service: Service,
    seed: Annotated[forms.Text, Query()],
    answer: Annotated[forms.Text, Query(description="An id or a name.")],
    without: Annotated[list[forms.Id], Query(max_length=20, default_factory=list)],
    batch: Batch = None,
) -> Any:
    """Say why an answer scores as it does, if asked `without` some records, sources or codes."""
    with service.pool() as db:
        return db.explain(seed, answer, without=without, batch=batch).to_dict()


@router.get("/verdicts", response_model=forms.list_of(forms.Verdict), tags=["verdicts"])
def list_verdicts(service: Service, withdrawn: bool = False) -> Any:
    """List the verdicts, from the earliest to the latest."""
    with service.pool() as db:
        return [verdict._asdict() for verdict in db.verdicts(withdrawn=withdrawn)]


@router.post("/verdicts", status_code=201, response_model=forms.Verdict, tags=["verdicts"])
def give_verdict(said: Annotated[forms.Said, Body()], who: Curator, service: Service) -> Any:
    """Give a verdict in the token's name. The rankings that it bears on follow in a moment."""
    signed: dict[str, Any] = {"who": who, "why": said.why or "", "batch": said.batch}
    with service.pool() as db:
        if isinstance(said, forms.Belief):
            link = said.model_dump(include={"subject", "seed", "link"})
            return db.believe(said.record, said.belief, **link, **signed)._asdict()
        signed |= said.model_dump(include={"code", "reference"})
        if isinstance(said, forms.Naming):
            give = db.name if said.decision == "name" else db.symbol
            return give(said.seed, said.record, **signed)._asdict()
        if said.decision == "accept":
            return db.accept(said.seed, said.record, replace=said.replace, **signed)._asdict()
        signed |= said.model_dump(include={"too_specific", "negate"})
        return db.reject(said.seed, said.record, **signed)._asdict()


@router.delete("/verdicts/{id}", status_code=204, tags=["verdicts"])
def withdraw_verdict(id: str, who: Curator, service: Service) -> None:
    """Take a verdict out of force."""
    with service.pool() as db:
        db.withdraw(id)


def _ranking(ranking: Ranking, *, everything: bool) -> dict[str, Any]:
    answers = [answer._asdict() for answer in ranking.answers if everything or answer.specific]
    return ranking.to_dict() | {"answers": answers}
