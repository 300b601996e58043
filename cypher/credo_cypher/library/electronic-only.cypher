// The functions that rest on nothing but electronic annotation (IEA).
// $min_score = 0.3: the least score
// $batch = null: only this batch
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking) WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch)
CALL (seed) {
  MATCH (seed)-->(first:Record)
  WITH DISTINCT first
  MATCH (first)-[:SAME_AS*0..2]-()<-[:ENCODES|HAS_DOMAIN|IN_COG*0..2]-(related:Record)
  WITH DISTINCT related
  MATCH (related)-[:HAS_DOMAIN|IN_COG|HAS_ACTIVITY*0..1]->(holder)
  WITH DISTINCT holder
  MATCH (holder)-[claim:HAS_FUNCTION]->(term) WHERE claim.qr > 0
  WITH DISTINCT term, coalesce(claim.evidence = 'IEA', false) AS is_electronic
  MATCH (term)-[:SAME_AS|IS_A|PART_OF*0..]->(implied)
  WITH DISTINCT implied, is_electronic
  WITH implied, collect(is_electronic) AS sorts WHERE sorts = [true]
  RETURN collect(implied) AS electronic
}
MATCH (ranking)-[r:RANKS {specific: true}]->(answer)
WHERE r.score >= toFloat($min_score) AND answer IN electronic
RETURN seed.name AS seed, answer.id AS id, answer.name AS name, r.score AS score,
  ranking.batch AS batch
ORDER BY batch, seed, score DESC, id
