// A new revision makes any scoring under way begin again. Of the stored rankings, those cease to
// be current that have a changed record, under any of its names, as an answer. A record at which
// links only end matters where they are walked backward: to a query that matches it or a term above
// it, and to a seed for which it was expanded.
MATCH (graph:Credo {id: 'graph'})
SET graph.revision = graph.revision + 1
WITH graph WHERE EXISTS { (:Ranking {current: true}) }
WITH COLLECT {
  UNWIND $touches AS id
  MATCH (:Record {id: id})-[:SAME_AS*0..2]-(record)
  RETURN DISTINCT record
} AS changed
WITH COLLECT {
  UNWIND changed AS record
  MATCH (record)<-[:RANKS]-(:Ranking {current: true})-[:OF]->(seed)
  RETURN DISTINCT seed.key
} + COLLECT {
  UNWIND $touches + $mentions AS id
  MATCH (:Record {id: id})-[:SAME_AS|IS_A|PART_OF*0..]->(record)
  WITH DISTINCT record
  MATCH (record)<-[:MATCHES]-(seed:Seed) WHERE seed.query IS NOT NULL
  RETURN DISTINCT seed.key
} AS concerned
MATCH (ranking:Ranking {current: true})-[:OF]->(seed)
WHERE seed.key IN concerned
  OR any(id IN seed.expanded WHERE id IN $touches OR id IN $mentions)
SET ranking.current = false
