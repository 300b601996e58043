UNWIND $keys AS key
MATCH (:Ranking {current: true})-[:OF]->(:Seed {key: key})
RETURN collect(key) AS keys
