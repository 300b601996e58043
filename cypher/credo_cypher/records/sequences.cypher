// One dataset's ids and sequences, in pages and in the order of the ids, however they were loaded.
MATCH (:Dataset {key: $key})-[claim:DESCRIBES]->(record) WHERE claim.checksum IS NOT NULL
WITH record.id AS id, claim ORDER BY id, claim.checksum
WITH collect([id, claim]) AS claims
UNWIND range(0, size(claims) - 1, 2000) AS first
RETURN [each IN claims[first..first + 2000] | [each[0], each[1].sequence]] AS page
