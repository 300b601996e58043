MATCH (seed:Seed) WHERE seed.queued AND NOT EXISTS { (:Ranking)-[:OF]->(seed) }
RETURN count(*) AS waiting
