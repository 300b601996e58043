"""Opens the files that users name for results, unless that would destroy or mislabel something."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from credo.model.errors import CredoError
from credo.server import Address
from credo.server.jars import cache_folder
from credo.workspace import Workspace
from credo.writing import replacing

TABLES = ("tsv", "csv", "xlsx")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
#: A file with one of these endings is opened by a program that reads that format and no other.
_ENDINGS = frozenset(
    {"csv", "xlsx", "json", "html", "xls", "xlsm", "ods", "numbers", "parquet", "feather", "rds"}
    | {"doc", "docx", "odt", "rtf", "pdf", "png", "svg", "jpg", "jpeg", "xml", "zip", "tar"}
    | {"xlsb", "xlt", "xltx", "xltm", "ots", "fods", "ppt", "pptx", "gif", "tif", "tiff", "eps"}
    | {"h5", "hdf", "hdf5", "h5ad", "sqlite", "sqlite3", "db", "duckdb", "mdb", "accdb", "arrow"}
    | {"pkl", "pickle", "npy", "npz", "mat", "rda", "rdata", "sav", "dta", "avro", "orc"}
    | {"jsonl", "ndjson", "yaml", "yml", "toml", "graphml", "7z", "rar", "tgz"}
)
_SYNONYMS = {"htm": "html", "xhtml": "html", "tab": "tsv"}
#: Other text, such as a GAF, has tabs between its cells and may be named .tsv.
_NO_TABLES = ("json", "html", "toml")


def format_of(path: Path, formats: Sequence[str]) -> str:
    """Choose among the formats that a command can write by a file's name. The first is usual."""
    plain = path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path
    ending = plain.suffix.lower().removeprefix(".")
    ending = _SYNONYMS.get(ending, ending)
    if ending == "xlsx" and plain != path:
        raise CredoError(f"cannot write {path}: a workbook is compressed already")
    is_binding = ending in _ENDINGS or (ending == "tsv" and formats[0] in _NO_TABLES)
    if is_binding and ending not in formats:
        endings = " or ".join(f".{name}" for name in formats)
        raise CredoError(f"cannot write {path}: this result is no .{ending} file; use {endings}")
    return ending if ending in formats else formats[0]


@dataclass(frozen=True)
class Outputs:
    """Writes results, and remembers which files they are, as only those may be overwritten."""

    #: It has the checksum of each file that was written. None keeps no record.
    folder: Path | None
    #: Gives the input files of all datasets and batches, each with the words for its owner.
    stored_inputs: Callable[[], Mapping[Path, str]]

    @contextmanager
    def open(self, path: Path, inputs: Iterable[Path | None] = ()) -> Iterator[TextIO]:
        """Open a file, which is replaced only by a whole result. `inputs` are this command's."""
        if path.is_file():
            self._check(path, inputs)
        with replacing(path) as stream:
            yield stream
        if self.folder and path.is_file():
            # Without the record the file is merely protected as a user's own would be.
            with suppress(OSError):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                (self.folder / _name(path)).write_text(_checksum(path))

    def _check(self, path: Path, inputs: Iterable[Path | None]) -> None:
        if any(other and other.exists() and path.samefile(other) for other in inputs):
            raise CredoError(f"{path} is an input, and the output would overwrite it")
        if self.folder and not _is_unchanged(path, self.folder / _name(path)):
            for other, owner in self.stored_inputs().items():
                if other.is_file() and path.samefile(other):
                    raise CredoError(
                        f"{path} is an input of {owner}, and the output would overwrite it"
                    )


def outputs_of(
    workspace: Workspace, own_server: Address | None, stored: Callable[[], Mapping[Path, str]]
) -> Outputs:
    """Keep the record in the workspace or, for a user's own server, in the cache."""
    if own_server:
        return Outputs(cache_folder() / "written", stored)
    return Outputs(workspace.indexes / "written" if workspace.exists else None, stored)


def _is_unchanged(path: Path, record: Path) -> bool:
    return record.is_file() and record.read_text() == _checksum(path)


def _name(path: Path) -> str:
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
