MATCH (seed:Seed) WHERE seed.key IS NOT NULL AND ($batch IS NULL OR seed.batch = $batch)
RETURN seed.key AS key, seed.name AS name, seed.batch AS batch,
  EXISTS { (:Ranking {current: true})-[:OF]->(seed) } AS current,
  seed.query IS NOT NULL OR seed.expanded IS NOT NULL AS explored,
  coalesce(seed.incomplete, []) AS incomplete
ORDER BY batch, seed.position
