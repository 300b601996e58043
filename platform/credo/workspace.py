"""A workspace: the `.credo` folder that holds one graph's server and search indexes."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from credo.model import CredoError

FOLDER = ".credo"


@dataclass(frozen=True)
class Workspace:
    path: Path

    @classmethod
    def find(cls) -> Self:
        """Take `CREDO_HOME`, or the nearest `.credo` here or above, or else a new one here."""
        if home := os.environ.get("CREDO_HOME"):
            return cls(Path(home).expanduser().resolve())
        here = Path.cwd()
        candidates = (folder / FOLDER for folder in (here, *here.parents))
        return cls(next((path for path in candidates if _is_ours(path)), here / FOLDER).resolve())

    @classmethod
    def inside(cls, folder: str | os.PathLike[str]) -> Self:
        """Take the workspace of one folder, or the folder itself if it is one."""
        path = Path(folder).resolve()
        return cls(path if path.name == FOLDER or cls(path).exists else path / FOLDER)

    @property
    def server(self) -> Path:
        return self.path / "neo4j"

    @property
    def indexes(self) -> Path:
        return self.path / "indexes"

    @property
    def exists(self) -> bool:
        return (self.server / ".gitignore").exists()

    def create(self) -> None:
        for folder in (self.path, self.server, self.indexes):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (self.indexes, self.server):
            (folder / ".gitignore").write_text("*\n")

    def require(self) -> None:
        if not self.exists:
            raise CredoError(
                f"there is no workspace at {self.path}; `credo load` makes one,"
                " and `credo demo` makes one with sample data"
            )

    def locate(self, file: Path) -> str:
        """Spell a file's path so that it stays the same when the project's folder is moved."""
        path = file.parent.resolve() / file.name
        project = self.path.parent
        return str(path.relative_to(project) if path.is_relative_to(project) else path)


def _is_ours(path: Path) -> bool:
    """Someone else's `.credo` in a shared parent such as /tmp must not receive our sequences."""
    return path.is_dir() and path.stat().st_uid == os.getuid()
