"""How functions are compiled, and where the machine code is kept between runs."""

import hashlib
import os
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile on first use, cache the result, and release the GIL while it runs."""
    return _cached(function, _OPTIONS)


def hot(function: Function) -> Function:
    """Like `compiled`, for code that allocates nothing and so need not count references."""
    return _cached(function, _OPTIONS | {"_nrt": False})


def inlined(function: Function) -> Function:
    """Compile into each compiled caller, so that vectors stay in registers across the call."""
    decorate = numba.njit(**_OPTIONS, _nrt=False, forceinline=True, no_cpython_wrapper=True)
    return cast(Function, decorate(function))


def _cached(function: Function, options: dict[str, Any]) -> Function:
    # numba notices edits only to a function's own file, not to what it calls. It names cache
    # files after the function, so a digest in the name ties them to its package and to this one.
    function.__qualname__ += f"_{_source_digest(Path(function.__code__.co_filename).parent)}"
    dispatcher = numba.njit(**options)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        with suppress(OSError, RuntimeError):  # With nowhere at all, each process compiles.
            _cache_in(_private_folder(), dispatcher)
    return cast(Function, dispatcher)


@cache
def _source_digest(folder: Path) -> str:
    sources = sorted({*Path(__file__).parent.rglob("*.py"), *folder.glob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def _cache_in(folder: Path, dispatcher: Any) -> None:
    configured, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = configured


def _private_folder() -> Path:
    """A temporary folder that nobody else can write to: what is cached there gets executed."""
    if not hasattr(os, "getuid"):
        raise PermissionError("the owner of a folder cannot be checked here")
    folder = Path(tempfile.gettempdir(), f"credo-compiled-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return folder
