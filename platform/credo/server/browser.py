"""Serves Credo's pages beside Neo4j Browser's, and opens Browser signed in."""

import html
import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from credo.model import ServerError
from credo.server.home import Home, write_private
from credo.server.java import SITE
from credo.server.status import Status

#: Gives the content of each of Credo's pages, by name.
Pages = Callable[[], Mapping[str, str]]

_OURS = f"{SITE}/browser/credo"


class Visit(NamedTuple):
    """Two ways to have Neo4j Browser run a `command`."""

    command: str
    #: This address holds no secret. It asks for the password, and puts the command in the editor.
    url: str | None = None
    #: Only its owner can read this page, which signs in and runs the command.
    page: Path | None = None


def install_pages(jars: Iterable[Path], pages: Mapping[str, str], home: Path) -> None:
    """Neo4j serves the first `browser` folder on its class path, so that holds both sorts."""
    jar = next(jar for jar in jars if jar.name.startswith("neo4j-browser"))
    site = home / SITE
    unpacked = site / f"{jar.stem}.unpacked"
    if not unpacked.exists():
        shutil.rmtree(site, ignore_errors=True)
        shutil.unpack_archive(jar, site, "zip")
        unpacked.touch()
    (home / _OURS).mkdir(exist_ok=True)
    for name, text in pages.items():
        (home / _OURS / name).write_text(text, "utf-8")


def prepare_visit(home: Home, status: Status, command: str | None) -> Visit:
    """An address on a command line shows in `ps`, so the password goes by a page that leads on."""
    # Browser plays guides from localhost, and from no other name of this machine.
    command = command or f":play http://localhost:{status.http}/browser/credo/guide.html"
    url = f"{status.browser}&cmd=edit&arg={quote(command, safe='')}"
    if not (home.path / _OURS).exists():
        raise ServerError(
            "this server was started without Credo's pages; run `credo db stop` first"
        )
    asked = {"bolt": status.uri, "password": home.password, "command": command}
    target = html.escape(f"{status.site}credo/open.html#{quote(json.dumps(asked))}")
    page = home.path / "browse.html"
    write_private(page, f'<!doctype html><meta http-equiv="refresh" content="0;url={target}">')
    return Visit(command, url, page)
