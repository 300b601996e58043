MATCH (batch:Batch {complete: true}) WHERE $name IS NULL OR batch.name = $name
OPTIONAL MATCH (seed:Seed {batch: batch.name}) WHERE seed.key IS NOT NULL
OPTIONAL MATCH (ranking:Ranking {current: true})-[:OF]->(seed)
WITH batch.name AS id, count(seed) AS seeds, count(ranking) AS ranked,
  max(CASE WHEN ranking IS NULL THEN seed.failure END) AS failure
RETURN id, CASE WHEN ranked = seeds THEN 'done' WHEN failure IS NULL THEN 'pending' ELSE 'failed' END AS state,
  seeds, ranked, failure
ORDER BY id
