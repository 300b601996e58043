UNWIND $keys AS key
MATCH (ranking:Ranking {current: true})-[:OF]->(:Seed {key: key})
SET ranking.current = false
RETURN collect(key) AS keys
