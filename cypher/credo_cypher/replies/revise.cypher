// A new revision makes any scoring under way begin again. Of the stored rankings, those cease to
// be current that have a changed record, under any of its names, as an answer or as a hit. A
// record at which links only end matters just to a query, as only that walks them backward.
MATCH (graph:Credo {id: 'graph'})
SET graph.revision = graph.revision + 1
WITH graph WHERE EXISTS { (:Ranking {current: true}) }
UNWIND [id IN $touches | [id, true]] + [id IN $mentions | [id, false]] AS change
MATCH (:Record {id: change[0]})-[:SAME_AS*0..2]-(record)
WITH DISTINCT record, change[1] AS leads_on
WITH leads_on,
  [(record)<-[:RANKS]-(:Ranking {current: true})-[:OF]->(seed) | seed] +
  [(record)<-[:MATCHES|SIMILAR_TO]-(seed:Seed) | seed] +
  CASE WHEN leads_on THEN [(record)<-[:HAS_DOMAIN|IN_COG]-(seed:Seed) | seed] ELSE [] END AS seeds,
  CASE WHEN leads_on THEN
    [record.id] + [(record)<-[:MATCHES|SIMILAR_TO|HAS_DOMAIN|IN_COG]-(asked:Record)
      WHERE asked.id STARTS WITH 'MD5:' | asked.id]
  ELSE [] END AS ids
UNWIND [seed IN seeds WHERE leads_on OR seed.sequence IS NULL | seed.key]
  + [id IN ids WHERE id STARTS WITH 'MD5:'] AS reached
WITH collect(DISTINCT reached) AS reached
MATCH (ranking:Ranking {current: true})-[:OF]->(seed)
WHERE seed.key IN reached OR 'MD5:' + seed.checksum IN reached
SET ranking.current = false
