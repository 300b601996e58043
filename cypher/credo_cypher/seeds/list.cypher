MATCH (seed:Seed) WHERE seed.key IS NOT NULL AND ($batch IS NULL OR seed.batch = $batch)
RETURN seed.key AS key, seed.name AS name, seed.batch AS batch,
  EXISTS { (:Ranking {current: true})-[:OF]->(seed) } AS current
ORDER BY batch, seed.position
