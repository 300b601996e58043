UNWIND $seeds AS properties
MATCH (seed:Seed {key: properties.key})
SET seed += properties
RETURN count(*) AS found
