// The records that a dataset is tied to, in rows of at most $size ids.
MATCH (:Dataset {key: $key})-[:__TIES__]->(record)
WITH collect(DISTINCT record.id) AS ids
UNWIND range(0, size(ids) - 1, $size) AS start
RETURN ids[start..start + $size] AS ids
