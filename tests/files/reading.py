"""Reads a file as the loader does, with ids in their normal form, but without a database."""

from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pytest

from credo.model import InputError, Link, Origin, Record, Skip, TextFile, standard_schema
from credo.plugins import find_reader

SAMPLES = Path(__file__).with_name("samples")


class Edge(NamedTuple):
    type: str
    subject: str
    target: str
    attributes: dict


identify = lru_cache(maxsize=300_000)(standard_schema().namespaces.identify)


def id_of(ref):
    return identify(ref).id


class Reading:
    def __init__(self, path, format=None, **options):
        self.path, file = path, TextFile(path, **options)
        self.format, reader = find_reader(file, format)
        self.claims = list(reader.read(file))
        self.links = [
            Edge(link.type, id_of(link.subject), id_of(link.target), dict(link.attributes))
            for link in self.every(Link)
        ]
        # As in a load, the first description of a record counts.
        self.records = {id_of(ref): dict(said) for ref, said in reversed(self.every(Record))}
        self.skipped = Counter(skip.reason for skip in self.every(Skip))
        self.origin = next(iter(self.every(Origin)), None)

    def every(self, kind):
        return [claim for claim in self.claims if isinstance(claim, kind)]

    def of(self, *types):
        return [link for link in self.links if link.type in types]

    def pairs(self, *types):
        return {(link.subject, link.target) for link in self.of(*types)}

    def triples(self):
        return {" ".join((link.subject, link.type, link.target)) for link in self.links}

    def link(self, subject, target):
        [found] = (link for link in self.links if link[1:3] == (subject, target))
        return found.attributes

    def content(self):
        return self.records, sorted((*link[:3], sorted(link[3].items())) for link in self.links)


def sample(name):
    return Reading(SAMPLES / name)


def edited(name, folder, *changes):
    """Save a sample with each old text replaced by a new one."""
    text = (SAMPLES / name).read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def refusal(path, format=None, **options):
    with pytest.raises(InputError) as caught:
        Reading(path, format, **options)
    assert "\n" not in str(caught.value)
    return caught.value
