// The proteins whose best answer is least certain, and so most worth a curator's time.
// $kind = "molecular_function": the kind of answer
// $batch = null: only this batch
// $limit = 20: the most rows
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking)-[r:RANKS {kind: $kind, specific: true}]->(answer)
WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch)
WITH seed, r, answer ORDER BY r.rank, r.score DESC, answer.id
WITH seed, max(r.score) AS score, head(collect(answer)) AS best
RETURN seed.name AS seed, best.id AS id, best.name AS name, score, seed.batch AS batch
ORDER BY abs(score - 0.5), seed LIMIT toInteger($limit)
