// Ties each record to the dataset: by its claims, or by a bare mention if it has none.
// Returns the records that the graph knows as another type.
MATCH (dataset:Dataset {key: $key})
UNWIND range(0, size($ids) - 1) AS i
MERGE (record:Record {id: $ids[i]})
ON CREATE SET record:__TYPE__, record.name = $ids[i], record.ps = 1.0, record.pr = 1.0
FOREACH (claim IN $claims[i] | CREATE (dataset)-[describes:DESCRIBES]->(record) SET describes = claim)
FOREACH (_ IN CASE size($claims[i]) WHEN 0 THEN [1] END | CREATE (dataset)-[:MENTIONS]->(record))
REMOVE record:Orphan
WITH record WHERE NOT record:__TYPE__
RETURN record.id AS id, [label IN labels(record) WHERE label <> 'Record'] AS types
