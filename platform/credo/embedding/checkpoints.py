"""Finds a language model's files: by its name on the Hugging Face hub, or in a folder."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from credo.model import CredoError, InputError
from credo.model.errors import excerpt
from credo.model.evidence import EMBEDDINGS
from credo.model.network import extra
from credo.model.progress import Note, Progress, Step
from credo.server.jars import cache_folder

if TYPE_CHECKING:
    from credo.embedding.esm import Esm

EXTRA = "embeddings"
DEFAULT = "facebook/esm2_t6_8M_UR50D"
#: Its name, description and terms of use, among those that `credo fetch` lists.
LISTED = EMBEDDINGS, f"The language model of `credo embed`: {DEFAULT}", "MIT (Meta AI)"
_WEIGHTS, _SETTINGS = "model.safetensors", "config.json"


class _Pin(NamedTuple):
    commit: str
    #: The SHA-256 of the weights.
    sha256: str


PINNED = {
    DEFAULT: _Pin(
        "c731040fcd8d73dceaa04b0a8e6329b345b0f5df",
        "24c5fa474c48f3b754b86efe752d5f189d2bcd88190fa2270fc92b2ef3034189",
    ),
    "facebook/esm2_t12_35M_UR50D": _Pin(
        "6fbf070e65b0b7291e7bbcd451118c216cff79d8",
        "e35647818e0e064351d4531ed480d225a002567b4b2b93ad3a9246d753150fc0",
    ),
}


class Checkpoint(NamedTuple):
    """A model on disk. Its checksum tells it from any other, whatever its name."""

    name: str
    folder: Path
    sha256: str

    def open(self) -> "Esm":
        return _opened(self)


def pinned_name(typed: str) -> str | None:
    """Give a model's full name, for that or for its last part."""
    return next(
        (n for n in PINNED if n.lower() in (typed.lower(), f"facebook/{typed}".lower())), None
    )


def find_checkpoint(typed: str, progress: Progress, *, offline: bool) -> Checkpoint:
    """Take a model from a folder or from the cache, into which it is downloaded if need be."""
    extra("safetensors", EXTRA)
    if (folder := Path(typed).expanduser()).is_dir():
        sha256 = _checksum(folder)
        known = (name for name, pin in PINNED.items() if pin.sha256 == sha256)
        return Checkpoint(next(known, folder.resolve().name), folder.resolve(), sha256)
    if not (name := pinned_name(typed)):
        raise CredoError(
            f"{excerpt(typed)} is no folder, nor one of the models {' and '.join(PINNED)}"
        )
    folder = _cached(name) or _download(name, progress, offline)
    if _checksum(folder) != PINNED[name].sha256:
        (folder / _WEIGHTS).resolve().unlink()
        raise CredoError(f"{name} does not have its pinned checksum; fetch it again")
    return Checkpoint(name, folder, PINNED[name].sha256)


def _cached(name: str) -> Path | None:
    find = extra("huggingface_hub", EXTRA).try_to_load_from_cache
    paths = [find(name, file, _cache(), PINNED[name].commit) for file in (_WEIGHTS, _SETTINGS)]
    return Path(paths[0]).parent if all(isinstance(path, str) for path in paths) else None


def _download(name: str, progress: Progress, offline: bool) -> Path:
    if offline:
        raise CredoError(
            f"{name} is not in the cache; where there is a network, run"
            f" `credo fetch --download-only {name}` with the same CREDO_CACHE"
        )
    hub = extra("huggingface_hub", EXTRA)
    progress(Note(f"Fetching {name} from the Hugging Face hub"))
    progress(Step(f"Fetching {name}"))
    try:
        with hub.utils.disable_progress_bars():
            for file in (_SETTINGS, _WEIGHTS):
                path = hub.hf_hub_download(
                    name, file, revision=PINNED[name].commit, cache_dir=_cache(), token=False
                )
    except (OSError, hub.errors.HTTPError) as error:
        raise CredoError(f"cannot fetch {name}: {str(error).splitlines()[0]}") from error
    return Path(path).parent


def _cache() -> Path:
    return cache_folder() / "models"


def _checksum(folder: Path) -> str:
    if missing := [name for name in (_WEIGHTS, _SETTINGS) if not (folder / name).is_file()]:
        raise InputError(f"a model's folder needs the file {missing[0]}", folder)
    with (folder / _WEIGHTS).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@lru_cache(maxsize=1)
def _opened(checkpoint: Checkpoint) -> "Esm":
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    from credo.embedding.esm import Esm

    try:
        settings = json.loads((checkpoint.folder / _SETTINGS).read_bytes())
        tensors = load_file(checkpoint.folder / _WEIGHTS)
        return Esm({name.removeprefix("esm."): each for name, each in tensors.items()}, settings)
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        problem = f"this is no ESM-2 model that Credo can run ({error})"
        raise InputError(problem, checkpoint.folder) from error
