// The records that a new dataset describes, but for those that show its only claim already.
MATCH (:Dataset {key: $key})-[:DESCRIBES]->(record)
WHERE coalesce(record.dataset, '') <> $key OR COUNT { (record)<-[:DESCRIBES]-() } > 1
RETURN collect(DISTINCT record.id) AS ids
