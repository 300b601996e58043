// The answers that one hit supports and another is said not to have (NOT).
// $min_score = 0.1: the least score
// $batch = null: only this batch
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking) WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch)
MATCH (seed)-[hit]->(:Record)-[:SAME_AS*0..2]-(denier)-[denial:LACKS_FUNCTION]->()-[:SAME_AS*0..1]->(answer)
MATCH (ranking)-[r:RANKS]->(answer) WHERE r.score >= toFloat($min_score) AND coalesce(r.basis, '') <> 'background'
RETURN DISTINCT seed.name AS seed, answer.id AS id, answer.name AS name, r.score AS score,
  denier.id AS denied_of, hit.identity AS identity, denial.evidence AS code,
  denial.reference AS reference, ranking.batch AS batch
ORDER BY score DESC, seed, id
