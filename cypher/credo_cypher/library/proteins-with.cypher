// All proteins of a genome that have a function, or any other answer, above a score.
// $term: the id or the name of an answer, such as "DNA binding"
// $min_score = 0.5: the least score
// $batch = null: only this batch
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking)-[r:RANKS]->(answer)
WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch)
  AND coalesce(r.basis, '') <> 'background'
  AND r.score >= toFloat($min_score) AND toLower($term) IN [toLower(answer.id), toLower(toString(answer.name))]
RETURN seed.name AS seed, seed.description AS description, r.score AS score,
  r.evidence AS evidence, ranking.batch AS batch
ORDER BY score DESC, seed
