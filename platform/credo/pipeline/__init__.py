"""The way of a batch: read, gather evidence, score, write."""
