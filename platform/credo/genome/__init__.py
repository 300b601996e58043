"""From DNA to genes and their proteins. Nothing here knows of Neo4j or of scores."""
