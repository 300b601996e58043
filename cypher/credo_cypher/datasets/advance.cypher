// A chunk can commit without its client hearing so. Its number keeps a retry from doubling it.
MATCH (dataset:Dataset {key: $key, state: 'loading'})
MERGE (dataset)-[:LOGS]->(chunk:Credo {id: $key + '/' + toString($number)})
WITH chunk, chunk.written IS NULL AS is_new
SET chunk.written = true
RETURN is_new
