// How many seeds of each batch are ranked, out of date or incomplete.
MATCH (batch:Batch)
OPTIONAL MATCH (seed:Seed {batch: batch.name}) WHERE seed.key IS NOT NULL
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
WITH batch, count(seed) AS seeds, count(ranking) AS ranked, max(seed.taxon) AS taxon,
  count(CASE WHEN NOT ranking.current THEN 1 END) AS outdated,
  count(CASE WHEN size(ranking.incomplete) > 0 THEN 1 END) AS incomplete
RETURN batch.name AS batch, seeds, ranked, outdated, incomplete, taxon, batch.complete AS whole,
  batch.path AS path
ORDER BY batch
