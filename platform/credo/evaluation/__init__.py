"""Measures scores against known annotations, fits profiles to them, and tests their values."""
