// The specific answers of a kind that the most proteins have.
// $kind = "molecular_function": the kind of answer
// $min_score = 0.5: the least score
// $batch = null: only this batch
// $limit = 20: the most rows
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking)-[r:RANKS {kind: $kind, specific: true}]->(answer)
WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch) AND r.score >= toFloat($min_score)
RETURN answer.id AS id, answer.name AS name, count(*) AS proteins, round(avg(r.score), 3) AS mean_score
ORDER BY proteins DESC, mean_score DESC, id LIMIT toInteger($limit)
