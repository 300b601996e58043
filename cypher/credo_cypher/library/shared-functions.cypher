// What two proteins have in common.
// $seed: the name of a seed, such as "p53_mouse"
// $other: the name of another, such as "Brca1_mouse"
// $min_score = 0.5: the least score
// $batch = null: the batch of the first
// $other_batch = null: that of the other, if it is not the same
// $limit = 20: the most rows
MATCH (first:Ranking {seed: $seed})-[one:RANKS]->(answer)<-[two:RANKS]-(second:Ranking {seed: $other})
WHERE ($batch IS NULL OR first.batch = $batch) AND coalesce(second.batch = coalesce($other_batch, $batch), true)
  AND (one.specific OR two.specific) AND none(r IN [one, two] WHERE coalesce(r.basis, '') = 'background')
  AND one.score >= toFloat($min_score) AND two.score >= toFloat($min_score)
RETURN one.kind AS kind, answer.id AS id, answer.name AS name, one.score AS score,
  two.score AS other_score
ORDER BY score * other_score DESC, id LIMIT toInteger($limit)
