"""The file of a dump: four bytes that name its format, and one Zstandard stream of blocks.

Each block follows its length, in four bytes. The stream ends with a checksum.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from credo.model import InputError
from credo.writing import aside

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_FAMILY = b"CRD"
_MAGIC = _FAMILY + b"1"
_COMPRESSION: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 9,
    zstd.CompressionParameter.checksum_flag: True,
}


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """Write a file that is whole or absent, and that no one else can open at any moment."""
    with aside(path) as partial:
        # Whoever has opened the empty file by now could read on after a change of its mode.
        partial.unlink()
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


def write_blocks(file: BinaryIO, blocks: Iterable[bytes]) -> None:
    file.write(_MAGIC)
    with zstd.open(file, "wb", options=_COMPRESSION) as stream:
        for block in blocks:
            stream.write(len(block).to_bytes(4) + block)


def has_blocks(path: Path) -> bool:
    """Tell such a dump from any other file, such as Neo4j's archive that Credo 0.2 wrote."""
    with path.open("rb") as file:
        magic = file.read(len(_MAGIC))
    if magic.startswith(_FAMILY) and magic > _MAGIC:
        raise InputError("cannot restore a dump of a later release; upgrade Credo", path)
    return magic == _MAGIC


def read_blocks(path: Path) -> Iterator[bytes]:
    """Yield a dump's blocks. Only by the end is it known that the file is undamaged."""
    with path.open("rb") as file:
        file.seek(len(_MAGIC))
        try:
            with zstd.open(file) as stream:
                while length := stream.read(4):
                    yield stream.read(int.from_bytes(length))
        except (EOFError, zstd.ZstdError) as error:
            raise damaged(path) from error


def damaged(path: Path) -> InputError:
    return InputError("cannot restore from this dump, which is cut short or damaged", path)
