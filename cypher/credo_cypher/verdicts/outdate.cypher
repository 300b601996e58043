// A seed that a verdict names is to be scored even if it was out of date already.
MATCH (seed:Seed) WHERE seed.key IS NOT NULL
OPTIONAL MATCH (ranking:Ranking {current: true})-[:OF]->(seed)
WITH seed, ranking
WHERE ranking IS NOT NULL AND ($all OR seed.key IN $keys)
  OR any(named IN $named WHERE seed.name = named[0] AND coalesce(seed.batch = named[1], true))
SET ranking.current = false
RETURN collect(seed.key) AS keys
