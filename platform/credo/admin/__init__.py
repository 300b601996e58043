"""Looks after a managed server and its graph as a whole: dumps, restores and stops."""
