// Ties each record to the dataset: by its claims, or by a bare mention if it has none.
// Returns the records that another dataset knows as another type; a hit's guess at one gives way.
MATCH (dataset:Dataset {key: $key})
UNWIND range(0, size($ids) - 1) AS i
MERGE (record:Record {id: $ids[i]})
ON CREATE SET record:__TYPE__, record.name = $ids[i], record.ps = 1.0, record.pr = 1.0
FOREACH (claim IN $claims[i] | CREATE (dataset)-[describes:DESCRIBES]->(record) SET describes = claim)
FOREACH (_ IN CASE size($claims[i]) WHEN 0 THEN [1] END | CREATE (dataset)-[:MENTIONS]->(record))
FOREACH (_ IN CASE WHEN record:Orphan THEN [1] END | REMOVE record:Orphan:__TYPES__ SET record:__TYPE__)
WITH record WHERE NOT record:__TYPE__
RETURN record.id AS id, [label IN labels(record) WHERE label <> 'Record'] AS types
