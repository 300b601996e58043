"""One command's dealings with the live sources."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence

from credo.live.asking import Batch, Outcome, batched, look_up
from credo.live.settings import Settings
from credo.live.sources import find_services
from credo.live.web import Commons, SpentError
from credo.loading.replies import Finding, UnfitError, fresh_topics, load_findings
from credo.model.progress import Note
from credo.model.questions import Question
from credo.model.services import Topic
from credo.store.graph import Graph

_Asked = tuple[str, Topic]


class Live:
    """Asks the sources, all of them unless some are named, within a budget of requests."""

    def __init__(self, graph: Graph, *, max_requests: int, sources: Collection[str] = ()) -> None:
        #: For each source that has failed, why it first did.
        self.failures: dict[str, str] = {}
        #: Whether the budget has left something unasked.
        self.spent = False
        #: For each question, the sources that failed at it, cut a list or ran out of budget.
        self.unanswered: dict[Question, set[str]] = {}
        self._graph = graph
        self._services = find_services(sources)
        self._commons = Commons(Settings.from_environment(), max_requests)
        self._answered: set[_Asked] = set()
        self._tried: set[_Asked] = set()
        self._cut: set[_Asked] = set()

    @property
    def sources(self) -> list[str]:
        return sorted(self._services)

    def can_answer(self, question: Question) -> bool:
        return bool(self._topics(question))

    @property
    def requests(self) -> int:
        """How many were sent, not counting further tries or the polls of jobs."""
        return self._commons.requests

    def ask(self, questions: Sequence[Question]) -> bool:
        """Store the replies to these questions, likeliest first, and tell whether any is new."""
        needs = {question: self._topics(question) for question in questions}
        wanted = dict.fromkeys(asked for topics in needs.values() for asked in topics)
        self._recall([a for a in wanted if a not in self._tried and a not in self._answered])
        is_new = False
        while left := [a for a in wanted if a not in self._tried and a not in self._answered]:
            batches = self._affordable(batched(self._services, left))
            self._tried.update((b.source, topic) for b in batches for topic in b.topics)
            outcomes = look_up(self._services, batches, self._commons, self._graph.progress)
            is_new |= self._store([self._heed(outcome) for outcome in outcomes])
        whole = self._answered - self._cut
        self.unanswered |= {
            question: {source for source, topic in topics if (source, topic) not in whole}
            for question, topics in needs.items()
        }
        for question in needs:
            if not self.unanswered[question]:
                del self.unanswered[question]
        return is_new

    def _topics(self, question: Question) -> list[_Asked]:
        services = self._services.items()
        return [(name, topic) for name, service in services for topic in service.topics(question)]

    def _recall(self, wanted: list[_Asked]) -> None:
        since = time.time() - self._commons.settings.max_age
        self._answered.update(fresh_topics(self._graph, wanted, since) if wanted else ())

    def _affordable(self, batches: list[Batch]) -> list[Batch]:
        """Keep a fast source from spending on the unlikely what a slow one needs for the likely."""
        left = self._commons.max_requests - self.requests
        if left <= 0:
            # The cache may still have them.
            return batches
        for count, batch in enumerate(batches):
            left -= self._services[batch.source].lookups[batch.lookup].requests
            if left < 0:
                return batches[: max(count, 1)]
        return batches

    def _heed(self, outcome: Outcome) -> Outcome:
        self.spent |= isinstance(outcome.error, SpentError)
        if outcome.failure:
            self._fail(outcome.batch.source, outcome.failure)
        return outcome

    def _fail(self, source: str, reason: str) -> None:
        if source not in self.failures:
            self.failures[source] = reason
            self._graph.progress(Note(f"The source {source} failed: {reason}"))

    def _store(self, outcomes: list[Outcome]) -> bool:
        findings: dict[str, dict[Topic, Finding]] = defaultdict(dict)
        for batch, found, fetched, _, is_cut in outcomes:
            cut = batch.topics if is_cut else []
            self._cut.update((batch.source, topic) for topic in cut)
            for topic, claims in found.items():
                if (batch.source, topic) not in self._answered:
                    # A cut list is stored as stale, so each run reads it from the cache and knows.
                    when = 0.0 if topic in cut else fetched
                    findings[batch.source][topic] = Finding(topic, claims, when)
        is_new = False
        for source in sorted(findings):
            own = list(findings[source].values())
            try:
                is_new |= load_findings(self._graph, source, self._services[source], own)
            except UnfitError as error:
                self._fail(source, str(error))
            else:
                self._answered.update((source, topic) for topic in findings[source])
        return is_new
