"""Engines: one module for each search program."""
