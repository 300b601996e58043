"""The kernel for graphs in which a trial reaches few nodes: a search that skips failed edges."""
