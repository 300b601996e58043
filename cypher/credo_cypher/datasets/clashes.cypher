// A name of no public database to which this dataset and another give different sequences.
MATCH (:Dataset {key: $key})-[ours:DESCRIBES]->(record)
WHERE NOT split(record.id, ':')[0] IN $public AND ours.checksum IS NOT NULL
WITH record, ours
MATCH (record)<-[theirs:DESCRIBES]-(other)
WHERE other.key IN $others AND theirs.checksum <> ours.checksum
RETURN ours.given AS name, other.name AS dataset LIMIT 1
