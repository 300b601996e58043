MATCH (seed:Seed) WHERE seed.key IS NOT NULL AND (seed.query IS NOT NULL OR seed.expanded IS NOT NULL)
RETURN collect(seed.key) AS keys
