MATCH (ranking:Ranking {current: true})-[:OF]->(seed:Seed)
WHERE $all OR seed.key IN $keys
  OR any(named IN $named WHERE seed.name = named[0] AND coalesce(seed.batch = named[1], true))
SET ranking.current = false
RETURN collect(seed.key) AS keys
