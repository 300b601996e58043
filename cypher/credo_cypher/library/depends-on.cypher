// The seeds that have a hit to a record: those to check if it turns out to be wrong.
// $id: the id of a record, such as "UniProtKB:P04637"
MATCH (:Record {id: $id})-[:SAME_AS*0..2]-()<-[hit]-(seed:Seed)
RETURN DISTINCT seed.name AS seed, type(hit) AS link, hit.identity AS identity, hit.qr AS qr,
  seed.batch AS batch
ORDER BY qr DESC, seed
