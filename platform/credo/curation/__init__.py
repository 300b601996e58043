"""Curators' verdicts, their own Cypher, and what has changed between rankings."""
