UNWIND $keys AS key
MATCH (ranking:Ranking)-[:OF]->(:Seed {key: key}) WHERE ranking.paths IS NULL
RETURN collect(key) AS keys
