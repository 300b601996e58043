"""From what a live source has found to claims in its dataset."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from credo.loading.intake import Intake
from credo.loading.loader import LIVE
from credo.loading.report import LoadReport
from credo.model import Claim, CredoError, Origin
from credo.model.services import Service, Topic
from credo.store.connection import QueryError
from credo.store.graph import Graph, State
from credo.store.replies import Reply, fresh_replies, write_replies
from credo.store.settling import changing
from credo.store.staging import TypeClashError

_LONGEST_KEY = 100


class Finding(NamedTuple):
    """All that a source says on a topic, which may be nothing, and the time at which it did."""

    topic: Topic
    claims: list[Claim]
    fetched: float


class UnfitError(CredoError):
    """What a source says cannot be stored."""


def fresh_topics(
    graph: Graph, wanted: Iterable[tuple[str, Topic]], since: float
) -> list[tuple[str, Topic]]:
    """Of these topics of these sources, give those with a stored reply that is no older."""
    asked = {(LIVE + source, _name(topic)): (source, topic) for source, topic in wanted}
    return [asked[reply] for reply in fresh_replies(graph, asked, since)]


def load_findings(graph: Graph, name: str, service: Service, findings: Sequence[Finding]) -> bool:
    """Put each finding in the place of the last on its topic, and tell whether any differs."""
    key = LIVE + name
    properties = {"name": key, "path": service.url, "format": "live", "source": service.source}
    with changing(graph) as state:
        try:
            replies = [_rated(state, key, service.source, finding) for finding in findings]
        except (AttributeError, TypeError, ValueError) as error:
            raise UnfitError(f"its reply has a wrong value ({error})") from error
        try:
            return write_replies(graph, state, key, properties, replies)
        except (OverflowError, QueryError, TypeClashError, UnicodeError) as error:
            raise UnfitError(f"its reply cannot be stored: {error}") from error


def _rated(state: State, key: str, source: str, finding: Finding) -> Reply:
    said = sorted(repr(claim) for claim in finding.claims if not isinstance(claim, Origin))
    reply = Reply(_name(finding.topic), finding.fetched, _digest("\n".join(said)))
    intake = Intake(reply, state.profile, LoadReport(key, "live", "loaded"), key, Origin(source))
    intake.take(finding.claims)
    reply.release = intake.release
    return reply


def _name(topic: Topic) -> str:
    return f"{topic.lookup} {topic.key if len(topic.key) <= _LONGEST_KEY else _digest(topic.key)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
