UNWIND $keys AS key
MATCH (seed:Seed {key: key, supplied: true})
RETURN collect(key) AS keys
