// The seeds on which a belief in some records can bear: those with a link to one of them, to a
// record that leads there, or to a family of one; and every query, as queries also walk backward.
UNWIND $ids AS id
MATCH (:Record {id: id})-[:SAME_AS*0..3]-(believed)
WITH DISTINCT believed
MATCH (believed)-[:ENCODES*0..1]-()-[:SAME_AS*0..2]-()
  <-[:HAS_DOMAIN|IN_COG|IN_CATEGORY|HAS_ACTIVITY|HAS_STRUCTURE|ASSOCIATED_WITH*0..2]-(holder:Record)
WITH DISTINCT holder
MATCH (holder)-[:SAME_AS*0..2]-()-[:ENCODES|HAS_DOMAIN|IN_COG*0..1]->()-[:SAME_AS*0..2]-(near)
WITH DISTINCT near
WITH [(near)<--(seed:Seed) | seed.key] +
  [(near)<-[:MATCHES|SIMILAR_TO|HAS_DOMAIN|IN_COG]-(asked) WHERE asked.id STARTS WITH 'MD5:' | asked.id] AS ends
UNWIND ends AS end
WITH collect(DISTINCT end) AS ends
MATCH (seed:Seed)
WHERE seed.key IN ends OR 'MD5:' + seed.checksum IN ends OR seed.query IS NOT NULL OR seed.expanded IS NOT NULL
RETURN collect(seed.key) AS keys
