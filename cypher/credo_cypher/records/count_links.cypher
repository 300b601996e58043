// Neo4j knows this without a scan.
MATCH (:Record)-[link]->()
RETURN count(link) AS count
