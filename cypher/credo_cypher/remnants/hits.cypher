// What a search of another reference has found, or a query has matched before the graph changed.
// Scoring finds it anew.
MATCH (seed:Seed) WHERE seed.reference <> $reference
  AND NOT EXISTS { (:Ranking {current: true})-[:OF]->(seed) }
WITH seed LIMIT $limit
REMOVE seed.reference
FOREACH (link IN [(seed)-[link]->(:Record) WHERE NOT link.supplied | link] | DELETE link)
RETURN count(*) AS done
