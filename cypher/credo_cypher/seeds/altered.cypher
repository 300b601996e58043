// Whether a batch holds more than its files say: a seed made in Cypher, an expansion or a failure.
MATCH (seed:Seed {batch: $batch}) WHERE seed.key IS NOT NULL
RETURN count(*) <> $size OR count(seed.expanded) + count(seed.incomplete) > 0 AS altered
