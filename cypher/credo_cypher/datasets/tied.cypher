MATCH (:Dataset {key: $key})-[:DESCRIBES|MENTIONS]->(record)
RETURN collect(DISTINCT record.id) AS ids
