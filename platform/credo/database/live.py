"""The commands that concern the live sources."""

from typing import TYPE_CHECKING

from credo.database.access import Access

if TYPE_CHECKING:
    from credo.live import Source


class LiveCommands(Access):
    def sources(self, *names: str, check: bool = False) -> list["Source"]:
        """List the live sources. Only `check` contacts them, with questions of its own."""
        from credo.live import check_sources, list_sources

        return check_sources(names, self._progress) if check else list_sources(names)
