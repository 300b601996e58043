"""Credo's own adapters. They import only `credo.model`, and are found by entry points."""
