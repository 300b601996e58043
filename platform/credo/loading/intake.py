"""Gives a reader's claims their ids and their metrics, and hands them to the store."""

from array import array
from collections import Counter
from collections.abc import Iterable
from typing import Any, Protocol

from credo.loading.names import names_of, parent_of
from credo.loading.report import LoadReport
from credo.model import (
    Attributes,
    Claim,
    Link,
    Origin,
    Record,
    Ref,
    Skip,
    Vocabulary,
    standard_schema,
)
from credo.model.claims import unless_ours
from credo.model.identifiers import LOCAL, Identifier, is_isoform, prefix_of
from credo.model.sequence import sequence_properties
from credo.trust import Metrics, Profile

#: The caches are emptied at this size, so that memory does not grow with the file.
_REMEMBERED = 100_000
_DISAGREEING = "descriptions of a record that differ from its first, which stands"


class Sink(Protocol):
    """Takes rated claims: a file's `Staging`, or a live source's `Reply`."""

    def add_claim(self, record: Identifier, claim: Attributes) -> None: ...

    def add_link(
        self, type: str, subject: Identifier, target: Identifier, properties: Attributes
    ) -> bool: ...


class Intake:
    def __init__(
        self, staging: Sink, profile: Profile, report: LoadReport, key: str, origin: Origin
    ) -> None:
        self.source, self.release = origin
        self.vocabulary = Vocabulary()
        self.sequences = 0
        self.hmms = 0
        self.cutoffs = 0
        #: How many annotations each term got.
        self.terms = Counter[str]()
        self._staging = staging
        self._profile = profile
        self._report = report
        self._key = key
        self._namespaces = standard_schema().namespaces
        self._ids: dict[Ref, Identifier] = {}
        #: By the hash of each record's name, a fingerprint of its first description.
        self._described: dict[int, bytes] = {}
        self._kinds: dict[tuple[Any, ...], tuple[Attributes, Metrics]] = {}
        self._reads_ends = not {"from", "to"}.isdisjoint(profile.attributes)

    def take(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            if isinstance(claim, Link):
                self._link(claim)
            elif isinstance(claim, Record):
                self._record(claim)
            elif isinstance(claim, Skip):
                self._report.skipped.add(*claim)
            elif isinstance(claim, Vocabulary):
                self.vocabulary = claim
            elif isinstance(claim, Origin):
                self.source = claim.source or self.source
                self.release = self.release or claim.release
                self._kinds.clear()

    def _identify(self, ref: Ref) -> Identifier:
        if len(self._ids) > _REMEMBERED:
            self._ids.clear()
        found = self._ids[ref] = self._namespaces.identify(ref)
        return found

    def _record(self, record: Record) -> None:
        """Store a record's first description, and count the later ones that say anything else."""
        ref, attributes = record
        fingerprint = _fingerprint(attributes)
        if (first := self._described.get(hash(ref))) is None:
            self._described[hash(ref)] = fingerprint
            self._describe(record)
        elif first != fingerprint:
            known, marks = set(array("I", first)), array("I", fingerprint)
            if other := [key for key, m in zip(attributes, marks, strict=True) if m not in known]:
                self._report.skipped.add(_DISAGREEING, f"{ref.name} ({', '.join(other)})")

    def _derive(self, claims: Iterable[Record | Link]) -> None:
        """Take what Credo makes of a name. Its spellings may differ, which is no file's fault."""
        for claim in claims:
            if isinstance(claim, Link):
                self._link(claim)
            elif hash(claim.ref) not in self._described:
                self._record(claim)

    def _describe(self, record: Record) -> None:
        ref, attributes = record
        identifier = self._ids.get(ref) or self._identify(ref)
        claim = {"source": self.source, **attributes}
        if "sequence" in claim:
            claim |= sequence_properties(claim["sequence"])
            self.sequences += 1
        self.hmms += "hmm" in claim
        self.cutoffs += "sequence_cutoff" in claim or "domain_cutoff" in claim
        if prefix_of(identifier.id) == LOCAL:
            claim.setdefault("name", ref.name)
        metrics = self._profile.metrics(identifier.type, claim)
        self._remark(metrics)
        claim |= {"ps": metrics.source, "pr": metrics.own, "given": ref.name, "weight": len(claim)}
        if self.release:
            claim["release"] = self.release
        if is_isoform(ref.name):
            claim["isoform"] = True
        self._staging.add_claim(identifier, claim)
        self._report.records[identifier.type] += 1
        if identifier.type == "Product":
            self._derive(parent_of(record))
        elif "name" in attributes or "symbol" in attributes:
            self._derive(names_of(ref, identifier.type, attributes))

    def _link(self, link: Link) -> None:
        type, subject_ref, target_ref, attributes = link
        if type == "LACKS_FUNCTION" and is_isoform(subject_ref.name):
            self._report.skipped.add("denials that are of one isoform only", subject_ref.name)
            return
        subject = self._ids.get(subject_ref) or self._identify(subject_ref)
        target = self._ids.get(target_ref) or self._identify(target_ref)
        ends = (
            {"from": prefix_of(subject.id), "to": prefix_of(target.id)} if self._reads_ends else {}
        )
        kind = (type, *attributes.items(), *ends.values())
        properties, metrics = self._kinds.get(kind) or self._rate(kind, attributes, ends)
        if not self._staging.add_link(type, subject, target, properties):
            self._report.skipped.add("repeats of a link", f"{subject.id} {target.id}")
            return
        self._report.links[type] += 1
        if type == "HAS_FUNCTION":
            self.terms[target.id] += 1
        if metrics.unknown:
            self._remark(metrics)
        if not metrics.own:
            self._report.remarks.add(f"{type} links that give no support", _why_void(attributes))

    def _rate(
        self, kind: tuple[Any, ...], attributes: Attributes, ends: Attributes
    ) -> tuple[Attributes, Metrics]:
        if len(self._kinds) > _REMEMBERED:
            self._kinds.clear()
        properties = {"source": self.source, **unless_ours(attributes), "dataset": self._key}
        # A hit shows these only so that it can be checked against a query.
        properties.pop("query_residues", None)
        if self.release:
            properties["release"] = self.release
        metrics = self._profile.metrics(kind[0], {**properties, **ends})
        self._kinds[kind] = {**properties, "qs": metrics.source, "qr": metrics.own}, metrics
        return self._kinds[kind]

    def _remark(self, metrics: Metrics) -> None:
        for attribute, value in metrics.unknown:
            reason = f"{attribute} values that the profile lacks, given its value for `unknown`"
            self._report.remarks.add(reason, value)


def _fingerprint(attributes: Attributes) -> bytes:
    """Give four bytes for each attribute, so that no description needs to stay in memory."""
    marks = [
        hash((key, *value) if isinstance(value, list) else (key, value)) & 0xFFFFFFFF
        for key, value in attributes.items()
    ]
    return array("I", marks).tobytes()


def _why_void(attributes: Attributes) -> str:
    if unless_ours(attributes) is not attributes:
        return "Credo's own predictions"
    telling = (attributes.get(name) for name in ("qualifier", "evidence", "evalue"))
    return " ".join(str(value) for value in telling if value is not None)
