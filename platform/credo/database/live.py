"""The commands that concern the live sources."""

from credo.database.access import Access


class LiveCommands(Access):
    pass
