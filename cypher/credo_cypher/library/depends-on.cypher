// The seeds that have a hit to a record or to one of its families: those to check if it turns out to be wrong.
// $id: the id of a record, such as "UniProtKB:P04637"
// $batch = null: only this batch
MATCH (:Record {id: $id})-[:SAME_AS*0..2]-()-[:HAS_DOMAIN|IN_COG*0..1]->(found)<-[hit]-(seed:Seed)
WHERE $batch IS NULL OR seed.batch = $batch
RETURN DISTINCT seed.name AS seed, type(hit) AS link, found.id AS to, hit.identity AS identity, hit.qr AS qr,
  seed.batch AS batch
ORDER BY qr DESC, seed
