// include records/by_position
UNWIND $seeds AS row
MATCH (seed:Seed {key: row[0]})
SET seed.links = coalesce(seed.links, 0) + size(row[1])
WITH records, seed, row[1] AS links
UNWIND links AS said
WITH seed, said[1] AS properties, records[said[0]][0] AS target WHERE target IS NOT NULL
CREATE (seed)-[link:__TYPE__]->(target)
SET link = properties
