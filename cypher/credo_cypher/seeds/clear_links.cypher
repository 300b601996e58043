// Links that the user supplied stay.
UNWIND $keys AS key
MATCH (seed:Seed {key: key})
WITH seed, [(seed)-[link]->(:Record) WHERE NOT link.supplied | link] AS found
SET seed.reference = $reference, seed.links = seed.links - size(found)
FOREACH (link IN found | DELETE link)
