// Each record is looked up once, and the links name their ends and properties by position.
UNWIND range(0, size($ids) - 1) AS i
OPTIONAL MATCH (record:Record {id: $ids[i]})
WITH record ORDER BY i
WITH collect([record]) AS ends
UNWIND range(0, size($subjects) - 1) AS j
WITH ends[$subjects[j]][0] AS subject, ends[$targets[j]][0] AS target, $properties[$kinds[j]] AS properties
CREATE (subject)-[link:__TYPE__]->(target)
SET link = properties
