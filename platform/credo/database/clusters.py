"""The commands that cluster the loaded proteins and search them."""

from credo.database.access import Access


class ClusterCommands(Access):
    pass
