UNWIND $seeds AS properties
MERGE (seed:Seed {key: properties.key})
SET seed += properties
