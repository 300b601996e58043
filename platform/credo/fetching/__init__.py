"""Downloads the usual references by name."""

from credo.fetching.catalog import fetch, references

__all__ = ["fetch", "references"]
