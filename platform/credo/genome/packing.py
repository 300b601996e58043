"""A genome as blocks of bytes, for the store: one stream of contigs in MessagePack, deflated."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from typing import Any

import msgpack

from credo.genome.features import Contig, Feature, Part

_BLOCK = 4_000_000


class Packer:
    """Takes contigs, and hands each full block to `store` with its number."""

    def __init__(self, store: Callable[[int, bytes], None]) -> None:
        self._store = store
        self._deflater = zlib.compressobj(1)
        self._waiting, self._stored = bytearray(), 0

    def add(self, contig: Contig) -> None:
        self._waiting += self._deflater.compress(msgpack.packb(contig, default=_as_list))
        while len(self._waiting) >= _BLOCK:
            self._hand_over()

    def close(self) -> None:
        self._waiting += self._deflater.flush()
        while self._waiting:
            self._hand_over()

    def _hand_over(self) -> None:
        self._store(self._stored, bytes(self._waiting[:_BLOCK]))
        self._stored += 1
        del self._waiting[:_BLOCK]


def unpack(blocks: Iterable[bytes]) -> Iterator[Contig]:
    inflater, unpacker = zlib.decompressobj(), msgpack.Unpacker(max_buffer_size=0)
    for block in blocks:
        unpacker.feed(inflater.decompress(block))
        for name, dna, description, is_circular, code, source, features in unpacker:
            yield Contig(name, dna, description, is_circular, code, source, _features(features))


def _as_list(value: Contig | Feature) -> list[Any]:
    return [getattr(value, each.name) for each in fields(value)]


def _features(packed: list[Any]) -> list[Feature]:
    features = [Feature(*each) for each in packed]
    for feature in features:
        feature.parts = [Part(*part) for part in feature.parts]
        feature.children = _features(feature.children)
    return features
