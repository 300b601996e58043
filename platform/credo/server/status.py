"""Which process serves a workspace, as its `status.json` records it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Status:
    """Which process serves a workspace, and where."""

    host: str
    pid: int
    bolt: int
    http: int

    @classmethod
    def read(cls, file: Path) -> Self | None:
        try:
            return cls(**json.loads(file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        partial = file.with_suffix(".part")
        partial.write_text(json.dumps(asdict(self)))
        partial.replace(file)

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt}"

    @property
    def site(self) -> str:
        return f"http://127.0.0.1:{self.http}/browser/"

    @property
    def browser(self) -> str:
        return f"{self.site}?dbms=bolt://neo4j@127.0.0.1:{self.bolt}"
