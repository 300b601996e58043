"""The kernel for graphs in which a trial reaches many nodes: a sweep over packed trials."""
