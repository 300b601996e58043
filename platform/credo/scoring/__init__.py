"""Pure scoring: from arrays of evidence to a ranking, with no access to Neo4j."""
