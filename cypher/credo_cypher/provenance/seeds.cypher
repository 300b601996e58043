UNWIND $keys AS key
MATCH (seed:Seed {key: key})
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
RETURN key, seed.description AS description, seed.length AS length, seed.checksum AS checksum,
  seed.query AS query, [n IN [coalesce(ranking, seed)] | n {.precision, .rng, .min_score, trials: n.fixed_trials}][0] AS settings
