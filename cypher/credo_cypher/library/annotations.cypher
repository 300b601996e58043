// What each source says that a loaded record does, or does not.
// $id: the id of a record, such as "UniProtKB:P04637"
MATCH (:Record {id: $id})-[:SAME_AS*0..2]-(record)
WITH DISTINCT record
MATCH (record)-[claim:HAS_FUNCTION|LACKS_FUNCTION]->(term)
MATCH (dataset:Dataset {key: claim.dataset, state: 'loaded'})
RETURN term.id AS id, term.name AS name, type(claim) = 'LACKS_FUNCTION' AS denied,
  claim.evidence AS code, claim.qualifier AS qualifier, claim.reference AS reference,
  claim.qs * claim.qr AS probability, dataset.name AS dataset
ORDER BY probability DESC, id, code
