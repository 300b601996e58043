// The best functions of a protein.
// $seed: the name of a seed, such as "p53_mouse"
// $kind = "molecular_function": the kind of answer
// $batch = null: only this batch
// $limit = 20: the most rows
MATCH (ranking:Ranking {seed: $seed})-[r:RANKS {kind: $kind, specific: true}]->(answer)
WHERE ($batch IS NULL OR ranking.batch = $batch)
RETURN r.rank AS rank, answer.id AS id, answer.name AS name, r.score AS score,
  r.evidence AS evidence, ranking.batch AS batch, ranking.current AS current
ORDER BY batch, rank, id LIMIT toInteger($limit)
