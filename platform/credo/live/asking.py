"""Runs lookups: the services side by side, and the lookups of each in turn."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from credo.live.web import Client, Commons, SpentError
from credo.model import Claim, CredoError
from credo.model.progress import Note, Progress, Step
from credo.model.services import Service, Topic


class Batch(NamedTuple):
    source: str
    lookup: str
    keys: list[str]

    @property
    def topics(self) -> list[Topic]:
        return [Topic(self.lookup, key) for key in self.keys]


class Outcome(NamedTuple):
    """What a batch found before it ended, and the error with which it did, if any."""

    batch: Batch
    findings: dict[Topic, list[Claim]]
    fetched: float
    error: Exception | None
    is_cut: bool

    @property
    def failure(self) -> str | None:
        if self.error is None or isinstance(self.error, SpentError):
            return None
        kind = "" if isinstance(self.error, CredoError) else f"{type(self.error).__name__}: "
        return " ".join(f"{kind}{self.error}".split())


def batched(services: Mapping[str, Service], wanted: Iterable[tuple[str, Topic]]) -> list[Batch]:
    """Group topics into batches, which are in the order of their first topics."""
    batches, last = list[Batch](), dict[tuple[str, str], Batch]()
    for source, (lookup, key) in wanted:
        batch = last.get((source, lookup))
        if batch is None or len(batch.keys) >= services[source].lookups[lookup].size:
            batches.append(batch := Batch(source, lookup, []))
            last[source, lookup] = batch
        batch.keys.append(key)
    return batches


def look_up(
    services: Mapping[str, Service], batches: Sequence[Batch], commons: Commons, progress: Progress
) -> Iterator[Outcome]:
    """Yield each outcome as it comes. The threads are daemons, so Ctrl-C waits for no socket."""
    queues: dict[str, list[Batch]] = defaultdict(list)
    for batch in batches:
        queues[batch.source].append(batch)
    events = SimpleQueue[Outcome | Note]()
    for source, own in queues.items():
        Thread(target=_work, args=(services[source], own, commons, events), daemon=True).start()
    left = {source: len(own) for source, own in queues.items()}
    try:
        while busy := [source for source, count in left.items() if count]:
            done = len(batches) - sum(left.values())
            progress(Step(f"Asking {', '.join(busy)}", done, len(batches)))
            if isinstance(event := events.get(), Note):
                progress(event)
            else:
                left[event.batch.source] -= 1
                yield event
    except BaseException:
        commons.pacing.stopped.set()
        raise


def _work(
    service: Service, batches: list[Batch], commons: Commons, events: SimpleQueue[Outcome | Note]
) -> None:
    def note(text: str) -> None:
        events.put(Note(f"{batches[0].source}: {text}"))

    answered: set[Topic] = set()
    with closing(Client(commons, note)) as web:
        for batch in batches:
            findings, error, web.oldest = dict[Topic, list[Claim]](), None, time.time()
            web.has_cut = False
            topics = [topic for topic in batch.topics if topic not in answered]
            try:
                keys = [topic.key for topic in topics]
                for topic, claims in getattr(service, batch.lookup)(web, keys) if keys else ():
                    findings[topic] = list(claims)
                findings |= {topic: [] for topic in topics if topic not in findings}
            except Exception as raised:  # noqa: BLE001 (no adapter's fault may stop the others)
                error = raised
            answered.update(findings)
            events.put(Outcome(batch, findings, web.oldest, error, web.has_cut))
