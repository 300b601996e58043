// How many seeds of each batch are ranked, out of date or incomplete.
MATCH (seed:Seed) WHERE seed.key IS NOT NULL
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
RETURN seed.batch AS batch, count(*) AS seeds, count(ranking) AS ranked,
  count(CASE WHEN NOT ranking.current THEN 1 END) AS outdated,
  count(CASE WHEN size(ranking.incomplete) > 0 THEN 1 END) AS incomplete
ORDER BY batch
