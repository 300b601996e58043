// The aliases to which a dataset gives several primary records.
MATCH (:Dataset {key: $key})-[:DESCRIBES|MENTIONS]->(alias)
WITH DISTINCT alias
MATCH (alias)-[link:SAME_AS]->(primary) WHERE link.dataset = $key
WITH alias, count(DISTINCT primary) AS primaries WHERE primaries > 1
RETURN alias.id AS id ORDER BY id
