"""Asks remote databases, and stores what they reply."""

from credo.live.session import Live
from credo.live.sources import Source, check_sources, list_sources

__all__ = ["Live", "Source", "check_sources", "list_sources"]
