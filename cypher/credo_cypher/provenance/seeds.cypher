UNWIND $keys AS key
MATCH (seed:Seed {key: key})
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
RETURN key, seed.description AS description, seed.length AS length, seed.checksum AS checksum,
  seed.query AS query, coalesce(ranking {.precision, .rng, .min_score, trials: ranking.fixed_trials}, {}) AS settings
