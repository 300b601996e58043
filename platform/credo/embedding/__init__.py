"""Vectors of proteins from a language model, and the search for their nearest neighbours."""
