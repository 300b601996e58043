// Links that the user supplied go only when they are supplied again.
UNWIND $keys AS key
MATCH (seed:Seed {key: key})
SET seed.reference = $reference
WITH seed
MATCH (seed)-[link]->(:Record) WHERE link.supplied = $supplied
DELETE link
