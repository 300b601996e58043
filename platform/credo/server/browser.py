"""Serves Credo's pages beside Neo4j Browser's, and opens Browser signed in."""

import html
import json
import shutil
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from credo.model import ServerError
from credo.server.home import Home, write_private

if TYPE_CHECKING:
    from credo.server.managed import Status

#: Gives the content of each of Credo's pages, by name.
Pages = Callable[[], Mapping[str, str]]

_ARCHIVE = "neo4j-browser.zip"


class Visit(NamedTuple):
    """Two ways to have Neo4j Browser run a `command`."""

    command: str
    #: This address holds no secret. It asks for the password, and puts the command in the editor.
    url: str | None = None
    #: Only its owner can read this page, which signs in and runs the command.
    page: Path | None = None


def bundle(jars: Iterable[Path], pages: Mapping[str, str], web: Path) -> None:
    """Neo4j serves one archive as Browser, so the pages go into a copy of Browser's own."""
    web.mkdir(exist_ok=True)
    jar = next(jar for jar in jars if jar.name.startswith("neo4j-browser"))
    with zipfile.ZipFile(shutil.copyfile(jar, web / _ARCHIVE), "a") as archive:
        archive.mkdir("browser/credo")
        for name, text in pages.items():
            archive.writestr(f"browser/credo/{name}", text)


def prepare_visit(home: Home, status: "Status", command: str | None) -> Visit:
    """An address on a command line shows in `ps`, so the password goes by a page that leads on."""
    command = command or f":play {status.site}credo/guide.html"
    url = f"{status.browser}&cmd=edit&arg={quote(command, safe='')}"
    if not (home.path / "web" / _ARCHIVE).exists():
        raise ServerError(
            "this server was started without Credo's pages; run `credo db stop` first"
        )
    asked = {"bolt": status.uri, "password": home.password, "command": command}
    target = html.escape(f"{status.site}credo/open.html#{quote(json.dumps(asked))}")
    page = home.path / "browse.html"
    write_private(page, f'<!doctype html><meta http-equiv="refresh" content="0;url={target}">')
    return Visit(command, url, page)
