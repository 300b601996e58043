// The proteins that have no specific answer of a kind above a score, with their best one below it.
// $kind = "molecular_function": the kind of answer
// $min_score = 0.5: the least score
// $batch = null: only this batch
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking) WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch)
OPTIONAL MATCH (ranking)-[r:RANKS {kind: $kind, specific: true}]->(answer)
WITH seed, ranking, r, answer ORDER BY r.rank, r.score DESC, answer.id
WITH seed, ranking, max(r.score) AS score, head(collect(answer.name)) AS best
WHERE coalesce(score, 0) < toFloat($min_score)
WITH seed, ranking, score, best ORDER BY seed.batch, seed.position
RETURN seed.name AS seed, seed.length AS length, best, score, ranking.note AS note,
  ranking.batch AS batch
