"""What a live source says, without a graph to store it in."""

from contextlib import closing

from credo.live.asking import batched, look_up
from credo.live.settings import Settings
from credo.live.sources import find_services
from credo.live.web import Commons
from credo.model import Link, Record, standard_schema
from credo.model.questions import About

identify = standard_schema().namespaces.identify


class Found:
    """What one source says to some questions, without the graph."""

    def __init__(self, source, *questions):
        services = find_services([source])
        wanted = [(source, topic) for q in questions for topic in services[source].topics(q)]
        commons, events = Commons(Settings.from_environment(), 100), []
        batches = batched(services, dict.fromkeys(wanted))
        with closing(look_up(services, batches, commons, events.append)) as outcomes:
            outcomes = list(outcomes)
        self.failures = [outcome.failure for outcome in outcomes if outcome.failure]
        self.notes = [event.text for event in events if hasattr(event, "text")]
        claims = [c for outcome in outcomes for said in outcome.findings.values() for c in said]
        self._links = [claim for claim in claims if isinstance(claim, Link)]
        self.records = {}
        for claim in claims:
            if isinstance(claim, Record):
                self.records.setdefault(identify(claim.ref).id, {}).update(claim.attributes)

    def links(self, type):
        assert not self.failures
        return {
            (identify(link.subject).id, identify(link.target).id): link.attributes
            for link in self._links
            if link.type == type
        }


def about(id, *steps):
    return About(id, "", frozenset(steps))
