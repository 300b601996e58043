// include records/by_position
UNWIND range(0, size($subjects) - 1) AS j
WITH records[$subjects[j]][0] AS subject, records[$targets[j]][0] AS target, $properties[$kinds[j]] AS properties
CREATE (subject)-[link:__TYPE__]->(target)
SET link = properties
