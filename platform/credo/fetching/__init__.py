"""Downloads the usual references by name."""

from credo.fetching.catalog import references
from credo.fetching.fetcher import Fetcher

__all__ = ["Fetcher", "references"]
