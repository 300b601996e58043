"""Downloads the usual references by name."""

from credo.fetching.catalog import cached, fetch, references

__all__ = ["cached", "fetch", "references"]
