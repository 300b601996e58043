// Ties each record to the dataset: by its claims, or by a bare mention if it has none. A new
// record shows its first claim at once, which spares most of them the work of `show`.
// Returns the records that another dataset knows as another type; a hit's guess at one gives way.
MATCH (dataset:Dataset {key: $key})
UNWIND range(0, size($ids) - 1) AS i
WITH dataset, $ids[i] AS id, $claims[i] AS claims
WITH dataset, id, claims, claims[0] AS first
MERGE (record:Record {id: id})
ON CREATE SET record:__TYPE__, record += CASE size(claims)
  WHEN 0 THEN {name: id, ps: 1.0, pr: 1.0}
  ELSE first {
    .*, name: coalesce(first.name, id), dataset: $key, release: first.release,
    given: null, isoform: null, weight: null, hmm: null, live_reply: null
  } END
FOREACH (claim IN claims | CREATE (dataset)-[describes:DESCRIBES]->(record) SET describes = claim)
FOREACH (_ IN CASE size(claims) WHEN 0 THEN [1] END | CREATE (dataset)-[:MENTIONS]->(record))
FOREACH (_ IN CASE WHEN record:Orphan THEN [1] END | REMOVE record:Orphan:__TYPES__ SET record:__TYPE__)
WITH record WHERE NOT record:__TYPE__
RETURN record.id AS id, [label IN labels(record) WHERE label <> 'Record'] AS types
