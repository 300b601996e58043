// How many proteins have a specific answer of each kind above a score.
// $min_score = 0.5: the least score
// $batch = null: only this batch
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking)-[r:RANKS {specific: true}]->()
WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch) AND r.score >= toFloat($min_score)
RETURN r.kind AS kind, count(DISTINCT seed) AS proteins
ORDER BY proteins DESC, kind
