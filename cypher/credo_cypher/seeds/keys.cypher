MATCH (seed:Seed) WHERE seed.key IS NOT NULL
RETURN collect(seed.key) AS keys
