"""Seed queries and their expansion: BioMediator's query model, guided by relevance."""
