UNWIND $seeds AS row
MATCH (seed:Seed {key: row.key})
SET seed.links = coalesce(seed.links, 0) + size(row.targets)
WITH row, seed
UNWIND range(0, size(row.targets) - 1) AS i
MATCH (target:Record {id: row.targets[i]})
CREATE (seed)-[link:__TYPE__]->(target)
SET link = row.properties[i]
