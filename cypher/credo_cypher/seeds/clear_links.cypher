// Links that the user supplied stay.
UNWIND $keys AS key
MATCH (seed:Seed {key: key})
SET seed.reference = $reference
WITH seed
MATCH (seed)-[link]->(:Record) WHERE NOT link.supplied
DELETE link
