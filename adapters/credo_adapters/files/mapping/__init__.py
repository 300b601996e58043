"""Mappings: a TOML file says what a table means, and one reader does the rest."""

from credo_adapters.files.mapping.reader import MappedTable, UsersMapping

__all__ = ["MappedTable", "UsersMapping"]
