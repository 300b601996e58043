MATCH (:Ranking {current: true})-[:OF]->(seed:Seed) WHERE seed.query IS NOT NULL
RETURN seed.key AS key, seed.query AS query
