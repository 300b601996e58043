// The aliases to which a dataset gives several primary records, other than a protein's
// cross-references, for which scoring picks one.
MATCH (:Dataset {key: $key})-[:DESCRIBES|MENTIONS]->(alias)
WITH DISTINCT alias
MATCH (alias)-[link:SAME_AS]->(primary) WHERE link.dataset = $key
  AND NOT (primary:Protein AND split(alias.id, ':')[0] <> split(primary.id, ':')[0])
WITH alias, count(DISTINCT primary) AS primaries WHERE primaries > 1
RETURN alias.id AS id ORDER BY id
