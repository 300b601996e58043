// Whether a batch is no longer what its files say: it has a seed made in Cypher, an expansion or a
// failure, or it has lost a seed, a hit or an answer to a deletion in Cypher.
MATCH (seed:Seed {batch: $batch}) WHERE seed.key IS NOT NULL
OPTIONAL MATCH (ranking:Ranking)-[:OF]->(seed)
RETURN count(*) <> $size OR count(seed.expanded) + count(seed.incomplete) + count(CASE
  WHEN seed.links > COUNT { (seed)-->() } OR ranking.answers > COUNT { (ranking)-[:RANKS]->() }
    OR seed.sequence IS NULL THEN 1
END) > 0 AS altered
