MATCH (seed:Seed {batch: $batch})
WITH seed LIMIT $limit
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
DETACH DELETE ranking, seed
RETURN count(*) AS done
