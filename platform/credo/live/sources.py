"""Which sources there are, and whether they work."""

import sys
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from credo.live.asking import batched, look_up
from credo.live.settings import Settings
from credo.live.web import Commons
from credo.model import Link, Record
from credo.model.progress import Progress
from credo.model.services import Service
from credo.plugins import adapters, named


class Source(NamedTuple):
    name: str
    about: str
    url: str
    #: The variables of the environment that it needs.
    needs: tuple[str, ...]
    #: After a check: whether it passed, and what was found or what went wrong.
    works: bool | None = None
    detail: str = ""


def find_services(names: Collection[str]) -> dict[str, Service]:
    services = adapters("credo.services")
    return {name: named("source", name, services) for name in sorted(names or services)}


def list_sources(names: Collection[str] = ()) -> list[Source]:
    services = find_services(names).items()
    return [Source(name, s.about, s.url, tuple(s.needs)) for name, s in services]


def check_sources(names: Collection[str], progress: Progress) -> list[Source]:
    """Ask each source, and not the cache, about something well known. Nothing is stored."""
    services = find_services(names)
    wanted = dict.fromkeys(
        (name, topic)
        for name, service in services.items()
        for probe in service.probes
        for topic in service.topics(probe)
    )
    commons = Commons(replace(Settings.from_environment(), max_age=0), sys.maxsize)
    failures: dict[str, str] = {}
    counts = {name: Counter[type]() for name in services}
    for outcome in look_up(services, batched(services, wanted), commons, progress):
        name, lookup, _ = outcome.batch
        found = Counter(type(claim) for claims in outcome.findings.values() for claim in claims)
        counts[name].update(found)
        if outcome.failure:
            failures.setdefault(name, outcome.failure)
        elif outcome.findings and not (found[Record] or found[Link]):
            failures.setdefault(name, f"its lookup {lookup!r} finds nothing where it should")
    return [
        source._replace(
            works=source.name not in failures,
            detail=failures.get(source.name)
            or f"{counts[source.name][Record]:,} records, {counts[source.name][Link]:,} links",
        )
        for source in list_sources(names)
    ]
