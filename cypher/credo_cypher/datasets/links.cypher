// Each record is looked up once, and the links name their ends and properties by position.
UNWIND range(0, size($ids) - 1) AS i
MATCH (record:Record {id: $ids[i]})
WITH record ORDER BY i
WITH collect(record) AS records
UNWIND range(0, size($subjects) - 1) AS j
WITH records[$subjects[j]] AS subject, records[$targets[j]] AS target, $properties[$kinds[j]] AS properties
CREATE (subject)-[link:__TYPE__]->(target)
SET link = properties
