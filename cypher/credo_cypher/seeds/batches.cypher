MATCH (batch:Batch) WHERE $names IS NULL OR batch.name IN $names
RETURN batch.name AS name, batch.path AS path, batch.complete AS complete, batch.digest AS digest,
  batch.run AS run, batch.size AS size, coalesce(batch.hits, []) AS hits,
  coalesce(batch.named, false) AS named
ORDER BY name
