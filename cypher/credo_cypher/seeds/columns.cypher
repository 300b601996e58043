// What `Seed` has. This ends each query that lists seeds.
RETURN seed.key AS key, seed.name AS name, seed.batch AS batch,
  EXISTS { (:Ranking {current: true})-[:OF]->(seed) } AS current,
  seed.query IS NOT NULL OR seed.expanded IS NOT NULL AS explored,
  coalesce(seed.incomplete, []) AS incomplete, seed.checksum AS checksum, seed.taxon AS taxon,
  seed.fault AS fault, coalesce(seed.length, 0) AS length
ORDER BY batch, seed.position, key
