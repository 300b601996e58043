// The seeds that were handed in, and then those whose rankings are out of date. One that
// `credo annotate` has not ranked yet is that command's to finish, with its own settings.
MATCH (seed:Seed) WHERE seed.key IS NOT NULL AND coalesce(seed.retry, 0) <= timestamp()
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
WITH seed, ranking IS NULL AS is_new WHERE coalesce(NOT ranking.current, seed.queued)
MATCH (batch:Batch {name: seed.batch, complete: true})
WITH seed, is_new ORDER BY is_new DESC, batch.submitted, seed.batch, seed.position LIMIT $limit
RETURN seed.key AS key, is_new
