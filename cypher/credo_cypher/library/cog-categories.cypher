// How many proteins are in each COG category.
// $min_score = 0.5: the least score
// $batch = null: only this batch
MATCH (seed:Seed)<-[:OF]-(ranking:Ranking)-[r:RANKS {kind: 'cog_category'}]->(category)
WHERE seed.query IS NULL AND ($batch IS NULL OR ranking.batch = $batch) AND r.score >= toFloat($min_score)
RETURN category.id AS id, category.name AS name, count(*) AS proteins
ORDER BY proteins DESC, id
