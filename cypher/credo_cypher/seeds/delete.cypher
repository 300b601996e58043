MATCH (seed:Seed {batch: $batch})
WITH seed LIMIT $limit
OPTIONAL MATCH (result:Ranking|Snapshot)-[:OF]->(seed)
DETACH DELETE result, seed
RETURN count(*) AS done
