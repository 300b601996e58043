UNWIND range(0, size($subjects) - 1) AS i
MATCH (subject) WHERE id(subject) = $subjects[i]
MATCH (target) WHERE id(target) = $targets[i]
CREATE (subject)-[link:$($type)]->(target)
SET link = $properties[$kinds[i]]
