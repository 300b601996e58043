// What two proteins have in common.
// $seed: the name of a seed, such as "p53_mouse"
// $other: the name of another, such as "Brca1_mouse"
// $min_score = 0.5: the least score
// $limit = 20: the most rows
MATCH (:Ranking {seed: $seed})-[one:RANKS]->(answer)<-[two:RANKS]-(:Ranking {seed: $other})
WHERE (one.specific OR two.specific)
  AND one.score >= toFloat($min_score) AND two.score >= toFloat($min_score)
RETURN one.kind AS kind, answer.id AS id, answer.name AS name, one.score AS score,
  two.score AS other_score
ORDER BY score * other_score DESC, id LIMIT toInteger($limit)
